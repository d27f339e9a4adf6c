//! `plyscope analyze`

use std::process::ExitCode;

use anyhow::{Context, Result};
use serde_json::json;

use super::Run;
use super::analysed::Analysed;
use super::input::{Input, Opening, Source};
use super::output::{notice, print, print_json};
use super::search::Search;
use super::suite;
use crate::any::Position;
use crate::engine::{Outside, Plan, Traffic};
use crate::game::History;
use crate::search::Pulse;
use crate::search::{Statistics, Switch, Table};
use crate::settings::state_folder;
use crate::trace;
use crate::workbench::ENGINE_LOG;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    source: Source,
    #[command(flatten)]
    search: Search,
    /// Print one JSON object instead of text
    #[arg(long)]
    json: bool,
}

impl Run for Arguments {
    fn source(&self) -> Source {
        self.source.clone()
    }

    fn run(&self, mut input: Input) -> Result<ExitCode> {
        if let Some(source) = self.search.traced(&input)? {
            return super::traced::run(&source, self.json);
        }
        let engine = self.search.engine(&input)?;
        let engine =
            if engine.options().has(Switch::Endings) { input.with_cached_tables(engine) } else { engine };
        let log = Traffic::rolling(state_folder().join(ENGINE_LOG));
        let (mut outside, mut table) = (Outside::of(&engine, log.clone()), Table::default());
        let mut analyse = |history: History<Position>| {
            let engine = self.search.suited(engine.clone(), &history, &input)?;
            let plan = self.search.plan(&engine, &history)?;
            let (report, statistics, tour) = match outside.as_mut().filter(|_| history.ending().is_none()) {
                Some(program) => {
                    let failed = || format!("the engine failed (its log is {})", log.path().display());
                    let mut statistics = Statistics::default();
                    (
                        program.search(&history, &plan, None, None, &mut statistics).with_context(failed)?,
                        statistics,
                        None,
                    )
                }
                None => {
                    let (report, statistics) =
                        engine.measure(&mut table, &history, &plan, &mut |_, _, _| Pulse::Go);
                    let source = trace::Source::search(&engine, &plan, report.timed_out_at(), &history);
                    (report, statistics, trace::Tour::of(&source, &mut table))
                }
            };
            if let Some(points) = report.lines.first().and_then(|line| line.off_scale) {
                notice(&format!(
                    "the engine's score of {points} is beyond our scale, which ends at {}",
                    report.score().points()
                ));
            }
            let engine = engine.spec().to_string();
            anyhow::Ok(Analysed {
                history,
                engine,
                plan: Plan { decision: plan.decision.after(statistics.passes()), ..plan },
                statistics,
                report,
                tour,
            })
        };
        let document = input.document(Opening::Strict)?;
        if document.len() > 1
            && document.record().size() == 0
            && !input.names_entry()
            && !input.narrows_file()
        {
            let whole = input.document(Opening::Whole)?;
            if suite::is_suite(&whole) {
                return suite::run(&input.records(&whole)?, self.json, analyse);
            }
        }
        let analysed = analyse(input.history_in(&document))?;
        let (record, found) = (document.record(), suite::is_found(document.record(), &analysed));
        if self.json {
            let mut fields = analysed.json();
            fields["bm_found"] = json!(found);
            return print_json(&fields);
        }
        let verdict = |found| {
            format!(
                "{}: {}\n",
                suite::task(record).unwrap_or_default(),
                if found { "found" } else { "missed" }
            )
        };
        print(&(analysed.text() + &found.map_or(String::new(), verdict)))
    }
}
