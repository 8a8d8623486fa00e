// Runs a C solution: harness CASES ANSWERS. The compiler is given ROWGAMES_CALL.
#include <assert.h>
#include <ctype.h>
#include <float.h>
#include <inttypes.h>
#include <limits.h>
#include <math.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <uthash.h>

static long long rowgames_answer(char **values);

// The text up to the next tab or line break, in a block that it fills, so that the sanitizer sees
// a step past its end. NULL at the end of the file.
static char *rowgames_value(FILE *cases, bool *ends_line) {
    long start = ftell(cases);
    size_t length = 0;
    int next;
    while ((next = getc(cases)) != '\t' && next != '\n') {
        if (next == EOF) return NULL;
        length++;
    }
    *ends_line = next == '\n';
    char *value = malloc(length + 1);
    fseek(cases, start, SEEK_SET);
    fread(value, 1, length + 1, cases);
    value[length] = '\0';
    return value;
}

// This comes before the solution, whose macros may redefine any name. The values are never freed,
// since the solution may keep or free them.
int main(int count, char **arguments) {
    FILE *cases = fopen(arguments[1], "rb"), *answers = fopen(arguments[2], "ab");
    fputs("loaded\n", answers);
    fflush(answers);
    char *values[2];
    bool ends_line;
    while ((values[0] = rowgames_value(cases, &ends_line))) {
        if (!ends_line) values[1] = rowgames_value(cases, &ends_line);
        fprintf(answers, "%lld\n", rowgames_answer(values));
        fflush(answers);
    }
    return 0;
}

#define main rowgames_unused_main
#include "rowgames_solution.c"

static long long rowgames_answer(char **values) {
    return ROWGAMES_CALL;
}
