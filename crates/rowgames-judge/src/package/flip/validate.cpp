// Exits with 42 for a valid input, and with 43 for any other.
#include <cstdio>

int reject(const char *rule) {
    std::fprintf(stderr, "%s\n", rule);
    return 43;
}

int main() {
    int length = 0, run = 0;
    for (int next; (next = std::getchar()) != '\n';) {
        if (next != '+' && next != '-') return reject("the row holds only + and -");
        run = next == '+' ? run + 1 : 0;
        if (++length > 60 || run > 20) return reject("the row or one of its runs is too long");
    }
    if (length == 0 || std::getchar() != EOF) return reject("the input is one line, and not empty");
    return 42;
}
