//! Times perft through plyscope's `Game` beside cozy-chess's own: `cargo run --release --example chess_perft`.

use std::hint::black_box;
use std::time::{Duration, Instant};

use cozy_chess::Board;
use plyscope::game::chess::{Chess, Variant};
use plyscope::game::{Notation, perft};

const POSITIONS: [(&str, u32); 3] = [
    ("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1", 6),
    ("r3k2r/pppq1ppp/2npbn2/2b1p3/2B1P3/2NPBN2/PPPQ1PPP/R3K2R w KQkq - 0 1", 5),
    ("1n2k2r/P1P3P1/8/8/8/8/1p4p1/R3K2N w Qk - 0 1", 6),
];
/// The two take turns, and the best time of each counts.
const ROUNDS: usize = 7;

/// It counts the last ply without playing it, as ours does.
fn library_perft(board: &Board, depth: u32) -> u64 {
    let mut total = 0;
    board.generate_moves(|moves| {
        if depth == 1 {
            total += moves.len() as u64;
            return false;
        }
        for mv in moves {
            let mut next = board.clone();
            next.play_unchecked(mv);
            total += library_perft(&next, depth - 1);
        }
        false
    });
    total
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    println!("{:>12} {:>10} {:>10} {:>6}", "nodes", "plyscope", "cozy-chess", "ratio");
    for (fen, depth) in POSITIONS {
        let position = Chess::parse_position(fen, &Variant::Standard)?;
        let board: Board = fen.parse().map_err(|cause| format!("{cause}"))?;
        let counters: [&dyn Fn() -> u64; 2] =
            [&|| perft(black_box(&position), depth), &|| library_perft(black_box(&board), depth)];
        let (mut best, mut nodes) = ([Duration::MAX; 2], [0; 2]);
        for turn in (0..2).cycle().take(2 * ROUNDS) {
            let began = Instant::now();
            nodes[turn] = counters[turn]();
            best[turn] = best[turn].min(began.elapsed());
        }
        assert_eq!(nodes[0], nodes[1], "{fen}");
        println!(
            "{:12} {:10.0?} {:10.0?} {:6.2}",
            nodes[0],
            best[0],
            best[1],
            best[0].div_duration_f64(best[1])
        );
    }
    Ok(())
}
