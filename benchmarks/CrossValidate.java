import java.io.FileReader;
import java.util.Arrays;
import java.util.Random;
import weka.classifiers.AbstractClassifier;
import weka.classifiers.Evaluation;
import weka.core.Instances;

/**
 * Prints the seconds that 10 folds of a file take once it is read, and then the rows that were classified correctly.
 * As in the Explorer, the model of all the rows is built too.
 * The arguments are FILE CLASSIFIER FLAG... A first run on a tenth of the rows warms Java up.
 */
public class CrossValidate {
    public static void main(String[] arguments) throws Exception {
        Instances data = new Instances(new FileReader(arguments[0]));
        data.setClassIndex(data.numAttributes() - 1);
        correct(new Instances(data, 0, data.numInstances() / 10), arguments);
        long start = System.nanoTime();
        double correct = correct(data, arguments);
        System.out.println((System.nanoTime() - start) / 1e9 + " " + correct);
    }

    static double correct(Instances data, String[] arguments) throws Exception {
        var classifier = AbstractClassifier.forName(arguments[1], Arrays.copyOfRange(arguments, 2, arguments.length));
        AbstractClassifier.makeCopy(classifier).buildClassifier(data);
        Evaluation evaluation = new Evaluation(data);
        evaluation.crossValidateModel(classifier, data, 10, new Random(1));
        return evaluation.correct();
    }
}
