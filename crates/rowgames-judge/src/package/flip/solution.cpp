// Each run of pluses is a game of its own. The first player wins unless their Grundy values cancel.
#include <iostream>
#include <string>
using namespace std;

const int LONGEST = 20;

int main() {
    int value[LONGEST + 1] = {};
    for (int run = 2; run <= LONGEST; run++) {
        int options = 0;
        for (int left = 0; left + 2 <= run; left++) options |= 1 << (value[left] ^ value[run - 2 - left]);
        while (options >> value[run] & 1) value[run]++;
    }

    string row;
    cin >> row;
    int total = 0, run = 0;
    for (char sign : row + '-') {
        if (sign == '-') total ^= value[run];
        run = sign == '+' ? run + 1 : 0;
    }
    cout << (total != 0 ? "true" : "false") << '\n';
}
