import java.io.BufferedReader;
import java.io.FileReader;
import java.util.Arrays;
import weka.associations.AbstractAssociator;
import weka.associations.Associator;
import weka.core.Instances;
import weka.core.Utils;

/** Prints each job's seconds to mine, its Scheme line, its model and a form feed. A job is: FILE SCHEME. */
public class Associate {
    public static void main(String[] arguments) throws Exception {
        for (int at = 0; at < arguments.length; at += 2) {
            Instances data = new Instances(new BufferedReader(new FileReader(arguments[at])));
            String[] words = Utils.splitOptions(arguments[at + 1]);
            Associator associator = AbstractAssociator.forName(words[0], Arrays.copyOfRange(words, 1, words.length));
            String line = Utils.toCommandLine(associator);
            long start = System.nanoTime();
            associator.buildAssociations(data);
            System.out.print((System.nanoTime() - start) / 1e9 + "\n" + line + "\n" + associator + "\f");
        }
    }
}
