//! Seeing the position: every move ranked, the captures on offer, and what the other side threatens.

use crate::any::{Move, Position};
use crate::engine::Fault;
use crate::game::Captures;
use crate::game::Game;
use crate::game::History;
use crate::search::{Line, Observer, Table};
use crate::study::{Appraisal, Critic, Verdict};
use crate::workbench::worker::Worker;
use crate::workbench::{Done, Refusal, View, Walk, Workbench};

/// Every move needs a search of its own, so ranking gets this many times the critic's usual nodes.
const RANKING_EFFORT: f64 = 6.0;

/// What the searches have found.
pub struct Findings {
    /// Best first.
    pub ranking: Vec<Line<Move>>,
    /// The other side's best play if it could move now, unless that gains too little to be a threat.
    pub threat: Option<Appraisal>,
}

/// A capture that a side could make if it were its turn.
pub struct Attack {
    /// The position with that side to move.
    pub position: Position,
    pub capture: Move,
}

pub struct Insight {
    pub(in crate::workbench) is_on: bool,
    /// Nothing while the searches run.
    pub findings: Option<Findings>,
    /// The other side's first.
    pub attacks: Vec<Attack>,
    worker: Worker<Result<Findings, Fault>>,
}

impl Insight {
    pub(in crate::workbench) fn new(worker: Worker<Result<Findings, Fault>>) -> Self {
        Insight { is_on: false, findings: None, attacks: Vec::new(), worker }
    }
}

fn look_into(
    history: &History<Position>,
    turned: Option<Position>,
    critic: &Critic,
    table: &mut Table,
    observer: &mut dyn Observer<Position>,
) -> Result<Findings, Fault> {
    let ranking = critic.rank(history, history.position().count_moves(), RANKING_EFFORT, table, observer)?;
    let free_move =
        turned.map(|turned| critic.appraise(&History::new(turned), table, observer)).transpose()?;
    let yardstick = critic.yardstick;
    let is_threat = |(free_move, best): &(Appraisal, &Line<Move>)| {
        let loss = yardstick.loss(best.score, -free_move.score);
        !free_move.moves.is_empty() && yardstick.verdict(loss) != Verdict::Ok
    };
    let threat = free_move.zip(ranking.first()).filter(is_threat).map(|(threat, _)| threat);
    Ok(Findings { ranking, threat })
}

impl Workbench {
    pub fn insight(&self) -> Option<&Insight> {
        Some(&self.analysis.insight).filter(|insight| insight.is_on && self.view() == View::Analysis)
    }

    pub fn toggle_insight(&mut self) {
        if let Err(refusal) = self.history.position().check_points("ranking the moves") {
            return self.complain(refusal);
        }
        self.analysis.insight.is_on = self.insight().is_none();
        self.show_analysis();
        self.follow_with_insight();
    }

    pub(in crate::workbench) fn follow_with_insight(&mut self) {
        self.analysis.insight.worker.cancel();
        (self.analysis.insight.findings, self.analysis.insight.attacks) = (None, Vec::new());
        if !self.analysis.insight.is_on || self.view() == View::Play {
            return;
        }
        let (history, critic) = (self.history.clone(), self.critic.clone());
        let position = Some(history.position().clone()).filter(|_| history.ending().is_none());
        let turned = position
            .as_ref()
            .and_then(|position| position.turned())
            .filter(|turned| turned.outcome().is_none());
        for position in turned.iter().chain(&position) {
            position.visit_captures(|capture| {
                // Most captures of chess only give a piece away.
                if position.exchange_loss(capture).is_none() {
                    self.analysis.insight.attacks.push(Attack { position: position.clone(), capture })
                }
            });
        }
        self.analysis.insight.worker.submit(move |link, table| {
            let findings = look_into(&history, turned, &critic, table, link);
            link.post(findings);
        });
    }

    pub(in crate::workbench) fn collect_insight(&mut self) -> bool {
        let Some(news) = self.analysis.insight.worker.take_news() else { return false };
        match news {
            Ok(findings) => self.analysis.insight.findings = Some(findings),
            Err(fault) => self.blame_critic(&fault),
        }
        true
    }

    /// Walks along the line of the move at a place in the ranking.
    pub fn walk_ranked(&mut self, place: usize) -> Done {
        let line = self.analysis.insight.findings.as_ref().and_then(|findings| findings.ranking.get(place));
        let line = line.cloned().ok_or_else(|| Refusal::because("the moves have not been ranked yet"))?;
        self.mode.set_walk(Some(Walk::named(format!("Choice {}", place + 1), line, 1)));
        Ok(())
    }
}
