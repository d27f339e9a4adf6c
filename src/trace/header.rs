//! What the first lines of a trace say of its game, its root and its scores.

use serde_json::Value;

use super::file::Damage;
use super::jsonl::{Record, Start, VERSION};
use super::terms::{Scale, name};
use super::values::board_text;
use super::{Flow, Terms, TraceError, TraceFile};
use crate::any::{AnyGame, GameSettings, Move, Position, Rules, game_named};
use crate::game::{History, Side};
use crate::text::quoted;

const UNNAMED_SIDES: [&str; 2] = ["First", "Second"];

#[derive(Clone)]
pub struct Header {
    /// As the trace names it.
    pub game: Option<String>,
    /// None if the game is not one of ours.
    pub history: Option<History<Position>>,
    /// Whether the trace leaves its root unsaid.
    pub is_root_assumed: bool,
    pub engine: Option<String>,
    pub terms: Terms,
    /// The score of a win at the root.
    pub mate: Option<i64>,
    /// The root moves that the search was held to.
    pub only: Vec<Move>,
    /// Whether the engine corrects its evaluations as it goes, so that one position may have several.
    pub corrects: bool,
    /// The root as the engine draws it.
    pub board: Option<String>,
}

/// The `start` line, and the first two nodes.
#[derive(Default)]
struct Opening {
    start: Start,
    has_root: bool,
    board: Option<String>,
    side: Option<String>,
    first_move: Option<String>,
}

impl TraceFile {
    /// The one of `games` that the trace names.
    pub fn game(&self, games: &[AnyGame]) -> Result<Option<AnyGame>, TraceError> {
        Ok(self.opening()?.start.game.and_then(|name| game_named(games, &name).ok()))
    }

    /// A trace that names no root is of `here`, if that is given and fits it.
    pub fn header(
        &self,
        settings: &GameSettings,
        here: Option<&History<Position>>,
    ) -> Result<Header, TraceError> {
        self.opening()?.into_header(settings, here).map_err(|cause| self.error(1, cause))
    }

    fn opening(&self) -> Result<Opening, TraceError> {
        let (mut opening, mut records) = (Opening::default(), 0);
        let outcome = self.read_lines(self.preview(), &mut |record| {
            records += 1;
            match record {
                Record::Start(start) if records == 1 => opening.start = *start,
                Record::Enter(child) if opening.has_root => {
                    opening.first_move = child.mv.filter(|_| child.parent.is_some()).map(|mv| mv.to_string());
                    return Ok(Flow::Break(()));
                }
                Record::Enter(root) => {
                    opening.has_root = true;
                    (opening.board, opening.side) =
                        (root.board.map(board_text), root.side.map(|side| side.to_string()));
                }
                _ => {}
            }
            Ok(Flow::Continue(()))
        });
        // Later damage is told where the trace is read up to it.
        outcome.map(drop).or_else(|damage| if records == 0 { Err(damage) } else { Ok(()) })?;
        Ok(opening)
    }
}

/// Nothing but a number above 0 says anything.
fn size(value: &Value) -> Option<i64> {
    value.as_f64().map(|size| size.min(super::Points::INFINITY as f64) as i64).filter(|&size| size > 0)
}

impl Opening {
    fn into_header(
        self,
        settings: &GameSettings,
        here: Option<&History<Position>>,
    ) -> Result<Header, Damage> {
        let start = &self.start;
        if start.version.is_some_and(|version| version > VERSION) {
            return Err(
                format!("this plyscope reads traces up to version {VERSION}; install a newer one").into()
            );
        }
        let rules = here.map_or(settings.rules().clone(), |here| here.position().rules());
        let stated = match start.game.as_ref().map(|name| game_named(&settings.games, name)) {
            Some(Ok(game)) if game != settings.game => {
                return Err(format!(
                    "the trace is of the game {}, not {}; use --game",
                    game.name, settings.game.name
                )
                .into());
            }
            Some(Ok(_)) => Ok(self.stated_root(rules)?),
            Some(Err(_)) => Err(()),
            None => self.stated_root(rules).map_err(drop),
        };
        let is_root_assumed = matches!(stated, Ok(None));
        let history = stated.ok().and_then(|root| root.or_else(|| self.assumed_root(settings, here)));

        let (unit, mate) = (size(&start.unit), size(&start.mate));
        let is_our_scale = unit.is_none_or(|unit| unit == Terms::OUR_UNIT)
            && mate.is_none_or(|mate| mate == Terms::OUR_MATE);
        let side = |index: usize| {
            let root = self.side.as_deref().filter(|_| index == 0 && self.start.sides.is_null());
            name(start.sides[index].as_str().or(root).unwrap_or(UNNAMED_SIDES[index]))
        };
        let theirs = Terms { sides: [0, 1].map(side), scale: Scale::Theirs { unit, mate } };
        let terms = match history {
            Some(_) if is_our_scale => Terms::of(settings.game),
            Some(_) => Terms { scale: theirs.scale, ..Terms::of(settings.game) },
            None => theirs,
        };
        let only = start.only.as_array().into_iter().flatten();
        let only = only.filter_map(|mv| history.as_ref()?.position().parse_move(mv.as_str()?).ok()).collect();
        let corrects = start.corrects == true;
        let Opening { start: Start { game, engine, .. }, board, .. } = self;
        Ok(Header { game, history, is_root_assumed, engine, terms, mate, only, corrects, board })
    }

    fn stated_root(&self, mut rules: Rules) -> Result<Option<History<Position>>, String> {
        let Start { position, moves, rules: tags, game, .. } = &self.start;
        for (name, value) in tags {
            rules =
                rules.with_tag(name, value).map_err(|cause| format!("the rule {}: {cause}", quoted(name)))?;
        }
        let first = match (position, &self.board) {
            (Some(text), _) => {
                rules.parse_position(text).map_err(|cause| format!("bad position: {cause}"))?
            }
            _ if !moves.is_empty() => rules.start(Side::First),
            (None, Some(board)) if game.is_some() => {
                return Ok(rules.parse_position(board).ok().map(History::new));
            }
            _ => return Ok(None),
        };
        let mut history = History::new(first);
        for word in moves {
            let mv = history.position().parse_move(word);
            history.play(mv.map_err(|cause| format!("the move {} is illegal: {cause}", quoted(word)))?);
        }
        Ok(Some(history))
    }

    /// A trace that names no game must not be drawn on a board that it has nothing to do with.
    fn assumed_root(
        &self,
        settings: &GameSettings,
        here: Option<&History<Position>>,
    ) -> Option<History<Position>> {
        if self.start.game.is_some() {
            return Some(here.cloned().unwrap_or_else(|| History::new(settings.new_game())));
        }
        let fits = |here: &&History<Position>| {
            self.first_move.as_ref().is_none_or(|mv| here.position().parse_move(mv).is_ok())
        };
        here.filter(|_| self.board.is_none() && self.start.sides.is_null()).filter(fits).cloned()
    }
}
