import java.io.FileReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Random;
import weka.attributeSelection.ASEvaluation;
import weka.attributeSelection.ASSearch;
import weka.attributeSelection.AttributeSelection;
import weka.core.Instances;
import weka.core.Utils;

/**
 * Runs the Select attributes tab, and prints for each job its seconds, a space, its result and a form feed.
 * A job is a line of the file JOBS, with tabs between: EVALUATOR SEARCH FILE CLASS_INDEX FOLDS. No folds is 0.
 */
public class Select {
    public static void main(String[] arguments) throws Exception {
        for (String job : Files.readAllLines(Path.of(arguments[0]))) {
            try {
                System.out.print(timed(job.split("\t")) + "\f");
            } catch (Exception error) {
                System.out.print("0 Weka failed: " + error + "\f");
            }
        }
    }

    static String timed(String[] job) throws Exception {
        Instances data = new Instances(new FileReader(job[2]));
        data.setClassIndex(Integer.parseInt(job[3]));
        long start = System.nanoTime();
        String result = run(job, data);
        return (System.nanoTime() - start) / 1e9 + " " + result;
    }

    static String run(String[] job, Instances data) throws Exception {
        String[] evaluator = Utils.splitOptions(job[0]), search = Utils.splitOptions(job[1]);
        AttributeSelection selection = new AttributeSelection();
        selection.setEvaluator(ASEvaluation.forName(evaluator[0], Arrays.copyOfRange(evaluator, 1, evaluator.length)));
        selection.setSearch(ASSearch.forName(search[0], Arrays.copyOfRange(search, 1, search.length)));
        int folds = Integer.parseInt(job[4]);
        if (folds == 0) {
            selection.SelectAttributes(data);
            return selection.toResultsString();
        }
        selection.setFolds(folds);
        Random random = new Random(1);
        data.randomize(random);
        if (data.classAttribute().isNominal()) data.stratify(folds);
        for (int fold = 0; fold < folds; fold++) selection.selectAttributesCVSplit(data.trainCV(folds, fold, random));
        return selection.CVResultsString();
    }
}
