//! The stored formats that only the workbench opens: as a release wrote them, from a newer one, and damaged.

use std::fs;

use super::mutation::{chance, effort, mutant};
use super::*;
use crate::workbench::Resumed;

const ROUNDS: u64 = 30;

fn sample(name: &str) -> String {
    fs::read_to_string(format!("tests/stored/1/{name}")).unwrap()
}

/// Takes up a sample of saved work, whose `work.jsonl` is changed first.
fn resume(start: Position, name: &str, change: impl FnOnce(&str) -> String) -> Result<Driver, String> {
    let mut driver = Driver::open("new game", start, "alphabeta,depth=1");
    let folder = driver.path("sample");
    fs::create_dir(&folder).unwrap();
    for entry in fs::read_dir(format!("tests/stored/{name}")).unwrap().map(Result::unwrap) {
        fs::copy(entry.path(), folder.join(entry.file_name())).unwrap();
    }
    fs::write(folder.join("work.jsonl"), change(&fs::read_to_string(folder.join("work.jsonl")).unwrap()))
        .unwrap();
    let resumed = Resumed::load(&folder, driver.app.bench.settings()).map_err(|cause| cause.to_string())?;
    driver.app.bench.resume(resumed, true).map_err(|cause| cause.to_string())?;
    Ok(driver)
}

fn open_trace(text: &str) -> Driver {
    let mut driver = Driver::new();
    fs::write(driver.path("trace.jsonl"), text).unwrap();
    driver.run_on("open", "trace.jsonl");
    driver
}

#[test]
fn the_samples_open_whole() {
    resume(start_of("surakarta"), "1/work/analysis", str::to_owned)
        .unwrap()
        .shows("my own idea")
        .has_played("d2-d3 a5-a4");
    resume(start_of("nogo"), "1/work/game", str::to_owned).unwrap().shows("level2").has_played("e5 c3");
    let mut chinese = resume(start_of("surakarta"), "2/work/gbk", str::to_owned).unwrap();
    assert_eq!(
        chinese.has_played("b2-b3 e5-e4 c2-c3").app.bench.document().record().tag("White"),
        Some("王明")
    );
    open_trace(&sample("trace.jsonl")).keys("⇲").shows("Black plays");

    let folder = Rc::new(tempfile::tempdir().unwrap());
    fs::create_dir(folder.path().join("state")).unwrap();
    for name in ["solved-1.txt", "layout-1.txt", "mistakes-1-surakarta.epd"] {
        fs::write(folder.path().join("state").join(name), sample(name)).unwrap();
    }
    let mut driver = Driver::start("new game", start_of("surakarta"), ENGINE, "", folder);
    driver
        .hides("Depth")
        .keys("5")
        .shows(" 1 of ")
        .keys(":practise\n")
        .shows("You played")
        .shows("11. f1-f2. Find a better");
}

#[test]
fn a_newer_version_is_refused_as_such() {
    let newer = |text: &str| text.replacen("_format\":1", "_format\":99", 1);
    assert!(
        resume(start_of("surakarta"), "1/work/analysis", newer)
            .is_err_and(|message| message.contains("newer"))
    );
    open_trace(&sample("trace.jsonl").replacen("\"version\":1", "\"version\":99", 1)).shows("version");
}

#[test]
fn fuzzed_work_and_traces_open_or_are_refused() {
    let (mut chance, mut opened) = (chance(), 0);
    for _ in 0..ROUNDS * effort() {
        let analysis = resume(start_of("surakarta"), "1/work/analysis", |text| mutant(text, &mut chance));
        let game = resume(start_of("nogo"), "1/work/game", |text| mutant(text, &mut chance));
        opened += analysis
            .map(|mut driver| driver.buffer())
            .iter()
            .chain(&game.map(|mut driver| driver.buffer()))
            .count();
        let mut driver = open_trace(&mutant(&sample("trace.jsonl"), &mut chance));
        if driver.app.bench.steps().is_some() {
            driver.keys("→→↓⇲←").screen();
        }
    }
    assert!(opened > 0);
}
