//! Proving a win that needs quiet turns. A narrow search chooses the attacker's, and every defence to them is beaten.

use std::time::Instant;

use super::pairs::win_at;
use super::{Limits, Line, Observer, Options, Request, Table};
use crate::game::{Captures, Evaluator, History};

/// The positions that a threat search may look at: before any other search, and after each of many defences.
const FIRST_EFFORT: u32 = 200_000;
const DEFENCE_EFFORT: u32 = 3_000;

pub(super) struct Prover<'a, E, O> {
    evaluator: &'a E,
    observer: &'a mut O,
    options: Options,
    limits: Limits,
    table: Table,
    began: Instant,
    pub nodes: u64,
}

impl<'a, E, O> Prover<'a, E, O> {
    pub fn new(evaluator: &'a E, options: Options, limits: Limits, observer: &'a mut O) -> Self {
        let (table, began) = (Table::default(), Instant::now());
        Prover { evaluator, observer, options, limits, table, began, nodes: 0 }
    }

    /// A line of a forced win for the side to move, if one is proven. Other defences may hold out longer.
    pub fn win<G: Captures>(&mut self, position: &G) -> Option<Line<G::Move>>
    where
        E: Evaluator<G>,
        O: Observer<G>,
    {
        let (evaluator, mut moves) = (self.evaluator, Vec::new());
        self.nodes += 1;
        if evaluator.prove(position, FIRST_EFFORT, &mut |mv| moves.push(mv)) {
            return Some(Line::new(win_at(position, moves.len()), 0, moves));
        }
        let history = History::new(position.clone());
        let mut request = Request::new(&history, self.options, self.limits_left()?);
        (request.ends_at_proof, request.carries_table) = (true, true);
        let report = request.run(evaluator, &mut self.table, self.observer);
        self.nodes += report.nodes;
        report.score().proof().filter(|proof| proof.winning)?;
        let (mut line, mut after) = (report.lines.into_iter().next()?, position.clone());
        for &mv in &line.moves {
            if after.side_to_move() == position.side_to_move() {
                after.apply(mv);
            }
        }
        // The narrow search's line ends where the threats begin.
        let end = line.moves.iter().fold(position.clone(), |end, &mv| end.play(mv));
        if end.side_to_move() == position.side_to_move() && end.outcome().is_none() {
            evaluator.prove(&end, FIRST_EFFORT, &mut |mv| line.moves.push(mv));
        }
        let mut is_beaten =
            |[first, second]: [G::Move; 2]| self.win(&after.play(first).play(second)).is_some();
        (after.side_to_move() != position.side_to_move()
            && evaluator.defences(&after, DEFENCE_EFFORT, &mut is_beaten))
        .then_some(line)
    }

    /// None once they are used up, or if the search is not narrow.
    fn limits_left(&self) -> Option<Limits> {
        let nodes = self.limits.nodes.map(|most| most.saturating_sub(self.nodes));
        let time = self.limits.time.map(|most| most.saturating_sub(self.began.elapsed()));
        let has_room = nodes != Some(0) && time.is_none_or(|time| !time.is_zero());
        (has_room && self.options.width.is_some()).then_some(Limits { nodes, time, ..self.limits })
    }
}
