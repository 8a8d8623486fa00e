// Wrong under arcade rules: the usual recurrence over whole runs, which never splits one.
#include <stdio.h>

#define THIRDS 1
#define LOWER(cost, other) ((cost) = (other) < (cost) ? (other) : (cost))

int color[500], size[500], cost[501][501], runs;

int main(void) {
    int count, ball;
    scanf("%d", &count);
    while (count-- > 0 && scanf("%d", &ball) == 1) {
        if (runs == 0 || color[runs - 1] != ball) color[runs++] = ball;
        size[runs - 1]++;
    }
    for (int first = runs - 1; first >= 0; first--) {
        cost[first][first] = size[first] == 1 ? 2 : 1;
        for (int last = first + 1; last < runs; last++) {
            int best = 1000;
            for (int cut = first; cut < last; cut++) LOWER(best, cost[first][cut] + cost[cut + 1][last]);
            if (color[first] == color[last]) {
                LOWER(best, cost[first + 1][last - 1] + (size[first] + size[last] == 2));
                for (int lone = first + 1; THIRDS && lone < last; lone++)
                    if (color[lone] == color[first] && size[lone] == 1 && (size[first] == 1 || size[last] == 1))
                        LOWER(best, cost[first + 1][lone - 1] + cost[lone + 1][last - 1]);
            }
            cost[first][last] = best;
        }
    }
    printf("%d\n", cost[0][runs - 1]);
}
