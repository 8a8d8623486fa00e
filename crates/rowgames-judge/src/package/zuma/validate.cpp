// Exits with 42 for a valid input, and with 43 for any other.
#include <cstdio>
#include <cstdlib>
#include <string>

void require(bool holds, const char *rule) {
    if (!holds) {
        std::fprintf(stderr, "%s\n", rule);
        std::exit(43);
    }
}

std::string balls(size_t most, char end) {
    std::string word;
    for (int next; (next = std::getchar()) != end; word += char(next))
        require(std::string("RYBGW").find(char(next)) != std::string::npos, "a ball is one of RYBGW");
    require(!word.empty() && word.size() <= most, "there are too few or too many balls");
    return word;
}

int main() {
    std::string board = balls(16, ' ');
    balls(5, '\n');
    require(std::getchar() == EOF, "the input is one line");
    for (char color : board)
        require(board.find(std::string(3, color)) == std::string::npos, "the board has a run of three");
    return 42;
}
