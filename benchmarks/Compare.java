import java.io.File;
import java.io.FileReader;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import weka.classifiers.AbstractClassifier;
import weka.classifiers.Evaluation;
import weka.core.Instances;
import weka.core.Utils;

/**
 * Prints each scheme's mean scores on each file, over 10 runs of 10 folds: THREADS METRICS FILES SCHEME...
 * METRICS is "accuracy", or "rare" for the rarest class's F-measure and ROC area. FILES are joined as in a class path.
 */
public class Compare {
    public static void main(String[] arguments) throws Exception {
        ExecutorService threads = Executors.newFixedThreadPool(Integer.parseInt(arguments[0]));
        List<List<Future<List<double[]>>>> cells = new ArrayList<>();
        for (String file : arguments[2].split(File.pathSeparator)) {
            Instances data = new Instances(new FileReader(file));
            data.setClassIndex(data.numAttributes() - 1);
            int rare = arguments[1].equals("rare") ? Utils.minIndex(data.attributeStats(data.classIndex()).nominalCounts) : -1;
            for (String scheme : List.of(arguments).subList(3, arguments.length)) {
                List<Future<List<double[]>>> runs = new ArrayList<>();
                for (int run = 1; run <= 10; run++) {
                    Random random = new Random(run);
                    runs.add(threads.submit(() -> foldScores(scheme, new Instances(data), random, rare)));
                }
                cells.add(runs);
            }
        }
        threads.shutdown();
        for (var runs : cells) {
            List<double[]> folds = new ArrayList<>();
            for (var run : runs) folds.addAll(run.get());
            for (int metric = 0; metric < folds.get(0).length; metric++) System.out.println(mean(folds, metric));
        }
    }

    static double mean(List<double[]> folds, int metric) {
        return folds.stream().mapToDouble(scores -> scores[metric]).filter(Double::isFinite).average().orElse(Double.NaN);
    }

    static List<double[]> foldScores(String scheme, Instances data, Random random, int rare) throws Exception {
        data.randomize(random);
        data.stratify(10);
        List<double[]> scores = new ArrayList<>();
        for (int fold = 0; fold < 10; fold++) {
            Instances train = data.trainCV(10, fold, random);
            String[] words = Utils.splitOptions(scheme);
            var classifier = AbstractClassifier.forName(words[0], Arrays.copyOfRange(words, 1, words.length));
            classifier.buildClassifier(train);
            Evaluation evaluation = new Evaluation(train);
            evaluation.evaluateModel(classifier, data.testCV(10, fold));
            if (rare < 0) scores.add(new double[] {evaluation.pctCorrect()});
            else scores.add(new double[] {evaluation.fMeasure(rare), evaluation.areaUnderROC(rare)});
        }
        return scores;
    }
}
