// A right solution that searches the whole board for each meal.
package main

import (
	"bufio"
	"fmt"
	"os"
)

const infinity = 1000

func main() {
	input := bufio.NewReader(os.Stdin)
	var n, shark int
	fmt.Fscan(input, &n)
	sea := make([]int, n*n)
	for at := range sea {
		if fmt.Fscan(input, &sea[at]); sea[at] == 9 {
			shark, sea[at] = at, 0
		}
	}
	size, eaten, total := 2, 0, 0
	for {
		steps := make([]int, n*n)
		steps[shark] = 1
		for queue := []int{shark}; len(queue) > 0; queue = queue[1:] {
			at := queue[0]
			for _, to := range []int{at - n, at - 1, at + 1, at + n} {
				if to >= 0 && to < n*n && (to/n == at/n || to%n == at%n) && steps[to] == 0 && sea[to] <= size {
					steps[to] = steps[at] + 1
					queue = append(queue, to)
				}
			}
		}
		best := infinity
		for at, fish := range sea {
			if fish > 0 && fish < size && steps[at] > 0 && steps[at]-1 < best {
				best, shark = steps[at]-1, at
			}
		}
		if best == infinity {
			break
		}
		sea[shark], total, eaten = 0, total+best, eaten+1
		if eaten == size {
			size, eaten = size+1, 0
		}
	}
	fmt.Println(total)
}
