// A right solution with a heap ordered by distance, row and column.
use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::io::Read;

const INFINITY: usize = 1000;

fn find_prey(sea: &[usize], n: usize, shark: usize, size: usize) -> Option<(usize, usize)> {
    let mut seen = vec![false; n * n];
    let mut heap = BinaryHeap::from([Reverse((0, shark))]);
    while let Some(Reverse((steps, at))) = heap.pop() {
        if seen[at] || sea[at] > size || steps >= INFINITY {
            continue;
        }
        if sea[at] > 0 && sea[at] < size {
            return Some((steps, at));
        }
        seen[at] = true;
        let near = [at.wrapping_sub(n), at.wrapping_sub(1), at + 1, at + n];
        for next in near.into_iter().filter(|&to| to < n * n && (to / n == at / n || to % n == at % n)) {
            heap.push(Reverse((steps + 1, next)));
        }
    }
    None
}

fn main() {
    let mut text = String::new();
    std::io::stdin().read_to_string(&mut text).unwrap();
    let mut sea: Vec<usize> = text.split_whitespace().map(|word| word.parse().unwrap()).collect();
    let n = sea.remove(0);
    let mut shark = sea.iter().position(|&cell| cell == 9).unwrap();
    let (mut size, mut eaten, mut total) = (2, 0, 0);
    sea[shark] = 0;
    while let Some((steps, at)) = find_prey(&sea, n, shark, size) {
        sea[at] = 0;
        shark = at;
        total += steps;
        eaten += 1;
        if eaten == size {
            size += 1;
            eaten = 0;
        }
    }
    println!("{}", total);
}
