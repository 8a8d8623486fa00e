// Right: a contest program that XORs the Grundy values of the runs.
package main

import (
	"fmt"
	"strings"
)

func main() {
	var values [61]int
	for run := 2; run <= 60; run++ {
		options := map[int]bool{}
		for left := 0; left+2 <= run; left++ {
			options[values[left]^values[run-2-left]] = true
		}
		for options[values[run]] {
			values[run]++
		}
	}
	row, total := "", 0
	fmt.Scan(&row)
	for _, run := range strings.Split(row, "-") {
		total ^= values[len(run)]
	}
	fmt.Println(total != 0)
}
