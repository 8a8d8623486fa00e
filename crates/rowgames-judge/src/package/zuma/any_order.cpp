// Pays for a whole run at a time, and lets the runs beside it join without vanishing.
#include <algorithm>
#include <iostream>
#include <string>
using namespace std;

const int NEVER = 99;

int fewest(const string &board, const string &hand) {
    int best = board.empty() ? 0 : NEVER;
    for (size_t start = 0, end; start < board.size(); start = end) {
        end = min(board.find_first_not_of(board[start], start), board.size());
        int lacking = max(0, 3 - int(end - start));
        if (count(hand.begin(), hand.end(), board[start]) < lacking) continue;
        string rest = hand;
        for (int ball = 0; ball < lacking; ball++) rest.erase(rest.find(board[start]), 1);
        best = min(best, lacking + fewest(string(board).erase(start, end - start), rest));
    }
    return best;
}

int main() {
    string board, hand;
    cin >> board >> hand;
    int best = fewest(board, hand);
    cout << (best == NEVER ? -1 : best) << '\n';
}
