//! The platform's record of a game: the map, and then each turn's actions with the damage that they did.

use super::items::{Item, has_item, item, items};
use super::map::{self, cell_at};
use crate::game::tubstap::{Action, Cell, MoveError, Tubstap};
use crate::game::{Game, Side};
use crate::record::scan::Scan;
use crate::record::{Entry, NodeId, Problem, ROOT, ReadError, Record};
use crate::text::counted;

const RULE: &str = "PLAYEDRULE";
const RULE_SET: &str = "rule_set_version_0100";
const TURN: &str = "TURNINFO";
const ACTION: &str = "ACTION";
const COMMENT: &str = "COM";
/// The record's texts, and the tags that they become.
const TEXTS: [(&str, &str); 3] = [("PLAYEDDATE", "Date"), ("PLAYERRED", "Red"), ("PLAYERBLUE", "Blue")];
const MARCH: i32 = 1;
const ATTACK: i32 = 2;
const NO_TARGET: i32 = -1;
/// A map with more items than this cannot be a valid one.
const MOST_MAP_ITEMS: usize = 1_000;

pub fn is_record(text: &str) -> bool {
    has_item(text, &[RULE, TURN, ACTION, TEXTS[1].0])
}

/// A game as it is read or written, with the platform's ids of its units.
struct Replay {
    position: Tubstap,
    /// By id; none once a unit is destroyed.
    cells: Vec<Option<Cell>>,
}

impl Replay {
    fn id_at(&self, cell: Cell) -> i32 {
        self.cells.iter().position(|&other| other == Some(cell)).map_or(NO_TARGET, |id| id as i32)
    }

    /// The numbers of an action's item.
    fn numbers(&self, action: Action) -> [i32; 11] {
        let place = |cell: Cell| [cell.x(), cell.y()].map(i32::from);
        let ([to_x, to_y], [from_x, from_y]) = (place(action.to()), place(action.from()));
        let (target, [x, y], kind) = action
            .target()
            .map_or((NO_TARGET, [0, 0], MARCH), |cell| (self.id_at(cell), place(cell), ATTACK));
        let clash = self.position.clash(action).unwrap_or_default();
        [
            self.id_at(action.from()),
            to_x,
            to_y,
            from_x,
            from_y,
            target,
            x,
            y,
            kind,
            clash.damage.into(),
            clash.counter.into(),
        ]
    }

    fn play(&mut self, action: Action) {
        self.position.apply(action);
        for cell in &mut self.cells {
            let now = cell.map(|cell| if cell == action.from() { action.to() } else { cell });
            *cell = now.filter(|&cell| self.position.unit_at(cell).is_some());
        }
    }

    /// The action that an item stands for, if all that it says agrees with the rules.
    fn read(&self, item: &Item, ply: usize) -> Result<Action, ReadError> {
        let stated: [i32; 11] =
            item.numbers("unit,toX,toY,fromX,fromY,target,targetX,targetY,type,damage,counter")?;
        let [unit, to_x, to_y, from_x, from_y, target, x, y, kind, damage, counter] = stated;
        if ![MARCH, ATTACK].contains(&kind) {
            return Err(item.error("the type is 1 for a move or 2 for an attack"));
        }
        let cell = |x, y| {
            cell_at(x, y).filter(|&cell| self.position.map().contains(cell)).ok_or(MoveError::Unreadable)
        };
        let checked = || {
            self.position.check(
                cell(from_x, from_y)?,
                cell(to_x, to_y)?,
                (kind == ATTACK).then(|| cell(x, y)).transpose()?,
            )
        };
        let action =
            checked().map_err(|cause| Problem::illegal_move(ply, &item.text(), cause).at(item.line))?;
        let [own_id, .., target_id, _, _, _, dealt, taken] = self.numbers(action);
        if unit != own_id || kind == ATTACK && target != target_id {
            Err(item
                .error(format!("action {ply}, {action}, has the ids of units that are not on those cells")))
        } else if (damage, counter) != (dealt, taken) {
            Err(item.error(format!(
                "action {ply}, {action}, deals {dealt} and takes {taken} by the rules, not {damage} and {counter}"
            )))
        } else {
            Ok(action)
        }
    }
}

pub fn read(scan: &mut Scan) -> Option<Result<Entry<Tubstap>, ReadError>> {
    let text = Some(scan.take(scan.rest().len())).filter(|text| !text.is_empty())?;
    let is_of_map =
        |item: &Item| map::NUMBERS.into_iter().chain([map::UNIT, map::ROW]).any(|tag| item.is(tag));
    let own: Vec<_> = items(text).flatten().filter(is_of_map).take(MOST_MAP_ITEMS).collect();
    Some(match map::read(&own) {
        Ok((position, cells)) => {
            let mut entry = Entry::from(Record::new(position.clone()));
            let replay = Replay { position, cells: cells.into_iter().map(Some).collect() };
            entry.fault = read_game(text, replay, &mut entry.record).err();
            Ok(entry)
        }
        Err(error) => Err(items(text).find_map(Result::err).unwrap_or(error)),
    })
}

fn read_game(text: &str, mut replay: Replay, record: &mut Record<Tubstap>) -> Result<(), ReadError> {
    let (mut nodes, mut promised): (Vec<NodeId>, Option<(Item, usize)>) = (vec![ROOT], None);
    let check_count = |promised: Option<(Item, usize)>, plies: usize| match promised {
        Some((item, end)) if end != plies => {
            Err(item.error(format!("the turn's actions end at action {plies}, not {end}")))
        }
        _ => Ok(()),
    };
    for item in items(text) {
        let (item, plies) = (item?, nodes.len() - 1);
        if let Some((_, ours)) = map::TEXTS.iter().chain(&TEXTS).find(|(tag, _)| item.is(tag)) {
            record.set_tag(ours, &item.text());
        } else if item.is(RULE) && !item.text().eq_ignore_ascii_case(RULE_SET) {
            return Err(item.error(format!("only {RULE_SET} is known")));
        } else if item.is(TURN) {
            let [turn, team, count] = item.numbers("turn,team,count")?;
            let (due, side) = (replay.position.turn(), replay.position.side_to_move());
            // A turn in which no unit can act has been passed over already.
            if count != 0
                && (turn, team, replay.position.is_mid_turn()) != (due.into(), side.index() as i32, false)
            {
                let left = counted(replay.position.moves_left(), "unit");
                return Err(item.error(format!(
                    "it is turn {due}, in which {} has {left} to act",
                    side.name::<Tubstap>()
                )));
            }
            check_count(promised.replace((item, plies.saturating_add_signed(count as isize))), plies)?;
        } else if item.is(ACTION) {
            let action = replay.read(&item, plies + 1)?;
            nodes
                .push(record.play(nodes[plies], action).map_err(|limit| Problem::from(limit).at(item.line))?);
            replay.play(action);
        } else if item.is(COMMENT) {
            let text = item.text();
            let placed = text.rsplit_once(',').and_then(|(words, index)| {
                Some((words, nodes[1..].get(index.trim().parse::<usize>().ok()?)?))
            });
            let (words, &node) =
                placed.ok_or_else(|| item.error("expected a text, and the index of an action before it"))?;
            record.annotate(node).remark(words);
        }
    }
    check_count(promised, nodes.len() - 1)
}

pub fn write(record: &Record<Tubstap>) -> Result<String, &'static str> {
    let (mut text, start) = (map::write(record)?, record.start());
    let [date, red, blue] = TEXTS.map(|(tag, ours)| item(tag, record.tag(ours).unwrap_or_default()));
    text += &format!("\n{date}{}{}{blue}", item(RULE, RULE_SET), red.trim_end_matches([';', '\n']));
    let units = Side::BOTH.into_iter().flat_map(|side| start.units(side));
    let mut replay = Replay { position: start.clone(), cells: units.map(|unit| Some(unit.cell)).collect() };
    let nodes = record.main_line().split_off(1);
    let actions: Vec<_> = nodes.iter().filter_map(|&node| record.move_to(node)).collect();
    for (index, (&action, &node)) in actions.iter().zip(&nodes).enumerate() {
        let position = &replay.position;
        if index == 0 || !position.is_mid_turn() {
            let (turn, count) = (position.turn() - start.turn(), position.turn_in(&actions[index..]).len());
            text += &item(TURN, &format!("{turn},{},{count}", position.side_to_move().index()));
        }
        text += &item(ACTION, &replay.numbers(action).map(|number| number.to_string()).join(","));
        let comment = &record.annotation(node).comment;
        text.extend((!comment.is_empty()).then(|| item(COMMENT, &format!("{comment},{index}"))));
        replay.play(action);
    }
    Ok(text)
}
