import java.io.FileReader;
import java.util.Arrays;
import weka.clusterers.AbstractClusterer;
import weka.clusterers.ClusterEvaluation;
import weka.clusterers.Clusterer;
import weka.core.Instances;
import weka.core.Utils;
import weka.filters.Filter;
import weka.filters.unsupervised.attribute.Remove;

/** Prints each job's Scheme line, model and report, and a form feed. A job is: FILE CLASS_INDEX SCHEME. -1 is no class. */
public class Clusters {
    public static void main(String[] arguments) throws Exception {
        for (int at = 0; at < arguments.length; at += 3) {
            Instances data = new Instances(new FileReader(arguments[at])), inputs = data;
            int target = Integer.parseInt(arguments[at + 1]);
            if (target >= 0) {
                Remove remove = new Remove();
                remove.setAttributeIndicesArray(new int[] {target});
                remove.setInputFormat(data);
                inputs = Filter.useFilter(data, remove);
                data.setClassIndex(target);
            }
            String[] words = Utils.splitOptions(arguments[at + 2]);
            Clusterer clusterer = AbstractClusterer.forName(words[0], Arrays.copyOfRange(words, 1, words.length));
            String line = Utils.toCommandLine(clusterer);
            clusterer.buildClusterer(inputs);
            ClusterEvaluation evaluation = new ClusterEvaluation();
            evaluation.setClusterer(clusterer);
            evaluation.evaluateClusterer(data, "", false);
            System.out.print(line + "\n" + clusterer + evaluation.clusterResultsToString() + "\f");
        }
    }
}
