// Right. It includes nothing, remembers positions with uthash, and has a main function.
#define NEVER 99

struct known {
    char position[32];
    int fewest;
    UT_hash_handle hh;
} *table;

inline void settle(char *row) {
    for (char *run = row; *run; run++) {
        size_t length = strspn(run, (char[]){*run, '\0'});
        if (length >= 3) {
            memmove(run, run + length, strlen(run + length) + 1);
            run = row - 1;
        }
    }
}

int fewest(const char *row, const char *balls) {
    if (!*row) return 0;
    struct known *own, new = {.fewest = NEVER};
    sprintf(new.position, "%s %s", row, balls);
    HASH_FIND_STR(table, new.position, own);
    if (own) return own->fewest;
    for (int gap = 0; row[gap]; gap++)
        for (const char *ball = balls; *ball; ball++) {
            bool in_pair = gap > 0 && row[gap - 1] == row[gap];
            if (in_pair == (*ball == row[gap]) || strchr(balls, *ball) < ball) continue;
            char after[24] = {0}, rest[8] = {0};
            memcpy(after, row, gap);
            after[gap] = *ball;
            strcpy(after + gap + 1, row + gap);
            strcat(memcpy(rest, balls, ball - balls), ball + 1);
            settle(after);
            new.fewest = fmin(new.fewest, 1 + fewest(after, rest));
        }
    own = memcpy(malloc(sizeof new), &new, sizeof new);
    HASH_ADD_STR(table, position, own);
    return own->fewest;
}

int findMinStep(char *board, char *hand) {
    int best = fewest(board, hand);
    struct known *own, *next;
    HASH_ITER(hh, table, own, next) {
        HASH_DEL(table, own);
        free(own);
    }
    return best == NEVER ? -1 : best;
}

int main(void) {
    abort();
}
