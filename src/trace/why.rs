//! "Why not this move?": what became of one move, or one line, in a search.

use super::lines::BestLines;
use super::narration::reason;
use super::{Frame, Label, Step, Tracker, Voice};
use crate::any::Position;
use crate::game::Game;
use crate::search::{Algorithm, Bound, Leaf, Shortcut, Switch, Visit};
use crate::text::{counted, figures};

/// The most visits to one node that are reported. Aspiration can make more.
const MOST_VISITS: usize = 3;

/// A visit to a node on the line in question.
struct Finding {
    frame: Frame,
    /// How many moves of the line lead to it.
    ply: usize,
    /// Its place among the moves tried at its parent, from 1.
    place: usize,
    nodes: u64,
    /// The best play found from it.
    line: Vec<Label>,
    iteration: i32,
    /// Why the line's next move was skipped there, if it was singled out.
    skip: Option<Shortcut>,
}

/// Follows a search, keeping what it does with one line of play.
pub struct WhyNot {
    path: Vec<Label>,
    lines: BestLines,
    /// Of the latest iteration that reached a verdict, and of the one under way.
    findings: Vec<Finding>,
    pending: Vec<Finding>,
    /// The latest node at which the line's next move was singled out and skipped, and why.
    skip: Option<(u64, Shortcut)>,
}

impl WhyNot {
    pub fn new(path: Vec<Label>) -> Self {
        WhyNot { path, lines: BestLines::default(), findings: Vec::new(), pending: Vec::new(), skip: None }
    }

    pub fn watch(&mut self, tracker: &Tracker) {
        let (ply, Some(frame)) = (tracker.ply(), tracker.current()) else { return };
        self.lines.watch(tracker);
        match tracker.step {
            Step::Prune { shortcut, mv: Some(mv), .. } if self.path.get(ply) == Some(&mv) => {
                self.skip = Some((frame.id, shortcut))
            }
            Step::Exit { .. } if ply == 0 && !self.pending.is_empty() => {
                self.findings = std::mem::take(&mut self.pending)
            }
            Step::Exit { score: Some(_) } if self.is_of_interest(tracker, frame) => {
                let earlier_moves = tracker.children(ply - 1).chunk_by(|a, b| a.mv == b.mv);
                self.pending.push(Finding {
                    frame: frame.clone(),
                    ply,
                    place: 1 + earlier_moves
                        .filter(|visits| {
                            Some(visits[0].mv) != frame.mv
                                && !visits.iter().all(|child| child.visit.is_test())
                        })
                        .count(),
                    nodes: 1 + tracker.children(ply).iter().map(|child| child.nodes).sum::<u64>(),
                    line: self.lines.from(ply),
                    iteration: tracker.frames[0].depth,
                    skip: self.skip.filter(|&(id, _)| id == frame.id).map(|(_, shortcut)| shortcut),
                });
            }
            _ => {}
        }
    }

    /// Any node on the line is. In UCT only its end is, since most simulations leave it early.
    fn is_of_interest(&self, tracker: &Tracker, frame: &Frame) -> bool {
        let ply = tracker.ply();
        let is_on_line =
            ply > 0 && self.path.get(..ply).is_some_and(|start| tracker.path().eq(start.iter().copied()));
        is_on_line && (frame.visit != Visit::Sampled || ply == self.path.len())
    }

    /// Paragraphs, each with the node that it speaks of. `end` is the state at the end of the search.
    pub fn explain(&self, end: &Tracker, voice: Voice) -> Vec<(String, Option<u64>)> {
        let name = end.texts(self.path.iter().copied()).join(" ");
        let deepest = self.findings.iter().map(|finding| finding.ply).max();
        let mut visits: Vec<_> =
            self.findings.iter().filter(|finding| Some(finding.ply) == deepest).collect();
        let is_planned = visits.iter().all(|visit| visit.frame.visit.is_in_turn())
            && voice.options.algorithm.judges_turns();
        if is_planned {
            let worth = |frame: &Frame| {
                frame.value.map(|value| value.score.flipped_if(frame.side != end.root_side()))
            };
            visits.sort_by_key(|visit| worth(&visit.frame));
        }
        let mut paragraphs = match visits.last() {
            _ if is_planned && deepest < Some(self.path.len()) => {
                vec![(format!("No turn that was judged starts with {name}."), None)]
            }
            None if voice.options.has(Switch::Widening) => {
                vec![(
                    format!(
                        "{name} had no visit: progressive widening had not let it in, or another move was settled first."
                    ),
                    None,
                )]
            }
            None => vec![(
                format!("The search never finished with {name}: it was left out, or not reached."),
                None,
            )],
            Some(last) if last.ply < self.path.len() => {
                vec![(self.never_reached(last, end, voice), Some(last.frame.id))]
            }
            Some(_) => {
                let shown = &visits[visits.len().saturating_sub(MOST_VISITS)..];
                shown.iter().map(|visit| (self.visit(visit, end, voice), Some(visit.frame.id))).collect()
            }
        };
        if let Some((mv, score)) = end.choice {
            let (side, text) = (end.root_side(), mv.text(end.root.as_ref()));
            let worth = format!("worth {} to {}", voice.score(side, score), voice.owner(side));
            let verdict = match voice.options.algorithm {
                Algorithm::Dlmc | Algorithm::Attack | Algorithm::Climb => {
                    format!("the start of a turn {worth}")
                }
                _ if voice.samples() => voice.ground().to_owned(),
                _ => worth,
            };
            paragraphs.push((format!("The search chose {text}, {verdict}."), None));
        }
        paragraphs
    }

    /// The texts of the play that a finding expects.
    fn line(&self, finding: &Finding, end: &Tracker) -> Vec<String> {
        end.texts(self.path[..finding.ply].iter().chain(&finding.line).copied()).split_off(finding.ply)
    }

    fn visit(&self, finding: &Finding, end: &Tracker, voice: Voice) -> String {
        let Finding { frame, place, nodes, iteration, .. } = finding;
        let is_mid_turn = frame.position.as_ref().is_some_and(Position::is_mid_turn);
        let (name, mover) = (
            end.texts(self.path.iter().copied()).join(" "),
            if is_mid_turn { frame.side } else { !frame.side },
        );
        if let Some(samples) = frame.samples {
            let (visits, rate) =
                (counted(samples.visits as usize, "visit"), figures::percent(Some(samples.win_rate)));
            return format!(
                "{name} had {visits}, with a win rate of {rate} for {}; the last was node {}.",
                voice.side(mover),
                frame.id
            );
        }
        if let Some(value) = frame.value.filter(|_| frame.visit.is_in_turn()) {
            let turn = [vec![name], self.line(finding, end)].concat().join(" ");
            let (value, owner) = (voice.child_value(mover, frame.side, value), voice.owner(mover));
            return match frame.visit {
                Visit::Compared => {
                    format!("{turn} was one of the two turns that were played out (node {}).", frame.id)
                }
                _ => format!("{turn} was worth {value} to {owner} (node {}).", frame.id),
            };
        }
        let how = match frame.visit {
            Visit::Scout => "with a null window",
            Visit::Reduced => "less deep, as a late move",
            Visit::Aspired => "with a narrow window",
            Visit::Trial => "less deep, for ProbCut",
            Visit::Rival => "less deep, as a rival to the table's move",
            Visit::Research => "again, deeper or wider",
            // A trace need not mark its scouts.
            _ if frame.entered.is_null() && voice.has_window() => "with a null window",
            _ => "in full",
        };
        let value = frame.value.map_or(String::new(), |value| voice.child_value(mover, frame.side, value));
        let mut text = format!(
            "In the iteration to depth {iteration}, {name} was tried as move {place} of its node, {how} (node {}, {}). It is worth {value} to {}.",
            frame.id,
            counted(*nodes as usize, "node"),
            voice.owner(mover),
        );
        let line = self.line(finding, end).join(" ");
        text += &match (frame.value.map(|value| value.bound), frame.skipped) {
            _ if frame.settled => " The transposition table gave that, from an earlier visit.".to_owned(),
            _ if let Some(shortcut) = frame.shortcut => {
                format!(" That rests on forward pruning: {}.", reason(shortcut))
            }
            _ if line.is_empty() => String::new(),
            (Some(Bound::Lower), Some(skipped)) if !is_mid_turn => {
                let limit = voice.score(mover, -frame.entered.beta);
                format!(
                    " It had to beat {limit}. Its refutation is {line}, which {}.",
                    cut_off(skipped, "other move")
                )
            }
            _ => format!(" The best play after it is {line}."),
        };
        text
    }

    fn never_reached(&self, last: &Finding, end: &Tracker, voice: Voice) -> String {
        let (texts, frame) = (end.texts(self.path.iter().copied()), &last.frame);
        let why = match (frame.skipped, frame.leaf) {
            _ if let Some(shortcut) = last.skip.or(frame.shortcut) => reason(shortcut).to_owned(),
            _ if frame.settled => "the transposition table settled that node".to_owned(),
            (Some(skipped), _) => format!(
                "{} reached {} against a limit of {}, which {}",
                self.line(last, end).first().map_or("another move", String::as_str),
                voice.score(frame.side, frame.best.unwrap_or(frame.window.alpha)),
                voice.score(frame.side, frame.entered.beta),
                cut_off(skipped, "move"),
            ),
            (None, Some(Leaf::Horizon | Leaf::StandPat)) => "the depth ran out there".to_owned(),
            (None, Some(Leaf::Ending)) => "an end-game table has the result there".to_owned(),
            (None, Some(Leaf::Threats)) => "the threat search found a forced win there".to_owned(),
            (None, Some(_)) => "the game ends there".to_owned(),
            (None, None) => "it was not among the moves tried there".to_owned(),
        };
        format!(
            "{} was never searched after {} (node {}): {why}.",
            texts[last.ply],
            texts[..last.ply].join(" "),
            frame.id
        )
    }
}

fn cut_off(skipped: usize, noun: &str) -> String {
    if skipped == 0 { "made a cut-off".to_owned() } else { format!("cut off {}", counted(skipped, noun)) }
}
