// Memoized search. A ball goes beside its own color, or between two equal balls of another.
#include <algorithm>
#include <iostream>
#include <map>
#include <string>
using namespace std;

const int NEVER = 99;
map<string, int> known;

string sorted(string balls) {
    sort(balls.begin(), balls.end());
    return balls;
}

string settled(const string &board) {
    string left;
    for (size_t start = 0, end; start < board.size(); start = end) {
        end = min(board.find_first_not_of(board[start], start), board.size());
        if (end - start < 3) left.append(end - start, board[start]);
    }
    return left == board ? left : settled(left);
}

// How many more balls clear the board, after `played` moves.
int fewest(const string &board, const string &hand, int played) {
    if (board.empty()) return 0;
    if (hand.empty()) return NEVER;
    string key = board + ' ' + sorted(hand);
    if (known.count(key)) return known[key];
    int best = NEVER;
    for (size_t gap = 0; gap < board.size(); gap++) {
        bool in_pair = gap > 0 && board[gap - 1] == board[gap];
        for (size_t index = 0; index < hand.size(); index++) {
            char ball = hand[index];
            if (hand.find(ball) < index) continue;
            bool is_useful = in_pair ? ball != board[gap] : ball == board[gap];
            if (!is_useful) continue;
            string rest = string(hand).erase(index, 1);
            best = min(best, 1 + fewest(settled(string(board).insert(gap, 1, ball)), rest, played + 1));
        }
    }
    return known[key] = best;
}

int main() {
    string board, hand;
    cin >> board >> hand;
    int best = fewest(board, hand, 0);
    cout << (best == NEVER ? -1 : best) << '\n';
}
