/** Prints the bits of Math.exp for the arguments that test_exponential.py draws from the same generator. */
public class Exp {
    public static void main(String[] words) {
        java.util.Random random = new java.util.Random(1);
        StringBuilder lines = new StringBuilder();
        for (int count = Integer.parseInt(words[0]); count > 0; count--) {
            double x = (random.nextDouble() - 0.5) * (count % 2 == 0 ? 1300 : 10);
            lines.append(Double.doubleToLongBits(Math.exp(x))).append('\n');
        }
        System.out.print(lines);
    }
}
