import java.io.PrintStream;
import weka.gui.SimpleCLIPanel;

/** Types each argument into Weka's Simple CLI, and prints what it answers, with a form feed after each answer. */
public class SimpleCli {
    public static void main(String[] lines) throws Exception {
        PrintStream out = System.out;
        System.setProperty("java.awt.headless", "true");
        weka.gui.GenericObjectEditor.determineClasses(); // This finds the commands, as starting Weka does.
        SimpleCLIPanel panel = new SimpleCLIPanel();
        System.setOut(out); // The panel sends both streams to its window.
        System.setErr(out);
        for (String line : lines) {
            panel.runCommand(line);
            while (panel.isBusy()) Thread.sleep(10);
            out.print('\f');
        }
        out.flush();
        System.exit(0);
    }
}
