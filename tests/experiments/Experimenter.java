import java.io.File;
import java.util.Arrays;
import weka.classifiers.AbstractClassifier;
import weka.core.Instances;
import weka.core.Range;
import weka.core.Utils;
import weka.experiment.*;

/** Prints the Experimenter's table for each measure: PRODUCER RUNS FOLDS MEASURES DATA RESULTS SCHEME... */
public class Experimenter {
    public static void main(String[] arguments) throws Exception {
        InstancesResultListener listener = new InstancesResultListener();
        listener.setOutputFile(new File(arguments[5]));
        Instances data = new Instances(new java.io.FileReader(arguments[4]));
        data.setClassIndex(data.numAttributes() - 1);
        boolean numeric = data.classAttribute().isNumeric();
        ClassifierSplitEvaluator forLabels = new ClassifierSplitEvaluator();
        forLabels.setClassForIRStatistics(1);
        RegressionSplitEvaluator forNumbers = new RegressionSplitEvaluator();
        SplitEvaluator evaluator = numeric ? forNumbers : forLabels;
        ResultProducer producer;
        if (arguments[0].startsWith("Cross")) {
            var folds = new CrossValidationResultProducer();
            folds.setNumFolds(Integer.parseInt(arguments[2]));
            folds.setSplitEvaluator(evaluator);
            producer = folds;
        } else {
            var split = new RandomSplitResultProducer();
            split.setSplitEvaluator(evaluator);
            producer = split;
        }
        producer.setResultListener(listener);
        producer.setInstances(data);
        producer.preProcess();
        for (int place = 6; place < arguments.length; place++) {
            String[] words = Utils.splitOptions(arguments[place]);
            var classifier = AbstractClassifier.forName(words[0], Arrays.copyOfRange(words, 1, words.length));
            forLabels.setClassifier(classifier);
            forNumbers.setClassifier(classifier);
            for (int run = 1; run <= Integer.parseInt(arguments[1]); run++) producer.doRun(run);
        }
        producer.postProcess();

        Instances results = new Instances(new java.io.FileReader(arguments[5]));
        PairedCorrectedTTester tester = new PairedCorrectedTTester();
        tester.setInstances(results);
        tester.setDatasetKeyColumns(new Range("" + (results.attribute("Key_Dataset").index() + 1)));
        int scheme = results.attribute("Key_Scheme").index() + 1, options = results.attribute("Key_Scheme_options").index() + 1;
        tester.setResultsetKeyColumns(new Range(scheme + "," + options));
        tester.setShowStdDevs(true);
        tester.setRunColumn(results.attribute("Key_Run").index());
        if (results.attribute("Key_Fold") != null) tester.setFoldColumn(results.attribute("Key_Fold").index());
        for (String measure : arguments[3].split(",")) {
            var matrix = new ResultMatrixPlainText();
            matrix.setMeanPrec(4);
            matrix.setStdDevPrec(4);
            tester.setResultMatrix(matrix);
            System.out.println(tester.multiResultsetFull(0, results.attribute(measure).index()));
        }
    }
}
