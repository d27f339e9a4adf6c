//! Two searches compared, as rows of text.

use crate::text::counted;
use crate::trace::comparison::{Dispute, Parting};
use crate::trace::{Comparison, Reading, Source, Tracker, Voice};

/// A row, with the node of the first search that it speaks of.
type Row = (String, Option<u64>);

impl Comparison {
    pub fn rows(&self, sources: [&Source; 2], reading: Reading) -> Vec<Row> {
        let voices = sources.map(|source| source.voice(reading));
        let row = |name: &str, figure: &dyn Fn(&Tracker, Voice) -> String| {
            format!(
                "{name:18}{:>12}{:>12}",
                figure(&self.ends[0], voices[0]),
                figure(&self.ends[1], voices[1])
            )
        };
        let table = [
            format!("A: {}", sources[0].name),
            format!("B: {}", sources[1].name),
            format!("{:18}{:>12}{:>12}", "", "A", "B"),
            row("best move", &|end, _| {
                end.choice.map_or(String::new(), |(mv, _)| mv.text(end.root.as_ref()))
            }),
            row("value", &|end, voice| {
                end.choice.map_or(String::new(), |(_, score)| voice.score(end.root_side(), score))
            }),
            row("nodes", &|end, _| end.totals.nodes.to_string()),
            row("leaves", &|end, _| end.totals.leaves.to_string()),
            row("cut-offs", &|end, _| end.totals.cutoffs.to_string()),
            row("quiescence nodes", &|end, _| end.totals.quiescence.to_string()),
            row("re-searches", &|end, _| end.totals.researches.to_string()),
            row("table answers", &|end, _| end.totals.table_answers.to_string()),
            String::new(),
        ];
        let mut rows: Vec<Row> = table.into_iter().map(|text| (text, None)).collect();
        rows.push(match &self.parting {
            Some(parting) => (self.parting_text(parting), Some(parting.id)),
            None => ("They enter the same nodes in the same order.".to_owned(), None),
        });
        rows.push(match &self.dispute {
            Some(dispute) => (self.dispute_text(dispute, voices), Some(dispute.subtrees[0].id)),
            None => ("No subtree that both have searched differs in value.".to_owned(), None),
        });
        let least = self.least_compared;
        rows.extend(
            (least > 1).then(|| (format!("Subtrees of under {least} nodes were too many to compare."), None)),
        );
        rows
    }

    fn parting_text(&self, parting: &Parting) -> String {
        let [first, second] = [0, 1].map(|index| match &parting.turns[index] {
            Some((path, depth)) if path.is_empty() => format!("enters the root with depth {depth}"),
            Some((path, depth)) => {
                format!(
                    "enters {} with depth {depth}",
                    self.ends[index].texts(path.iter().copied()).join(" ")
                )
            }
            None => "has ended".to_owned(),
        });
        format!(
            "They part after {} in common: A {first}, where B {second}.",
            counted(parting.shared as usize, "node")
        )
    }

    fn dispute_text(&self, Dispute { path, subtrees }: &Dispute, voices: [Voice; 2]) -> String {
        let place = match self.ends[0].texts(path.iter().copied()).join(" ") {
            moves if moves.is_empty() => "the root's".to_owned(),
            moves => format!("after {moves}"),
        };
        let [first, second] = [0, 1].map(|index| {
            let subtree = subtrees[index];
            let (value, nodes) =
                (voices[index].value(subtree.side, subtree.value), counted(subtree.nodes as usize, "node"));
            format!("{value} (node {}, depth {}, {nodes})", subtree.id, subtree.depth)
        });
        let owner = voices[0].owner(subtrees[0].side);
        format!(
            "The smallest subtree whose value differs is {place}: for {owner}, A has {first} and B has {second}."
        )
    }
}
