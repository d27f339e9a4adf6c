//! A chance node: its weighted sum, and Ballard's Star1, which prunes below it by the bounds of the leaves.

use super::backing::{Backing, Code, Window};
use super::linear::Linear;
use super::log::{Place, remark};
use super::{children, joined};
use crate::game::Side;
use crate::game::tree::{Branch, Number};
use crate::search::Remark;
use crate::text::counted;

impl Backing<'_, '_> {
    pub(super) fn average(&mut self, place: Place, window: &Window) -> (Linear, Vec<Branch>, Remark) {
        let (name, all) = (place.node.name(), children(place.node, place.ply, self.task));
        let (mut sum, mut rest, mut terms) = (Linear::from(Number::from(0)), Number::from(1), Vec::new());
        let mut likeliest = (Number::MinusInfinity, Vec::new());
        let bracketed =
            |text: String| if text.contains(['-', '+', '/']) { format!("({text})") } else { text };
        for child in &all {
            let odds = child.1.odds().expect("a chance node's child has odds");
            rest = &rest - &odds.number;
            // What the child must be worth for the sum to reach each end of the window, if all after it help least.
            let needs = (self.prunes && !odds.number.is_zero()).then(|| {
                [0, 1].map(|end| {
                    let others = sum.plus(&rest, &self.bounds[1 - end]);
                    window[end].plus(&(-1).into(), &others).times(&(&Number::from(1) / &odds.number))
                })
            });
            let bounds = self.bounds.clone();
            let below = needs.as_ref().map_or(bounds.clone(), |needs| {
                Side::BOTH.map(|side| self.better(side, &bounds[side.index()], &needs[side.index()]))
            });
            let opening = format!("With probability {}, chance leads to {}.", odds.text, child.1.name());
            let (value, line) = self.visit(place.below(child), below, opening);
            if odds.number > likeliest.0 {
                likeliest = (odds.number.clone(), [vec![child.0], line].concat());
            }
            sum = sum.plus(&odds.number, &value);
            terms.push(format!("{} × {}", odds.text, bracketed(self.text(&value))));
            let (written, total, left) = (joined(&terms, " + "), self.text(&sum), all.len() - terms.len());
            let to_come =
                if left > 0 { format!(", with {} to come", counted(left, "term")) } else { String::new() };
            let working = vec![format!("{name}: {written}"), format!("= {total}{to_come}")];
            let news =
                format!("{} returns {}, with probability {}", child.1.name(), self.text(&value), odds.text);
            let question =
                (left == 0).then(|| (format!("{news}. What is the weighted sum at {name}?"), total.clone()));
            let said = remark(
                Code::Chance as usize,
                format!("{news}. The sum at {name} is now {written} = {total}."),
            );
            let (worths, ends) = ([&value, &sum].map(|each| self.worth(each)), self.ends(window));
            self.log.update(place, child.0, worths, ends, Remark { working, question, ..said });

            let Some(needs) = needs else { continue };
            let passed =
                Side::BOTH.into_iter().find(|&side| self.passes(side, &value, &needs[1 - side.index()]));
            if left > 0 {
                let [low, high] = bounds.each_ref().map(|end| self.text(end));
                let facts = format!(
                    "The sum is {total}, with {rest} of the weight to come, on leaves from {low} to {high}"
                );
                self.ask_cut_off(format!("{facts}; {}", self.window_text(window)), passed.is_some());
            }
            let Some(own) = passed.map(Side::index) else { continue };
            let (bound, most) = (sum.plus(&rest, &bounds[own]), ["at least", "at most"][own]);
            let sentence = format!("{name} is done: it is worth {most} {}.", self.text(&bound));
            if left > 0 {
                let (extreme, letter, end) =
                    (self.text(&bounds[own]), ['β', 'α'][own], self.text(&window[1 - own]));
                let sum =
                    format!("{total} + {rest} × {} = {}", bracketed(extreme.clone()), self.text(&bound));
                let reason =
                    format!("Even if all the rest were {extreme}, {name} would be {sum}; {letter} is {end}");
                self.cut_off(place, terms.len(), all.len(), reason, vec![format!("{name} is {most}"), sum]);
            } else if place.below(child).is_leaf() {
                break;
            }
            return (bound, likeliest.1, remark(Code::Return as usize, sentence));
        }
        let (written, total) = (joined(&terms, " + "), self.text(&sum));
        let said = remark(Code::Return as usize, format!("{name} is done: it is worth {written} = {total}."));
        (
            sum,
            likeliest.1,
            Remark { working: vec![format!("{name}: {written}"), format!("= {total}")], ..said },
        )
    }
}
