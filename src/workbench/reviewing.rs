//! The review of the open game's main line.

use super::notebook::Topic;
use super::worker::Worker;
use super::{Done, ENGINE_LOG, Refusal, View, Walk, Workbench};
use crate::any::Position;
use crate::engine::Fault;
use crate::game::History;
use crate::study::{Appraisal, Comparison, Critic, Finding, Judgement, Lesson, Review};
use crate::workbench::Mode;

/// What has been found so far. Only the latest news is kept, so each has it all. A fault is the last news.
type Appraised = (Vec<Finding>, Option<Fault>);

pub(super) struct Reviewer {
    review: Option<Review>,
    /// For each position of the game.
    topics: Vec<Topic>,
    worker: Worker<Appraised>,
}

impl Reviewer {
    pub fn new(worker: Worker<Appraised>) -> Self {
        Reviewer { review: None, topics: Vec::new(), worker }
    }

    pub fn finished(&self) -> Option<&Review> {
        self.review.as_ref().filter(|review| review.is_complete())
    }

    pub fn forget(&mut self) {
        self.worker.cancel();
        (self.review, self.topics) = (None, Vec::new());
    }
}

impl Workbench {
    pub fn show_review(&mut self) {
        if let Err(refusal) = self.history.position().check_points("a review") {
            return self.complain(refusal);
        }
        self.show_analysis();
        self.mode = Mode::Review(None);
        self.follow_game();
    }

    /// The review, while that view is on show.
    pub fn review(&self) -> Option<&Review> {
        self.reviewer.review.as_ref().filter(|_| self.view() == View::Review)
    }

    pub(super) fn review_topics(&self, game: &History<Position>) -> impl Iterator<Item = Topic> + use<> {
        let engine = self.critic.engine();
        Topic::along(game, &format!("review {} {:?}", engine.spec(), engine.model_digest()))
    }

    /// Starts on the main line, unless that is the one that it has. The notebook spares what was done before.
    pub(super) fn follow_with_review(&mut self) {
        let game = self.document.game();
        let topics: Vec<_> = self.review_topics(&game).collect();
        if topics == self.reviewer.topics {
            return;
        }
        let mut review = Review::new(game.clone(), self.critic.yardstick);
        for (ply, position) in game.positions().iter().enumerate() {
            let read = |topic| {
                self.notebook.read(topic, position).into_iter().map(Appraisal::of_line).collect::<Vec<_>>()
            };
            if let Some(appraisal) = read(topics[ply]).pop() {
                review.take(Finding::Position(ply, appraisal));
            }
            if let Some(Ok([better, tried])) =
                topics.get(ply + 1).map(|after| <[_; 2]>::try_from(read(after.sequel())))
            {
                review.take(Finding::Move(ply, Comparison { better, tried }));
            }
        }
        let (mut copy, critic) = (review.clone(), self.critic.clone());
        (self.reviewer.review, self.reviewer.topics) = (Some(review), topics);
        self.reviewer.worker.submit(move |link, table| {
            let mut done = Vec::new();
            while let Some(inquiry) = { copy.inquiries().next() } {
                match copy.inquire(inquiry, &critic, table, link) {
                    Ok(finding) => copy.take(done.push_mut(finding).clone()),
                    Err(fault) => return link.post((done, Some(fault))),
                };
                link.check_in(|| (done.clone(), None));
            }
            link.post((done, None));
        });
    }

    pub(super) fn collect_review(&mut self) -> bool {
        let Reviewer { review: Some(review), topics, worker } = &mut self.reviewer else { return false };
        let Some((news, fault)) = worker.take_news() else { return false };
        for finding in news {
            let (topic, ply, lines) = match finding.clone() {
                Finding::Position(ply, appraisal) => (topics[ply], ply, vec![appraisal]),
                Finding::Move(ply, Comparison { better, tried }) => {
                    (topics[ply + 1].sequel(), ply, vec![better, tried])
                }
            };
            if review.take(finding) {
                let lines: Vec<_> = lines.into_iter().filter_map(Appraisal::into_line).collect();
                self.notebook.write(topic, review.position(ply), &lines);
            }
        }
        if review.is_complete() && review.game().moves() == self.document.game().moves() {
            self.keep_own_mistakes().unwrap_or_else(|refusal| self.complain(refusal));
        }
        fault.iter().for_each(|fault| self.blame_critic(fault));
        true
    }

    /// Only an outside engine can fail. The one of the settings then starts afresh in its place.
    pub(super) fn blame_critic(&mut self, fault: &Fault) {
        let usual = self.settings().review.engine.get_ref().clone();
        self.review_with(&usual).unwrap_or_else(|refusal| self.complain(refusal));
        if self.view() == View::Review {
            self.follow_with_review();
        }
        self.follow_with_insight();
        self.complain(format!("the built-in engine takes over, as the review's failed: {fault}"));
    }

    /// Has this engine judge reviews, hints and ranked moves from now on.
    pub fn review_with(&mut self, spec: &str) -> Done {
        self.critic = Critic::new(Some(spec), self.settings(), &self.around.state_folder.join(ENGINE_LOG))?;
        self.reviewer.forget();
        Ok(())
    }

    /// How many moves of the main line lead to the current position, or to the fork of its variation.
    pub fn ply_on_main_line(&self) -> usize {
        let record = self.document.record();
        record.path(self.document.node()).iter().take_while(|&&node| record.nesting(node) == 0).count() - 1
    }

    pub fn is_in_variation(&self) -> bool {
        self.document.record().nesting(self.document.node()) > 0
    }

    /// Of the move that led to the current position, if that is on the main line.
    pub fn judgement(&self) -> Option<Judgement<'_>> {
        self.review()
            .filter(|_| !self.is_in_variation())?
            .judgement(self.history.moves().len().checked_sub(1)?)
    }

    pub fn go_to_main_ply(&mut self, ply: usize) {
        let line = self.document.record().main_line();
        self.go_to(line[ply.min(line.len() - 1)]);
    }

    /// Goes to the next inaccuracy, mistake or blunder; with `by` below 0, to the one before.
    pub fn go_to_fault(&mut self, by: isize) -> Done {
        let (here, review) = (self.ply_on_main_line(), self.review().ok_or_else(no_review)?);
        let plies: Vec<_> = review.faults().map(|judged| judged.ply + 1).collect();
        let found = match by {
            0.. => plies.into_iter().find(|&ply| ply > here),
            _ => plies.into_iter().rfind(|&ply| ply < here + usize::from(self.is_in_variation())),
        };
        let (side, so_far) =
            (if by < 0 { "before" } else { "after" }, if review.is_complete() { "" } else { " so far" });
        match found {
            Some(ply) => self.go_to_main_ply(ply),
            None => self.say(format!("no mistake {side} this move{so_far}")),
        }
        Ok(())
    }

    /// Shows the first `played` moves of a line that starts in place of the last move.
    pub fn walk_lesson(&mut self, lesson: Lesson, played: usize) -> Done {
        let judged = self
            .judgement()
            .ok_or_else(|| Refusal::because("go to a move of the game that has been reviewed"))?;
        let line = judged
            .line(lesson)
            .clone()
            .into_line()
            .ok_or_else(|| Refusal::because("the game was over before this move"))?;
        let mut walk =
            Walk::named(if lesson == Lesson::Better { "Best line" } else { "Refutation" }, line, played);
        walk.back = 1;
        self.autoplay = None;
        self.mode.set_walk(Some(walk));
        Ok(())
    }

    /// Writes the review into the game.
    pub fn annotate(&mut self) -> Done {
        let review =
            self.reviewer.review.as_ref().filter(|_| self.view() == View::Review).ok_or_else(no_review)?;
        if review.plies() == 0 {
            return Err(Refusal::because("there are no moves to annotate"));
        } else if !review.is_complete() {
            return Err(Refusal::because("the review is not finished yet"));
        }
        let annotator = self.critic.signature();
        self.document
            .edit("the annotation", |record, node| review.annotate(record, &annotator).map(|()| node))?;
        self.say("the game now has the review's marks, comments and variations; :save writes it");
        Ok(())
    }

    #[cfg(test)]
    pub(super) fn is_reviewing(&self) -> bool {
        self.reviewer.review.as_ref().is_some_and(|review| !review.is_complete())
    }
}

pub(super) fn no_review() -> Refusal {
    Refusal::because("that needs a review; 3 starts one")
}
