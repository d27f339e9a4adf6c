//! The board, with whose turn it is above and the moves marked on it below.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Stylize;

use super::Measure;
use super::Panel;
use super::View;
use crate::any::{Move, Position};
use crate::board::Scene;
use crate::board::theme::{ACCENT, GOOD, PAST};
use crate::game::Game;
use crate::game::{History, Outcome};
use crate::tui::content::{Content, Room, dim};
use crate::workbench::{self, Attempt, Hint};

/// What is on the board: the game's position, one along the line being walked, or an example of the rules.
struct Shown {
    history: History<Position>,
    before_last: Option<Position>,
    /// The turn to suggest.
    next: Vec<Move>,
    /// Whether that is in place of the last move, which a review has marked.
    is_correction: bool,
    dangers: Vec<(Position, Move)>,
    choices: Vec<Move>,
}

impl Shown {
    fn of(view: &View) -> Self {
        let (bench, game, walk) = (view.bench, view.bench.history(), view.bench.walk());
        let example = bench.rules().and_then(|(_, page)| {
            Some((page, view.game().default_rules.parse_position(page.position).ok()?))
        });
        if let Some((page, position)) = example {
            let choices =
                page.moves.split_whitespace().filter_map(|word| position.parse_move(word).ok()).collect();
            let (history, next, dangers) = (History::new(position), Vec::new(), Vec::new());
            return Shown { history, before_last: None, next, is_correction: false, dangers, choices };
        }
        let mut moves = game.moves()[..game.moves().len() - walk.map_or(0, |walk| walk.back)].to_vec();
        moves.extend(walk.map_or(&[][..], |walk| &walk.line.moves[..walk.played]));
        let (mut history, mut before_last) = (History::new(game.start().clone()), None);
        for mv in moves {
            before_last = Some(history.position().clone());
            history.play(mv);
        }
        let review = bench.review().filter(|_| !bench.is_in_variation());
        let hinted = bench.hint().filter(|&(hint, _)| hint == Hint::Move).map(|(_, best)| best);
        let line = match (walk, review) {
            (Some(walk), _) => Some(&walk.line.moves[walk.played..]),
            (None, Some(review)) => review.appraisal(game.moves().len()).map(|found| &found.moves[..]),
            (None, None) if bench.insight().is_some() => None,
            (None, None) if hinted.is_some() => Some(hinted.as_slice()),
            (None, None) => bench.analysis().lines().first().map(|line| &line.moves[..]),
        };
        let mut next = history.position().turn_in(line.unwrap_or_default()).to_vec();
        next.truncate(if view.game().long_turns { 1 } else { next.len() });
        let begun = bench
            .puzzle()
            .filter(|puzzle| puzzle.attempt == Some(Attempt::Begun))
            .map_or(&[][..], |puzzle| &puzzle.turn);
        let choices = if walk.is_none() { [view.choices, begun].concat() } else { Vec::new() };
        let marked = bench.judgement().filter(|_| walk.is_none() && choices.is_empty());
        let Some((best, reason)) = marked.and_then(|judged| judged.best().zip(judged.reason())) else {
            return Shown { history, before_last, next, is_correction: false, dangers: Vec::new(), choices };
        };
        Shown {
            history,
            before_last,
            next: vec![best],
            is_correction: true,
            dangers: reason.dangers,
            choices,
        }
    }

    /// The position that `next` starts from, if that is not the one on the board.
    fn corrected(&self) -> Option<&Position> {
        self.before_last.as_ref().filter(|_| self.is_correction)
    }

    /// The first move of the last turn, if that had two.
    fn first_of_last_turn(&self) -> Option<Move> {
        self.before_last.as_ref().filter(|before| before.game().pairs && before.is_mid_turn())?;
        self.history.moves().iter().rev().nth(1).copied()
    }

    fn last(&self) -> Option<(&Position, Move)> {
        self.before_last.as_ref().zip(self.history.moves().last().copied())
    }
}

#[derive(Debug)]
pub struct BoardPanel;

impl Panel for BoardPanel {
    fn content(&self, view: &View, room: Room) -> Content {
        if let Some(steps) = view.bench.steps() {
            return super::steps::board::frame(steps);
        } else if let Some(lab) = view.bench.lab() {
            return super::lab::board::frame(lab);
        }
        if let Some(setup) = view.bench.setup() {
            return Content::titled(format!("{} to move", view.game().side(setup.draft.side_to_move)));
        }
        let shown = Shown::of(view);
        let position = shown.history.position();
        let mut content =
            Content::titled(match (view.bench.walk(), shown.history.ending().map(|ending| ending.outcome)) {
                (Some(walk), _) => {
                    format!("{}, {} of {}", walk.name, walk.played, walk.line.moves.len())
                }
                (None, Some(Outcome::Win(side))) => format!("{} has won", view.game().side(side)),
                (None, Some(Outcome::Draw)) => "Drawn".to_owned(),
                (None, None) => format!("{} to move", position.mover_name()),
            });
        // A figure that is cut off would read as another.
        for part in position.summary().split(" · ").map(|part| dim(format!(" · {part}"))) {
            if content.title.width() + part.width() <= room.width {
                content.add(part);
            }
        }
        let last = shown.last().map(|(before, mv)| {
            let texts: Vec<_> =
                shown.first_of_last_turn().into_iter().chain([mv]).map(|mv| before.move_text(mv)).collect();
            format!("○ last {}", texts.join(" ")).fg(PAST)
        });
        let word = match view.bench.walk().is_some()
            || view.bench.review().is_some() && !view.bench.is_in_variation()
        {
            _ if shown.is_correction => "best",
            true => "next",
            false => "best",
        };
        let line = shown.corrected().unwrap_or(position).line_text(&shown.next);
        let next = (!shown.next.is_empty()).then(|| format!("◆ {word} {}", line.join(" ")).fg(GOOD));
        let gap = (last.is_some() && next.is_some()).then(|| "  ".into());
        content.footer = [last, gap, next.clone()].into_iter().flatten().collect();
        if let Some(prompt) = position.prompt(view.choices, view.cursor) {
            content.footer = prompt.fg(ACCENT).into();
        } else if content.footer.width() > room.width {
            content.footer = next.map_or(content.footer, Into::into);
        }
        content
    }

    fn rows(&self, view: &View, _: Measure) -> (usize, usize) {
        (view.position().board_sizes()[0].height.into(), 0)
    }

    fn grows_by_rows(&self) -> bool {
        false
    }
}

impl View<'_> {
    pub fn draw_board(&self, area: Rect, buffer: &mut Buffer) {
        if let Some(steps) = self.bench.steps() {
            return super::steps::board::draw(self, steps, area, buffer);
        }
        if let Some(lab) = self.bench.lab() {
            return super::lab::board::draw(self, lab, area, buffer);
        }
        let (shown, bench) = (Shown::of(self), self.bench);
        let is_plain = bench.walk().is_none() && bench.rules().is_none();
        let attacks = bench
            .insight()
            .filter(|_| is_plain && shown.choices.is_empty())
            .map_or(&[][..], |insight| &insight.attacks);
        let attacks: Vec<_> = attacks.iter().map(|attack| attack.capture).collect();
        let is_analysed = is_plain && bench.view() == workbench::View::Analysis;
        let ratings = if is_analysed { bench.analysis().ratings(self.position()) } else { Vec::new() };
        let ranked = bench.analysis().ranking().iter().filter(|_| is_analysed);
        let ranking: Vec<_> = ranked.map(|&(mv, _)| mv).collect();
        let dangers: Vec<_> = shown.dangers.iter().map(|(before, mv)| (before, *mv)).collect();
        // Where a turn is long, the piece that should have moved may be the one that has; and routes would hide each other.
        let shows_next = !shown.is_correction || dangers.is_empty() && !self.game().long_turns;
        let mut scene = Scene::plain(shown.history.position(), self.theme);
        (scene.flipped, scene.cursor) = (self.arrangement.flipped, self.cursor.filter(|_| is_plain));
        match bench.setup() {
            Some(setup) => scene.draft = Some(&setup.draft),
            None => {
                (scene.last, scene.best) = (
                    shown.last().filter(|_| attacks.is_empty()),
                    shown.next.first().copied().filter(|_| shows_next),
                );
                (scene.best_from, scene.dangers) = (shown.corrected(), &dangers);
                (scene.before_last, scene.after_best) =
                    (shown.first_of_last_turn(), shown.next.get(1).copied());
                (scene.ranking, scene.width) = (&ranking, bench.analysis().plan().options.width.unwrap_or(0));
                (scene.choices, scene.attacks, scene.ratings) = (&shown.choices, &attacks, &ratings);
                scene.picked = self.picked;
                scene.hint = bench
                    .hint()
                    .filter(|_| is_plain)
                    .and_then(|(_, best)| self.position().picks(best).first().copied());
            }
        }
        scene.position.draw(&scene, area, buffer);
    }
}
