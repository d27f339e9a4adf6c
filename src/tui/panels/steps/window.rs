//! The alpha-beta window of the current node on a number line; for UCT, the terms of its bound; or the best turn.

use ratatui::style::{Style, Stylize};

use crate::board::theme::{ACCENT, BAD, GOOD, GRID};
use crate::game::Score;
use crate::search::{Algorithm, Window};
use crate::trace::{Step, Voice};
use crate::tui::content::{Content, Room, Row, dim};
use crate::tui::panels::Measure;
use crate::tui::panels::Panel;
use crate::tui::panels::View;
use crate::workbench::Steps;

const ROWS: usize = 2;
const WORKING_ROWS: usize = 4;
/// The cells at each end that stand for infinity.
const END_WIDTH: usize = 3;

#[derive(Debug)]
pub struct WindowPanel;

impl Panel for WindowPanel {
    fn content(&self, view: &View, room: Room) -> Content {
        let Some(steps) = view.bench.steps() else { return Content::default() };
        let (at, voice) = (steps.at(), steps.voice());
        if voice.account.is_some() && (!voice.has_window() || !working(steps).is_empty()) {
            let mut content = Content::titled("Working");
            working(steps).iter().for_each(|row| content.push_wrapped(row, room.width, Style::new()));
            return content;
        } else if voice.options.algorithm.judges_turns()
            && at.current().is_none_or(|frame| frame.visit.is_in_turn())
        {
            return best_turn(steps);
        } else if voice.samples() {
            return bound(steps);
        }
        let mut content = Content::titled("Window");
        let Some(frame) = at.current().filter(|_| voice.has_window()) else {
            content.push(dim(if voice.has_window() {
                "No node is open."
            } else {
                "Minimax has none: it prunes nothing."
            }));
            return content;
        };
        let window = voice.window(frame.side, frame.window);
        content.add(dim(format!(" · for {}", voice.owner(frame.side))));
        // Either remark would answer the quiz.
        let is_asked = steps.question().is_some();
        match window.alpha >= window.beta {
            _ if is_asked => {}
            true => content.title.extend([dim(" · "), "closed".fg(BAD).bold()]),
            false if voice.account.is_some() || view.bench.course().is_some() => {}
            false => content.add(dim(format!(" · expect {}", frame.expected.name()))),
        }
        let value = if let Step::Update { score, .. } = at.step { Some(score) } else { frame.best };
        if is_asked && at.step.is("update") {
            content.push(dim("Hidden until you have answered."));
            return content;
        }
        content.rows.extend(number_line(
            voice,
            window,
            value.map(|value| value.flipped_if(voice.minimises(frame.side))),
            room.width,
        ));
        content
    }

    fn rows(&self, view: &View, _: Measure) -> (usize, usize) {
        let is_worked = view.bench.steps().is_some_and(|steps| steps.voice().account.is_some());
        (if is_worked { WORKING_ROWS } else { ROWS }, 0)
    }

    fn grows_by_rows(&self) -> bool {
        false
    }
}

/// The arithmetic of a worked search's step. Where no window takes turns with it, the latest stays on show.
fn working(steps: &Steps) -> &[String] {
    let voice = steps.voice();
    let reach = if voice.has_window() { 1 } else { usize::MAX };
    let so_far = voice
        .account
        .into_iter()
        .flat_map(|account| account.remarks.iter().take(steps.at().index as usize).rev());
    so_far.take(reach).map(|remark| &remark.working[..]).find(|rows| !rows.is_empty()).unwrap_or_default()
}

/// The points are in their true order and spaced evenly, which leaves room for each one's label.
fn number_line(voice: Voice, window: Window, value: Option<Score>, width: usize) -> [Row; 2] {
    let named = [("α", Some(window.alpha)), ("β", Some(window.beta)), ("v", value)];
    let mut points: Vec<Score> = named
        .iter()
        .filter_map(|(_, score)| *score)
        .filter(|&score| voice.infinite_end(score).is_none())
        .collect();
    points.sort();
    points.dedup();
    let length = width.saturating_sub(2 * END_WIDTH).max(1);
    let column = |score: Score| match points.iter().position(|&point| point == score) {
        Some(rank) => (2 * rank + 1) * length / (2 * points.len()),
        None => {
            if voice.infinite_end(score) == Some(false) {
                0
            } else {
                length - 1
            }
        }
    };
    let (alpha, beta) = (column(window.alpha), column(window.beta));
    let cell = |at: usize| match at {
        _ if value.map(column) == Some(at) => "●".fg(GOOD).bold(),
        _ if at == alpha && at == beta => "│".fg(BAD).bold(),
        _ if at == alpha => "[".fg(ACCENT).bold(),
        _ if at == beta => "]".fg(ACCENT).bold(),
        _ if (alpha..beta).contains(&at) => "━".fg(ACCENT),
        _ => "─".fg(GRID),
    };
    let line = [dim("-∞ ")].into_iter().chain((0..length).map(cell)).chain([dim(" +∞")]).collect();

    let mut labels = String::new();
    let mut ends: Vec<Score> = named.iter().filter_map(|(_, score)| *score).collect();
    ends.sort();
    ends.dedup();
    for score in ends {
        let names: Vec<_> =
            named.iter().filter(|(_, named)| *named == Some(score)).map(|(name, _)| *name).collect();
        if !names.is_empty() {
            let label = if points.contains(&score) {
                format!("{}={}", names.join("="), voice.score_text(score))
            } else {
                names.concat()
            };
            let start = (END_WIDTH + column(score)).saturating_sub(label.chars().count() / 2);
            labels += &" ".repeat(start.saturating_sub(labels.chars().count()).max(1));
            labels += &label;
        }
    }
    [line, labels.into()]
}

fn best_turn(steps: &Steps) -> Content {
    let (at, voice, mut content) = (steps.at(), steps.voice(), Content::titled("Best turn"));
    content.add(dim(format!(" · of {} judged", at.children(0).len())));
    let side = at.root_side();
    if let Some((mv, score)) = at.choice {
        content.push(format!("{} to {}", voice.score(side, score), voice.owner(side)));
        content.push(dim(format!("it starts with {}", mv.text(at.root.as_ref()))));
    }
    content
}

fn bound(steps: &Steps) -> Content {
    let at = steps.at();
    let mut content = Content::titled("Bound");
    let voice = steps.voice();
    if voice.options.algorithm == Algorithm::Flat {
        content.push(dim("None: the moves take turns."));
        return content;
    }
    content.add(dim(format!(" · c = {}", voice.options.sampling.exploration)));
    content.push(dim(voice.formula()));
    let siblings = at.parent().map_or(&[][..], |_| at.children(at.ply() - 1));
    let chosen = siblings.iter().find(|child| Some(child.mv) == at.current().and_then(|frame| frame.mv));
    if let Some((samples, bonus)) = chosen.and_then(|child| child.samples.zip(child.bonus)) {
        content.push(super::outline::terms(samples, bonus));
    }
    content
}
