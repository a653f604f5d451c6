import java.io.BufferedReader;
import java.io.FileReader;
import java.util.Arrays;
import weka.clusterers.AbstractClusterer;
import weka.clusterers.Clusterer;
import weka.core.Instance;
import weka.core.Instances;

/** Prints the seconds to build a clusterer, and then each row's cluster: FILE CLUSTERER FLAG... */
public class FitClusters {
    public static void main(String[] arguments) throws Exception {
        Instances data = new Instances(new BufferedReader(new FileReader(arguments[0])));
        Clusterer clusterer = AbstractClusterer.forName(arguments[1], Arrays.copyOfRange(arguments, 2, arguments.length));
        long start = System.nanoTime();
        clusterer.buildClusterer(data);
        StringBuilder text = new StringBuilder().append((System.nanoTime() - start) / 1e9);
        for (Instance row : data) text.append(' ').append(clusterer.clusterInstance(row));
        System.out.println(text);
    }
}
