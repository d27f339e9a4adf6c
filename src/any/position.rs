//! A position of any game.

use std::any::Any;
use std::fmt;
use std::ops::Deref;
use std::sync::Arc;

use ratatui::buffer::Buffer;
use ratatui::layout::{self, Rect, Size};

use super::definition::Registered;
use super::{AnyGame, Extent, Move, Reason, Rules};
use crate::board::figure::Portrait;
use crate::board::{Draft, Picture, Point, Scene};
use crate::game::{Captures, Game, Notation, Outcome, Side, StallClock, perft};
use crate::search::{Task, Work};

/// It has the methods of [`Game`], of [`Captures`] and of [`State`].
#[derive(Clone)]
pub(crate) struct Position(Arc<dyn State>);

/// A position in its own type, with its game's definition.
pub(super) struct Typed<G: Notation + Captures> {
    pub position: G,
    pub of: &'static Registered<G>,
}

/// Declares each method of [`State`] along with its body for a [`Typed`] position.
macro_rules! state {
    (|$position:ident, $of:ident| $($(#[$doc:meta])* fn $name:ident($($argument:ident: $kind:ty),*) $(-> $result:ty)? $body:block)*) => {
        /// What can be asked of a position without knowing its game. Most of it is as in [`Game`] and [`Notation`].
        pub(crate) trait State: Any + Send + Sync {
            $($(#[$doc])* fn $name(&self, $($argument: $kind),*) $(-> $result)?;)*
        }

        impl<G: Notation + Captures> State for Typed<G> {
            $(fn $name(&self, $($argument: $kind),*) $(-> $result)? {
                #[allow(unused_variables, reason = "each body uses one or both")]
                let ($position, $of) = (&self.position, self.of);
                $body
            })*
        }
    };
}

state! { |position, of|
    fn game() -> AnyGame { of.game() }
    fn rules() -> Rules { of.rules(position.rules()) }

    fn mover() -> Side { position.side_to_move() }
    fn has_moved() -> bool { position.is_mid_turn() }
    fn most_moves_left() -> usize { position.moves_left() }
    fn each_move(visit: &mut dyn FnMut(Move)) { position.visit_moves(|mv| visit(of.pack(mv))) }
    fn each_capture(visit: &mut dyn FnMut(Move)) { position.visit_captures(|mv| visit(of.pack(mv))) }
    fn after(mv: Move) -> Position { of.position(position.play(of.unpack(mv))) }
    fn after_pass() -> Option<Position> { position.pass().map(|passed| of.position(passed)) }
    fn result() -> Option<Outcome> { position.outcome() }
    fn is_checked() -> bool { position.is_in_check() }
    fn is_unwinnable() -> bool { position.is_dead() }
    fn result_if_stalled() -> Outcome { position.stalled_outcome() }
    fn clock() -> Option<StallClock> { position.stall_clock() }
    fn length_left() -> Option<u8> { position.plies_left() }
    fn hash() -> u64 { position.key() }
    fn move_of_id(id: u16) -> Option<Move> { position.move_with_id(id).map(|mv| of.pack(mv)) }
    fn takes(mv: Move) -> bool { position.is_capture(of.unpack(mv)) }
    fn gain(capture: Move) -> i32 { position.exchange(of.unpack(capture)) }
    fn loss(capture: Move) -> Option<i32> { position.exchange_loss(of.unpack(capture)) }
    /// The number under which the transposition table remembers a move.
    fn id_of(mv: Move) -> u16 { G::move_id(of.unpack(mv)) }
    fn perft(depth: u32) -> u64 { perft(position, depth) }

    fn position_text() -> String { position.position_text() }
    fn move_text(mv: Move) -> String { position.move_text(of.unpack(mv)) }
    /// As it is sent to an engine.
    fn engine_text(mv: Move) -> String { (of.parts.engine_text)(position, of.unpack(mv)) }
    fn parse_move(text: &str) -> Result<Move, Reason> { Ok(of.pack(position.parse_move(text)?)) }
    fn line_text(moves: &[Move]) -> Vec<String> { position.line_text(&of.unpack_all(moves)) }
    fn move_number() -> Option<u32> { position.move_number() }

    /// The moves that a random opening is drawn from.
    fn opening_moves() -> Vec<Move> { of.pack_all(&(of.parts.opening_moves)(position)) }
    /// The result if a referee stops the game here.
    fn adjudication() -> Outcome { (of.parts.adjudication)(position) }
    /// For a game whose whole tree is written out. It is searched to its leaves unless a depth is given.
    fn extent() -> Option<Extent> { (of.parts.extent)(position) }
    /// In such a game: a search that no ordinary engine makes, and the moves to the node with a name.
    fn work(task: &Task<Move>) -> Option<Work<Move>> {
        let Task { method, options, depth, simulations, .. } = *task;
        let task = Task { method, options, depth, simulations, only: of.unpack_all(&task.only) };
        (of.parts.work)(position, &task, &|mv| of.pack(mv))
    }
    fn path_to(name: &str) -> Option<Vec<Move>> { Some(of.pack_all(&(of.parts.path_to)(position, name)?)) }
    /// The same position with the other side to move.
    fn turned() -> Option<Position> { (of.parts.turned)(position).map(|turned| of.position(turned)) }
    /// The same position for the other colour, in each way that an engine may see it from the other side.
    fn colour_flips() -> Vec<Position> { (of.parts.colour_flips)(position).into_iter().map(|flip| of.position(flip)).collect() }
    /// A key that it shares with the positions that mirror it, and that are therefore as good for their side to move.
    fn canonical_key() -> u64 { (of.parts.canonical_key)(position) }
    /// A move that does nothing but use up a piece's part in the turn.
    fn idle_move() -> Option<Move> { (of.parts.idle_move)(position).map(|mv| of.pack(mv)) }
    /// A few words on the way that a capture takes.
    fn route_text(capture: Move) -> String { (of.parts.route_text)(position, of.unpack(capture)) }
    /// The points that a side's pieces are worth, in a game whose captures take pieces off the board.
    fn material(side: Side) -> i32 { (of.parts.material)(position, side) }
    /// In such a game: the kind of piece that a capture takes, and the name of its target.
    fn victim(capture: Move) -> (&'static str, String) { (of.parts.victim)(position, of.unpack(capture)) }
    /// The names of the circuits that a side has a piece on.
    fn circuits(side: Side) -> Vec<&'static str> { (of.parts.circuits)(position, side) }

    // These are as in `Board`. A scene's position must be this one.
    fn board_sizes() -> Vec<Size> { of.parts.board.sizes(position) }
    fn portrait() -> Option<Portrait> { of.parts.board.portrait(position) }
    fn draw(scene: &Scene<Position>, area: Rect, buffer: &mut Buffer) {
        scene.with_types(Position::typed, |mv| of.unpack(mv), |scene| of.parts.board.draw(scene, area, buffer))
    }
    fn picture(scene: &Scene<Position>) -> Option<Picture> {
        scene.with_types(Position::typed, |mv| of.unpack(mv), |scene| of.parts.board.picture(scene))
    }
    fn point_at(area: Rect, flipped: bool, cell: layout::Position) -> Option<Point> {
        of.parts.board.point_at(position, area, flipped, cell)
    }
    fn grid() -> Size { of.parts.board.grid(position) }
    fn first_point() -> Option<Point> { of.parts.board.first_point(position) }
    fn picks(mv: Move) -> Vec<Point> { of.parts.board.picks(position, of.unpack(mv)) }
    fn picked_at(point: Point) -> Point { of.parts.board.picked_at(point) }
    fn prompt(choices: &[Move], cursor: Option<Point>) -> Option<String> {
        of.parts.board.prompt(position, &of.unpack_all(choices), cursor)
    }
    fn summary() -> String { of.parts.board.summary(position) }
    fn draft() -> Option<Draft> { of.parts.board.draft(position) }
    /// The position that a draft shows under this one's rules, or why it shows none.
    fn set_up(draft: &Draft) -> Result<Position, String> {
        of.parts.board.set_up(position, draft).map(|drafted| of.position(drafted))
    }
}

impl Position {
    pub(super) fn new<G: Notation + Captures>(position: G, of: &'static Registered<G>) -> Position {
        Position(Arc::new(Typed { position, of }))
    }

    /// It in its own type, which the caller must know.
    pub fn typed<G: Notation + Captures>(&self) -> &G {
        let typed = (&*self.0 as &dyn Any).downcast_ref::<Typed<G>>();
        &typed.expect("a position is given only to its own game").position
    }

    /// The name of the side to move.
    pub fn mover_name(&self) -> &'static str {
        self.game().side(self.side_to_move())
    }

    /// Whether a game begins so, with either side to move.
    pub fn is_usual_start(&self) -> bool {
        self.key() == self.rules().start(self.side_to_move()).key()
    }

    /// The first legal move that leads to a position with this canonical key.
    pub fn move_to(&self, key: u64) -> Option<Move> {
        self.legal_moves().into_iter().find(|&mv| self.play(mv).canonical_key() == key)
    }

    /// A run of legal moves, as it is sent to an engine.
    pub fn engine_line(&self, moves: &[Move]) -> String {
        let mut position = self.clone();
        let write = |&mv: &Move| {
            let text = position.engine_text(mv);
            position.apply(mv);
            text
        };
        moves.iter().map(write).collect::<Vec<_>>().join(" ")
    }

    /// Reads a run of moves with spaces between them. The error has the first word that is no legal move.
    pub fn parse_line<'a>(&self, text: &'a str) -> Result<Vec<Move>, (&'a str, Reason)> {
        let mut position = self.clone();
        let read =
            |word| position.parse_move(word).inspect(|&mv| position.apply(mv)).map_err(|cause| (word, cause));
        text.split_whitespace().map(read).collect()
    }
}

impl Deref for Position {
    type Target = dyn State;

    fn deref(&self) -> &dyn State {
        &*self.0
    }
}

impl fmt::Debug for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.position_text())
    }
}

/// So that histories, records and observers serve it. It is never searched. Its constants differ from game to game,
/// so naming one does not compile: [`State::game`] has them.
#[rustfmt::skip]
impl Game for Position {
    type Move = Move;

    const NAME: &'static str = panic!("ask the position's game");
    const SIDES: [&'static str; 2] = panic!("ask the position's game");
    const MOST_MOVES: usize = panic!("ask the position's game");
    const MOVE_IDS: usize = panic!("ask the position's game");

    fn sides(&self) -> [&'static str; 2] { self.game().sides }
    fn side_to_move(&self) -> Side { self.mover() }
    fn is_mid_turn(&self) -> bool { self.has_moved() }
    fn moves_left(&self) -> usize { self.most_moves_left() }
    fn visit_moves(&self, mut visit: impl FnMut(Move)) { self.each_move(&mut visit) }
    fn play(&self, mv: Move) -> Position { self.after(mv) }
    fn outcome(&self) -> Option<Outcome> { self.result() }
    fn is_in_check(&self) -> bool { self.is_checked() }
    fn is_dead(&self) -> bool { self.is_unwinnable() }
    fn plies_left(&self) -> Option<u8> { self.length_left() }
    fn key(&self) -> u64 { self.hash() }
    fn move_id(mv: Move) -> u16 { mv.0 as u16 }
    fn move_with_id(&self, id: u16) -> Option<Move> { self.move_of_id(id) }
    fn pass(&self) -> Option<Position> { self.after_pass() }
    fn stall_clock(&self) -> Option<StallClock> { self.clock() }
    fn stalled_outcome(&self) -> Outcome { self.result_if_stalled() }
}

#[rustfmt::skip]
impl Captures for Position {
    fn is_capture(&self, mv: Move) -> bool { self.takes(mv) }
    fn visit_captures(&self, mut visit: impl FnMut(Move)) { self.each_capture(&mut visit) }
    fn exchange(&self, capture: Move) -> i32 { self.gain(capture) }
    fn exchange_loss(&self, capture: Move) -> Option<i32> { self.loss(capture) }
}

impl Scene<'_, Position> {
    /// The smallest board as lines of text.
    pub(crate) fn diagram(&self) -> String {
        let area = Rect::from((layout::Position::ORIGIN, self.position.board_sizes()[0]));
        let mut buffer = Buffer::empty(area);
        self.position.draw(self, area, &mut buffer);
        self.theme.finish(&mut buffer);
        let line = |row: Rect| {
            row.positions().map(|cell| buffer[cell].symbol()).collect::<String>().trim_end().to_owned() + "\n"
        };
        area.rows().map(line).collect()
    }

    pub(crate) fn picture(&self) -> Picture {
        self.position.picture(self).unwrap_or_else(|| Picture::of_text(&self.diagram()))
    }
}
