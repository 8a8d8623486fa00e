// Backtracking that goes on after it has found a winning move.
#include <iostream>
#include <string>
using namespace std;

bool wins(string &row) {
    bool found = false;
    for (size_t at = 0; at + 1 < row.size(); at++) {
        if (row[at] != '+' || row[at + 1] != '+') continue;
        row[at] = row[at + 1] = '-';
        if (!wins(row)) found = true;
        row[at] = row[at + 1] = '+';
    }
    return found;
}

int main() {
    string row;
    cin >> row;
    cout << (wins(row) ? "true" : "false") << '\n';
}
