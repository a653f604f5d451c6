import java.io.File;
import java.util.StringJoiner;
import weka.core.Attribute;
import weka.core.Instance;
import weka.core.Instances;
import weka.core.converters.AbstractFileLoader;
import weka.core.converters.ConverterUtils;

/** For each file, prints a line of JSON with all that Weka read, or null if it refused the file. */
public class Dump {
    public static void main(String[] paths) {
        for (String path : paths) {
            try {
                AbstractFileLoader loader = ConverterUtils.getLoaderForFile(path);
                loader.setSource(new File(path));
                Instances data = loader.getDataSet();
                System.out.println("[" + text(data.relationName()) + "," + header(data) + "," + rows(data) + "]");
            } catch (Exception error) {
                System.out.println("null");
            }
        }
    }

    static StringJoiner list() {
        return new StringJoiner(",", "[", "]");
    }

    static String text(String text) {
        StringBuilder escaped = new StringBuilder("\"");
        for (char each : text.toCharArray()) {
            boolean plain = each < 128 && Character.isLetterOrDigit(each);
            escaped.append(plain ? "" + each : "\\u" + Integer.toHexString(0x10000 + each).substring(1));
        }
        return escaped + "\"";
    }

    static String header(Instances data) {
        StringJoiner attributes = list();
        for (int column = 0; column < data.numAttributes(); column++) {
            Attribute attribute = data.attribute(column);
            StringJoiner labels = list();
            for (int index = 0; attribute.isNominal() && index < attribute.numValues(); index++) {
                labels.add(text(attribute.value(index)));
            }
            String inner = attribute.isRelationValued() ? header(attribute.relation()) : "[]";
            attributes.add("[" + text(attribute.name()) + "," + attribute.type() + "," + labels + "," + inner + "]");
        }
        return attributes.toString();
    }

    static String rows(Instances data) {
        StringJoiner rows = list();
        for (int index = 0; index < data.numInstances(); index++) {
            Instance row = data.instance(index);
            StringJoiner cells = list();
            for (int column = 0; column < data.numAttributes(); column++) {
                cells.add(cell(row, column));
            }
            rows.add(cells.add("" + row.weight()).toString());
        }
        return rows.toString();
    }

    static String cell(Instance row, int column) {
        Attribute attribute = row.attribute(column);
        if (row.isMissing(column)) {
            return "null";
        }
        if (attribute.isRelationValued()) {
            return rows(row.relationalValue(column));
        }
        return attribute.isNumeric() ? "" + row.value(column) : text(row.stringValue(column));
    }
}
