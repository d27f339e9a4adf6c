//! Building records from SGF's nodes.

use super::lexer::{Lexer, Node, Token, start_of, unescaped};
use super::{COLOURS, COMMENT, ENCODING, HEADINGS, RESULT, SETUPS, TO_PLAY};
use super::{declared_encoding, is_used, kept, property, tag_names};
use crate::game::{Notation, Outcome, Side};
use crate::record::scan::Scan;
use crate::record::{Entry, NodeId, OUTCOME, Problem, ROOT, ReadError, Record};
use crate::text::{Encoding, Hint, one_line, quoted};

/// Further properties of a root are kept as those of any node are.
const MOST_TAGS: usize = 200;
const HANDICAP: &str = "HA";

/// How one game is spelled in SGF. Its moves are points.
pub struct Dialect<G: Notation> {
    /// The value of `RU` that only names the game, if there is one.
    pub rules: Option<&'static str>,
    /// The points of a value.
    pub points: fn(&str) -> Result<Vec<G::Move>, String>,
    /// The node has `GM` and `SZ`.
    pub start: fn(&Node, Setup<G::Move>) -> Result<G, Problem>,
    pub moves: MoveReader<G>,
}

/// Reads one value of `B` or `W`, at a position so many moves into the game.
type MoveReader<G> = fn(&G, usize, Side, &str) -> Result<Vec<<G as crate::game::Game>::Move>, Problem>;

/// The board before the first move.
pub struct Setup<P> {
    pub stones: Vec<(P, Side)>,
    pub side_to_move: Side,
    /// The stones of the first turn, if the record shows where it ends.
    pub first_turn: Option<usize>,
}

/// What a game's first line says up to its first move.
struct Opening<'a, P> {
    headings: Node<'a>,
    setup: Setup<P>,
    /// How many nodes that is, and inside how many brackets the last of their set-ups lies.
    nodes: usize,
    setup_depth: usize,
}

fn mover(name: &str) -> Option<Side> {
    Side::BOTH.into_iter().find(|side| COLOURS[side.index()] == name)
}

fn moves_of<'a>(node: &Node<'a>) -> impl Iterator<Item = (Side, &'a str)> {
    node.properties.iter().filter_map(|(name, value)| Some((mover(name)?, value.trim())))
}

/// A game as far as it has been read.
struct Walk<G: Notation> {
    entry: Entry<G>,
    /// The last node of the line; none once that has gone wrong. Its position is worked out when it is needed.
    node: Option<NodeId>,
    position: Option<G>,
    /// Where each open bracket branches off.
    forks: Vec<Option<NodeId>>,
}

impl<G: Notation> Dialect<G> {
    pub fn read(&self, scan: &mut Scan) -> Option<Result<Entry<G>, ReadError>> {
        scan.take(start_of(scan.rest())?);
        let ahead = Lexer::new(Scan::new(scan.text, scan.place()));
        let (opening, fault) = self.opening(ahead);
        let Opening { headings, setup, nodes, setup_depth } = opening;
        note_other_encoding(&headings, scan);
        let start = fault
            .map_or_else(|| (self.start)(&headings, setup).map_err(|problem| problem.at(headings.line)), Err);
        let stand_in = || G::start(&G::Rules::default(), Side::First);
        let record = Record::new(start.as_ref().map_or_else(|_| stand_in(), G::clone));
        let mut walk = Walk {
            entry: record.into(),
            node: start.is_ok().then_some(ROOT),
            position: None,
            forks: Vec::new(),
        };
        let mut lexer = Lexer::new(std::mem::replace(scan, Scan::new("", Default::default())));
        self.walk(&mut lexer, &mut walk, nodes, setup_depth);
        *scan = lexer.scan;
        Some(start.map(|_| walk.entry))
    }

    fn opening<'a>(&self, lexer: Lexer<'a>) -> (Opening<'a, G::Move>, Option<ReadError>) {
        let setup = Setup { stones: Vec::new(), side_to_move: Side::First, first_turn: None };
        let headings = Node { line: lexer.scan.line, ..Node::default() };
        let mut opening = Opening { headings, setup, nodes: 0, setup_depth: 0 };
        let (mut depth, mut turn) = (0, None::<(Side, usize)>);
        for token in lexer.map_while(Result::ok) {
            let node = match token {
                Token::Node(node) => node,
                Token::Open => {
                    depth += 1;
                    continue;
                }
                Token::Close => break,
            };
            if turn.is_none()
                && let Err(problem) = self.set_up(&node, depth, &mut opening)
            {
                return (opening, Some(problem.at(node.line)));
            }
            for (side, value) in moves_of(&node) {
                let (first, stones) = turn.get_or_insert((side, 0));
                opening.setup.side_to_move = *first;
                *stones +=
                    if side == *first { (self.points)(value).map_or(0, |points| points.len()) } else { 0 };
                if side != *first || *stones > 1 {
                    opening.setup.first_turn = Some(*stones);
                    return (opening, None);
                }
            }
        }
        (opening, None)
    }

    fn set_up<'a>(
        &self,
        node: &Node<'a>,
        depth: usize,
        opening: &mut Opening<'a, G::Move>,
    ) -> Result<(), Problem> {
        let Opening { headings, setup, nodes, setup_depth } = opening;
        *nodes += 1;
        for name in HEADINGS {
            let value = node.value(name).filter(|_| headings.value(name).is_none());
            headings.properties.extend(value.map(|value| (name.into(), value)));
        }
        let mut placed = Vec::<(G::Move, Side)>::new();
        for (name, side) in SETUPS {
            for value in node.values(name).map(str::trim).filter(|value| !value.is_empty()) {
                for point in (self.points)(value).map_err(|cause| Problem::bad_value(name, value, cause))? {
                    // One node that gives a point to both sides is left for the game to refuse.
                    setup.stones.retain(|&(other, _)| other != point);
                    placed.retain(|&(other, owner)| other != point || side == Some(!owner));
                    placed.extend(side.map(|side| (point, side)));
                }
                *setup_depth = depth;
            }
        }
        setup.stones.extend(placed);
        let has_handicap =
            node.value(HANDICAP).and_then(|stones| stones.parse().ok()).is_some_and(|stones: u32| stones > 1);
        match node.value(TO_PLAY) {
            Some(colour) => setup.side_to_move = Side::BOTH[usize::from(colour.starts_with(['W', 'w', '2']))],
            None if has_handicap && !setup.stones.is_empty() => setup.side_to_move = Side::Second,
            None => {}
        }
        Ok(())
    }

    /// Reads up to the game's last bracket, or to the next game if that is missing.
    fn walk(&self, lexer: &mut Lexer, walk: &mut Walk<G>, opening_nodes: usize, setup_depth: usize) {
        let (first_line, mut nodes) = (lexer.scan.line, 0);
        loop {
            let is_unclosed =
                walk.entry.record.size() > 0 && walk.node != Some(ROOT) && starts_game(&lexer.scan);
            let line = lexer.scan.line;
            match if is_unclosed { None } else { lexer.next() } {
                None => {
                    return lexer.scan.note(
                        first_line,
                        "the game that starts here has no closing ), and was read as far as it goes",
                    );
                }
                Some(Ok(Token::Open)) => {
                    walk.forks.push(walk.node);
                    if nodes >= opening_nodes && (2..=setup_depth).contains(&walk.forks.len()) {
                        walk.fail(
                            Problem::syntax(
                                "this variation has another set-up than the first, which is not supported",
                            )
                            .at(line),
                        );
                    }
                }
                Some(Ok(Token::Close)) if walk.forks.len() == 1 => return,
                Some(Ok(Token::Close)) => (walk.node, walk.position) = (walk.forks.pop().flatten(), None),
                Some(Ok(Token::Node(node))) => {
                    nodes += 1;
                    if let Err(problem) = self.play(&node, walk, nodes == 1, nodes <= opening_nodes) {
                        walk.fail(problem.at(node.line));
                    }
                }
                Some(Err(fault)) => {
                    walk.fail(fault);
                    return skip_to_next_game(&mut lexer.scan);
                }
            }
        }
    }

    fn play(&self, node: &Node, walk: &mut Walk<G>, is_first: bool, is_opening: bool) -> Result<(), Problem> {
        let (Some(id), record) = (&mut walk.node, &mut walk.entry.record) else { return Ok(()) };
        if let Some((name, _)) = SETUPS.iter().find(|(name, _)| !is_opening && node.value(name).is_some()) {
            return Err(Problem::syntax(format!(
                "{name} changes the board in mid-game, which is not supported"
            )));
        }
        let is_root = is_first || *id == ROOT && moves_of(node).next().is_none();
        let others = self.read_tags(node, record, is_root);
        for (side, value) in moves_of(node) {
            let position = walk.position.get_or_insert_with(|| record.history(*id).position().clone());
            for mv in (self.moves)(position, record.ply(*id), side, value)? {
                *id = record.play(*id, mv)?;
                position.apply(mv);
            }
        }
        node.values(COMMENT).map(unescaped).chain(others).for_each(|text| record.annotate(*id).remark(&text));
        Ok(())
    }

    /// Takes the result and, from the root, what can be a tag. Returns the rest as commands for a comment.
    fn read_tags(&self, node: &Node, record: &mut Record<G>, is_root: bool) -> Vec<String> {
        if let Some(text) = node.value(RESULT).filter(|_| record.result.is_none()) {
            let text = one_line(&unescaped(text));
            record.result = parse_result(&text);
            let is_bare = record.result.is_some_and(|result| text.eq_ignore_ascii_case(&result_text(result)));
            record.set_tag(OUTCOME, if is_bare { "" } else { &text });
        }
        let mut others = Vec::new();
        for values in
            node.properties.chunk_by(|one, other| one.0 == other.0).filter(|values| !is_used(&values[0].0))
        {
            let (name, raw, text) = (&*values[0].0, values[0].1, one_line(&unescaped(values[0].1)));
            let known = tag_names::<G>().find(|&(property, _)| property == name).map(|(_, tag)| tag);
            let is_whole = known.is_some() || !text.is_empty() && property("", &text) == format!("[{raw}]");
            let is_new = || !record.tags.iter().any(|(tag, _)| tag == known.unwrap_or(name));
            if name == "RU" && self.rules.is_some_and(|own| own.eq_ignore_ascii_case(&text)) {
                continue;
            } else if is_root && values.len() == 1 && is_whole && record.tags.len() < MOST_TAGS && is_new() {
                record.set_tag(known.unwrap_or(name), &text);
            } else {
                others.push(kept::command(name, values.iter().map(|(_, value)| *value)));
            }
        }
        others
    }
}

impl<G: Notation> Walk<G> {
    fn fail(&mut self, fault: ReadError) {
        self.entry.fault.get_or_insert(fault);
        self.node = None;
    }
}

/// Whether a bracket comes next, and then a node that only a game starts with.
fn starts_game(scan: &Scan) -> bool {
    let mut tokens = Lexer::new(Scan::new(scan.text, scan.place()));
    scan.rest().trim_start().starts_with('(')
        && matches!(tokens.nth(1), Some(Ok(Token::Node(node))) if HEADINGS.iter().any(|name| node.value(name).is_some()))
}

/// After an error, the rest of a game is told from the start of another only by its first node.
fn skip_to_next_game(scan: &mut Scan) {
    while let Some(at) = scan.rest().find("\n(") {
        scan.take(at + 1);
        if starts_game(scan) {
            return;
        }
    }
    scan.take(scan.rest().len());
}

/// The whole file is decoded as its first game asks.
fn note_other_encoding(headings: &Node, scan: &mut Scan) {
    let Some(own) = headings.value(ENCODING) else { return };
    let Some(Hint::Declared(first)) = declared_encoding(scan.text) else { return };
    if own.parse::<Encoding>().ok() != first.parse().ok() {
        let notice = format!(
            "this game declares the encoding {}, but a file is read in one; save it apart",
            quoted(own)
        );
        scan.note(headings.line, &notice);
    }
}

/// `RE` with no reason.
pub(super) fn result_text(outcome: Outcome) -> String {
    match outcome {
        Outcome::Win(side) => format!("{}+", COLOURS[side.index()]),
        Outcome::Draw => "0".to_owned(),
    }
}

pub(super) fn parse_result(text: &str) -> Option<Outcome> {
    match text.to_ascii_uppercase().split('+').next().unwrap_or_default().trim() {
        "0" | "DRAW" | "JIGO" => Some(Outcome::Draw),
        "B" | "BLACK" => Some(Outcome::Win(Side::First)),
        "W" | "WHITE" => Some(Outcome::Win(Side::Second)),
        _ => crate::record::contest::parse_result(text),
    }
}
