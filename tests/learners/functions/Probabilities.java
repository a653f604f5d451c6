import java.io.FileReader;
import weka.classifiers.functions.LibSVM;
import weka.core.Instances;

/** Prints LibSVM -Z -B's probabilities for its training file, with libsvm seeded as the newer Weka seeds it. */
public class Probabilities {
    public static void main(String[] arguments) throws Exception {
        Instances data = new Instances(new FileReader(arguments[0]));
        data.setClassIndex(data.numAttributes() - 1);
        LibSVM machine = new LibSVM();
        machine.setOptions(new String[] {"-Z", "-B"});
        libsvm.svm.rand.setSeed(1);
        machine.buildClassifier(data);
        for (int row = 0; row < data.numInstances(); row++) {
            for (double share : machine.distributionForInstance(data.instance(row))) System.out.println("p " + share);
        }
    }
}
