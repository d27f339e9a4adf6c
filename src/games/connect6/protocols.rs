//! Connect6's turns as four capitals, a column and a row for each stone. SAU counts rows from the top and
//! pads a lone stone with `@@`; the Cloudict protocol counts them from the bottom, and writes it twice.

use crate::any::dialect::{Dialect, leading};
use crate::game::Game;
use crate::game::connect6::{BLACK, Connect6, Point};

const NO_STONE: &str = "@@";

pub(super) const SAU: Dialect<Connect6> = Dialect {
    black: BLACK,
    write: &|turn, _| {
        format!("{:@<4}", turn.iter().map(|point| point.mirrored().letters()).collect::<String>())
    },
    // Of a game's first turn the platform reads one stone, whatever stands for the second.
    read: &|position, text, _| {
        let stones = leading(text, 2 * usize::from(position.stones_left()));
        read(position, stones.trim_end_matches(NO_STONE), Point::mirrored)
    },
    irregular: &after_lone_stone,
};

pub(super) const CLOUDICT: Dialect<Connect6> = Dialect {
    black: BLACK,
    write: &|turn, _| turn.iter().cycle().take(2).map(|point| point.letters()).collect(),
    read: &|position, text, _| read(position, text, |point| point),
    irregular: &|_, _| None,
};

/// The platform lets a side place one stone and give up the other.
fn after_lone_stone(position: &Connect6, text: &str) -> Option<Connect6> {
    let point = Point::of_letters(leading(text, 4).strip_suffix(NO_STONE)?.as_bytes())?.mirrored();
    let after = position.play(position.check(point).ok()?);
    Connect6::new(after.stones(), !position.side_to_move(), 2).ok()
}

fn read(position: &Connect6, text: &str, orient: fn(Point) -> Point) -> Result<Vec<Point>, String> {
    let points = text.as_bytes().chunks(2).map(|letters| Point::of_letters(letters).map(orient));
    let mut turn = points
        .collect::<Option<Vec<_>>>()
        .filter(|_| text.len() <= 4)
        .ok_or("a turn is two or four letters from A to S")?;
    turn.dedup();
    let mut after = position.clone();
    for &point in &turn {
        after = after
            .play(after.check_for(position.side_to_move(), Some(point)).map_err(|cause| cause.to_string())?);
    }
    if after.side_to_move() == position.side_to_move() && (turn.is_empty() || after.outcome().is_none()) {
        return Err(format!("this turn takes {} stones", position.stones_left()));
    }
    Ok(turn)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Notation;

    #[test]
    fn sau_takes_what_the_platform_does() {
        let (Dialect { read, irregular, .. }, start) = (SAU, Connect6::default());
        assert_eq!(read(&start, "JJAA", BLACK).unwrap(), [Point::CENTRE]);
        let second = start.play(Point::CENTRE);
        assert_eq!(read(&second, "AABB;ok", BLACK), read(&second, "AABB", BLACK));
        let after = irregular(&second, "AA@@").unwrap();
        assert_eq!((after.placed(), after.side_to_move(), after.stones_left()), (2, BLACK, 2));
        assert_eq!(irregular(&second, "JJ@@"), None);
        assert!((CLOUDICT.read)(&start, "AAKL", BLACK).is_err());
    }

    #[test]
    fn the_two_protocols_count_rows_from_opposite_ends() {
        let (start, second) = (Connect6::default(), Connect6::default().play(Point::CENTRE));
        for (dialect, lone, pair) in [(SAU, "JJ@@", "ASKH"), (CLOUDICT, "JJJJ", "AAKL")] {
            let Dialect { read, write, .. } = dialect;
            for (position, text, stones) in [(&start, lone, "j10"), (&second, pair, "a1 k12")] {
                let turn = read(position, text, BLACK).unwrap();
                assert_eq!(
                    (write(&turn, BLACK).as_str(), position.line_text(&turn).join(" ").as_str()),
                    (text, stones)
                );
            }
            assert!(
                ["AA", "JJAA", "AATT", "ÄÄ", "", "@@AA"]
                    .iter()
                    .all(|text| read(&second, text, BLACK).is_err())
            );
        }
    }
}
