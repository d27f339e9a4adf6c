//! A game's tags: those that stand for something in the record, the roster that PGN demands, and the others.

use std::collections::HashSet;

use super::lexer::{Token, Tokens, is_tag_name};
use super::results::{Viewpoint, parse_result};
use crate::game::{Notation, RuleTags, Side};
use crate::record::date::Date;
use crate::record::{Problem, ReadError, Record};
use crate::text::{one_line, quoted};

/// The version of our use of PGN. In version 1, which a game without the tag has, `1-0` is the first side's win.
const VERSION: u32 = 2;
const VERSION_TAG: &str = "PlyscopeFormat";
pub(super) const GAME_TAG: &str = "Game";
const POSITION_TAG: &str = "FEN";
const SETUP_TAG: &str = "SetUp";
const RESULT_TAG: &str = "Result";
/// The tags that every game starts with, before its result, and what stands for an unknown value.
const ROSTER: [(&str, &str); 6] =
    [("Event", "?"), ("Site", "?"), ("Date", "????.??.??"), ("Round", "?"), ("White", "?"), ("Black", "?")];
const MOST_TAGS: usize = 10_000;

/// What a game's tags say.
pub(super) struct Heading<G: Notation> {
    pub record: Record<G>,
    /// Whose results it gives, if it says.
    pub viewpoint: Option<Viewpoint>,
}

type Tag<'a> = (usize, &'a str, String);

/// The tags up to the next blank line.
fn paragraph<'a>(tokens: &mut Tokens<'a>) -> impl Iterator<Item = (usize, Token<'a>)> {
    let mut last_line = None;
    std::iter::from_fn(move || {
        last_line.is_none_or(|last| tokens.next_line() <= last + 1).then_some(())?;
        let is_next_game = |name: &str| last_line.is_some() && name == ROSTER[0].0;
        let tag = tokens.next_if(|token| {
            matches!(token, Token::Tag(name, _) if !is_next_game(name)) || matches!(token, Token::Broken(_))
        })?;
        last_line = Some(tag.0);
        Some(tag)
    })
}

/// A game may have no moves, so a paragraph of tags that repeats a name is the next game's.
fn take_tags<'a>(tokens: &mut Tokens<'a>) -> Result<Vec<Tag<'a>>, ReadError> {
    let (mut tags, mut names, mut broken) = (Vec::new(), HashSet::new(), None);
    loop {
        let repeats = |(_, token)| matches!(token, Token::Tag(name, _) if names.contains(name));
        if !names.is_empty() && paragraph(&mut tokens.clone()).any(repeats) {
            break;
        }
        let mut count = 0;
        for (line, token) in paragraph(tokens).inspect(|_| count += 1) {
            let message = match token {
                Token::Tag(name, value) if tags.len() < MOST_TAGS => {
                    names.insert(name);
                    tags.push((line, name, value));
                    continue;
                }
                Token::Broken(message) => message.to_owned(),
                _ => format!("a game may have at most {MOST_TAGS} tags"),
            };
            broken.get_or_insert(Problem::syntax(message).at(line));
        }
        if count == 0 {
            break;
        }
    }
    broken.map_or(Ok(tags), Err)
}

pub(super) fn read<G: Notation>(tokens: &mut Tokens, rules: &G::Rules) -> Result<Heading<G>, ReadError> {
    let (mut rules, mut position, mut result, mut kept) = (rules.clone(), None, None, Vec::new());
    let mut viewpoint = None;
    for (line, name, value) in take_tags(tokens)? {
        let refuse = |cause: String| Problem::bad_value(&format!("the tag {name}"), &value, cause).at(line);
        let is = |tag: &str| name.eq_ignore_ascii_case(tag);
        if is(GAME_TAG) {
            if !value.trim().eq_ignore_ascii_case(G::NAME) {
                return Err(refuse(format!("expected {}", G::NAME)));
            }
        } else if is(VERSION_TAG) {
            viewpoint = Some(match value.trim().parse() {
                Ok(1) => Viewpoint(Side::First),
                Ok(VERSION) => Viewpoint::of_white(G::SIDES),
                _ => {
                    return Err(refuse(format!(
                        "this plyscope reads up to version {VERSION}; install a newer one"
                    )));
                }
            });
        } else if is(RESULT_TAG) {
            let stated =
                if matches!(value.trim(), "" | "?") { Some(None) } else { parse_result(value.trim()) };
            result = stated.ok_or_else(|| refuse("expected 1-0, 0-1, 1/2-1/2 or *".to_owned()))?;
        } else if is(POSITION_TAG) {
            position = Some((line, value));
        } else if !is(SETUP_TAG)
            && !ROSTER.contains(&(name, &value))
            && !rules.read_tag(name, &value).map_err(|cause| refuse(cause.to_string()))?
        {
            kept.push((name.replace(char::is_whitespace, "_"), value));
        }
    }
    let mut record = Record::new(match position {
        Some((line, text)) => {
            G::parse_position(&text, &rules).map_err(|cause| Problem::bad_position(cause).at(line))?
        }
        None => G::start(&rules, Side::First),
    });
    (record.tags, record.result) = (kept, result);
    for (colour, side) in stand_ins::<G>() {
        if record.tag(colour).is_some() && record.tag(colour) == record.tag(side) {
            record.set_tag(colour, "");
        }
    }
    Ok(Heading { record, viewpoint })
}

/// Where a game's sides have other names: the roster's, each with the side whose player it repeats.
fn stand_ins<G: Notation>() -> impl Iterator<Item = (&'static str, &'static str)> {
    let white = Viewpoint::of_white(G::SIDES).0;
    [("White", white.name::<G>()), ("Black", (!white).name::<G>())]
        .into_iter()
        .filter(|(colour, side)| colour != side)
}

/// The names and values to write. The rules are always among them, so that the game means the same under any
/// reader's settings.
pub(super) fn of<G: Notation>(record: &Record<G>, result: &str) -> Vec<(String, String)> {
    let (start, mut others, mut tags) = (record.start(), record.tags.clone(), Vec::new());
    for (name, unknown) in ROSTER {
        let own = others
            .iter()
            .position(|(tag, _)| tag.eq_ignore_ascii_case(name))
            .map(|place| others.remove(place).1);
        let stand_in =
            stand_ins::<G>().find(|&(colour, _)| colour == name).and_then(|(_, side)| record.tag(side));
        let value = own.unwrap_or_else(|| stand_in.unwrap_or(unknown).to_owned());
        let date = Date::parse(&value).filter(|_| name == "Date");
        tags.push((name.to_owned(), date.map_or(value, |date| date.with_dots())));
    }
    tags.push((RESULT_TAG.to_owned(), result.to_owned()));
    // An operation of EPD may have any name, and must not be read back as one of ours.
    tags.extend(
        others
            .into_iter()
            .map(|(name, value)| (if is_reserved::<G>(&name) { name + "_" } else { name }, value)),
    );
    let mut own = vec![(GAME_TAG, G::NAME.to_owned())];
    if !G::HAS_ONE_START || start.position_text() != G::start(&start.rules(), Side::First).position_text() {
        own.extend([(SETUP_TAG, "1".to_owned()), (POSITION_TAG, start.position_text())]);
    }
    own.extend(start.rules().tags());
    own.push((VERSION_TAG, VERSION.to_string()));
    tags.extend(own.into_iter().map(|(name, value)| (name.to_owned(), value)));
    tags
}

/// Whether a tag stands for something in the record itself.
fn is_reserved<G: Notation>(name: &str) -> bool {
    let rules = G::Rules::default().tags().into_iter().map(|(name, _)| name);
    [GAME_TAG, POSITION_TAG, SETUP_TAG, RESULT_TAG, VERSION_TAG]
        .into_iter()
        .chain(rules)
        .any(|tag| tag.eq_ignore_ascii_case(name))
}

/// Why a tag cannot be set.
#[derive(Debug, thiserror::Error)]
pub(crate) enum TagError {
    #[error("{} is no name for a tag: it is a letter, then letters and digits", quoted(.0))]
    Name(String),
    #[error("the tag {0} is part of the game itself, and cannot be changed")]
    Fixed(String),
    #[error("a result is 1-0, 0-1, 1/2-1/2 or *")]
    Result,
}

/// Sets a tag as a user gives it, so that it will read back. An empty value removes it.
pub(crate) fn edit_tag<G: Notation>(record: &mut Record<G>, name: &str, value: &str) -> Result<(), TagError> {
    if !is_tag_name(name) {
        return Err(TagError::Name(name.to_owned()));
    } else if name.eq_ignore_ascii_case(RESULT_TAG) {
        let stated = if value.is_empty() { None } else { parse_result(value).ok_or(TagError::Result)? };
        record.result = Viewpoint::of_white(G::SIDES).outcome(stated);
    } else if is_reserved::<G>(name) {
        return Err(TagError::Fixed(name.to_owned()));
    } else {
        record.set_tag(name, &one_line(value));
    }
    Ok(())
}
