//! A `.tbsmap` file: the terrain inside a ring of barriers, the units, and the turn limit.

use super::items::{Item, item, whole_number};
use crate::game::tubstap::{BLUE, Cell, Kind, Limit, Map, PositionError, RED, Terrain, Tubstap, Unit};
use crate::game::{Game, Side};
use crate::record::{Problem, ReadError, Record};
use crate::text::{counted, unknown};

/// The items that a map has once each.
pub const NUMBERS: [&str; 6] = ["SIZEX", "SIZEY", "TURNLIMIT", "HPTHRESHOLD", "UNITNUMRED", "UNITNUMBLUE"];
/// Its texts, and the tags that they become.
pub const TEXTS: [(&str, &str); 2] = [("AUTHOR", "MapAuthor"), ("MAPCOM", "MapComment")];
pub const UNIT: &str = "UNIT";
pub const ROW: &str = "MAP";
/// The cells that the ring adds to a row or a column.
const RING: usize = 2;

/// An item that a map must have, with its number.
fn number<'a>(items: &'a [Item], tag: &str) -> Result<(&'a Item<'a>, usize), ReadError> {
    let mut found = items.iter().filter(|item| item.is(tag));
    let item = found.next().ok_or_else(|| Problem::syntax(format!("the map has no {tag}[…]")).at(1))?;
    if let Some(second) = found.next() {
        return Err(second.error(format!("line {} has given it already; a file holds one map", item.line)));
    }
    let number = item
        .text()
        .parse::<u16>()
        .map_err(|_| item.error(format!("expected a whole number up to {}", u16::MAX)))?;
    Ok((item, number.into()))
}

/// The terrain inside the ring.
fn read_rows(items: &[Item]) -> Result<Vec<Vec<Terrain>>, ReadError> {
    let [(across, width), (down, height)] = [number(items, NUMBERS[0])?, number(items, NUMBERS[1])?];
    let sizes = RING + 1..=RING + usize::from(Cell::MOST_ACROSS);
    if let Some((item, _)) =
        [(across, width), (down, height)].into_iter().find(|(_, size)| !sizes.contains(size))
    {
        return Err(item.error(format!(
            "it must be from {} to {}, with the ring",
            sizes.start(),
            sizes.end()
        )));
    }
    let lines: Vec<_> = items.iter().filter(|item| item.is(ROW)).collect();
    if lines.len() != height {
        return Err(down.error(format!("the map has {}", counted(lines.len(), "MAP row"))));
    }
    let mut rows = Vec::new();
    for (y, line) in lines.into_iter().enumerate() {
        let terrain = |code: &str| Terrain::ALL.get(code.parse::<usize>().ok()?).copied();
        let row: Option<Vec<_>> = line.fields().into_iter().map(terrain).collect();
        let row = row.ok_or_else(|| line.error("a terrain is a number from 0 to 6"))?;
        let is_inside = |place: usize, size: usize| (1..size - 1).contains(&place);
        if row.len() != width {
            return Err(line.error(format!("it has {}, but SIZEX is {width}", counted(row.len(), "cell"))));
        } else if (0..width)
            .any(|x| row[x] != Terrain::Barrier && !(is_inside(x, width) && is_inside(y, height)))
        {
            return Err(line.error("the ring of cells round the map must be terrain 0"));
        } else if is_inside(y, height) {
            rows.push(row[1..width - 1].to_vec());
        }
    }
    Ok(rows)
}

pub fn cell_at(x: i32, y: i32) -> Option<Cell> {
    Cell::new(x.try_into().ok()?, y.try_into().ok()?)
}

fn read_unit(item: &Item) -> Result<(Side, Unit), ReadError> {
    let misshapen = || item.error("expected x,y,name,team,hp,acted");
    let [x, y, name, team, hp, acted] = item.fields()[..] else { return Err(misshapen()) };
    let [Some(x), Some(y), Some(team), Some(hp), Some(acted)] = [x, y, team, hp, acted].map(whole_number)
    else {
        return Err(misshapen());
    };
    let kind = Kind::ALL.into_iter().find(|kind| kind.name().eq_ignore_ascii_case(name));
    let kind = kind.ok_or_else(|| item.error(unknown("unit", name, &Kind::ALL.map(Kind::name))))?;
    let side = Side::BOTH.into_iter().find(|side| side.index() as i32 == team);
    let cell = cell_at(x, y).ok_or_else(|| item.error(PositionError::OffMap))?;
    let unit = Unit { kind, cell, hp: hp.try_into().unwrap_or(0), has_acted: acted != 0 };
    Ok((side.ok_or_else(|| item.error("the team is 0 for Red or 1 for Blue"))?, unit))
}

/// The start of the game, and the units' cells in the order of their ids.
pub fn read(items: &[Item]) -> Result<(Tubstap, Vec<Cell>), ReadError> {
    let ((turns_item, turns), (_, threshold)) = (number(items, NUMBERS[2])?, number(items, NUMBERS[3])?);
    let limit = Limit { turns: turns as u16, threshold: threshold as u16 };
    let map = Map::new(&read_rows(items)?, limit).map_err(|cause| turns_item.error(cause))?;
    let (mut all, mut armies) = (Vec::new(), [Vec::new(), Vec::new()]);
    for item in items.iter().filter(|item| item.is(UNIT)) {
        let (side, unit) = read_unit(item)?;
        Tubstap::check_unit(&map, &unit, &all).map_err(|cause| item.error(cause))?;
        all.push(unit);
        armies[side.index()].push(unit);
    }
    for side in Side::BOTH {
        let ((item, stated), count) = (number(items, NUMBERS[4 + side.index()])?, armies[side.index()].len());
        if stated != count {
            return Err(item.error(format!(
                "the map has {} of {}",
                counted(count, "UNIT"),
                side.name::<Tubstap>()
            )));
        } else if count > Tubstap::MOST_UNITS {
            return Err(item.error(PositionError::TooMany(side)));
        }
    }
    let start =
        Tubstap::new(map, [&armies[0], &armies[1]]).map_err(|cause| Problem::bad_position(cause).at(1))?;
    Ok((start, all.iter().map(|unit| unit.cell).collect()))
}

/// The map of a record's start. Red's units come first.
pub fn write(record: &Record<Tubstap>) -> Result<String, &'static str> {
    let (start, map) = (record.start(), record.start().map());
    if start.side_to_move() != RED {
        return Err("it starts with Red to move");
    }
    let [width, height] = [map.width(), map.height()].map(|size| usize::from(size) + RING);
    let [red, blue] = [RED, BLUE].map(|side| start.units(side).count());
    // The turns that are left make the limit.
    let turns = (map.limit().turns - start.turn()).max(1);
    let numbers = [width, height, turns.into(), map.limit().threshold.into(), red, blue];
    let mut text: String =
        NUMBERS.into_iter().zip(numbers).map(|(tag, number)| item(tag, &number.to_string())).collect();
    text.extend(TEXTS.map(|(tag, ours)| item(tag, record.tag(ours).unwrap_or_default())));
    for side in Side::BOTH {
        text.extend(start.units(side).map(|Unit { kind, cell, hp, has_acted }| {
            item(UNIT, &format!("{cell},{},{},{hp},{}", kind.name(), side.index(), u8::from(has_acted)))
        }));
    }
    let code = |x: usize, y: usize| {
        cell_at(x as i32, y as i32).map_or(0, |cell| map.terrain(cell) as u8).to_string()
    };
    text.extend(
        (0..height).map(|y| item(ROW, &(0..width).map(|x| code(x, y)).collect::<Vec<_>>().join(","))),
    );
    Ok(text)
}
