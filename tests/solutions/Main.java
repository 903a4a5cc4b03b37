import java.io.*;
import java.util.*;

/** A right solution with a full search and a sort for each meal, and static state. */
public class Main {
    static final int INFINITY = 1000;
    static int n, shark, size = 2, eaten, total;
    static int[] sea;

    static List<int[]> findEdible() {
        List<int[]> edible = new ArrayList<>();
        Set<Object> seen = new HashSet<>();
        Deque<int[]> todo = new ArrayDeque<>();
        todo.add(new int[] {0, shark / n, shark % n});
        while (!todo.isEmpty()) {
            int[] at = todo.poll();
            if (at[1] < 0 || at[1] >= n || at[2] < 0 || at[2] >= n) {
                continue;
            }
            int fish = sea[at[1] * n + at[2]];
            if (fish > size || !seen.add(at[1] * n + at[2])) {
                continue;
            }
            if (fish > 0 && fish < size && at[0] < INFINITY) {
                edible.add(at);
            }
            for (int way = -1; way <= 1; way += 2) {
                todo.add(new int[] {at[0] + 1, at[1] + way, at[2]});
                todo.add(new int[] {at[0] + 1, at[1], at[2] + way});
            }
        }
        return edible;
    }

    public static void main(String[] args) throws IOException {
        BufferedReader in = new BufferedReader(new InputStreamReader(System.in));
        n = Integer.parseInt(in.readLine());
        sea = new int[n * n];
        for (int row = 0; row < n; row++) {
            StringTokenizer words = new StringTokenizer(in.readLine());
            for (int cell = row * n; cell < row * n + n; cell++) {
                sea[cell] = Integer.parseInt(words.nextToken());
                shark = sea[cell] == 9 ? cell : shark;
            }
        }
        in.close();
        sea[shark] = 0; // the mark
        for (List<int[]> edible; !(edible = findEdible()).isEmpty();) {
            edible.sort(Arrays::compare);
            int[] prey = edible.get(0);
            total += prey[0];
            shark = prey[1] * n + prey[2];
            sea[shark] = 0;
            if (++eaten == size) {
                size++;
                eaten = 0;
            }
        }
        System.out.println(total);
    }
}
