//! What tells one build of an engine from another.

use std::fs::File;
use std::io::Read;

use crate::any::GameSettings;
use crate::engine::{Engine, Kind, Spec};
use crate::game::digest;
use crate::search::Table;

const POSITIONS: usize = 6;
const NODES: u64 = 2_000;
/// Of a program's file, only so much is read.
const MOST_BYTES: u64 = 256 << 20;

/// An outside engine's comes from its files. Ours, like the signature of `bench` but far quicker, comes from what
/// `full` makes of a few examples, so a build that plays alike has the same one.
pub fn signature(engine: &Engine, settings: &GameSettings) -> String {
    let text = if engine.spec().is_external() {
        of_files(&engine.spec().program.command)
    } else {
        of_search(settings)
    };
    format!("{:08x}", digest(&text) as u32)
}

/// A script's interpreter comes first, and the script among its arguments.
fn of_files(command: &[String]) -> String {
    let paths = which::which(&command[0]).into_iter().chain(command[1..].iter().map(Into::into));
    let checksum = |path| {
        let mut bytes = Vec::new();
        File::open(path).ok()?.take(MOST_BYTES).read_to_end(&mut bytes).ok()?;
        Some(crc32fast::hash(&bytes).to_string())
    };
    paths.filter(|path| path.is_file()).filter_map(checksum).collect()
}

fn of_search(settings: &GameSettings) -> String {
    let mut settings = settings.clone();
    settings.seed = 0;
    let spec = Spec { nodes: Some(NODES), hash: Some(1), ..Spec::new(Kind::Full) };
    let (Ok(engine), mut table) = (Engine::new(spec, &settings), Table::default()) else {
        return String::new();
    };
    let positions = settings.game.bundled_positions();
    let searched = positions.iter().step_by(positions.len().div_ceil(POSITIONS)).map(|history| {
        let report = engine.run(&mut table, history, &engine.plan_to_play(history, 1, &[]), &mut ());
        let line = report.lines.first().map(|line| history.position().line_text(&line.moves));
        format!("{} {} {} {line:?}", report.score(), report.depth, report.leaves)
    });
    searched.collect()
}
