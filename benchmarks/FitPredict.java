import java.io.FileReader;
import java.lang.reflect.Constructor;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.DoubleBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import weka.classifiers.Classifier;
import weka.core.Instance;
import weka.core.Instances;
import weka.core.Utils;
import weka.core.Version;

/**
 * Prints the seconds to train and predict, and then each prediction: HEADER TRAIN TEST CLASSIFIER FLAG...
 * The header is an ARFF file. The rows are raw doubles, since reading text would take longer than the work.
 */
public class FitPredict {
    public static void main(String[] arguments) throws Exception {
        Instances train = rows(arguments[0], arguments[1]), test = rows(arguments[0], arguments[2]);
        String[] flags = Arrays.copyOfRange(arguments, 4, arguments.length);
        Classifier classifier = (Classifier) Utils.forName(Classifier.class, arguments[3], flags);
        double[] predicted = new double[test.numInstances()];
        long start = System.nanoTime();
        classifier.buildClassifier(train);
        for (int row = 0; row < predicted.length; row++) predicted[row] = classifier.classifyInstance(test.instance(row));
        StringBuilder text = new StringBuilder().append((System.nanoTime() - start) / 1e9);
        for (double value : predicted) text.append(' ').append(value);
        System.out.println(text);
    }

    static Instances rows(String header, String path) throws Exception {
        Instances data = new Instances(new FileReader(header));
        data.setClassIndex(data.numAttributes() - 1);
        String type = Version.VERSION.startsWith("3.6") ? "weka.core.Instance" : "weka.core.DenseInstance";
        Constructor<?> instance = Class.forName(type).getConstructor(double.class, double[].class);
        ByteBuffer bytes = ByteBuffer.wrap(Files.readAllBytes(Path.of(path))).order(ByteOrder.nativeOrder());
        for (DoubleBuffer values = bytes.asDoubleBuffer(); values.hasRemaining(); ) {
            double[] row = new double[data.numAttributes()];
            values.get(row);
            data.add((Instance) instance.newInstance(1.0, row));
        }
        return data;
    }
}
