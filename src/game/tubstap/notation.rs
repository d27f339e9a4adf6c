//! A position as one line, such as `3x1:pfp 1,1:P10 3,1:I4* r 0/19 10`; an action as `2,2-5,3x5,4`.
//!
//! The fields are the map, Red's units, Blue's, the side to move, the turns played and allowed, and the threshold.

use super::{Action, BLUE, Cell, Kind, Limit, Map, RED, Terrain, Tubstap, Unit};
use crate::game::{Game, NoRules, Notation, Side};
use crate::text::{is_dash, quoted};

/// That of `positions/tubstap/crossing.tbsmap`.
const DEFAULT: &str = "7x6:ppfpspp/prrfrrp/pfpmsfp/pfsmpfp/prrfrrp/ppspfpp \
    1,1:U10/1,2:P10*/1,3:I10/1,4:R10/1,5:P10*/1,6:I10 7,6:U10/7,5:P10/7,4:I10/7,3:R10/7,2:P10/7,1:I10 r 0/20 10";
const SIDE_LETTERS: [&str; 2] = ["r", "b"];
const NO_UNITS: &str = "-";
const ACTED: char = '*';
const BEGUN: char = '+';

/// Why a text, or a map with units, is not a position.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages say it")]
pub enum PositionError {
    #[error("a position has six fields, as in 3x1:pfp 1,1:P10 3,1:I4 r 0/19 10")]
    Fields,
    #[error("{} should be {expected}", quoted(.found))]
    Field { found: String, expected: &'static str },
    #[error("a map is 1 to {most} cells each way inside its ring, not {width} by {height}", most = Cell::MOST_ACROSS)]
    BadSize { width: usize, height: usize },
    #[error("row {row} has {cells} cells, not {width}")]
    RowLength { row: usize, cells: usize, width: usize },
    #[error("the turn limit must be from 1 to {}", Limit::MOST_TURNS)]
    BadLimit,
    #[error("more turns have been played than the limit allows")]
    PastLimit,
    #[error("{} has more than {} units", .0.name::<Tubstap>(), Tubstap::MOST_UNITS)]
    TooMany(Side),
    #[error("there is no unit")]
    NoUnits,
    #[error("a unit is off the map")]
    OffMap,
    #[error("the unit on {0} is in a barrier")]
    OnBarrier(Cell),
    #[error("there are two units on {0}")]
    Crowded(Cell),
    #[error("the unit on {0} needs from 1 to {full} HP", full = Unit::FULL_HP)]
    BadHp(Cell),
}

/// Why a text is not a legal action.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages say it")]
pub enum MoveError {
    #[error("an action is written 2,2-5,3, or with an attack 2,2-5,3x5,4, in cells of the map")]
    Unreadable,
    #[error("the game is over")]
    GameOver,
    #[error("{} has no unit on {}", .0.name::<Tubstap>(), .1)]
    NoUnit(Side, Cell),
    #[error("the unit on {0} has acted")]
    HasActed(Cell),
    #[error("the {} cannot reach {}, or stop there", .0.name(), .1)]
    OutOfReach(Kind, Cell),
    #[error("a cannon fires only from where it stands, at 2 or 3 steps")]
    NoShot,
    #[error("{0} is not next to {1}")]
    NotAdjacent(Cell, Cell),
}

fn field_error(found: &str, expected: &'static str) -> PositionError {
    PositionError::Field { found: found.to_owned(), expected }
}

fn numbers(text: &str, is_between: impl Fn(char) -> bool) -> Option<(u32, u32)> {
    let (first, second) = text.split_once(is_between)?;
    first.parse().ok().zip(second.parse().ok())
}

fn is_cross(letter: char) -> bool {
    matches!(letter, 'x' | 'X' | '×')
}

/// The numbers of an action's two or three cells.
fn action_numbers(text: &str) -> Option<[Option<(u32, u32)>; 3]> {
    let cell = |text| numbers(text, |letter| letter == ',');
    let (from, rest) = text.split_once(is_dash)?;
    Some(match rest.split_once(is_cross) {
        Some((to, target)) => [Some(cell(from)?), Some(cell(to)?), Some(cell(target)?)],
        None => [Some(cell(from)?), Some(cell(rest)?), None],
    })
}

fn read_rows(text: &str) -> Result<Vec<Vec<Terrain>>, PositionError> {
    let unsized_map = || field_error(text, "the map's size and then its rows, as in 3x2:ppf/smp");
    let (size, rows) = text.split_once(':').ok_or_else(unsized_map)?;
    let (width, height) = numbers(size, is_cross).ok_or_else(unsized_map)?;
    let terrain =
        |letter: char| Terrain::ALL.into_iter().find(|kind| kind.letter().eq_ignore_ascii_case(&letter));
    let read = |(row, text): (usize, &str)| {
        let cells: Option<Vec<_>> = text.chars().map(terrain).collect();
        match cells.ok_or_else(|| field_error(text, "a row of the terrains x, p, s, f, m, r and c"))? {
            cells if cells.len() == width as usize => Ok(cells),
            cells => Err(PositionError::RowLength { row, cells: cells.len(), width: width as usize }),
        }
    };
    let rows = (1..).zip(rows.split('/')).map(read).collect::<Result<Vec<_>, _>>()?;
    if rows.len() == height as usize {
        Ok(rows)
    } else {
        Err(field_error(size, "the size of the rows that follow it"))
    }
}

fn read_units(text: &str) -> Result<Vec<Unit>, PositionError> {
    let unit = |word: &str| {
        let (cell, rest) = word.split_once(':')?;
        let (x, y) = numbers(cell, |letter| letter == ',')?;
        let mut letters = rest.strip_suffix(ACTED).unwrap_or(rest).chars();
        let letter = letters.next()?.to_ascii_uppercase();
        let kind = Kind::ALL.into_iter().find(|kind| kind.letter() == letter)?;
        Some(Unit {
            kind,
            cell: Cell::new(x, y)?,
            hp: letters.as_str().parse().ok()?,
            has_acted: rest.ends_with(ACTED),
        })
    };
    let read = |word| {
        unit(word).ok_or_else(|| field_error(word, "a cell, one of F A P U R I, and HP, as in 2,3:P10"))
    };
    text.split('/').filter(|_| text != NO_UNITS).map(read).collect()
}

impl Tubstap {
    /// The action with these cells, or why there is none.
    pub(crate) fn check(&self, from: Cell, to: Cell, target: Option<Cell>) -> Result<Action, MoveError> {
        if let Some(action) = self.action(from, to, target) {
            return Ok(action);
        }
        let side = self.side_to_move();
        let unit = |side: Side, cell| {
            self.units(side).find(|unit| unit.cell == cell).ok_or(MoveError::NoUnit(side, cell))
        };
        self.outcome().map_or(Ok(()), |_| Err(MoveError::GameOver))?;
        Err(match (unit(side, from)?, target.filter(|_| self.action(from, to, None).is_some())) {
            (Unit { has_acted: true, .. }, _) => MoveError::HasActed(from),
            (Unit { kind, .. }, None) => MoveError::OutOfReach(kind, to),
            (Unit { kind: Kind::Cannon, .. }, Some(target)) => {
                unit(!side, target).map(|_| MoveError::NoShot)?
            }
            (_, Some(target)) => unit(!side, target).map(|_| MoveError::NotAdjacent(target, to))?,
        })
    }

    fn units_text(&self, side: Side) -> String {
        let text = |Unit { kind, cell, hp, has_acted }| {
            format!("{cell}:{}{hp}{}", kind.letter(), String::from(ACTED).repeat(has_acted.into()))
        };
        let words: Vec<_> = self.units(side).map(text).collect();
        if words.is_empty() { NO_UNITS.to_owned() } else { words.join("/") }
    }
}

impl Default for Tubstap {
    fn default() -> Self {
        Tubstap::parse_position(DEFAULT, &NoRules).expect("every test of TUBSTAP reads the default map")
    }
}

impl Notation for Tubstap {
    type Rules = NoRules;
    type PositionError = PositionError;
    type MoveError = MoveError;

    const HAS_ONE_START: bool = false;

    /// The default map. Red starts, whoever is asked for.
    fn start(_: &NoRules, _: Side) -> Self {
        Tubstap::default()
    }

    fn rules(&self) -> NoRules {
        NoRules
    }

    fn parse_position(text: &str, _: &NoRules) -> Result<Self, PositionError> {
        let fields: Vec<_> = text.split_whitespace().collect();
        let [map, red, blue, side, turns, threshold] = fields[..] else { return Err(PositionError::Fields) };
        let (rows, red, blue) = (read_rows(map)?, read_units(red)?, read_units(blue)?);
        let is_named = |known: &Side| SIDE_LETTERS[known.index()].eq_ignore_ascii_case(side);
        let side = Side::BOTH
            .into_iter()
            .find(is_named)
            .ok_or_else(|| field_error(side, "the side to move, r or b"))?;
        let (turn, limit) = numbers(&turns.replacen(BEGUN, "", 1), |letter| letter == '/')
            .ok_or_else(|| field_error(turns, "the turns played and the limit, as in 3/19"))?;
        let threshold =
            threshold.parse().map_err(|_| field_error(threshold, "the lead in HP that is still a draw"))?;
        let [turn, limit] = [turn, limit].map(|number| number.try_into().unwrap_or(u16::MAX));
        let map = Map::new(&rows, Limit { turns: limit, threshold })?;
        Tubstap::in_play(map, [&red, &blue], side, turn, turns.contains(BEGUN))
    }

    fn position_text(&self) -> String {
        let (map, Limit { turns, threshold }) = (self.map(), self.map().limit());
        let rows: Vec<String> =
            map.rows().map(|row| row.map(|cell| map.terrain(cell).letter()).collect()).collect();
        format!(
            "{}x{}:{} {} {} {} {}{}/{turns} {threshold}",
            map.width(),
            map.height(),
            rows.join("/"),
            self.units_text(RED),
            self.units_text(BLUE),
            SIDE_LETTERS[self.side_to_move().index()],
            self.turn(),
            String::from(BEGUN).repeat(self.is_mid_turn().into()),
        )
    }

    fn parse_move(&self, text: &str) -> Result<Action, MoveError> {
        let cell = |numbers: Option<(u32, u32)>| {
            numbers
                .and_then(|(x, y)| Cell::new(x, y))
                .filter(|&cell| self.map().contains(cell))
                .ok_or(MoveError::Unreadable)
        };
        let [from, to, target] = action_numbers(text).ok_or(MoveError::Unreadable)?;
        self.check(cell(from)?, cell(to)?, target.map(|_| cell(target)).transpose()?)
    }

    fn move_text(&self, action: Action) -> String {
        action.to_string()
    }

    fn looks_like_move(text: &str) -> bool {
        action_numbers(text).is_some()
    }

    fn looks_like_position(text: &str) -> bool {
        text.split_once(':').is_some_and(|(size, rows)| {
            numbers(size, is_cross).is_some() && rows.starts_with(char::is_alphabetic)
        })
    }

    fn move_number(&self) -> Option<u32> {
        Some(u32::from(self.turn()) / 2 + 1)
    }
}
