//! The syntax of SGF, for any game: trees of nodes with properties. It keeps each node's line, for errors.

use super::{Collection, Entry, NodeId, Problem, ROOT, ReadError, Record, pgn};
use crate::game::{Notation, Outcome, Side};
use crate::text::{one_line, quoted};

const COMMENT: &str = "C";
const RESULT: &str = "RE";
/// Properties of the root, and the tags that they become. The two players' are apart.
const TAGS: [(&str, &str); 5] =
    [("EV", "Event"), ("DT", "Date"), ("PC", "Site"), ("RO", "Round"), ("SO", "Source")];
/// They describe the file and not the game, or are read by the game itself.
const NO_TAGS: [&str; 13] = ["FF", "GM", "RU", "SZ", "CA", "AP", "AB", "AW", "PL", "B", "W", COMMENT, RESULT];
/// SGF's Black is the first side.
const COLOURS: [&str; 2] = ["B", "W"];
const SETUPS: [(&str, Side); 2] = [("AB", Side::First), ("AW", Side::Second)];

pub struct Node {
    line: usize,
    /// A pair for each value.
    properties: Vec<(String, String)>,
}

impl Node {
    pub fn values(&self, name: &str) -> impl Iterator<Item = &str> {
        self.properties.iter().filter(move |(other, _)| other == name).map(|(_, value)| value.as_str())
    }

    /// The stones that it sets up, and the side to move. `points` reads one value.
    pub fn setup<P>(
        &self,
        points: impl Fn(&str) -> Result<Vec<P>, String>,
    ) -> Result<(Vec<(P, Side)>, Side), Problem> {
        let mut stones = Vec::new();
        for (name, side) in SETUPS {
            for value in self.values(name) {
                let points = points(value).map_err(|cause| Problem::bad_value(name, value, cause))?;
                stones.extend(points.into_iter().map(|point| (point, side)));
            }
        }
        let is_second = self.values("PL").any(|value| value.trim().eq_ignore_ascii_case(COLOURS[1]));
        Ok((stones, if is_second { Side::Second } else { Side::First }))
    }
}

/// The properties that set up a start other than the usual one. The stones are spelled already.
pub fn setup(stones: &[(String, Side)], side_to_move: Side) -> String {
    let values = |(name, side): (&str, Side)| {
        let values: String = stones
            .iter()
            .filter(|(_, owner)| *owner == side)
            .map(|(point, _)| format!("[{point}]"))
            .collect();
        if values.is_empty() { values } else { format!("{name}{values}") }
    };
    SETUPS.map(values).concat() + &property("PL", COLOURS[side_to_move.index()])
}

/// A variation of PGN can start with a `;` comment, but only after tags or moves.
pub fn is_sgf<G: Notation>(text: &str) -> bool {
    start_of(text)
        .is_some_and(|start| !text[..start].lines().any(|line| pgn::starts_content::<G>(line.trim())))
}

/// Reads every game. `start` reads a root, and `moves` one value of `B` or `W`, at a position so many moves into
/// the game.
pub fn read<G: Notation>(
    text: &str,
    collection: &mut Collection<G>,
    start: impl Fn(&Node) -> Result<G, Problem>,
    moves: impl Fn(&G, usize, Side, &str) -> Result<Vec<G::Move>, Problem>,
) {
    for (tokens, fault) in games(text) {
        let Some(Token::Node(root)) = tokens.get(1) else { continue };
        match start(root) {
            Ok(start) => {
                let mut entry = record(start, &tokens, &moves);
                entry.fault = entry.fault.or(fault);
                collection.entries.push(entry);
            }
            Err(problem) => collection.skipped.push(problem.at(root.line)),
        }
    }
}

enum Token {
    Open,
    Close,
    Node(Node),
}

/// The byte offset of the first game.
fn start_of(text: &str) -> Option<usize> {
    text.match_indices('(').map(|(at, _)| at).find(|&at| text[at + 1..].trim_start().starts_with(';'))
}

/// Each game's tokens, and what is wrong with the text after the last of them, if anything is.
fn games(text: &str) -> Vec<(Vec<Token>, Option<ReadError>)> {
    let (mut games, mut rest, mut line) = (Vec::new(), text, 1);
    while let Some(start) = start_of(rest) {
        line += rest[..start].matches('\n').count();
        let (mut scanner, mut tokens) = (Scanner { chars: rest[start..].chars(), line }, Vec::new());
        let fault = scanner.game(&mut tokens).err().map(|problem| problem.at(scanner.line));
        // After an error, the rest of a game cannot be told from the start of another.
        (rest, line) = (if fault.is_some() { "" } else { scanner.chars.as_str() }, scanner.line);
        games.push((tokens, fault));
    }
    games
}

struct Scanner<'a> {
    chars: std::str::Chars<'a>,
    line: usize,
}

impl Scanner<'_> {
    fn next(&mut self, awaited: char) -> Result<char, Problem> {
        let letter = self
            .chars
            .next()
            .ok_or_else(|| Problem::syntax(format!("the file ends before a closing {awaited}")))?;
        self.line += usize::from(letter == '\n');
        Ok(letter)
    }

    fn game(&mut self, tokens: &mut Vec<Token>) -> Result<(), Problem> {
        let (mut depth, mut name, mut has_value) = (0_usize, String::new(), false);
        loop {
            match (self.next(')')?, tokens.last_mut()) {
                ('(', _) => {
                    depth += 1;
                    tokens.push(Token::Open);
                }
                (')', _) if depth == 1 => return Ok(()),
                (')', _) => {
                    depth -= 1;
                    tokens.push(Token::Close);
                }
                (';', _) => {
                    name.clear();
                    tokens.push(Token::Node(Node { line: self.line, properties: Vec::new() }));
                }
                ('[', Some(Token::Node(node))) if !name.is_empty() => {
                    has_value = true;
                    node.properties.push((name.clone(), self.value()?));
                }
                (letter, Some(Token::Node(_))) if letter.is_ascii_alphabetic() => {
                    if std::mem::take(&mut has_value) {
                        name.clear();
                    }
                    name.push(letter.to_ascii_uppercase());
                }
                (letter, _) if letter.is_whitespace() => {}
                (letter, _) => {
                    return Err(Problem::syntax(format!(
                        "{} has no place here; a property is written like B[j10]",
                        quoted(&letter.to_string())
                    )));
                }
            }
        }
    }

    fn value(&mut self) -> Result<String, Problem> {
        let mut value = String::new();
        loop {
            match self.next(']')? {
                ']' => return Ok(value),
                '\\' => value.extend(Some(self.next(']')?).filter(|&letter| letter != '\n')),
                letter => value.push(letter),
            }
        }
    }
}

fn record<G: Notation>(
    start: G,
    tokens: &[Token],
    moves: impl Fn(&G, usize, Side, &str) -> Result<Vec<G::Move>, Problem>,
) -> Entry<G> {
    let mut entry = Entry::from(Record::new(start.clone()));
    // A line that has gone wrong has no place.
    let (mut place, mut forks) = (Some((ROOT, start)), Vec::new());
    for (index, token) in tokens.iter().enumerate() {
        match token {
            Token::Open => forks.push(place.as_ref().map(|(id, _)| *id)),
            Token::Close => {
                place = forks.pop().flatten().map(|id| (id, entry.record.history(id).position().clone()))
            }
            Token::Node(node) => {
                if index == 1 {
                    read_tags(node, &mut entry.record);
                }
                let Some(before) = place.take() else { continue };
                let played = play_node(node, before, &mut entry.record, &moves);
                place = played.map_err(|problem| entry.fault.get_or_insert(problem.at(node.line))).ok();
            }
        }
    }
    entry
}

fn play_node<G: Notation>(
    node: &Node,
    (mut id, mut position): (NodeId, G),
    record: &mut Record<G>,
    moves: impl Fn(&G, usize, Side, &str) -> Result<Vec<G::Move>, Problem>,
) -> Result<(NodeId, G), Problem> {
    for (name, value) in &node.properties {
        if let Some(side) = Side::BOTH.into_iter().find(|side| COLOURS[side.index()] == name) {
            for mv in moves(&position, record.ply(id), side, value.trim())? {
                (id, position) = (record.play(id, mv)?, position.play(mv));
            }
        } else if id != ROOT && matches!(name.as_str(), "AB" | "AW" | "AE") {
            return Err(Problem::syntax(format!(
                "{name} changes the board in mid-game, which is not supported"
            )));
        }
    }
    node.values(COMMENT).for_each(|comment| record.annotate(id).remark(comment));
    Ok((id, position))
}

fn tag_names<G: Notation>() -> impl Iterator<Item = (&'static str, &'static str)> {
    ["PB", "PW"].into_iter().zip(G::SIDES).chain(TAGS)
}

fn read_tags<G: Notation>(root: &Node, record: &mut Record<G>) {
    for (name, value) in root.properties.iter().filter(|(name, _)| !NO_TAGS.contains(&name.as_str())) {
        let tag =
            tag_names::<G>().find(|(property, _)| property == name).map_or(name.as_str(), |(_, tag)| tag);
        record.set_tag(tag, &one_line(value));
    }
    record.result = root.values(RESULT).next().map(str::trim).and_then(|text| match text {
        _ if text == "0" || text.eq_ignore_ascii_case("draw") => Some(Outcome::Draw),
        _ => Side::BOTH
            .into_iter()
            .find(|side| text.starts_with(&format!("{}+", COLOURS[side.index()])))
            .map(Outcome::Win),
    });
}

pub fn property(name: &str, value: &str) -> String {
    format!("{name}[{}]", value.replace('\\', "\\\\").replace(']', "\\]"))
}

/// A whole game. `root` has the properties that only the game knows. `value` spells the moves of a node,
/// which are a whole turn's if `joins_turns` and nothing comes between them.
pub fn write<G: Notation>(
    record: &Record<G>,
    root: &str,
    joins_turns: bool,
    value: impl Fn(G::Move) -> String,
) -> String {
    let mut text = format!("(;FF[4]CA[UTF-8]{root}");
    for (tag, value) in &record.tags {
        let known = tag_names::<G>().find(|(_, known)| known.eq_ignore_ascii_case(tag)).map(|(name, _)| name);
        let is_property =
            tag.bytes().all(|letter| letter.is_ascii_uppercase()) && !NO_TAGS.contains(&tag.as_str());
        text.extend(known.or(is_property.then_some(tag.as_str())).map(|name| property(name, value)));
    }
    text.extend(record.outcome().map(|outcome| match outcome {
        Outcome::Win(side) => property(RESULT, &format!("{}+", COLOURS[side.index()])),
        Outcome::Draw => property(RESULT, "0"),
    }));
    let comment = |id: NodeId| {
        let annotation = record.annotation(id);
        let words = one_line(&format!("{} {}", annotation.preface, annotation.comment));
        if words.is_empty() { words } else { property(COMMENT, &words) }
    };
    text += &comment(ROOT);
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
