// Right. It has a package line, a public class of another name, and a main method.
package com.example.problems;

import java.util.regex.Pattern;

public class ZumaGame {
    public static void main(String[] arguments) {
        throw new IllegalStateException("main ran");
    }
}

class Solution {
    private static final Pattern RUN = Pattern.compile("(.)\\1{2,}");

    private static String settle(String row) {
        String shorter = RUN.matcher(row).replaceAll("");
        return shorter.equals(row) ? row : settle(shorter);
    }

    public int findMinStep(String board, String hand) {
        System.out.print("solving");
        Set<Pair<String, String>> level = Set.of(new Pair<>(board, hand));
        for (int moves = 1; !level.isEmpty(); moves++) {
            Set<Pair<String, String>> next = new HashSet<>();
            for (Pair<String, String> position : level) {
                String row = position.getKey(), balls = position.getValue();
                for (int gap = 0; gap < row.length(); gap++) {
                    boolean inPair = gap > 0 && row.charAt(gap - 1) == row.charAt(gap);
                    for (int i = 0; i < balls.length(); i++) {
                        char color = balls.charAt(i);
                        if (balls.indexOf(color) < i || inPair == (color == row.charAt(gap))) continue;
                        String after = settle(row.substring(0, gap) + color + row.substring(gap));
                        if (after.isEmpty()) return moves;
                        next.add(new Pair<>(after, balls.substring(0, i) + balls.substring(i + 1)));
                    }
                }
            }
            level = next;
        }
        return -1;
    }
}
