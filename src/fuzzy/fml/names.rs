//! The names of variables and terms: looking them up.

use std::collections::HashMap;

use super::Read;
use super::element::Element;
use super::spelling::plain;

/// Names in order, each found at once.
#[derive(Default)]
pub(super) struct Index {
    names: Vec<String>,
    places: HashMap<String, usize>,
}

impl Index {
    pub fn of<'a>(names: impl IntoIterator<Item = &'a str>) -> Index {
        let mut index = Index::default();
        names.into_iter().for_each(|name| index.add(name));
        index
    }

    fn add(&mut self, name: &str) {
        self.places.entry(name.to_ascii_lowercase()).or_insert(self.names.len());
        self.places.insert(name.to_owned(), self.names.len());
        self.names.push(name.to_owned());
    }

    /// The place of a name; an exact match wins over one in another letter case.
    pub fn find(&self, reference: Element, what: &str, name: &str) -> Read<usize> {
        match self.places.get(name).or_else(|| self.places.get(&name.to_ascii_lowercase())) {
            Some(&place) => Ok(place),
            None => reference.find(what, name, &self.names.iter().map(String::as_str).collect::<Vec<_>>()),
        }
    }
}

/// Some variables, each with its terms.
#[derive(Default)]
pub(super) struct Names {
    variables: Index,
    terms: Vec<Index>,
}

impl Names {
    pub fn add<'a>(&mut self, variable: &str, terms: impl IntoIterator<Item = &'a str>) {
        self.variables.add(variable);
        self.terms.push(Index::of(terms));
    }

    /// The variable and the term that a clause names.
    pub fn resolve(&self, clause: Element) -> Read<(usize, usize)> {
        let (variable, term) = (clause.child("variable")?, clause.child("term")?);
        let place = self.variables.find(variable, "variable", variable.text())?;
        Ok((place, self.terms[place].find(term, "term", plain(term.text()))?))
    }
}
