//! One plain sentence for each step, with the real numbers.

mod comparison;
mod pruning;
mod sampling;
mod turns;

pub use pruning::reason;

use super::frame::Value;
use super::{Frame, Name, Step, Tracker, Voice};
use crate::game::Game;
use crate::game::Score;
use crate::search::{Bound, Entry, Leaf, Priority, Switch, Visit};
use crate::text::counted;

pub fn sentence(tracker: &Tracker, voice: Voice) -> String {
    match (&tracker.step, tracker.current()) {
        _ if let Some(remark) = voice.remark(tracker) => remark.sentence.clone(),
        (Step::End { .. }, _) if let Some(account) = voice.account => {
            format!("Done. {}", account.findings.join(" "))
        }
        (Step::End { .. }, _) => conclusion(tracker, voice),
        (Step::Decide { pass, best }, _) => {
            let sides = [tracker.root_side(), !tracker.root_side()].map(|side| voice.side(side));
            let said = pass.sentence([&sides[0], &sides[1]], &best.text(tracker.root.as_ref()));
            let rule = pass
                .explanation()
                .rules
                .first()
                .map(|rule| format!(" The strongest rule is \"{}\".", rule.name));
            format!("{said} The fuzzy policy's target is {:.1}.{}", pass.target, rule.unwrap_or_default())
        }
        (Step::Iteration { depth }, _) => {
            format!(
                "An iteration to depth {depth} begins. What the earlier ones learnt will order its moves."
            )
        }
        (_, Some(frame)) if frame.visit.is_in_turn() => Narrator { tracker, frame, voice }.trial(),
        (_, Some(frame)) => Narrator { tracker, frame, voice }.step(),
        (_, None) => "Nothing has been searched yet. Step in to enter the root.".to_owned(),
    }
}

fn conclusion(tracker: &Tracker, voice: Voice) -> String {
    let side = tracker.root_side();
    let Some((mv, score)) = tracker.choice else {
        let text = if tracker.totals.nodes == 0 {
            "There was no move to search."
        } else if tracker.current().is_some_and(|root| root.value.is_some()) {
            "The root was scored with no move searched."
        } else {
            "The trace ends before any move was finished."
        };
        return text.to_owned();
    };
    let (me, mv, totals) = (voice.side(side), mv.text(tracker.root.as_ref()), tracker.totals);
    if voice.samples() {
        let is_solved = score.proof().is_some() && voice.has_win_rates();
        let reason = if is_solved { "whose result the solver has proven" } else { voice.ground() };
        return format!(
            "Done: after {}, {me} plays {mv}, {reason}.",
            counted(totals.leaves as usize, "simulation")
        );
    }
    let done = if matches!(tracker.step, Step::End { stop: Some(stop), .. } if stop.is_limit()) {
        "Cut short"
    } else {
        "Done"
    };
    let (nodes, leaves) = (counted(totals.nodes as usize, "node"), counted(totals.leaves as usize, "leaf"));
    format!(
        "{done}: {me} plays {mv}, worth {} to {}. It took {nodes} and {leaves}.",
        voice.score(side, score),
        voice.owner(side)
    )
}

fn moves(skipped: Option<usize>) -> String {
    skipped.map_or("the other moves".to_owned(), |skipped| counted(skipped, "move"))
}

/// Speaks of the current node.
struct Narrator<'a> {
    tracker: &'a Tracker,
    frame: &'a Frame,
    voice: Voice<'a>,
}

impl Narrator<'_> {
    fn me(&self) -> Name {
        self.voice.side(self.frame.side)
    }

    fn other(&self) -> Name {
        self.voice.side(!self.frame.side)
    }

    fn score(&self, score: Score) -> String {
        self.voice.score(self.frame.side, score)
    }

    /// Such as `≥3 to White`.
    fn worth(&self, score: Score, bound: Bound) -> String {
        format!(
            "{} to {}",
            self.voice.value(self.frame.side, Value { score, bound }),
            self.voice.owner(self.frame.side)
        )
    }

    /// The text of the move whose child was left last.
    fn last_move(&self) -> String {
        let last = self.tracker.children(self.tracker.ply()).last();
        last.map_or("this position".to_owned(), |child| child.mv.text(self.frame.position.as_ref()))
    }

    fn step(&self) -> String {
        match self.tracker.step {
            Step::Enter { visit: Visit::Sampled, .. } => self.selection(),
            Step::Enter { .. } => self.entry(),
            Step::Evaluate { score, leaf } => self.evaluation(score, leaf),
            Step::Probe { entry, settles } => self.probe(entry, settles),
            Step::Update { score, best, .. } => self.update(score, best),
            Step::Cutoff { skipped } => self.cutoff(skipped),
            Step::Prune { shortcut, score, mv, skipped } => self.pruned(shortcut, score, mv, skipped),
            Step::Store { entry } => format!(
                "The table remembers that this position is worth {}, from depth {}.",
                self.worth(entry.score, entry.bound),
                entry.depth
            ),
            Step::Exit { .. } => self.exit(),
            Step::Expand { children } => {
                let next = if self.voice.options.sampling.expand_all {
                    "Each gets one playout."
                } else {
                    "One gets a playout."
                };
                format!(
                    "Expand: the path has reached the edge of the tree, so {}'s {} join it. {next}",
                    self.me(),
                    counted(children, "move")
                )
            }
            Step::Playout { reward } => match self.tracker.playout.len() {
                0 => format!(
                    "Play out: the game is already over here, with a reward of {reward:.2} for {}.",
                    self.me()
                ),
                plies => format!(
                    "Play out: the game ends after {} at random, with a reward of {reward:.2} for {}.",
                    counted(plies, "ply"),
                    self.me()
                ),
            },
            Step::Backup { samples } => self.backup(samples),
            _ => String::new(),
        }
    }

    fn entry(&self) -> String {
        let Frame { side, depth, visit, priority, entered, .. } = *self.frame;
        let window = if self.voice.has_window() {
            format!(", with {}", self.voice.bounds(side, entered))
        } else {
            String::new()
        };
        let (Some(parent), Some(mv)) = (self.tracker.parent(), self.tracker.move_text()) else {
            return format!(
                "The search enters the root, to look {} ahead. {} is to move{window}.",
                counted(depth.max(0) as usize, "ply"),
                self.me()
            );
        };
        let (mover, limit) =
            (self.voice.side(parent.side), self.voice.score(parent.side, parent.window.alpha));
        let why = match priority {
            _ if depth < 0 && parent.position.as_ref().is_some_and(Game::is_in_check) => {
                ", as a side in check cannot stand pat".to_owned()
            }
            _ if depth < 0 => ", a capture past the horizon".to_owned(),
            Priority::EarlierBest => ", among the best of the last iteration".to_owned(),
            Priority::TableMove => " first, as the table advises".to_owned(),
            Priority::WinningCapture => " early, as it wins a piece after all recaptures".to_owned(),
            Priority::LosingCapture => " last, as it loses material to the recaptures".to_owned(),
            Priority::Counter => " early, as it last refuted the move just played".to_owned(),
            Priority::Capture => " early, as it captures".to_owned(),
            Priority::Killer => " early, as it caused a cut-off nearby".to_owned(),
            Priority::History(earned) if self.is_learned() && self.voice.options.has(Switch::Head) => {
                format!(", next by its cut-offs so far and the network's policy head ({earned})")
            }
            Priority::History(earned) if self.voice.options.has(Switch::Continuation) => {
                format!(", next by its cut-offs so far, also after the same two moves ({earned})")
            }
            Priority::History(earned) => format!(", next by its history of cut-offs ({earned})"),
            _ => String::new(),
        };
        let is_singular = priority == Priority::TableMove && self.voice.options.has(Switch::Singular);
        let why = match depth >= parent.depth {
            true if self.frame.position.as_ref().is_some_and(Game::is_in_check) => {
                why + "; the check is searched a ply deeper"
            }
            true if is_singular => why + "; having no rival, it is searched a ply deeper",
            _ => why,
        };
        let saved = parent.depth.saturating_sub(depth).saturating_sub(1).max(0) as usize;
        match visit {
            Visit::Scout => format!(
                "{mover} tries {mv}{why}. A null window asks only whether it is better for {mover} than {limit}."
            ),
            Visit::Reduced => format!(
                "{mover} tries {mv}{why}. Being late, it is searched {} less, only to see if it beats {limit}.",
                counted(saved, "ply")
            ),
            Visit::Aspired => format!(
                "{mover} tries {mv}{why}. Its score should be near the last, so it gets a narrow window{window}."
            ),
            Visit::Passed => format!(
                "Null move: {mover} stands so well as to pass. Can {} stop {mover} even with a free move, {} less deep?",
                self.me(),
                counted(saved, "ply")
            ),
            Visit::Trial => format!(
                "ProbCut: {mover} tries {mv} {} less deep, to see if it reaches {}, well beyond what is needed.",
                counted(saved, "ply"),
                self.voice.score(parent.side, entered.flipped_if(side != parent.side).beta)
            ),
            Visit::Rival => format!(
                "Singular extension: is the table's move the only good one? {mover} tries {mv} {} less deep, to see if it reaches {}.",
                counted(saved, "ply"),
                self.voice.score(parent.side, entered.flipped_if(side != parent.side).beta)
            ),
            Visit::Research if self.follows_aspiration() => {
                format!(
                    "{mv} fell outside its narrow window, so it is searched again in a wider one{window}."
                )
            }
            Visit::Research => format!(
                "{mv} looked better for {mover} than {limit}, so it is searched again in full{window}."
            ),
            _ => format!("{mover} tries {mv}{why}. Now {} is to move{window}.", self.me()),
        }
    }

    fn follows_aspiration(&self) -> bool {
        let siblings = self.tracker.children(self.tracker.ply() - 1);
        siblings.iter().any(|child| Some(child.mv) == self.frame.mv && child.visit == Visit::Aspired)
    }

    fn is_learned(&self) -> bool {
        self.tracker.root.as_ref().is_some_and(|root| root.game().has_network)
            && self.voice.options.has(Switch::Network)
    }

    fn evaluation(&self, score: Score, leaf: Leaf) -> String {
        let (me, worth) = (self.me(), self.worth(score, Bound::Exact));
        let estimate =
            format!("{} worth {worth}", if self.is_learned() { "the network finds it" } else { "it is" });
        let sentence = match leaf {
            Leaf::GameOver => format!("This is a leaf: the game ends here, worth {worth}."),
            Leaf::Repetition => format!("The position repeats, which ends the game: it is worth {worth}."),
            Leaf::NoProgress => format!(
                "Too many plies have passed without {}, which ends the game: it is worth {worth}.",
                self.tracker.root.as_ref().map_or("a capture", |root| root.game().progress)
            ),
            Leaf::Threats => format!(
                "The threat search finds that {me} wins by force, against every defence: it is worth {worth}."
            ),
            Leaf::Ending => {
                format!("An end-game table has this position: under best play it is worth {worth}.")
            }
            Leaf::StandPat if score >= self.frame.entered.beta => {
                format!(
                    "Quiescence: even without capturing, {estimate}. {} need not allow that, so no capture is tried.",
                    self.other()
                )
            }
            Leaf::StandPat => {
                format!("Quiescence: if {me} does not capture, {estimate}. Any captures are tried next.")
            }
            _ => format!("No depth is left, so the position is evaluated: {estimate}."),
        };
        sentence + &self.evaluation_remark(leaf)
    }

    fn probe(&self, entry: Option<Entry>, settles: bool) -> String {
        let Some(entry) = entry else {
            return "The transposition table has not seen this position.".to_owned();
        };
        let found = format!(
            "The table has this position from depth {}, worth {}.",
            entry.depth,
            self.worth(entry.score, entry.bound)
        );
        let verdict = match settles {
            true => "That settles it, with no search.".to_owned(),
            false if i32::from(entry.depth) < self.frame.depth => {
                format!("Depth {} is needed, so it is searched.", self.frame.depth)
            }
            false if entry.answers(self.frame.depth, self.frame.entered) => {
                "It is searched anyway, for its line or its stall clock.".to_owned()
            }
            false => "That does not settle this window, so it is searched.".to_owned(),
        };
        format!("{found} {verdict}")
    }

    fn update(&self, score: Score, best: Score) -> String {
        let (side, me) = (self.frame.side, self.me());
        let last = self.tracker.children(self.tracker.ply()).last();
        let value = last.and_then(|child| Some(self.voice.child_value(side, child.side, child.value?)));
        let result = format!(
            "{} is worth {} to {}",
            self.last_move(),
            value.unwrap_or_else(|| self.score(score)),
            self.voice.owner(side)
        );
        let (before, now) = (self.tracker.window_before.alpha, self.frame.window.alpha);
        let (letter, goes) =
            (self.voice.letters(side).0, if self.voice.minimises(side) { "falls" } else { "rises" });
        match (self.frame.improved, now > before) {
            (true, true) => format!(
                "{result}: the best so far for {me}. So {letter} {goes} from {} to {}.",
                self.score(before),
                self.score(now)
            ),
            (false, true) => format!(
                "{result}, which earns it a line. So {letter} {goes} from {} to {}.",
                self.score(before),
                self.score(now)
            ),
            (true, false) if self.tracker.ply() == 0 && self.voice.has_window() => {
                format!(
                    "{result}: the best so far. More lines are wanted, so {letter} stays at {}.",
                    self.score(now)
                )
            }
            (true, false) if self.voice.has_window() => format!(
                "{result}: the best so far here, but it does not move {letter} from {}.",
                self.score(now)
            ),
            (true, false) => format!("{result}: the best so far for {me}."),
            (false, false) => {
                format!("{result}: no better for {me} than {}, so nothing changes.", self.score(best))
            }
        }
    }

    fn cutoff(&self, skipped: Option<usize>) -> String {
        if self.frame.best.is_none() {
            return format!(
                "A cut-off skips {} here; the trace leaves out the one that caused it.",
                moves(skipped)
            );
        }
        let (me, other, mv) = (self.me(), self.other(), self.last_move());
        let (limit, best) = (
            self.score(self.frame.window.beta),
            self.score(self.frame.best.unwrap_or(self.frame.window.alpha)),
        );
        let reason = match (self.frame.entered.is_null(), self.voice.minimises(self.frame.side)) {
            (false, false) => {
                format!("{other} can already hold {me} to {limit} elsewhere; {mv} gives {me} {best}")
            }
            (false, true) => {
                format!("{other} is already sure of {limit} elsewhere; {mv} holds {other} to {best}")
            }
            (true, false) => {
                format!("The only question was whether {me} reaches {limit}; {mv} gives {me} {best}")
            }
            (true, true) => format!(
                "The only question was whether {other} can be held to {limit}; {mv} holds {other} to {best}"
            ),
        };
        match skipped {
            None => format!("{reason}, so any other moves here are skipped."),
            Some(0) => format!("{reason}. That is a cut-off, but no move was left to skip."),
            Some(1) => format!("{reason}, so the other move here is skipped."),
            Some(skipped) => format!("{reason}, so the other {skipped} moves here are skipped."),
        }
    }

    fn exit(&self) -> String {
        let Some(Value { score, bound }) = self.frame.value else {
            return "The search is cut short here.".to_owned();
        };
        let node = self.tracker.move_text().unwrap_or_else(|| "The root".to_owned());
        let hard = if self.voice.options.has(Switch::FailHard) {
            " Fail-hard returns the window's edge."
        } else {
            ""
        };
        let remark = match bound {
            Bound::Exact => String::new(),
            Bound::Lower => format!(" That is enough to know that {} will avoid it.{hard}", self.other()),
            Bound::Upper => format!(" No move here gains anything for {}.{hard}", self.me()),
        };
        let kind = if self.voice.has_window() {
            format!(" ({} node)", self.frame.turned_out(score).name())
        } else {
            String::new()
        };
        format!("{node} is done: it is worth {}{kind}.{remark}", self.worth(score, bound))
    }
}
