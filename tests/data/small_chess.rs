//! A small UCI engine that shares no code with plyscope. Tests plant bugs in it, and build it with rustc.

const START: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq -";
const MATE: i32 = 30_000;
const KNIGHT: [i32; 8] = [33, 31, 18, 14, -14, -18, -31, -33];
/// The rook's four steps, then the bishop's.
const KING: [i32; 8] = [1, -1, 16, -16, 17, 15, -15, -17];
/// Each right, with its king's square and its rook's.
const CASTLINGS: [(u8, i32, i32); 4] = [(b'K', 4, 7), (b'Q', 4, 0), (b'k', 116, 119), (b'q', 116, 112)];

/// From, to, and the letter of any promotion.
type Move = (i32, i32, Option<u8>);

/// A square is 16 times its rank plus its file, so that one off the board has a bit of 0x88.
#[derive(Clone, Copy)]
struct Board {
    squares: [u8; 128],
    white: bool,
    rights: [bool; 4],
    passed: Option<i32>,
}

fn name((from, to, promotion): Move) -> String {
    let square = |at: i32| [b'a' + at as u8 % 16, b'1' + at as u8 / 16];
    square(from).into_iter().chain(square(to)).chain(promotion).map(char::from).collect()
}

fn square(text: &[u8]) -> i32 {
    i32::from(text[0] - b'a') + 16 * i32::from(text[1] - b'1')
}

impl Board {
    fn read(fields: &[&str]) -> Board {
        let mut squares = [0; 128];
        for (rank, row) in fields[0].rsplit('/').enumerate() {
            let widen =
                |sign: u8| if sign.is_ascii_digit() { vec![0; usize::from(sign - b'0')] } else { vec![sign] };
            squares[16 * rank..][..8].copy_from_slice(&row.bytes().flat_map(widen).collect::<Vec<_>>());
        }
        let rights = CASTLINGS.map(|(right, ..)| fields[2].as_bytes().contains(&right));
        Board {
            squares,
            white: fields[1] == "w",
            rights,
            passed: (fields[3] != "-").then(|| square(fields[3].as_bytes())),
        }
    }

    /// The kind of piece that a side has on a square, as a small letter.
    fn piece(&self, at: i32, white: bool) -> Option<u8> {
        let letter = (at & 0x88 == 0).then(|| self.squares[at as usize])?;
        (letter != 0 && letter.is_ascii_uppercase() == white).then_some(letter.to_ascii_lowercase())
    }

    fn is_empty(&self, at: i32) -> bool {
        at & 0x88 == 0 && self.squares[at as usize] == 0
    }

    fn is_attacked(&self, at: i32) -> bool {
        let is = |from, kinds: &[u8]| self.piece(from, !self.white).is_some_and(|kind| kinds.contains(&kind));
        let ahead = if self.white { at + 16 } else { at - 16 };
        let slides = |(index, step): (usize, i32)| {
            let end = (1..).map(|far| at + far * step).find(|&next| !self.is_empty(next)).unwrap();
            is(at + step, b"k") || is(end, if index < 4 { b"rq" } else { b"bq" })
        };
        is(ahead - 1, b"p")
            || is(ahead + 1, b"p")
            || KNIGHT.iter().any(|step| is(at + step, b"n"))
            || KING.into_iter().enumerate().any(slides)
    }

    fn is_in_check(&self) -> bool {
        (0..128).any(|at| self.piece(at, self.white) == Some(b'k') && self.is_attacked(at))
    }

    fn pawn_moves(&self, from: i32, moves: &mut Vec<Move>) {
        let (step, home) = if self.white { (16, 1) } else { (-16, 6) };
        let takes = |to| self.piece(to, !self.white).is_some() || self.passed == Some(to);
        let ahead = from + step;
        let double = from / 16 == home && self.is_empty(ahead) && self.is_empty(ahead + step);
        for (to, is_open) in [
            (ahead, self.is_empty(ahead)),
            (ahead + step, double),
            (ahead - 1, takes(ahead - 1)),
            (ahead + 1, takes(ahead + 1)),
        ] {
            match to / 16 {
                _ if !is_open => {}
                0 | 7 => moves.extend(b"qrbn".map(|piece| (from, to, Some(piece)))),
                _ => moves.push((from, to, None)),
            }
        }
    }

    fn moves(&self) -> Vec<Move> {
        let mut moves = Vec::new();
        for from in 0..128 {
            let (steps, reach) = match self.piece(from, self.white) {
                Some(b'p') => {
                    self.pawn_moves(from, &mut moves);
                    continue;
                }
                Some(b'n') => (&KNIGHT[..], 1),
                Some(b'k') => (&KING[..], 1),
                Some(b'r') => (&KING[..4], 7),
                Some(b'b') => (&KING[4..], 7),
                Some(_) => (&KING[..], 7),
                None => continue,
            };
            for step in steps {
                for to in (1..=reach).map(|far| from + far * step) {
                    moves.extend(
                        (self.is_empty(to) || self.piece(to, !self.white).is_some())
                            .then_some((from, to, None)),
                    );
                    if !self.is_empty(to) {
                        break;
                    }
                }
            }
        }
        for ((right, king, rook), is_kept) in CASTLINGS.into_iter().zip(self.rights) {
            let (step, is_clear) =
                ((rook - king).signum(), (king.min(rook) + 1..king.max(rook)).all(|at| self.is_empty(at)));
            if is_kept
                && right.is_ascii_uppercase() == self.white
                && is_clear
                && !self.is_attacked(king)
                && !self.is_attacked(king + step)
            {
                moves.push((king, king + 2 * step, None));
            }
        }
        moves.retain(|&mv| !Board { white: self.white, ..self.play(mv) }.is_in_check());
        moves
    }

    fn play(&self, (from, to, promotion): Move) -> Board {
        let (mut next, kind) =
            (Board { white: !self.white, passed: None, ..*self }, self.piece(from, self.white));
        let mut shift =
            |from: i32, to: i32| next.squares[to as usize] = std::mem::take(&mut next.squares[from as usize]);
        if kind == Some(b'p') && self.passed == Some(to) {
            shift(from / 16 * 16 + to % 16, to);
        } else if kind == Some(b'k') && (to - from).abs() == 2 {
            shift(if to > from { from + 3 } else { from - 4 }, (from + to) / 2);
        }
        shift(from, to);
        if let Some(piece) = promotion {
            next.squares[to as usize] = if self.white { piece.to_ascii_uppercase() } else { piece };
        }
        next.passed = (kind == Some(b'p') && (to - from).abs() == 32).then_some((from + to) / 2);
        for (is_kept, (_, king, rook)) in next.rights.iter_mut().zip(CASTLINGS) {
            *is_kept &= from != king && from != rook && to != rook;
        }
        next
    }

    fn perft(&self, depth: u32) -> u64 {
        if depth == 0 { 1 } else { self.moves().into_iter().map(|mv| self.play(mv).perft(depth - 1)).sum() }
    }

    fn search(&self, depth: u32, mut alpha: i32, beta: i32, ply: i32) -> (i32, Option<Move>) {
        let (moves, mut best) = (self.moves(), None);
        let value =
            |kind| [100, 300, 300, 500, 900, 0][b"pnbrqk".iter().position(|&other| other == kind).unwrap()];
        let material = |white| (0..128).filter_map(|at| self.piece(at, white)).map(value).sum::<i32>();
        if moves.is_empty() {
            return (if self.is_in_check() { ply - MATE } else { 0 }, None);
        } else if depth == 0 {
            return (material(self.white) - material(!self.white), None);
        }
        for mv in moves {
            let score = -self.play(mv).search(depth - 1, -beta, -alpha, ply + 1).0;
            if score > alpha {
                (alpha, best) = (score, Some(mv));
            }
            if alpha >= beta {
                break;
            }
        }
        (alpha, best)
    }
}

fn main() {
    let start = Board::read(&START.split(' ').collect::<Vec<_>>());
    let mut board = start;
    for line in std::io::stdin().lines().map(Result::unwrap) {
        let words: Vec<_> = line.split_whitespace().collect();
        match words[..] {
            ["uci"] => println!("uciok"),
            ["isready"] => println!("readyok"),
            ["quit"] => break,
            ["position", origin, ..] => {
                board = if origin == "fen" { Board::read(&words[2..]) } else { start };
                for text in
                    words.iter().skip_while(|&&word| word != "moves").skip(1).map(|word| word.as_bytes())
                {
                    board = board.play((square(text), square(&text[2..]), text.get(4).copied()));
                }
            }
            ["go", "perft", depth] => {
                let depth: u32 = depth.parse().unwrap();
                let counts = board.moves().into_iter().map(|mv| (name(mv), board.play(mv).perft(depth - 1)));
                let total: u64 =
                    counts.inspect(|(mv, count)| println!("{mv}: {count}")).map(|(_, count)| count).sum();
                println!("Nodes searched: {total}");
            }
            ["go", ..] => {
                let depth =
                    if words.get(1) == Some(&"depth") { words[2].parse::<u32>().unwrap().min(2) } else { 2 };
                let (score, best) = board.search(depth, -MATE, MATE, 0);
                let is_mate = score.abs() > MATE - 100;
                let score = if is_mate {
                    format!("mate {}", score.signum() * (MATE - score.abs() + 1) / 2)
                } else {
                    format!("cp {score}")
                };
                println!("info depth {depth} score {score} pv {0}\nbestmove {0}", name(best.unwrap()));
            }
            _ => {}
        }
    }
}
