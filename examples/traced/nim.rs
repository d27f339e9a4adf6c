//! A traced engine for Nim, in which whoever takes the last counter wins. It needs plytrace.rs beside it.

mod plytrace;

const WIN: i32 = 100;

fn diagram(heaps: [usize; 3]) -> String {
    let [a, b, c] = heaps.map(|heap| "|".repeat(heap));
    format!("a {a}\nb {b}\nc {c}")
}

fn search(heaps: [usize; 3], depth: i32, mut alpha: i32, beta: i32, ply: i32) -> i32 {
    plytrace::node!(search(heaps, depth, alpha, beta, ply), depth, alpha, beta);
    plytrace::trace!(board(diagram(heaps)));
    if heaps == [0; 3] {
        return ply - WIN;
    } else if depth == 0 {
        return 0;
    }
    let mut best = -WIN;
    for (heap, taken) in (0..3).flat_map(|heap| (1..=heaps[heap]).map(move |taken| (heap, taken))) {
        plytrace::trace!(play(format!("{}{taken}", ["a", "b", "c"][heap])));
        let mut rest = heaps;
        rest[heap] -= taken;
        best = best.max(-search(rest, depth - 1, -beta, -alpha, ply + 1));
        alpha = alpha.max(best);
        if alpha >= beta {
            plytrace::trace!(cutoff());
            break;
        }
    }
    best
}

fn main() {
    plytrace::trace!(start("heaps", ["Ann", "Ben"], 0, WIN));
    println!("{}", search([1, 3, 4], 8, -WIN, WIN, 0));
}
