//! A parameter as SPSA tunes it, and OpenBench's line for one.

use std::collections::HashSet;
use std::fmt;

use serde::{Deserialize, Serialize};

use crate::dials::{Parameter, named};
use crate::engine::{Engine, OPTION_PREFIX};
use crate::search::Params;
use crate::text::quoted;

const MOST_KNOBS: usize = 1_000;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Knob {
    pub name: String,
    pub is_whole: bool,
    pub start: f64,
    pub min: f64,
    pub max: f64,
    /// How far it is pushed each way in the last iteration.
    pub c_end: f64,
    /// The share of that by which each net win then moves it.
    pub r_end: f64,
}

impl Knob {
    /// OpenBench's, which suits some 100,000 games.
    pub const USUAL_R_END: f64 = 0.002;

    /// The rate at which chance alone moves a parameter by about one step, over so many games.
    pub fn r_end_for(games: u32) -> f64 {
        (700.0 / f64::from(games).sqrt()).round().max(1.0) / 1000.0
    }

    pub fn of(parameter: &Parameter, r_end: f64) -> Knob {
        let Parameter { ref name, value, min, max, step, is_whole, .. } = *parameter;
        Knob { name: name.clone(), is_whole, start: value, min, max, c_end: step, r_end }
    }

    /// Reads a name among `known`, or `NAME, int|float, VALUE, MIN, MAX, C_END, R_END`. With such a line, an outside
    /// engine need not declare its option.
    pub fn read(text: &str, known: &[Parameter], is_outside: bool, r_end: f64) -> Result<Knob, String> {
        let cells: Vec<_> = text.split(',').map(str::trim).collect();
        let option = format!("{OPTION_PREFIX}{}", cells[0].strip_prefix(OPTION_PREFIX).unwrap_or(cells[0]));
        let found =
            named(known, &option).or_else(|_| named(known, cells[0])).map_err(|cause| cause.to_string());
        let [name, kind, numbers @ ..] = &cells[..] else {
            return found.map(|parameter| Knob::of(parameter, r_end));
        };
        let number = |text: &&str| {
            text.parse()
                .ok()
                .filter(|number: &f64| number.is_finite())
                .ok_or(format!("{} is no number", quoted(text)))
        };
        let [start, min, max, c_end, r_end] = numbers.iter().map(number).collect::<Result<Vec<_>, _>>()?[..]
        else {
            return Err("expected NAME, int or float, VALUE, MIN, MAX, C_END, R_END".to_owned());
        };
        let is_whole = ["float", "int"].iter().position(|word| word.eq_ignore_ascii_case(kind));
        let is_whole = is_whole.ok_or(format!("the type must be int or float, not {}", quoted(kind)))? == 1;
        if !(min..=max).contains(&start)
            || c_end <= 0.0
            || r_end <= 0.0
            || is_whole && (min.fract(), max.fract()) != (0.0, 0.0)
        {
            return Err(
                "VALUE must lie from MIN to MAX, which are whole for an int, and C_END and R_END above 0"
                    .to_owned(),
            );
        }
        let knob = |name, is_whole| Knob { name, is_whole, start, min, max, c_end, r_end };
        match found {
            Ok(parameter) if !parameter.name.starts_with(OPTION_PREFIX) => {
                [min, max]
                    .into_iter()
                    .try_for_each(|end| parameter.check(end))
                    .map_err(|cause| cause.to_string())?;
                Ok(knob(parameter.name.clone(), is_whole || parameter.is_whole))
            }
            Ok(parameter) => Ok(knob(parameter.name.clone(), is_whole)),
            Err(_)
                if is_outside
                    && !name.is_empty()
                    && !name.contains(|letter: char| letter == '=' || letter.is_control()) =>
            {
                Ok(knob(option, is_whole))
            }
            Err(cause) => Err(cause),
        }
    }

    /// The knobs for some texts, each with where it is from. `NAME*` stands for all in use that start so; no text, for all.
    pub fn choose(
        wanted: &[(String, String)],
        known: &[Parameter],
        engine: &Engine,
        has_clock: bool,
        r_end: f64,
    ) -> Result<Vec<Knob>, String> {
        let in_use = |start: &str| -> Vec<Knob> {
            let matters =
                |each: &&Parameter| each.needs.is_none() && (has_clock || !Params::is_for_clock(&each.name));
            let starts = |each: &&Parameter| each.name.to_lowercase().starts_with(&start.to_lowercase());
            known.iter().filter(matters).filter(starts).map(|each| Knob::of(each, r_end)).collect()
        };
        let mut knobs = Vec::new();
        for (place, text) in wanted {
            knobs.extend(match text.strip_suffix('*').map(in_use) {
                Some(found) if found.is_empty() => {
                    return Err(format!("{place}: no parameter in use is like {}", quoted(text)));
                }
                Some(found) => found,
                None => vec![
                    Knob::read(text, known, engine.spec().is_external(), r_end)
                        .map_err(|cause| format!("{place}: {cause}"))?,
                ],
            });
        }
        if wanted.is_empty() && engine.spec().is_external() {
            return Err("name the options to tune, since Hash and Threads are options too; `plyscope params` lists them".to_owned());
        }
        let (knobs, mut names) = (if wanted.is_empty() { in_use("") } else { knobs }, HashSet::new());
        match knobs.iter().find(|knob| !names.insert(&knob.name)) {
            Some(knob) => Err(format!("{} is named twice", knob.name)),
            None if (1..=MOST_KNOBS).contains(&knobs.len()) => Ok(knobs),
            None => {
                Err(format!("from 1 to {MOST_KNOBS} parameters can be tuned, and these are {}", knobs.len()))
            }
        }
    }

    /// The nearest value that it can have, with no more digits than its step warrants.
    pub fn nearest(&self, value: f64) -> f64 {
        let grain = if self.is_whole {
            1.0
        } else {
            10_f64.powi(2 - self.c_end.log10().floor() as i32).clamp(1.0, 1e15)
        };
        // Adding 0 turns -0 into 0.
        ((value * grain).round() / grain).clamp(self.min, self.max) + 0.0
    }
}

impl fmt::Display for Knob {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Knob { name, is_whole, start, min, max, c_end, r_end } = self;
        let (name, kind) =
            (name.strip_prefix(OPTION_PREFIX).unwrap_or(name), if *is_whole { "int" } else { "float" });
        write!(f, "{name}, {kind}, {start}, {min}, {max}, {c_end}, {r_end}")
    }
}
