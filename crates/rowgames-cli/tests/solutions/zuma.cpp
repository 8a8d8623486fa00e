// Right. It includes nothing, prints as it goes, and has a main function.
class Solution {
    static string settle(string row) {
        for (size_t start = 0; start < row.size();) {
            size_t end = min(row.find_first_not_of(row[start], start), row.size());
            if (end - start >= 3) return settle(row.erase(start, end - start));
            start = end;
        }
        return row;
    }

public:
    int findMinStep(string board, string &hand) {
        cout << "solving";
        sort(hand.begin(), hand.end());
        set<pair<string, string>> level{{board, hand}};
        for (int moves = 1; !level.empty(); moves++) {
            set<pair<string, string>> next;
            for (auto &[row, balls] : level)
                for (size_t gap = 0; gap < row.size(); gap++)
                    for (size_t i = 0; i < balls.size(); i++) {
                        if ((gap > 0 && row[gap - 1] == row[gap]) == (balls[i] == row[gap])) continue;
                        string after = settle(string(row).insert(gap, 1, balls[i]));
                        if (after.empty()) return moves;
                        next.emplace(after, string(balls).erase(i, 1));
                    }
            level = std::move(next);
        }
        return -1;
    }
};

int main() {
    abort();
}
