"""Right: memoized backtracking. It uses names that the judge supplies, and prints as it goes."""

# ruff: noqa: F821 - the judge supplies these names


class Solution:
    def canWin(self, currentState: str) -> Optional[bool]:
        @functools.lru_cache(None)
        def wins(row: str) -> bool:
            moves = (i for i in range(len(row)) if row.startswith("++", i))
            return any(not wins(row[:i] + "--" + row[i + 2 :]) for i in moves)

        print(Counter(currentState), end="")
        return wins(currentState)


if __name__ == "__main__":
    print(Solution().canWin(input()))
