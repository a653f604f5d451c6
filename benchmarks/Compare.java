import java.io.FileReader;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import weka.classifiers.AbstractClassifier;
import weka.classifiers.Evaluation;
import weka.core.Instances;

/** Prints each classifier's mean accuracy over 10 runs of 10 folds: FILE THREADS CLASSIFIER... */
public class Compare {
    public static void main(String[] arguments) throws Exception {
        Instances data = new Instances(new FileReader(arguments[0]));
        data.setClassIndex(data.numAttributes() - 1);
        ExecutorService threads = Executors.newFixedThreadPool(Integer.parseInt(arguments[1]));
        for (String name : List.of(arguments).subList(2, arguments.length)) {
            List<Future<Double>> runs = new ArrayList<>();
            for (int run = 1; run <= 10; run++) {
                Random random = new Random(run);
                runs.add(threads.submit(() -> meanAccuracy(name, new Instances(data), random)));
            }
            double sum = 0;
            for (Future<Double> run : runs) sum += run.get();
            System.out.printf("%.2f%n", sum / 10);
        }
        threads.shutdown();
    }

    static double meanAccuracy(String name, Instances data, Random random) throws Exception {
        data.randomize(random);
        data.stratify(10);
        double sum = 0;
        for (int fold = 0; fold < 10; fold++) {
            Instances train = data.trainCV(10, fold, random);
            var classifier = AbstractClassifier.forName(name, new String[0]);
            classifier.buildClassifier(train);
            Evaluation evaluation = new Evaluation(train);
            evaluation.evaluateModel(classifier, data.testCV(10, fold));
            sum += evaluation.pctCorrect();
        }
        return sum / 10;
    }
}
