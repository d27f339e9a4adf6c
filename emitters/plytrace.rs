//! Writes an alpha-beta search as a trace for plyscope. MIT licence; needs no crate. It follows one thread.
//!
//! ```ignore
//! mod plytrace;
//!
//! fn search(position: &Position, depth: i32, mut alpha: i32, beta: i32) -> i32 {
//!     plytrace::node!(search(position, depth, alpha, beta), depth, alpha, beta); // the first line
//!     plytrace::trace!(board(position));
//!     for mv in position.moves() {
//!         plytrace::trace!(play(mv)); // before the recursive call
//!         ...
//!         if alpha >= beta {
//!             plytrace::trace!(cutoff());
//!             break;
//!         }
//!     }
//! }
//!
//! plytrace::trace!(start("tictactoe", ["X", "O"], 0, 100)); // before the search
//! ```
//!
//! Build and run with `PLYTRACE=trace.jsonl` in the environment (- is standard output), then
//! `plyscope check trace.jsonl`. Built without that variable, both macros compile to nothing.
//! `trace!` calls any public method of [`Trace`].
#![allow(dead_code, unused_imports, unused_macros)]

use std::cell::RefCell;
use std::fmt::{Display, Write as _};
use std::fs::File;
use std::io::{self, BufWriter, Write};

const PATH: Option<&str> = option_env!("PLYTRACE");
pub const ON: bool = PATH.is_some();
/// Scores must be whole numbers once they are multiplied by this.
const SCALE: f64 = 1.0;

/// Makes a call of a search function a node. `$call` repeats that call. Quiescence gives depth 0. A last
/// argument, such as `result => result.0`, picks the score out of a larger result.
macro_rules! node {
    ($call:expr, $depth:expr, $alpha:expr, $beta:expr) => {
        $crate::plytrace::node!($call, $depth, $alpha, $beta, score => score)
    };
    ($call:expr, $depth:expr, $alpha:expr, $beta:expr, $result:ident => $score:expr) => {
        if $crate::plytrace::ON && $crate::plytrace::with(|trace| trace.enter($depth as i64, $alpha, $beta)) {
            let $result = $call;
            $crate::plytrace::with(|trace| trace.exit($score));
            return $result;
        }
    };
}

macro_rules! trace {
    ($($call:tt)*) => {
        if $crate::plytrace::ON {
            $crate::plytrace::with(|trace| trace.$($call)*)
        }
    };
}

pub(crate) use {node, trace};

pub fn with<T>(act: impl FnOnce(&mut Trace) -> T) -> T {
    thread_local!(static TRACE: RefCell<Trace> = RefCell::default());
    TRACE.with(|trace| act(&mut trace.borrow_mut()))
}

/// A score of any primitive type.
pub trait Number: Copy {
    fn value(self) -> f64;
}

macro_rules! numbers {
    ($($kind:ty)*) => {$(impl Number for $kind { fn value(self) -> f64 { self as f64 } })*};
}
numbers!(i8 i16 i32 i64 isize u8 u16 u32 u64 usize f32 f64);

struct Node {
    id: u64,
    depth: i64,
    side: usize,
    /// The one that it is trying.
    mv: Option<String>,
    keeps_turn: bool,
}

#[derive(Default)]
pub struct Trace {
    out: Option<BufWriter<Box<dyn Write>>>,
    sides: [String; 2],
    minimiser: Option<usize>,
    path: Vec<Node>,
    nodes: u64,
    is_stopped: bool,
    /// Whether `node!` is making its call, which must go on to the function's body.
    is_repeating: bool,
    /// The latest `enter` line while it is open to more fields, and the lines that wait for it.
    entering: String,
    held: String,
}

fn quoted(text: impl Display) -> String {
    let escaped = |letter| match letter {
        '\n' => "\\n".to_owned(),
        '"' | '\\' | '\0'..='\x1f' => format!("\\u{:04x}", letter as u32),
        _ => letter.to_string(),
    };
    format!("\"{}\"", text.to_string().chars().map(escaped).collect::<String>())
}

fn word(mv: impl Display) -> String {
    quoted(mv.to_string().replace(' ', ""))
}

impl Trace {
    /// Begins the trace anew. `sides` has the root's first. `unit` is the points to a piece, and `mate` the score
    /// of a win at the root; either is 0 if unknown.
    pub fn start(&mut self, game: &str, sides: [&str; 2], unit: impl Number, mate: impl Number) {
        let path = std::env::var("PLYTRACE").unwrap_or(PATH.unwrap_or_default().to_owned());
        let out: Box<dyn Write> = match path.as_str() {
            "-" => Box::new(io::stdout()),
            _ => Box::new(File::create(&path).unwrap_or_else(|cause| panic!("cannot write {path}: {cause}"))),
        };
        *self = Trace { out: Some(BufWriter::new(out)), sides: sides.map(quoted), ..Trace::default() };
        let (game, sides, unit, mate) =
            (quoted(game), self.sides.join(","), self.points(unit), self.points(mate));
        self.held = format!(
            r#"{{"event":"start","version":1,"game":{game},"sides":[{sides}],"unit":{unit},"mate":{mate}}}"#
        ) + "\n";
        self.write();
    }

    /// After `start`, if the search is not negamax: 0 if the root's side maximises, or else 1.
    pub fn maximiser(&mut self, side: usize) {
        self.minimiser = Some(1 - side);
    }

    /// The position as text. This and the next two come before the node's first move.
    pub fn board(&mut self, board: impl Display) {
        self.field("board", quoted(board));
    }

    pub fn key(&mut self, hash: impl Display) {
        self.field("key", quoted(hash));
    }

    pub fn legal(&mut self, moves: impl IntoIterator<Item = impl Display>) {
        self.field("moves", format!("[{}]", moves.into_iter().map(word).collect::<Vec<_>>().join(",")));
    }

    /// Names the move that is searched next. A null move is "pass".
    pub fn play(&mut self, mv: impl Display) {
        if let Some(node) = self.path.last_mut() {
            (node.mv, node.keeps_turn) = (Some(word(mv)), false);
        }
    }

    /// After `play`, if the same side moves again.
    pub fn keeps_turn(&mut self) {
        self.path.last_mut().into_iter().for_each(|node| node.keeps_turn = true);
    }

    pub fn cutoff(&mut self) {
        self.event("cutoff", String::new());
    }

    /// `leaf` is "horizon", "standpat", "over" or "repetition".
    pub fn evaluate(&mut self, score: impl Number, leaf: &str) {
        self.event("evaluate", format!(r#","score":{},"leaf":"{leaf}""#, self.points(score)));
    }

    /// Forward pruning, such as "futility" or "late", leaves moves out.
    pub fn prune(&mut self, reason: &str, score: impl Number) {
        self.event("prune", format!(r#","score":{},"reason":"{reason}""#, self.points(score)));
    }

    /// The transposition table has an "exact", "lower" or "upper" entry. If it `settles`, the node returns it.
    pub fn probe(&mut self, score: impl Number, bound: &str, depth: impl Number, settles: bool) {
        self.event("probe", format!(r#"{},"settles":{settles}"#, self.entry(score, bound, depth)));
    }

    pub fn store(&mut self, score: impl Number, bound: &str, depth: impl Number) {
        self.event("store", self.entry(score, bound, depth));
    }

    /// The search is cut short, so what the open nodes return is no score.
    pub fn stop(&mut self) {
        self.is_stopped = true;
    }

    /// The search has chosen its move.
    pub fn end(&mut self, best_move: impl Display) {
        let _ = writeln!(self.held, r#"{{"event":"end","best_move":{}}}"#, word(best_move));
        self.write();
    }

    /// For `node!`. Returns whether a node is entered.
    pub fn enter(&mut self, mut depth: i64, alpha: impl Number, beta: impl Number) -> bool {
        if self.out.is_none() {
            self.start("unknown", ["First", "Second"], 0, 0);
        }
        // Quiescence takes the same node over.
        let is_same = self.path.last().is_some_and(|parent| parent.mv.is_none() && parent.depth <= 0);
        if std::mem::take(&mut self.is_repeating) || is_same {
            return false;
        }
        self.write();
        let (mut side, mut fields) = (0, String::new());
        if let Some(parent) = self.path.last() {
            let stays = parent.mv.is_none() || parent.keeps_turn;
            side = if stays { parent.side } else { 1 - parent.side };
            depth = if depth.max(parent.depth) <= 0 { parent.depth - 1 } else { depth };
            fields = format!(r#","parent":{},"move":{}"#, parent.id, parent.mv.as_deref().unwrap_or("null"));
            if stays {
                let _ = write!(fields, r#","side":{}"#, self.sides[side]);
            }
        }
        self.nodes += 1;
        self.path.push(Node { id: self.nodes, depth, side, mv: None, keeps_turn: false });
        let (id, alpha, beta) = (self.nodes, self.points(alpha), self.points(beta));
        let (alpha, beta) = if self.flips() { (beta, alpha) } else { (alpha, beta) };
        self.entering =
            format!(r#"{{"event":"enter","id":{id}{fields},"depth":{depth},"alpha":{alpha},"beta":{beta}"#);
        self.is_repeating = true;
        true
    }

    /// For `node!`.
    pub fn exit(&mut self, score: impl Number) {
        let score = if self.is_stopped { "null".to_owned() } else { self.points(score).to_string() };
        self.event("exit", format!(r#","score":{score}"#));
        self.path.pop();
        self.write();
    }

    fn flips(&self) -> bool {
        self.path.last().is_some_and(|node| self.minimiser == Some(node.side))
    }

    /// Infinity is written as a large number. A fraction stays one, for plyscope to refuse, unless there is a scale.
    fn points(&self, score: impl Number) -> f64 {
        let points = (score.value() * if self.flips() { -SCALE } else { SCALE }).clamp(-1e15, 1e15);
        if SCALE == 1.0 {
            points
        } else {
            points.round()
        }
    }

    fn entry(&self, score: impl Number, bound: &str, depth: impl Number) -> String {
        let bound = match bound {
            "lower" if self.flips() => "upper",
            "upper" if self.flips() => "lower",
            _ => bound,
        };
        format!(r#","entry":{{"score":{},"bound":"{bound}","depth":{}}}"#, self.points(score), depth.value())
    }

    fn field(&mut self, name: &str, value: String) {
        if !self.entering.is_empty() && !self.entering.contains(&format!(r#","{name}":"#)) {
            let _ = write!(self.entering, r#","{name}":{value}"#);
        }
    }

    fn event(&mut self, event: &str, fields: String) {
        if let Some(node) = self.path.last() {
            let _ = writeln!(self.held, r#"{{"event":"{event}","id":{}{fields}}}"#, node.id);
        }
    }

    fn write(&mut self) {
        let Some(out) = &mut self.out else { return };
        let end = if self.entering.is_empty() { "" } else { "}\n" };
        let written = write!(out, "{}{end}{}", self.entering, self.held);
        written
            .and_then(|()| if self.path.is_empty() { out.flush() } else { Ok(()) })
            .expect("cannot write the trace");
        self.entering.clear();
        self.held.clear();
    }
}
