// Backtracking that goes on after it has found a winning move.
#include <iostream>
#include <string>
using namespace std;

bool wins(const string &row) {
    bool found = false;
    for (size_t at = row.find("++"); at != string::npos; at = row.find("++", at + 1))
        if (!wins(row.substr(0, at) + "--" + row.substr(at + 2))) found = true;
    return found;
}

int main() {
    string row;
    cin >> row;
    cout << (wins(row) ? "true" : "false") << '\n';
}
