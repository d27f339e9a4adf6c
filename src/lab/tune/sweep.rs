//! A sweep: each of some values of one parameter plays a match against the engine as it is.

use std::path::Path;

use super::{Knob, Tuned, Tuner};
use crate::engine::Engine;
use crate::lab::{Chart, Elo, Findings, LabError, Match, Moment, Results, Table, Watcher};
use crate::text::figures;
use crate::text::plot::Curve;

pub const MOST_VALUES: usize = 100;
/// In steps from the present value.
const USUAL_OFFSETS: [f64; 7] = [-6.0, -4.0, -2.0, 0.0, 2.0, 4.0, 6.0];

pub fn usual_values(knob: &Knob) -> Vec<f64> {
    USUAL_OFFSETS.map(|steps| knob.nearest(knob.start + steps * knob.c_end)).to_vec()
}

/// A value, with its match unless it is the engine's own.
type Point = (f64, Option<Results>);

fn elo((_, results): &Point) -> Elo {
    results.as_ref().map_or(Elo::default(), |results| results.standing.elo())
}

impl Tuner<'_> {
    /// Each match has a folder of its own, so a sweep can grow by games and by values.
    pub fn sweep(
        &self,
        knob: &Knob,
        mut values: Vec<f64>,
        node_price: f64,
        folder: &Path,
        watcher: Watcher,
    ) -> Result<Tuned, LabError> {
        values.push(knob.start);
        values.sort_by(f64::total_cmp);
        values.dedup();
        let spec_with = |value| self.spec_with(std::slice::from_ref(knob), &[value]);
        let (mut points, base) = (Vec::<Point>::new(), Engine::any(spec_with(knob.start), self.settings)?);
        for value in values {
            let title = format!("{}={value}", knob.name);
            let mut play = || {
                let engines = [Engine::any(spec_with(value), self.settings)?, base.clone()];
                let contest = Match::new(engines, self.openings.clone(), self.conditions, self.settings)?;
                let name =
                    title.replace(|letter: char| !letter.is_alphanumeric() && !"=.-".contains(letter), "_");
                let results = contest.run(&folder.join(name), self.concurrency, &mut |sight| {
                    watcher(Moment::Match(&title, sight))
                })?;
                if results.is_complete() { Ok(results) } else { Err(LabError::Interrupted) }
            };
            points.push((value, (value != knob.start).then(&mut play).transpose()?));
            let _ = watcher(Moment::Interim(&findings(knob, &points)));
        }
        let worth = |point: &Point| {
            let ratio = point.1.as_ref().and_then(|results| results.standing.node_ratio());
            elo(point).value - node_price * ratio.map_or(0.0, f64::log2)
        };
        // Of equals the last is taken, and the engine's own value must be beaten.
        let own = points.iter().filter(|(value, _)| *value == knob.start);
        let best = points
            .iter()
            .chain(own)
            .max_by(|a, b| worth(a).total_cmp(&worth(b)))
            .map_or(knob.start, |(value, _)| *value);
        let matches = || points.iter().filter_map(|(_, results)| results.as_ref());
        Ok(Tuned {
            values: vec![(knob.name.clone(), best)],
            spec: spec_with(best),
            games: matches().map(|results| results.standing.games()).sum(),
            findings: findings(knob, &points),
            warnings: matches().filter_map(|results| results.warning.clone()).collect(),
        })
    }
}

fn findings(knob: &Knob, points: &[Point]) -> Findings {
    let mut rows = vec![[&knob.name, "Elo", "low", "high", "games", "nodes"].map(str::to_owned).to_vec()];
    for point @ (value, results) in points {
        let (Elo { value: middle, low, high }, standing) =
            (elo(point), results.as_ref().map(|results| &results.standing));
        let cells = [
            *value,
            middle.round(),
            low.round(),
            high.round(),
            standing.map_or(0, |standing| standing.games()).into(),
        ];
        let nodes = figures::percent(standing.map_or(Some(1.0), |standing| standing.node_ratio()));
        rows.push(cells.map(|number| (number + 0.0).to_string()).into_iter().chain([nodes]).collect());
    }
    let curve = |name: &str, pick: fn(Elo) -> f64| Curve {
        name: name.to_owned(),
        points: points.iter().map(|point| (point.0, pick(elo(point)))).collect(),
    };
    let curves = vec![
        curve("Elo", |elo| elo.value),
        curve("95% low", |elo| elo.low),
        curve("95% high", |elo| elo.high),
    ];
    Findings {
        method: format!(
            "Each value of {} plays the engine as it is, with {}, on the same openings.",
            knob.name, knob.start
        ),
        tables: vec![Table { title: "Against the engine as it is".to_owned(), rows }],
        chart: Chart { title: "Elo by value", axes: ["value", "Elo"], curves, is_split: false },
    }
}
