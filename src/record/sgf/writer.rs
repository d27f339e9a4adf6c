//! Writing a record as SGF.

use super::reader::{parse_result, result_text};
use super::{COLOURS, COMMENT, DATE, RESULT, SETUPS, TO_PLAY, is_used, kept, tag_names};
use crate::game::{Notation, Outcome, Side};
use crate::record::date::Date;
use crate::record::{NodeId, OUTCOME, ROOT, Record, TERMINATION};
use crate::text::{Encoding, one_line};

/// The words of a `Termination` tag, and the reason that `RE` gives for each.
const REASONS: [(&str, &str); 4] =
    [("resign", "R"), ("time forfeit", "T"), ("clock ran out", "T"), ("forfeit", "F")];

pub fn property(name: &str, value: &str) -> String {
    format!("{name}[{}]", value.replace('\\', "\\\\").replace(']', "\\]"))
}

fn opening(encoding: Encoding) -> String {
    format!("(;FF[4]CA[{encoding}]")
}

/// Games that we wrote, for a file in another encoding. No value can look like their opening, since its `]`
/// would be escaped.
pub fn declaring(text: &str, encoding: Encoding) -> String {
    text.replace(&opening(Encoding::UTF_8), &opening(encoding))
}

/// The properties that set up a start other than the usual one. The stones are spelled already.
pub fn setup(stones: &[(String, Side)], side_to_move: Side) -> String {
    let values = |(name, side): (&str, Option<Side>)| {
        let own = stones.iter().filter(|(_, owner)| Some(*owner) == side);
        let values: String = own.map(|(point, _)| format!("[{point}]")).collect();
        if values.is_empty() { values } else { format!("{name}{values}") }
    };
    SETUPS.map(values).concat() + &property(TO_PLAY, COLOURS[side_to_move.index()])
}

/// What the source said, as long as that is still the result.
fn result<G: Notation>(record: &Record<G>) -> Option<String> {
    let outcome = record.outcome();
    let stated = record.tag(OUTCOME).filter(|text| parse_result(text) == outcome);
    let how =
        record.tag(TERMINATION).filter(|_| outcome != Some(Outcome::Draw)).unwrap_or_default().to_lowercase();
    let reason = REASONS.into_iter().find(|(words, _)| how.contains(words)).map_or("", |(_, letter)| letter);
    stated.map(str::to_owned).or(outcome.map(|outcome| result_text(outcome) + reason))
}

/// A node's comment and kept properties. `names` are those that the node has already.
fn remarks<'a, G: Notation>(record: &'a Record<G>, id: NodeId, mut names: Vec<&'a str>) -> String {
    let annotation = record.annotation(id);
    let (comment, properties) = kept::split(&annotation.comment);
    let words = one_line(&format!("{} {comment}", annotation.preface));
    let mut text = if words.is_empty() { words } else { property(COMMENT, &words) };
    for (name, values) in properties {
        // A node may have a property only once.
        if names.contains(&name) {
            text.push(';');
            names.clear();
        }
        names.push(name);
        text += &format!("{name}{values}");
    }
    text
}

fn root<G: Notation>(record: &Record<G>, own: &str) -> String {
    let (mut text, mut names) = (opening(Encoding::UTF_8) + own, Vec::new());
    for (tag, value) in &record.tags {
        let known = tag_names::<G>().find(|(_, known)| known.eq_ignore_ascii_case(tag)).map(|(name, _)| name);
        let is_property = kept::is_name(tag) && !is_used(tag) && !own.contains(&format!("]{tag}["));
        let Some(name) = known.or(is_property.then_some(tag)).filter(|name| !names.contains(name)) else {
            continue;
        };
        let date = Date::parse(value).filter(|_| name == DATE).map(|date| date.with_dashes());
        text += &property(name, date.as_ref().unwrap_or(value));
        names.push(name);
    }
    text.extend(result(record).map(|result| property(RESULT, &result)));
    text + &remarks(record, ROOT, names)
}

/// A whole game. `own` has the properties that only the game knows. `value` spells the moves of a node,
/// which are a whole turn's if `joins_turns` and nothing comes between them.
pub fn write<G: Notation>(
    record: &Record<G>,
    own: &str,
    joins_turns: bool,
    value: impl Fn(G::Move) -> String,
) -> String {
    let (mut text, comment) = (root(record, own), |id| remarks(record, id, Vec::new()));
    // What is still to be written, last first: a node with the position before it, or a bracket.
    let mut pending = vec![Err(")\n")];
    let branch = |pending: &mut Vec<_>, id: NodeId, position: &G| match record.children(id) {
        &[only] => pending.push(Ok((only, position.clone()))),
        several => pending.extend(
            several.iter().rev().flat_map(|&child| [Err(")"), Ok((child, position.clone())), Err("\n(")]),
        ),
    };
    branch(&mut pending, ROOT, record.start());
    while let Some(next) = pending.pop() {
        let (mut id, mut position) = match next {
            Ok(node) => node,
            Err(bracket) => {
                text += bracket;
                continue;
            }
        };
        let (colour, mut moves) = (COLOURS[position.side_to_move().index()], String::new());
        while let Some(mv) = record.move_to(id) {
            (moves, position) = (moves + &value(mv), position.play(mv));
            match record.children(id) {
                &[only] if joins_turns && position.is_mid_turn() && comment(id).is_empty() => id = only,
                _ => break,
            }
        }
        text += &format!(";{}{}", property(colour, &moves), comment(id));
        branch(&mut pending, id, &position);
    }
    text
}
