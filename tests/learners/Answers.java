import java.io.FileReader;
import java.util.Arrays;
import weka.classifiers.AbstractClassifier;
import weka.classifiers.Classifier;
import weka.core.Instance;
import weka.core.Instances;
import weka.core.Utils;

/** Prints each scheme's line, model and answers, with a form feed after each: TRAIN TEST CLASS_INDEX SCHEME... */
public class Answers {
    public static void main(String[] arguments) throws Exception {
        Instances train = new Instances(new FileReader(arguments[0])), test = new Instances(new FileReader(arguments[1]));
        train.setClassIndex(Integer.parseInt(arguments[2]));
        test.setClassIndex(train.classIndex());
        for (String scheme : Arrays.copyOfRange(arguments, 3, arguments.length)) {
            String[] words = Utils.splitOptions(scheme);
            Classifier classifier = AbstractClassifier.forName(words[0], Arrays.copyOfRange(words, 1, words.length));
            String line = Utils.toCommandLine(classifier);
            classifier.buildClassifier(train);
            StringBuilder text = new StringBuilder(line + "\f" + classifier + "\f");
            for (Instance row : test) text.append(Arrays.toString(classifier.distributionForInstance(row))).append("\n");
            System.out.print(text + "\f");
        }
    }
}
