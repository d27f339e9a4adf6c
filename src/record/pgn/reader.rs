//! Building records from PGN tokens.

use super::lexer::{Delimiter, Token, Tokens};
use super::results::Viewpoint;
use super::starts_content;
use super::tags::{self, Heading};
use crate::game::{Notation, Outcome, Side};
use crate::record::annotation::append;
use crate::record::scan::Scan;
use crate::record::tree::DEEPEST_NESTING;
use crate::record::{Entry, NodeId, Problem, ROOT, ReadError, Record, TreeLimit};

pub fn read<G: Notation>(scan: &mut Scan, rules: &G::Rules) -> Option<Result<Entry<G>, ReadError>> {
    // A title is kept as a comment, so that saving the file does not lose it.
    let mut before = String::new();
    let title = scan.take_title(starts_content::<G>);
    title.lines().filter(|line| !line.starts_with('%')).for_each(|line| append(&mut before, line));
    let mut tokens = Tokens::new(scan.text, scan.offset, scan.line);
    let start = if before.is_empty() { tokens.next_start } else { 0 };
    take_comments(&mut tokens, &mut before);
    if tokens.is_empty() {
        return None;
    }
    let (line, heading) = (tokens.next_line(), tags::read::<G>(&mut tokens, rules));
    let (mut record, stated, fault) = match heading {
        Ok(Heading { record, viewpoint }) => (record, viewpoint, None),
        Err(fault) => (Record::new(G::start(rules, Side::First)), None, Some(fault)),
    };
    let viewpoint = stated.unwrap_or(Viewpoint(Side::First));
    if !before.is_empty() {
        record.annotate(ROOT).remark(&viewpoint.comment(&before));
    }
    let mut entry = MoveReader::new(record, viewpoint).read(&mut tokens, scan);
    let record = &mut entry.record;
    record.result = viewpoint.outcome(record.result);
    if stated.is_none()
        && viewpoint != Viewpoint::of_white(G::SIDES)
        && matches!(record.result, Some(Outcome::Win(_)))
    {
        scan.note(
            line,
            &format!(
                "1-0 was read as a win for {}; the tag [PlyscopeFormat \"2\"] makes it White's",
                G::SIDES[0]
            ),
        );
    }
    // Comments belong to the next game, if there is one.
    let (mut ahead, mut after) = (tokens.clone(), String::new());
    take_comments(&mut ahead, &mut after);
    if ahead.is_empty() && !after.is_empty() {
        record.annotate(record.line_end(ROOT)).remark(&viewpoint.comment(&after));
        tokens = ahead;
    }
    scan.take(tokens.next_start - scan.offset);
    Some(fault.map_or(Ok(Entry { span: start..tokens.last_end, ..entry }), Err))
}

fn take_comments(tokens: &mut Tokens, text: &mut String) {
    while let Some((_, Token::Comment(comment, _))) =
        tokens.next_if(|token| matches!(token, Token::Comment(..)))
    {
        append(text, comment);
    }
}

/// Whether a comment looks as if it had run on over moves, up to the end of a later one.
fn swallows_moves<G: Notation>(comment: &str) -> bool {
    comment
        .rsplit_once('{')
        .is_some_and(|(before, _)| before.split_whitespace().last().is_some_and(G::looks_like_move))
}

/// Whether a comment is really the rest of `a2-a3; a5-a4; b2-b3`.
fn is_run_of_moves<G: Notation>(comment: &str) -> bool {
    comment.contains(';')
        && comment.split([';', ' ']).filter(|word| !word.is_empty()).all(G::looks_like_move)
        && comment.contains(char::is_alphabetic)
}

/// The main line or a variation, as far as it has been read.
struct Line<G> {
    node: NodeId,
    position: G,
    /// The position before the line's last move, from which a variation would start.
    previous: Option<G>,
    /// After an illegal move, the rest of the line is passed over.
    dead: bool,
    preface: String,
    opened_on: usize,
}

impl<G> Line<G> {
    fn new(node: NodeId, position: G, opened_on: usize) -> Self {
        Line { node, position, previous: None, dead: false, preface: String::new(), opened_on }
    }
}

struct MoveReader<G: Notation> {
    entry: Entry<G>,
    viewpoint: Viewpoint,
    line: Line<G>,
    /// The lines that the current one is a variation of.
    outer: Vec<Line<G>>,
}

impl<G: Notation> MoveReader<G> {
    fn new(record: Record<G>, viewpoint: Viewpoint) -> Self {
        MoveReader {
            viewpoint,
            line: Line::new(ROOT, record.start().clone(), 0),
            entry: record.into(),
            outer: Vec::new(),
        }
    }

    /// Reads up to the game's result, or to the next game's tags.
    fn read(mut self, tokens: &mut Tokens, scan: &mut Scan) -> Entry<G> {
        while let Some((number, token)) = tokens.next_if(|token| !matches!(token, Token::Tag(..))) {
            if let (Token::Result(result), true) = (&token, self.outer.is_empty()) {
                self.entry.record.result = result.or(self.entry.record.result);
                break;
            }
            if matches!(token, Token::Comment(comment, Delimiter::Braces) if swallows_moves::<G>(comment)) {
                scan.note(
                    number,
                    "the comment that starts here holds moves and a further {; it may lack its own }",
                );
            }
            if let Err(problem) = self.apply(token, number) {
                self.line.dead = true;
                self.entry.fault.get_or_insert(problem.at(number));
            }
        }
        if !self.outer.is_empty() {
            let unclosed = Problem::syntax("the variation that starts here has no closing )");
            self.entry.fault.get_or_insert(unclosed.at(self.line.opened_on));
        }
        self.entry
    }

    fn apply(&mut self, token: Token, number: usize) -> Result<(), Problem> {
        let (record, line) = (&mut self.entry.record, &mut self.line);
        match token {
            Token::Open => return self.open_variation(number),
            Token::Close => {
                let outer = self.outer.pop().ok_or(Problem::syntax("this ) closes no variation"))?;
                let closed = std::mem::replace(line, outer);
                if !closed.preface.is_empty() {
                    record.annotate(line.node).remark(&closed.preface);
                }
            }
            Token::Unclosed => return Err(Problem::syntax("the comment that starts here has no closing }")),
            _ if line.dead => {}
            Token::Digits(_) if !G::looks_like_move("1") => {}
            Token::Word(word) | Token::Digits(word) => {
                let ply = record.ply(line.node) + 1;
                let read = line.position.parse_recorded(word);
                let Some(mv) = read.map_err(|cause| Problem::illegal_move(ply, word, cause))? else {
                    return Ok(());
                };
                line.node = record.append(line.node, mv)?;
                let next = line.position.play(mv);
                line.previous = Some(std::mem::replace(&mut line.position, next));
                if !line.preface.is_empty() {
                    record.annotate(line.node).preface = std::mem::take(&mut line.preface);
                }
            }
            Token::Comment(comment, Delimiter::Semicolon) if is_run_of_moves::<G>(comment) => {
                return Err(Problem::syntax("; starts a comment, so put spaces between moves instead"));
            }
            Token::Comment(comment, _) if line.previous.is_none() && !self.outer.is_empty() => {
                append(&mut line.preface, &self.viewpoint.comment(comment))
            }
            Token::Comment(comment, _) => record.annotate(line.node).remark(&self.viewpoint.comment(comment)),
            Token::Mark(_) if line.previous.is_none() => {
                return Err(Problem::syntax("a mark must follow a move"));
            }
            Token::Mark(mark) => record.annotate(line.node).marks.push(mark),
            Token::Broken(message) => return Err(Problem::syntax(message)),
            Token::Number | Token::Result(_) | Token::Tag(..) => {}
        }
        Ok(())
    }

    fn open_variation(&mut self, number: usize) -> Result<(), Problem> {
        if self.outer.len() >= DEEPEST_NESTING.into() {
            return Err(TreeLimit::Nesting.into());
        }
        let fork = self.entry.record.parent(self.line.node).zip(self.line.previous.clone());
        let is_sound = fork.is_some();
        let (node, position) = fork.unwrap_or_else(|| (self.line.node, self.line.position.clone()));
        let variation = Line { dead: self.line.dead, ..Line::new(node, position, number) };
        self.outer.push(std::mem::replace(&mut self.line, variation));
        if is_sound {
            Ok(())
        } else {
            Err(Problem::syntax("a variation must follow the move that it replaces"))
        }
    }
}
