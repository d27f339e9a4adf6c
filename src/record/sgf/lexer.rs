//! Splitting SGF into brackets and nodes, past the slips that real programs make.

use std::borrow::Cow;

use crate::record::scan::Scan;
use crate::record::{Problem, ReadError};
use crate::text::quoted;

const MOST_VALUES: usize = 10_000;

pub enum Token<'a> {
    Open,
    Close,
    Node(Node<'a>),
}

#[derive(Default)]
pub struct Node<'a> {
    pub(super) line: usize,
    /// A pair for each value, which still has its escapes.
    pub(super) properties: Vec<(Cow<'a, str>, &'a str)>,
}

impl<'a> Node<'a> {
    pub(super) fn values(&self, name: &str) -> impl Iterator<Item = &'a str> {
        self.properties.iter().filter(move |(other, _)| other == name).map(|(_, value)| *value)
    }

    /// A property's first value, trimmed. An empty one counts as none.
    pub fn value(&self, name: &str) -> Option<&'a str> {
        self.values(name).map(str::trim).find(|value| !value.is_empty())
    }
}

pub fn unescaped(value: &str) -> String {
    let (mut text, mut letters) = (String::new(), value.chars());
    while let Some(letter) = letters.next() {
        text.extend(if letter == '\\' { letters.next().filter(|&next| next != '\n') } else { Some(letter) });
    }
    text
}

/// The byte offset of the first game.
pub fn start_of(text: &str) -> Option<usize> {
    let opens_game = |rest: &str| {
        rest.starts_with(';') || name_in(rest).is_some_and(|name| name.len() == 2 && is_in_capitals(name))
    };
    text.match_indices('(').map(|(at, _)| at).find(|&at| opens_game(text[at + 1..].trim_start()))
}

/// The name of the property that a text starts with.
fn name_in(text: &str) -> Option<&str> {
    let rest = text.trim_start_matches(|letter: char| letter.is_ascii_alphanumeric() || letter == '_');
    let is_property =
        text.starts_with(|letter: char| letter.is_ascii_alphabetic()) && rest.trim_start().starts_with('[');
    is_property.then(|| &text[..text.len() - rest.len()])
}

fn is_in_capitals(name: &str) -> bool {
    !name.contains(char::is_lowercase)
}

/// Up to FF[3] a name could be spelled out in small letters, as in `AddBlack`. Some programs write `sz` or `Sz`.
fn standard_name(name: &str) -> Cow<'_, str> {
    match name.replace(char::is_lowercase, "") {
        _ if is_in_capitals(name) => name.into(),
        capitals if capitals.is_empty() || name.len() <= 2 => name.to_ascii_uppercase().into(),
        capitals => capitals.into(),
    }
}

/// Whether a text could well follow a value.
fn goes_on_as_sgf(text: &str) -> bool {
    let rest = text.trim_start_matches(|letter: char| letter.is_whitespace() || "();".contains(letter));
    let name = name_in(rest).filter(|name| name.starts_with(char::is_uppercase));
    rest.is_empty()
        || text.trim_start().starts_with('[')
        || name.is_some_and(|name| rest[name.len()..].starts_with('['))
}

#[derive(Clone)]
pub struct Lexer<'a> {
    pub scan: Scan<'a>,
}

impl<'a> Lexer<'a> {
    pub fn new(scan: Scan<'a>) -> Self {
        Lexer { scan }
    }

    fn node(&mut self) -> Result<Node<'a>, Problem> {
        let mut node = Node { line: self.scan.line, properties: Vec::new() };
        while let Some(name) = name_in(self.skip_blanks()) {
            let name = standard_name(self.scan.take(name.len()));
            while self.skip_blanks().starts_with('[') {
                if node.properties.len() == MOST_VALUES {
                    return Err(Problem::syntax(format!("a node may have at most {MOST_VALUES} values")));
                }
                node.properties.push((name.clone(), self.value()?));
            }
        }
        Ok(node)
    }

    fn skip_blanks(&mut self) -> &'a str {
        self.scan.take_while(char::is_whitespace);
        self.scan.rest()
    }

    /// Programs leave a `]` unescaped, as in `PB[Aki[2k]]`. One is taken for text if no SGF follows it, and it
    /// either closes a `[` in the value or stands before a further `]` with no property between them.
    fn value(&mut self) -> Result<&'a str, Problem> {
        let (inside, mut open, mut is_mended) = (&self.scan.rest()[1..], 0_usize, false);
        let mut bytes = inside.bytes().enumerate();
        while let Some((at, byte)) = bytes.next() {
            match byte {
                b'\\' => drop(bytes.next()),
                b'[' => open += 1,
                b']' => {
                    let after = &inside[at + 1..];
                    let next = after.find(['[', ']']).map(|at| after.as_bytes()[at]);
                    let ends_game = after.trim_start().starts_with(')') && next != Some(b']');
                    if goes_on_as_sgf(after) || ends_game || next.is_none() || open == 0 && next == Some(b'[')
                    {
                        if is_mended {
                            self.scan.note(
                                self.scan.line,
                                "a value has a ] with no \\ before it, which was read as text",
                            );
                        }
                        return Ok(&self.scan.take(at + 2)[1..=at]);
                    }
                    (open, is_mended) = (open.saturating_sub(1), true);
                }
                _ => {}
            }
        }
        Err(Problem::syntax("the file ends before a closing ]"))
    }
}

impl<'a> Iterator for Lexer<'a> {
    type Item = Result<Token<'a>, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        let rest = self.skip_blanks();
        let token = match rest.chars().next()? {
            '(' | ')' => Ok(if self.scan.take(1) == "(" { Token::Open } else { Token::Close }),
            ';' => {
                self.scan.take(1);
                self.node().map(Token::Node)
            }
            _ if name_in(rest).is_some() => {
                self.scan.note(self.scan.line, "a node lacks its opening ;, and was read as if it had one");
                self.node().map(Token::Node)
            }
            letter => Err(Problem::syntax(format!(
                "{} has no place here; a property is written like B[j10]",
                quoted(&letter.to_string())
            ))),
        };
        Some(token.map_err(|problem| problem.at(self.scan.line)))
    }
}
