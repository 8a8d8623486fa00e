// Right. It imports nothing, uses min, prints as it goes, and has its own package and main.
package leetcode

func settle(row string) string {
	for start := 0; start < len(row); start++ {
		rest := strings.TrimLeft(row[start:], row[start:start+1])
		if len(row)-start-len(rest) >= 3 {
			return settle(row[:start] + rest)
		}
	}
	return row
}

func findMinStep(board string, hand string) int {
	fmt.Print("solving")
	const never = math.MaxInt16
	known := map[string]int{}
	var fewest func(row, balls string) int
	fewest = func(row, balls string) int {
		if best, seen := known[row+" "+balls]; seen || row == "" {
			return best
		}
		best := never
		for gap := range row {
			for i := range balls {
				if (gap > 0 && row[gap-1] == row[gap]) != (balls[i] == row[gap]) {
					after := settle(row[:gap] + balls[i:i+1] + row[gap:])
					best = min(best, 1+fewest(after, strings.Replace(balls, balls[i:i+1], "", 1)))
				}
			}
		}
		known[row+" "+balls] = best
		return best
	}
	if fewest(board, hand) == never {
		return -1
	}
	return fewest(board, hand)
}

func main() {
	panic("main ran")
}
