//! `plyscope worksheet`

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use clap::value_parser;

use super::input::{Input, Opening, Source};
use super::output::{notice, print};
use super::{Run, first_with};
use crate::any::{AnyGame, Position};
use crate::board::figure::{MOST_NODES, Page, Paper};
use crate::engine::{Engine, Kind};
use crate::game::{History, mixed};
use crate::search::{Switch, Table};
use crate::study::{Exercises, Order, Topic};
use crate::text::{counted, write_file};
use crate::trace::{self, Diagram, Flow, Reading, Step, Tour, sentence};

/// More would not be legible on a page.
const MOST_LEAVES: u64 = 81;
const MOST_EXERCISES: u32 = 100;
const USUAL_PRUNING: u32 = 30;

#[derive(clap::Args)]
pub struct Arguments {
    /// With a file or a position, the exercises are those trees
    #[command(flatten)]
    source: Source,
    /// What is to be worked out
    #[arg(long, value_name = "KIND", default_value = "alphabeta", ignore_case = true, conflicts_with_all = ["file", "position"])]
    kind: Topic,
    /// The children of each node
    #[arg(long, value_name = "N", default_value_t = 2, value_parser = value_parser!(u32).range(2..=9))]
    branching: u32,
    /// The plies from the root to a leaf
    #[arg(long, value_name = "N", default_value_t = 3, value_parser = value_parser!(u32).range(1..=6))]
    depth: u32,
    /// The share of the leaves that is pruned, for the kinds alphabeta and bounded [default: 30]
    #[arg(long, value_name = "PERCENT", value_parser = value_parser!(u32).range(0..=100))]
    pruning: Option<u32>,
    /// How many exercises
    #[arg(long, value_name = "N", default_value_t = 3, value_parser = value_parser!(u32).range(1..=i64::from(MOST_EXERCISES)))]
    count: u32,
    /// The search, with your course's conventions, as in alphabeta,strict=on [default: the kind's own]
    #[arg(long, value_name = "SPEC")]
    engine: Option<String>,
    /// The folder for sheet.svg, sheet.tex, key.svg, key.tex and trees.epd, which are replaced
    #[arg(long, value_name = "DIR", default_value = "worksheet")]
    out: PathBuf,
}

impl Arguments {
    fn search(&self, engine: &Engine, tree: Position, input: &Input) -> Result<trace::Source> {
        let (engine, history) =
            (input.suited(engine.clone(), self.engine.is_some(), &tree)?, History::new(tree));
        Ok(trace::Source::timed(&engine, &engine.plan_to_play(&history, 1, &[]), &history))
    }

    fn made_trees(&self, engine: &Engine, input: &Input) -> Result<Vec<Position>> {
        let make = input.part("exercises", |game| game.profile().extras::<Exercises>().next())?.0;
        let leaves = u64::from(self.branching).pow(self.depth);
        ensure!(
            leaves <= MOST_LEAVES,
            "that makes {leaves} leaves, and a page holds {MOST_LEAVES}; lower --depth or --branching"
        );
        ensure!(
            self.pruning.is_none() || self.kind.prunes(),
            "--pruning is for the kinds alphabeta and bounded"
        );
        let wanted = (leaves * u64::from(self.pruning.unwrap_or(USUAL_PRUNING)) + 50) as usize / 100;
        let parse =
            |text: &str| input.settings.rules().parse_position(text).map_err(anyhow::Error::from_boxed);
        let miss = |text: &str| {
            let source = parse(text).and_then(|tree| self.search(engine, tree, input)).ok()?;
            match source.voice(Reading::MaxMin).account {
                // An unknown is worth asking about if some pruning hangs on it.
                Some(account) if account.has_cases => {
                    Some(usize::from(!account.findings.concat().contains("pruned if")))
                }
                _ if self.kind.prunes() => {
                    Some(Tour::of(&source, &mut Table::default())?.pruned.len().abs_diff(wanted))
                }
                _ => None,
            }
        };
        let tree = |number: u32| {
            let seed = mixed([input.settings.seed, number.into()]);
            let order =
                Order { topic: self.kind, branching: self.branching as usize, depth: self.depth, seed };
            let text = make(order, &|text| miss(text).unwrap_or(0));
            if self.pruning.is_some() && miss(&text).is_some_and(|missed| missed > 0) {
                notice(&format!(
                    "no tree of this size was found that prunes {wanted} leaves; exercise {number} comes nearest"
                ));
            }
            parse(&text)
        };
        (1..=self.count).map(tree).collect()
    }
}

/// What the student is asked to do.
fn task(source: &trace::Source) -> String {
    let voice = source.voice(Reading::MaxMin);
    let work = match voice.account {
        _ if voice.samples() => "Run UCT: give each bound on the way down, and back the result up.",
        Some(account) if account.has_cases => {
            "Give the root's value as a function of the unknown, and say for which of its values each branch is pruned."
        }
        _ if voice.has_window() => {
            "Give each node's value and its last [α, β], and cross out the branches that are pruned."
        }
        _ => "Give each node's value, and the best move.",
    };
    let has = |switch| voice.options.has(switch) && voice.has_window();
    let conventions = [
        (voice.options.has(Switch::Reverse), "Go from right to left."),
        (voice.has_window(), if has(Switch::Strict) { "Prune when α > β." } else { "Prune when α ≥ β." }),
        (has(Switch::FailHard), "Clamp values to the window."),
    ];
    let setting = voice.account.map_or("", |account| &account.setting);
    let parts =
        [work, setting].into_iter().chain(conventions.into_iter().filter(|each| each.0).map(|each| each.1));
    parts.collect::<Vec<_>>().join(" ")
}

/// What the key says under its tree.
fn answer(source: &trace::Source) -> String {
    let (voice, mut words) = (source.voice(Reading::MaxMin), Vec::new());
    let _ = source.follow(&mut Table::default(), |tracker| {
        let terms =
            voice.remark(tracker).filter(|_| voice.samples()).map_or(&[][..], |remark| &remark.working);
        words.extend(terms.iter().map(|row| format!("{row}.")));
        words.extend(matches!(tracker.step, Step::End { .. }).then(|| sentence(tracker, voice)));
        Flow::Continue(())
    });
    let prunes = voice.has_window() && voice.account.is_none_or(|account| !account.has_cases);
    words.extend(
        Tour::of(source, &mut Table::default()).filter(|_| prunes).map(|tour| tour.sentence(usize::MAX)),
    );
    words.join(" ").replace("Done. ", "").replace("Done: ", "")
}

impl Run for Arguments {
    fn source(&self) -> Source {
        self.source.clone()
    }

    fn usual_game(&self, games: &[AnyGame]) -> Option<String> {
        first_with(games, AnyGame::is_written_out)
    }

    fn run(&self, input: Input) -> Result<ExitCode> {
        input.part("exercises", |game| game.is_written_out().then_some(()))?;
        let mut engine = input.engine(self.engine.as_deref())?;
        if self.engine.is_none() && !input.names_position() {
            let spec = engine.spec().recast(Kind::of(self.kind.method()));
            engine = Engine::new(spec.settled(&input.settings), &input.settings)?;
        }
        let trees = match input.names_position() {
            true => input
                .records(&input.document(Opening::Whole)?)?
                .iter()
                .take(MOST_EXERCISES as usize + 1)
                .map(|record| record.start().clone())
                .collect(),
            false => self.made_trees(&engine, &input)?,
        };
        ensure!(
            trees.len() <= MOST_EXERCISES as usize,
            "a worksheet may have at most {MOST_EXERCISES} exercises"
        );
        let (mut sheet, mut key, mut list) = (Page::default(), Page::default(), String::new());
        for (number, tree) in (1..).zip(&trees) {
            let source = self.search(&engine, tree.clone(), &input)?;
            let voice = source.voice(Reading::MaxMin);
            let end = if voice.account.is_some_and(|account| account.has_cases) { 0 } else { u64::MAX };
            let figure = |index| {
                let figure =
                    Diagram::until(&source, voice, index).and_then(|diagram| diagram.subject.whole());
                figure.with_context(|| {
                    format!("exercise {number}: a picture may have at most {MOST_NODES} nodes")
                })
            };
            let heading = format!("Exercise {number}. {}", task(&source));
            sheet.add(&heading, &figure(0)?, "");
            key.add(&heading, &figure(end)?, &answer(&source));
            list += &format!("{} id \"Exercise {number}\";\n", tree.position_text());
        }
        let pages = [("sheet", sheet), ("key", key)];
        let files = pages.iter().flat_map(|(name, page)| {
            [("svg", Paper::Svg), ("tex", Paper::Tikz)]
                .map(|(ending, paper)| (format!("{name}.{ending}"), page.write(paper)))
        });
        for (name, text) in files.chain([("trees.epd".to_owned(), list)]) {
            let path = self.out.join(name);
            let written = std::fs::create_dir_all(&self.out).and_then(|()| write_file(&path, text));
            written.with_context(|| format!("cannot write {}", path.display()))?;
        }
        let (count, folder) = (counted(trees.len(), "exercise"), self.out.display());
        print(&format!("{count} in {folder}: sheet.svg and sheet.tex, key.svg and key.tex, and trees.epd\n"))
    }
}
