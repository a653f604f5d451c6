import java.io.FileReader;
import java.util.Arrays;
import weka.core.Instances;
import weka.core.OptionHandler;
import weka.filters.Filter;

/**
 * Prints the seconds that a filter alone takes on a file, then its output's rows, labels and sum of values.
 * The arguments are FILE FILTER FLAG... A first run on a tenth of the rows warms Java up.
 */
public class Filtering {
    public static void main(String[] arguments) throws Exception {
        Instances data = new Instances(new FileReader(arguments[0]));
        data.setClassIndex(data.numAttributes() - 1);
        filtered(new Instances(data, 0, data.numInstances() / 10), arguments);
        long start = System.nanoTime();
        Instances output = filtered(data, arguments);
        double seconds = (System.nanoTime() - start) / 1e9, sum = 0;
        int labels = 0;
        for (int at = 0; at < output.numAttributes(); at++) {
            labels += output.attribute(at).numValues();
            for (double value : output.attributeToDoubleArray(at)) sum += value;
        }
        System.out.println(seconds + " " + output.numInstances() + " " + labels + " " + sum);
    }

    static Instances filtered(Instances data, String[] arguments) throws Exception {
        Filter filter = (Filter) Class.forName(arguments[1]).getConstructor().newInstance();
        ((OptionHandler) filter).setOptions(Arrays.copyOfRange(arguments, 2, arguments.length));
        filter.setInputFormat(data);
        return Filter.useFilter(data, filter);
    }
}
