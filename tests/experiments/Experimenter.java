import java.io.File;
import weka.classifiers.AbstractClassifier;
import weka.core.Instances;
import weka.core.Range;
import weka.experiment.*;

/** Prints the Experimenter's table: PRODUCER DATA RESULTS CLASSIFIER... */
public class Experimenter {
    public static void main(String[] arguments) throws Exception {
        InstancesResultListener listener = new InstancesResultListener();
        listener.setOutputFile(new File(arguments[2]));
        Instances data = new Instances(new java.io.FileReader(arguments[1]));
        data.setClassIndex(data.numAttributes() - 1);
        boolean numeric = data.classAttribute().isNumeric();
        ClassifierSplitEvaluator forLabels = new ClassifierSplitEvaluator();
        RegressionSplitEvaluator forNumbers = new RegressionSplitEvaluator();
        SplitEvaluator evaluator = numeric ? forNumbers : forLabels;
        ResultProducer producer;
        if (arguments[0].startsWith("Cross")) {
            var folds = new CrossValidationResultProducer();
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
        for (int place = 3; place < arguments.length; place++) {
            var classifier = AbstractClassifier.forName(arguments[place], new String[0]);
            forLabels.setClassifier(classifier);
            forNumbers.setClassifier(classifier);
            for (int run = 1; run <= 10; run++) producer.doRun(run);
        }
        producer.postProcess();

        Instances results = new Instances(new java.io.FileReader(arguments[2]));
        PairedCorrectedTTester tester = new PairedCorrectedTTester();
        tester.setInstances(results);
        tester.setDatasetKeyColumns(new Range("" + (results.attribute("Key_Dataset").index() + 1)));
        tester.setResultsetKeyColumns(new Range("" + (results.attribute("Key_Scheme").index() + 1)));
        tester.setRunColumn(results.attribute("Key_Run").index());
        if (results.attribute("Key_Fold") != null) tester.setFoldColumn(results.attribute("Key_Fold").index());
        String measure = numeric ? "Root_relative_squared_error" : "Percent_correct";
        System.out.println(tester.multiResultsetFull(0, results.attribute(measure).index()));
    }
}
