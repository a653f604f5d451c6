import java.io.FileReader;
import java.nio.file.Files;
import java.nio.file.Path;
import weka.core.Instance;
import weka.core.Instances;
import weka.core.OptionHandler;
import weka.core.Utils;
import weka.filters.Filter;

/**
 * Runs filters, and prints for each job "same" or how the output differs from some files.
 * A job is a line of the file JOBS, with tabs between: SCHEME CLASS_INDEX, then IN and OUT for each batch.
 */
public class SameOutput {
    public static void main(String[] arguments) throws Exception {
        for (String job : Files.readAllLines(Path.of(arguments[0]))) {
            try {
                System.out.println(run(job.split("\t")));
            } catch (Exception error) {
                System.out.println("Weka failed: " + error.toString().replace('\n', ' '));
            }
        }
    }

    static String run(String[] job) throws Exception {
        String[] words = Utils.splitOptions(job[0]);
        Filter filter = (Filter) Class.forName(words[0]).getConstructor().newInstance();
        words[0] = "";
        if (filter instanceof OptionHandler) ((OptionHandler) filter).setOptions(words);
        for (int batch = 2; batch < job.length; batch += 2) {
            Instances input = new Instances(new FileReader(job[batch]));
            input.setClassIndex(Integer.parseInt(job[1]));
            if (batch == 2) filter.setInputFormat(input);
            String found = difference(Filter.useFilter(input, filter), new Instances(new FileReader(job[batch + 1])));
            if (found != null) return "batch " + batch / 2 + ": " + found.replace('\n', ' ');
        }
        return "same";
    }

    static String difference(Instances want, Instances got) {
        String wantHeader = new Instances(want, 0).toString(), gotHeader = new Instances(got, 0).toString();
        if (!wantHeader.equals(gotHeader)) return "want " + wantHeader + " got " + gotHeader;
        if (want.numInstances() != got.numInstances()) return want.numInstances() + " rows, not " + got.numInstances();
        for (int row = 0; row < want.numInstances(); row++) {
            if (!same(want.instance(row), got.instance(row))) {
                return "row " + (row + 1) + ": want " + want.instance(row) + " got " + got.instance(row);
            }
        }
        return null;
    }

    /** Numbers must agree to the last bit, but for principal components. Dates and strings are compared as written. */
    static boolean same(Instance want, Instance got) {
        double slack = want.dataset().relationName().contains("_principal") ? 1e-9 : 0;
        for (int at = 0; at < want.numAttributes(); at++) {
            boolean asText = want.isMissing(at) || want.attribute(at).isDate() || want.attribute(at).isString();
            boolean isClose = want.value(at) == got.value(at) || Math.abs(want.value(at) - got.value(at)) < slack;
            if (asText ? !want.toString(at).equals(got.toString(at)) : !isClose) return false;
        }
        return want.weight() == got.weight() && want.getClass() == got.getClass();
    }
}
