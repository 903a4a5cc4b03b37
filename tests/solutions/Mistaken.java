import java.util.*;

/** A solution for name-mistake, with the mistake that its argument names. */
public class Mistaken {
    static String mistake;
    static boolean hangs;
    static int n, y, x, size, eaten, total, last;
    static int[][] sea;

    record Fish(int d, int r, int c) {
        int straight() {
            return Math.abs(r - y) + Math.abs(c - x);
        }

        int[] rank() {
            return Map
                .of("tie-last", new int[] {d, r, -c}, "tie-first-met", new int[] {d},
                    "tie-column-first", new int[] {d, c, r}, "tie-row-only", new int[] {d, r},
                    "tie-smallest-fish", new int[] {d, sea[r][c], r, c}, "manhattan-choice",
                    new int[] {straight(), r, c}, "manhattan-tie", new int[] {d, straight(), r, c},
                    "smallest-first", new int[] {sea[r][c], d, r, c})
                .getOrDefault(mistake, new int[] {d, r, c});
        }

        boolean beats(Fish best) {
            return is("tie-needs-row-and-column") ? d <= best.d && r <= best.r && c <= best.c
                                                  : Arrays.compare(rank(), best.rank()) < 0;
        }
    }

    static boolean is(String name) {
        return mistake.equals(name);
    }

    static boolean isEdible(int fish) {
        return fish > 0 && (fish < size || fish == size && is("equal-eaten"));
    }

    static boolean canEnter(int r, int c) {
        int border = is("wall-is-20") ? 0 : 1;
        return Math.min(r, c) >= border && Math.max(r, c) <= n + 1 - border &&
            (sea[r][c] < size || sea[r][c] == size && !is("equal-blocks") || is("walls-ignored") ||
             sea[r][c] == 9 && is("mark-is-food"));
    }

    static Object keyOf(int r, int c) {
        return is("joined-digits-key") ? "" + (r - 1) + (c - 1) : r * 22 + c;
    }

    static List<Fish> search() {
        List<Fish> found = new ArrayList<>();
        Set<Object> seen = new HashSet<>(List.of(keyOf(y, x)));
        Deque<Fish> todo = new ArrayDeque<>(List.of(new Fish(0, y, x)));
        while (!todo.isEmpty() && (found.isEmpty() || !is("layer-cut-short"))) {
            Fish at = is("not-shortest") ? todo.pollLast() : todo.poll();
            last = at.d;
            for (int[] way : new int[][] {{1, 0}, {-1, 0}, {0, 1}, {0, -1}}) {
                Fish next = new Fish(at.d + 1, at.r + way[0], at.c + way[1]);
                if (canEnter(next.r, next.c) && seen.add(keyOf(next.r, next.c))) {
                    todo.add(next);
                    if (isEdible(sea[next.r][next.c]) && (next.d < 40 || !is("infinity"))) {
                        found.add(next);
                    }
                }
            }
        }
        return found;
    }

    /** Returns false when the game is over. */
    static boolean eat() {
        List<Fish> found = search();
        boolean waiting = false;
        for (int cell = 0; cell < n * n; cell++) {
            int r = cell / n + 1, c = cell % n + 1;
            waiting |= isEdible(sea[r][c]);
            if (is("unreachable-lost") && isEdible(sea[r][c]) &&
                found.stream().noneMatch(fish -> fish.r == r && fish.c == c)) {
                sea[r][c] = 0;
            }
        }
        if (found.isEmpty()) {
            total += is("unreachable-cost") ? last : 0;
            hangs = waiting && is("unreachable-hang");
            return false;
        }
        Fish prey = found.stream().reduce((best, fish) -> fish.beats(best) ? fish : best).get();
        total += is("manhattan-cost") ? prey.straight() : prey.d;
        sea[y = prey.r][x = prey.c] = 0;
        if (++eaten == (is("growth-miscounted") ? size - 1 : size)) {
            size += size == 6 && is("growth-capped") ? 0 : 1;
            eaten = is("growth-carried") ? eaten : 0;
        }
        return true;
    }

    static void play(Scanner in) {
        size = 2;
        eaten = total = 0;
        hangs = false;
        n = in.nextInt();
        sea = new int[n + 2][n + 2];
        for (int r = 0; r < n + 2; r++) {
            Arrays.fill(sea[r], 20);
            for (int c = 1; r >= 1 && r <= n && c <= n; c++) {
                if ((sea[r][c] = in.nextInt()) == 9) {
                    sea[y = r][x = c] = is("mark-is-wall") || is("mark-is-food") ? 9 : 0;
                }
            }
        }
        boolean going = x > 1 || !is("column-zero");
        while (going && (total < 500 || !is("time-limit"))) {
            going = eat();
        }
        System.out.println(hangs ? "never" : "" + total);
    }

    public static void main(String[] args) {
        mistake = args[0];
        for (Scanner in = new Scanner(System.in); in.hasNextInt();) {
            play(in);
        }
    }
}
