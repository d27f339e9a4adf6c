//! Building records from PGN tokens.

use super::lexer::{Delimiter, Token, Tokens, parse_result};
use super::{GAME_TAG, POSITION_TAG, RESULT_TAG, VERSION, VERSION_TAG, starts_content};
use crate::game::{Notation, RuleTags, Side};
use crate::record::annotation::append;
use crate::record::format::content_lines;
use crate::record::tree::DEEPEST_NESTING;
use crate::record::{Collection, Entry, NodeId, Problem, ROOT, ReadError, Record, TreeLimit};

pub fn read<G: Notation>(text: &str, rules: &G::Rules, collection: &mut Collection<G>) {
    let Some((first_line, _)) = content_lines(text, starts_content::<G>).next() else { return };
    let title_bytes = text.split_inclusive('\n').take(first_line - 1).map(str::len).sum();
    let mut tokens = Tokens::new(text, title_bytes, first_line);
    // A title is kept as a comment, so that saving the file does not lose it.
    let mut loose = String::new();
    append(&mut loose, &text[..title_bytes]);
    let mut ends_usable = false;
    loop {
        let start = if loose.is_empty() { tokens.next_start } else { 0 };
        while let Some((_, Token::Comment(comment, _))) =
            tokens.next_if(|token| matches!(token, Token::Comment(..)))
        {
            append(&mut loose, comment);
        }
        if tokens.is_empty() {
            break;
        }
        let (mut record, usable) = match read_tags(&mut tokens, rules) {
            Ok(record) => (record, true),
            Err(fault) => {
                collection.skipped.push(fault);
                (Record::new(G::start(rules, Side::First)), false)
            }
        };
        if !loose.is_empty() {
            record.annotate(ROOT).remark(&std::mem::take(&mut loose));
        }
        let entry = MoveReader::new(record).read(&mut tokens);
        collection.entries.extend(usable.then_some(Entry { span: start..tokens.last_end, ..entry }));
        ends_usable = usable;
    }
    if let Some(Entry { record, span, .. }) =
        collection.entries.last_mut().filter(|_| ends_usable && !loose.is_empty())
    {
        record.annotate(record.line_end(ROOT)).remark(&loose);
        span.end = tokens.last_end;
    }
}

/// A record with the start position, rules and result that the tags give.
fn read_tags<G: Notation>(tokens: &mut Tokens, rules: &G::Rules) -> Result<Record<G>, ReadError> {
    let mut tags = Vec::new();
    let mut broken = None;
    while let Some((line, token)) = tokens.next_if(|token| matches!(token, Token::Tag(..) | Token::Broken(_)))
    {
        match token {
            Token::Tag(name, value) => tags.push((line, name, value)),
            Token::Broken(message) => broken = broken.or(Some(Problem::syntax(message).at(line))),
            _ => {}
        }
    }
    broken.map_or(Ok(()), Err)?;

    let (mut rules, mut position, mut result, mut kept) = (rules.clone(), None, None, Vec::new());
    for (line, name, value) in tags {
        let refuse = |cause: String| Problem::bad_value(&format!("the tag {name}"), &value, cause).at(line);
        let is = |tag: &str| name.eq_ignore_ascii_case(tag);
        if is(GAME_TAG) {
            if !value.trim().eq_ignore_ascii_case(G::NAME) {
                return Err(refuse(format!("expected {}", G::NAME)));
            }
        } else if is(VERSION_TAG) {
            if !value.trim().parse().is_ok_and(|version| (1..=VERSION).contains(&version)) {
                return Err(refuse(format!(
                    "this plyscope reads up to version {VERSION}; install a newer one"
                )));
            }
        } else if is(RESULT_TAG) {
            let stated =
                if matches!(value.trim(), "" | "?") { Some(None) } else { parse_result(value.trim()) };
            result = stated.ok_or_else(|| refuse("expected 1-0, 0-1, 1/2-1/2 or *".to_owned()))?;
        } else if is(POSITION_TAG) {
            position = Some((line, value));
        } else if !rules.read_tag(name, &value).map_err(|cause| refuse(cause.to_string()))? {
            kept.push((name.to_owned(), value));
        }
    }
    let mut record = Record::new(match position {
        Some((line, text)) => {
            G::parse_position(&text, &rules).map_err(|cause| Problem::bad_position(cause).at(line))?
        }
        None => G::start(&rules, Side::First),
    });
    (record.tags, record.result) = (kept, result);
    Ok(record)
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
    line: Line<G>,
    /// The lines that the current one is a variation of.
    outer: Vec<Line<G>>,
}

impl<G: Notation> MoveReader<G> {
    fn new(record: Record<G>) -> Self {
        MoveReader {
            line: Line::new(ROOT, record.start().clone(), 0),
            entry: record.into(),
            outer: Vec::new(),
        }
    }

    /// Reads up to the game's result, or to the next game's tags.
    fn read(mut self, tokens: &mut Tokens) -> Entry<G> {
        while let Some((number, token)) = tokens.next_if(|token| !matches!(token, Token::Tag(..))) {
            if let (Token::Result(result), true) = (&token, self.outer.is_empty()) {
                self.entry.record.result = result.or(self.entry.record.result);
                break;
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
            _ if line.dead => {}
            Token::Word(word) => {
                let ply = record.ply(line.node) + 1;
                let mv = line
                    .position
                    .parse_move(word)
                    .map_err(|cause| Problem::illegal_move(ply, word, cause))?;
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
                append(&mut line.preface, comment)
            }
            Token::Comment(comment, _) => record.annotate(line.node).remark(comment),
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
