// A right solution that searches a layer at a time.
using System;
using System.Collections.Generic;

class Shark {
    const int Infinity = 1000;

    static void Main() {
        int n = int.Parse(Console.ReadLine());
        int[] sea = Array.ConvertAll(Console.In.ReadToEnd().Trim().Split(' ', '\n'), int.Parse);
        int shark = Array.IndexOf(sea, 9), size = 2, eaten = 0, total = 0;
        while (true) {
            sea[shark] = 0;
            var seen = new bool[n * n];
            var layer = new List<int> { shark };
            int prey = -1, steps = 0;
            while (prey < 0 && layer.Count > 0 && ++steps < Infinity) {
                var next = new List<int>();
                foreach (int at in layer)
                    foreach (int to in new[] { at - n, at - 1, at + 1, at + n })
                        if (to >= 0 && to < n * n && (to / n == at / n || to % n == at % n) && !seen[to] && sea[to] <= size) {
                            seen[to] = true;
                            next.Add(to);
                            if (sea[to] > 0 && sea[to] < size && (prey < 0 || to < prey))
                                prey = to;
                        }
                layer = next;
            }
            if (prey < 0)
                break;
            shark = prey;
            total += steps;
            if (++eaten == size) {
                size++;
                eaten = 0;
            }
        }
        Console.WriteLine(total);
    }
}
