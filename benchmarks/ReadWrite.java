import java.util.Arrays;
import weka.core.Instances;
import weka.core.converters.ConverterUtils.DataSink;
import weka.core.converters.ConverterUtils.DataSource;

/** Prints the median seconds that Weka takes, once warm, to read IN or, given OUT too, to write it; then its rows. */
public class ReadWrite {
    public static void main(String[] paths) throws Exception {
        Instances data = DataSource.read(paths[0]);
        double[] seconds = new double[paths.length > 1 ? 1 : 3];
        for (int run = 0; run < seconds.length; run++) {
            long start = System.nanoTime();
            if (paths.length > 1) {
                DataSink.write(paths[1], data);
            } else {
                data = DataSource.read(paths[0]);
            }
            seconds[run] = (System.nanoTime() - start) / 1e9;
        }
        Arrays.sort(seconds);
        System.out.println(seconds[seconds.length / 2] + " " + data.numInstances());
    }
}
