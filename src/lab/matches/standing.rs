//! The score and the totals of a match, kept up to date game by game.

use std::collections::{BTreeMap, HashMap};
use std::fmt;
use std::time::Duration;

use super::terms::pair_of;
use super::{Effort, Played, Seat};
use crate::game::{Ground, Score};
use crate::lab::{Elo, Hypothesis, Pentanomial, Sprt};
use crate::text::figures;

/// A depth curve ends where fewer than this share of its busiest move number's games are left.
const THINNEST_SHARE: f64 = 0.05;

/// What one engine has spent.
#[derive(Clone, Debug, Default)]
pub struct Totals {
    pub moves: u64,
    pub nodes: u64,
    pub seconds: f64,
    /// By move number: how many moves, and the sum of their depths.
    depths: BTreeMap<u16, (u64, u64)>,
}

impl Totals {
    pub fn of<'a>(efforts: impl Iterator<Item = &'a Effort>, seat: Seat) -> Totals {
        let mut totals = Totals::default();
        efforts.filter(|effort| effort.by == seat).for_each(|effort| totals.add(effort));
        totals
    }

    fn add(&mut self, effort: &Effort) {
        self.moves += 1;
        self.nodes = self.nodes.saturating_add(effort.nodes);
        self.seconds += effort.seconds();
        // A search that sees the end of the game stops short, which says nothing of the depth that was chosen.
        if effort
            .score
            .and_then(|points| Score::from_points(points.into()).proof())
            .is_some_and(|end| end.ground != Ground::Stall)
        {
            return;
        }
        let (moves, depths) = self.depths.entry(effort.move_number).or_default();
        (*moves, *depths) = (*moves + 1, *depths + u64::from(effort.depth));
    }

    pub fn per_move(&self, total: f64) -> f64 {
        total / self.moves.max(1) as f64
    }

    pub fn mean_depth(&self) -> f64 {
        let (moves, depths) =
            self.depths.values().fold((0, 0), |sums, each| (sums.0 + each.0, sums.1 + each.1));
        depths as f64 / moves.max(1) as f64
    }

    /// The mean depth at each move number.
    pub fn depth_curve(&self) -> Vec<(f64, f64)> {
        let busiest = self.depths.values().map(|&(moves, _)| moves).max().unwrap_or(0);
        let points =
            self.depths.iter().filter(|(_, (moves, _))| *moves as f64 >= THINNEST_SHARE * busiest as f64);
        points.map(|(&number, &(moves, depths))| (number.into(), depths as f64 / moves as f64)).collect()
    }
}

#[derive(Clone, Debug, Default)]
pub struct Standing {
    /// A's losses, draws and wins.
    results: [u32; 3],
    pub pairs: Pentanomial,
    /// By seat.
    pub faults: [u32; 2],
    pub totals: [Totals; 2],
    /// A's half points in the pairs that lack their other game.
    halves: HashMap<u32, usize>,
    pub test: Option<Test>,
}

/// A sequential test. It takes pairs in their order: taken as they end, short games would come first.
#[derive(Clone, Debug)]
pub struct Test {
    pub sprt: Sprt,
    /// The pairs that it has taken, up to its verdict.
    pub taken: Pentanomial,
    pub verdict: Option<Hypothesis>,
    waiting: HashMap<u32, usize>,
}

impl Test {
    fn add(&mut self, pair: u32, half_points: usize) {
        self.waiting.insert(pair, half_points);
        while self.verdict.is_none()
            && let Some(half_points) = self.waiting.remove(&(self.taken.pairs() as u32))
        {
            self.taken.0[half_points] += 1;
            self.verdict = self.sprt.verdict(self.taken);
        }
    }
}

impl fmt::Display for Test {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (Sprt { elo0, elo1, .. }, [lower, upper]) = (self.sprt, self.sprt.bounds());
        write!(
            f,
            "LLR {:.2} ({lower:.2} to {upper:.2}) after {} pairs: ",
            self.sprt.llr(self.taken),
            self.taken.pairs()
        )?;
        let unit = if self.sprt.normalised { "normalised Elo" } else { "Elo" };
        match self.verdict {
            Some(Hypothesis::H0) => write!(f, "H0 accepted, {elo0} {unit} rather than {elo1}"),
            Some(Hypothesis::H1) => write!(f, "H1 accepted, {elo1} {unit} rather than {elo0}"),
            None => write!(f, "undecided between {elo0} and {elo1} {unit}"),
        }
    }
}

impl Standing {
    pub fn new(sprt: Option<Sprt>) -> Standing {
        let test = sprt.map(|sprt| Test {
            sprt,
            taken: Pentanomial::default(),
            verdict: None,
            waiting: HashMap::new(),
        });
        Standing { test, ..Standing::default() }
    }

    pub fn add(&mut self, game: &Played) {
        self.results[game.half_points()] += 1;
        if let Some(winner) = game.winner.filter(|_| game.fault) {
            self.faults[(!winner).index()] += 1;
        }
        game.efforts().for_each(|effort| self.totals[effort.by.index()].add(effort));
        let pair = pair_of(game.number);
        match self.halves.remove(&pair).map(|other| other + game.half_points()) {
            None => drop(self.halves.insert(pair, game.half_points())),
            Some(half_points) => {
                self.pairs.0[half_points] += 1;
                self.test.iter_mut().for_each(|test| test.add(pair, half_points));
            }
        }
    }

    pub fn games(&self) -> u32 {
        self.results.iter().sum()
    }

    /// A's wins, draws and losses.
    pub fn record(&self) -> [u32; 3] {
        let [losses, draws, wins] = self.results;
        [wins, draws, losses]
    }

    /// A's share of the points.
    pub fn score(&self) -> f64 {
        let [wins, draws, _] = self.record().map(f64::from);
        if self.games() == 0 { 0.5 } else { (wins + draws / 2.0) / f64::from(self.games()) }
    }

    pub fn elo(&self) -> Elo {
        self.pairs.elo(self.score(), self.games())
    }

    /// A's nodes as a multiple of B's.
    pub fn node_ratio(&self) -> Option<f64> {
        let [ours, theirs] = self.totals.each_ref().map(|totals| totals.nodes as f64);
        (ours > 0.0 && theirs > 0.0).then(|| ours / theirs)
    }

    pub fn verdict(&self) -> Option<Hypothesis> {
        self.test.as_ref()?.verdict
    }

    /// A table of what each engine has spent, and lost by its faults.
    pub fn costs(&self) -> Vec<Vec<String>> {
        let row = |seat: Seat| {
            let totals = &self.totals[seat.index()];
            let counted =
                |nodes: f64| if nodes > 0.0 { figures::count(nodes) } else { figures::NONE.to_owned() };
            vec![
                format!("{seat:?}"),
                format!("{:.1}", totals.mean_depth()),
                counted(totals.per_move(totals.nodes as f64)),
                figures::time(Duration::from_secs_f64(totals.per_move(totals.seconds))),
                counted(totals.nodes as f64),
                totals.moves.to_string(),
                self.faults[seat.index()].to_string(),
            ]
        };
        let headings = ["", "depth", "nodes/move", "time/move", "nodes", "moves", "faults"];
        [headings.map(str::to_owned).to_vec()].into_iter().chain(Seat::BOTH.map(row)).collect()
    }

    /// Such as `+12 =3 -5`.
    pub fn record_text(&self) -> String {
        let [wins, draws, losses] = self.record();
        format!("+{wins} ={draws} -{losses}")
    }

    /// Such as `+52 (+37 to +67)`.
    pub fn elo_text(&self) -> String {
        self.elo().to_string()
    }
}
