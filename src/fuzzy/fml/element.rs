//! An XML element whose names match in any letter case, and whose errors carry its line.

use std::collections::HashSet;

use roxmltree::{Document, Node, ParsingOptions};

use super::spelling::plain;
use crate::fuzzy::mamdani::OPEN_END;
use crate::text::{line_at, quoted, unknown};

/// Why a text is not a fuzzy system that we can run.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {cause}")]
#[non_exhaustive]
pub struct FmlError {
    /// Counted from 1.
    pub line: u32,
    /// What is wrong there.
    pub cause: String,
}

/// The XML parser recurses, so nesting is measured before it runs.
const DEEPEST_NESTING: usize = 64;
/// The most variables of a system, terms of a variable, and points of a term.
pub(super) const MOST_PARTS: usize = 65_536;
pub(super) const OLD_ROOT: &str = "FuzzyController";

pub(super) fn parse_document(text: &str) -> Result<Document<'_>, FmlError> {
    let mut depth = 0_usize;
    for (at, _) in text.match_indices('<') {
        let tag = text[at + 1..].split(['<', '>']).next().unwrap_or_default();
        if tag.starts_with("!ENTITY") {
            let cause = "entities are not supported, since they can grow without limit; write their text out"
                .to_owned();
            return Err(FmlError { line: line_at(text, at) as u32, cause });
        } else if tag.starts_with('/') {
            depth = depth.saturating_sub(1);
        } else if !tag.starts_with(['!', '?']) && !tag.ends_with('/') {
            depth += 1;
        }
        if depth > DEEPEST_NESTING {
            let cause = format!("elements nest more than {DEEPEST_NESTING} deep");
            return Err(FmlError { line: line_at(text, at) as u32, cause });
        }
    }
    Document::parse_with_options(text, ParsingOptions { allow_dtd: true, ..ParsingOptions::default() })
        .map_err(|error| FmlError { line: error.pos().row, cause: format!("bad XML: {error}") })
}

#[derive(Clone, Copy)]
pub(super) struct Element<'a>(pub Node<'a, 'a>);

impl<'a> Element<'a> {
    pub fn tag(self) -> &'a str {
        self.0.tag_name().name()
    }

    pub fn is(self, tag: &str) -> bool {
        self.tag().eq_ignore_ascii_case(tag)
    }

    pub fn error(self, cause: impl Into<String>) -> FmlError {
        FmlError { line: self.0.document().text_pos_at(self.0.range().start).row, cause: cause.into() }
    }

    /// Its children, which must all be among `allowed`: skipping one would change the model unseen.
    pub fn children(self, allowed: &[&str]) -> Result<Vec<Element<'a>>, FmlError> {
        let children: Vec<_> = self.0.children().filter(Node::is_element).map(Element).collect();
        match children.iter().find(|child| !allowed.iter().any(|tag| child.is(tag))) {
            Some(stray) => Err(stray.error(format!(
                "<{}> is not supported inside <{}>; use {}",
                stray.tag(),
                self.tag(),
                allowed.join(", ")
            ))),
            None => Ok(children),
        }
    }

    /// As [`Element::children`], for those that need names of their own.
    pub fn named_children(self, allowed: &[&str]) -> Result<Vec<Element<'a>>, FmlError> {
        let (children, mut seen) = (self.children(allowed)?, HashSet::new());
        if children.len() > MOST_PARTS {
            return Err(self.error(format!("<{}> has more than {MOST_PARTS} parts", self.tag())));
        }
        for child in &children {
            let name = child.required("name")?;
            if !seen.insert(name) {
                return Err(child.error(format!("the name {} is used twice", quoted(name))));
            }
        }
        Ok(children)
    }

    pub fn name(self) -> Result<String, FmlError> {
        self.required("name").map(str::to_owned)
    }

    /// The name of a rule or a term.
    pub fn plain_name(self) -> Result<String, FmlError> {
        self.required("name").map(|name| plain(name).to_owned())
    }

    /// Whether its document is in the dialect from before the standard.
    pub fn is_old(self) -> bool {
        Element(self.0.document().root_element()).is(OLD_ROOT)
    }

    pub fn child(self, tag: &str) -> Result<Element<'a>, FmlError> {
        let found = self.0.children().filter(Node::is_element).map(Element).find(|child| child.is(tag));
        found.ok_or_else(|| self.error(format!("<{}> needs a <{tag}>", self.tag())))
    }

    pub fn text(self) -> &'a str {
        self.0.text().unwrap_or_default().trim()
    }

    pub fn attribute(self, name: &str) -> Option<&'a str> {
        self.0
            .attributes()
            .find(|attribute| attribute.name().eq_ignore_ascii_case(name))
            .map(|found| found.value().trim())
    }

    pub fn required(self, name: &str) -> Result<&'a str, FmlError> {
        self.attribute(name).ok_or_else(|| self.error(format!("<{}> needs the attribute {name}", self.tag())))
    }

    pub fn parse_number(self, text: &str) -> Result<f64, FmlError> {
        let number =
            text.replace('\u{2212}', "-").parse().ok().filter(|number: &f64| (*number as f32).is_finite());
        number.ok_or_else(|| {
            self.error(format!("{} is not a number such as -1.5, up to {:e}", quoted(text), f32::MAX))
        })
    }

    pub fn number(self, name: &str) -> Result<f64, FmlError> {
        self.parse_number(self.required(name)?)
    }

    /// An end of a domain, which may be open.
    pub fn bound(self, name: &str) -> Result<f64, FmlError> {
        let open = self.required(name)?.parse().ok().filter(|number: &f64| number.abs() as f32 >= f32::MAX);
        open.map_or_else(|| self.number(name), |open| Ok(OPEN_END.copysign(open)))
    }

    pub fn number_or(self, name: &str, default: f64) -> Result<f64, FmlError> {
        self.attribute(name).map_or(Ok(default), |text| self.parse_number(text))
    }

    /// The meaning of an attribute that names one of `choices`, if it is there.
    pub fn choice<T: Copy>(self, name: &str, choices: &[(&str, T)]) -> Result<Option<T>, FmlError> {
        let Some(word) = self.attribute(name).filter(|word| !word.is_empty()) else { return Ok(None) };
        let names: Vec<&str> = choices.iter().map(|(name, _)| *name).collect();
        Ok(Some(choices[self.find(name, word, &names)?].1))
    }

    /// The same, where the first choice is the default.
    pub fn choice_or_first<T: Copy>(self, name: &str, choices: &[(&str, T)]) -> Result<T, FmlError> {
        Ok(self.choice(name, choices)?.unwrap_or(choices[0].1))
    }

    /// The index of `word` among `names`; an exact match wins over one in another letter case.
    pub fn find(self, what: &str, word: &str, names: &[&str]) -> Result<usize, FmlError> {
        let exact = names.iter().position(|name| *name == word);
        let found = exact.or_else(|| names.iter().position(|name| name.eq_ignore_ascii_case(word)));
        found.ok_or_else(|| self.error(unknown(what, word, names)))
    }
}
