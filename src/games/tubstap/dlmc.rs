//! Fujiki: DLMC for the first turn of a defence, DLMC alone, and the hybrid, each against UCT.

use crate::any::Catalogue;
use crate::engine::{Engine, Kind, Spec};
use crate::game::Game;
use crate::game::tubstap::Tubstap;
use crate::lab::Experiment;
use crate::lab::Z_95;
use crate::lab::{Bench, Findings};
use crate::lab::{Chart, Table};
use crate::lab::{Conditions, LabError, Openings, Played, Results, Seat};
use crate::search::depth::Policy;
use crate::text::Decoded;
use crate::text::plot::Curve;

const GAMES: u32 = 200;
const MAPS: &str = include_str!("../../../positions/tubstap/maps.epd");
/// The side to move defends.
const DEFENCES: &str = include_str!("../../../positions/tubstap/defences.epd");
/// Of each curve.
const POINTS: usize = 10;
const HEADINGS: [&str; 7] = ["", "wins", "draws", "losses", "score %", "at 95%", "paper: %"];

/// A seat's half points in some games.
struct Tally(Vec<u32>);

impl Tally {
    fn of<'a>(games: impl Iterator<Item = &'a Played>, seat: Seat) -> Tally {
        Tally(games.map(|game| game.winner.map_or(1, |winner| 2 * u32::from(winner == seat))).collect())
    }

    /// The score in percent.
    fn score(&self) -> f64 {
        50.0 * f64::from(self.0.iter().sum::<u32>()) / self.0.len().max(1) as f64
    }

    fn row(&self, name: &str, published: &str) -> Vec<String> {
        let (score, games) = (self.score(), self.0.len().max(1) as f64);
        let variance =
            self.0.iter().map(|&halves| (50.0 * f64::from(halves) - score).powi(2)).sum::<f64>() / games;
        let margin = Z_95 * (variance / games).sqrt();
        let counts =
            [2, 1, 0].map(|wanted| self.0.iter().filter(|&&halves| halves == wanted).count().to_string());
        let interval = format!("{:.0} to {:.0}", (score - margin).max(0.0), (score + margin).min(100.0));
        [&[name.to_owned()], &counts[..], &[format!("{score:.1}"), interval, published.to_owned()]].concat()
    }

    /// The score as the games add up.
    fn curve(&self, name: &str) -> Curve {
        let after = |games: usize| (games as f64, Tally(self.0[..games].to_vec()).score());
        let step = self.0.len().div_ceil(POINTS).max(1);
        Curve { name: name.to_owned(), points: (step..=self.0.len()).step_by(step).map(after).collect() }
    }
}

fn games(results: &Results) -> impl Iterator<Item = &Played> {
    results.terms.numbers().into_iter().filter_map(|number| results.game(number).map(|game| &**game))
}

fn table(title: &str, rows: Vec<Vec<String>>) -> Table {
    Table { title: title.to_owned(), rows: [vec![HEADINGS.map(str::to_owned).to_vec()], rows].concat() }
}

pub(super) const EXPERIMENT: Experiment = Experiment {
    name: "dlmc",
    about: "depth-limited Monte-Carlo against UCT (Fujiki)",
    game: Tubstap::NAME,
    method: run,
};

fn run(bench: &mut Bench) -> Result<Findings, LabError> {
    let (time, settings) = (bench.scale.time, bench.settings);
    let conditions = Conditions { games: bench.scale.games.unwrap_or(GAMES), ..Conditions::default() };
    // With no time, each player makes the simulations of its settings, which are the platform's.
    let timed = |spec: Spec| Spec { policy: Some(Policy::None), time: time.or(spec.time), ..spec };
    let player = |kind: Kind| bench.named(kind.name(), timed(Spec::new(kind)));
    let read = |text| {
        Catalogue::list(Decoded::of_text(text), None, settings.rules(), &|_| true)
            .map_err(|cause| LabError::Unfit(cause.to_string()))
    };
    let entries = |book: Catalogue| Vec::from_iter((0..).map_while(|index| book.entry(index)));
    let (maps, defences) = (entries(read(MAPS)?), entries(read(DEFENCES)?));
    let last = bench.engine_or(Kind::Hybrid.name())?;
    let (name, published) = (last.kind.name(), if last.kind == Kind::Hybrid { "59.5" } else { "" });
    let pairings: [[Engine; 2]; 3] = [
        [
            bench.named("dlmc then uct", timed(Spec::new(Kind::Uct)))?.opening_with(player(Kind::Dlmc)?),
            player(Kind::Uct)?,
        ],
        [player(Kind::Dlmc)?, player(Kind::Uct)?],
        [bench.named(name, timed(last))?, player(Kind::UctPw)?],
    ];
    let mut results = Vec::new();
    for (engines, book) in pairings.into_iter().zip([DEFENCES, MAPS, MAPS]) {
        results.push(bench.play_from(
            engines,
            Openings::book("the maps", read(book)?, settings)?,
            conditions,
        )?);
    }

    // In each pair of games, each seat defends once.
    let defender = |game: &Played| {
        let start = defences
            .iter()
            .map(|entry| entry.record.start())
            .find(|start| start.position_text() == game.start);
        start.map(|start| Seat::of(start.side_to_move(), game.number))
    };
    let [by_dlmc, by_uct] = Seat::BOTH
        .map(|seat| Tally::of(games(&results[0]).filter(|game| defender(game) == Some(seat)), seat));
    let [alone, hybrid] = [1, 2].map(|index| Tally::of(games(&results[index]), Seat::A));
    let by_map = maps.iter().map(|entry| {
        let (start, title) = (entry.record.start().position_text(), entry.record.title().unwrap_or_default());
        Tally::of(games(&results[2]).filter(|game| game.start == start), Seat::A)
            .row(&format!("on {title}"), "")
    });
    Ok(Findings {
        method: format!(
            "Three matches of {} games at {}, with both colours: the first from {} defensive \
             positions, and the others on {} maps. A draw counts a half. Only the thesis's abstract is at hand, so its \
             own maps and settings are unknown; ours are those of the tournament player M3Lee, on maps of our own.",
            conditions.games,
            time.map_or("the platform's numbers of simulations".to_owned(), |time| format!(
                "{time} ms a turn each"
            )),
            defences.len(),
            maps.len()
        ),
        tables: vec![
            table(
                "The defender, with UCT on both sides after its first turn",
                vec![by_dlmc.row("first turn by dlmc", "59.5"), by_uct.row("first turn by uct", "52.3")],
            ),
            table("DLMC alone against uct", vec![alone.row("dlmc", "weaker")]),
            table(
                &format!("{name} against uct-pw"),
                [hybrid.row(name, published)].into_iter().chain(by_map).collect(),
            ),
        ],
        chart: Chart {
            is_split: false,
            title: "The scores as the games add up",
            axes: ["games", "score %"],
            curves: vec![
                hybrid.curve(name),
                alone.curve("dlmc"),
                by_dlmc.curve("dlmc first"),
                by_uct.curve("uct first"),
            ],
        },
    })
}
