// Right: a contest program that XORs the Grundy values of the runs.
import java.io.*;
import java.util.BitSet;

public class Main {
    public static void main(String[] arguments) throws IOException {
        int[] values = new int[61];
        for (int run = 2; run <= 60; run++) {
            BitSet options = new BitSet();
            for (int left = 0; left + 2 <= run; left++) options.set(values[left] ^ values[run - 2 - left]);
            values[run] = options.nextClearBit(0);
        }
        int total = 0;
        String row = new BufferedReader(new InputStreamReader(System.in)).readLine();
        for (String run : row.split("-")) total ^= values[run.length()];
        System.out.println(total != 0);
    }
}
