//! Nim. A position is its heaps and the side to move, as in `3/4/5 f`; the move `b2` takes two from heap b.
//!
//! Whoever takes the last object wins. After the heaps, `:misere` makes that a loss, and `:take3` allows at
//! most three a move.

use arrayvec::ArrayVec;

use super::hashing::mixed;
use super::{BoardError, Captures, Evaluator, Game, NoRules, Notation, Outcome, Score, Side, Verdict};
use crate::record::Recorded;

const MOST_HEAPS: usize = 6;
const LARGEST_HEAP: u8 = 25;

/// A position.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Nim {
    heaps: ArrayVec<u8, MOST_HEAPS>,
    mover: Side,
    is_misere: bool,
    most_taken: u8,
}

/// A move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Take {
    /// From 0.
    pub heap: u8,
    /// At least 1.
    pub count: u8,
}

impl Nim {
    /// The objects in each heap.
    pub fn heaps(&self) -> &[u8] {
        &self.heaps
    }

    /// The winner under best play, by Bouton's theorem.
    pub fn winner(&self) -> Side {
        let values = || self.heaps.iter().map(|heap| heap % (self.most_taken + 1));
        let is_reversed = self.is_misere && values().all(|value| value <= 1);
        if (values().fold(0, |sum, value| sum ^ value) == 0) == is_reversed {
            self.mover
        } else {
            !self.mover
        }
    }

    /// The words for any rules but the usual ones.
    pub(crate) fn variant(&self) -> String {
        let limit = (self.most_taken < LARGEST_HEAP).then(|| format!(":take{}", self.most_taken));
        format!("{}{}", if self.is_misere { ":misere" } else { "" }, limit.unwrap_or_default())
    }
}

impl Game for Nim {
    type Move = Take;

    const NAME: &'static str = "nim";
    const SIDES: [&'static str; 2] = ["First", "Second"];
    const MOST_MOVES: usize = MOST_HEAPS * LARGEST_HEAP as usize;
    const MOVE_IDS: usize = Self::MOST_MOVES;
    const COMPACT: bool = true;

    fn side_to_move(&self) -> Side {
        self.mover
    }

    fn visit_moves(&self, mut visit: impl FnMut(Take)) {
        for (heap, &size) in (0..).zip(&self.heaps) {
            (1..=size.min(self.most_taken)).for_each(|count| visit(Take { heap, count }));
        }
    }

    fn play(&self, take: Take) -> Self {
        let mut next = Nim { mover: !self.mover, ..self.clone() };
        next.heaps[usize::from(take.heap)] -= take.count;
        next
    }

    fn outcome(&self) -> Option<Outcome> {
        self.heaps.iter().all(|&heap| heap == 0).then(|| Outcome::Win(self.winner()))
    }

    fn why_over(_: Outcome) -> &'static str {
        "the last object is taken"
    }

    fn key(&self) -> u64 {
        let heaps = self.heaps.iter().fold(1, |code, &heap| code << 8 | u64::from(heap));
        mixed([heaps, u64::from(self.most_taken) << 2 | u64::from(self.is_misere) << 1 | self.mover as u64])
    }

    fn move_id(take: Take) -> u16 {
        (take.heap * LARGEST_HEAP + take.count - 1).into()
    }
}

impl Captures for Nim {}

impl Recorded for Nim {
    /// Heaps alone could be a date.
    fn claims(text: &str) -> bool {
        let mut words = text.split_whitespace();
        words.next().is_some_and(Nim::looks_like_position) && matches!(words.next(), Some("f" | "s"))
    }
}

impl Notation for Nim {
    type Rules = NoRules;
    type PositionError = BoardError;
    type MoveError = BoardError;

    fn start(_: &NoRules, mover: Side) -> Self {
        Nim { heaps: [3, 4, 5].into_iter().collect(), mover, is_misere: false, most_taken: LARGEST_HEAP }
    }

    fn rules(&self) -> NoRules {
        NoRules
    }

    fn parse_position(text: &str, _: &NoRules) -> Result<Self, BoardError> {
        const SIZES: BoardError = BoardError::Rule("expected 1 to 6 heaps of at most 25, as in 3/4/5");
        const WORDS: BoardError =
            BoardError::Rule("after the heaps may come :misere, :takeN, and f or s for the side to move");
        let size = |word: &str| word.parse().ok().filter(|&size| size <= LARGEST_HEAP);
        let mut position = Nim { heaps: ArrayVec::new(), ..Nim::start(&NoRules, Side::First) };
        for word in text.to_lowercase().split(['/', ',', ':', ' ']).filter(|word| !word.is_empty()) {
            match word {
                "f" | "first" => position.mover = Side::First,
                "s" | "second" => position.mover = Side::Second,
                "misere" | "misère" => position.is_misere = true,
                _ if word.starts_with(char::is_alphabetic) => {
                    let most = word.strip_prefix("take").and_then(size);
                    position.most_taken = most.filter(|&most| most > 0).ok_or(WORDS)?
                }
                _ => position.heaps.try_push(size(word).ok_or(SIZES)?).or(Err(SIZES))?,
            }
        }
        if position.heaps.is_empty() { Err(SIZES) } else { Ok(position) }
    }

    fn position_text(&self) -> String {
        let heaps: Vec<_> = self.heaps.iter().map(u8::to_string).collect();
        format!("{}{} {}", heaps.join("/"), self.variant(), ['f', 's'][self.mover.index()])
    }

    fn parse_move(&self, text: &str) -> Result<Take, BoardError> {
        let found = self.legal_moves().into_iter().find(|&mv| self.move_text(mv).eq_ignore_ascii_case(text));
        found.ok_or(BoardError::Rule("a move is a heap's letter and how many may be taken from it, as in a1"))
    }

    fn move_text(&self, take: Take) -> String {
        format!("{}{}", char::from(b'a' + take.heap), take.count)
    }

    fn looks_like_move(text: &str) -> bool {
        matches!(text.as_bytes(), [b'a'..=b'f', b'1'..=b'9'] | [b'a'..=b'f', b'1' | b'2', b'0'..=b'9'])
    }

    fn looks_like_position(text: &str) -> bool {
        let heaps = text.split(':').next().unwrap_or_default();
        text.contains(['/', ':']) && heaps.split('/').all(|heap| heap.parse::<u8>().is_ok())
    }

    fn move_number(&self) -> Option<u32> {
        None
    }
}

/// Calls every unfinished position level, so that a search has to find the result. Its end-game table is
/// [`Nim::winner`].
#[derive(Clone, Copy, Debug, Default)]
pub struct NimSum;

impl Evaluator<Nim> for NimSum {
    type Memory = ();

    fn evaluate(&self, _: &Nim) -> Score {
        Score::ZERO
    }

    fn look_up(&self, position: &Nim) -> Option<Verdict> {
        Some(Verdict { outcome: Outcome::Win(position.winner()), forced_within: None })
    }
}
