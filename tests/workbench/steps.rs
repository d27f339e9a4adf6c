//! The Steps view.

use std::fs;

use insta::assert_snapshot;

use super::*;
use crate::search::Table;
use crate::text::one_line;
use crate::trace::{self, Caps, Flow, Format, Tracker};

fn tree(text: &str) -> Driver {
    let mut driver = Driver::open("homework", position_of("tree", text), "alphabeta");
    driver.keys("2");
    driver
}

fn classic() -> Driver {
    tree("[[3,12,8],[2,4,6],[14,5,2]]")
}

impl Driver {
    fn at(&mut self) -> Tracker {
        self.screen();
        self.app.bench.steps().unwrap().at().clone()
    }

    /// For text that wraps.
    #[track_caller]
    pub(super) fn says(&mut self, text: &str) -> &mut Self {
        let screen = self.screen();
        assert!(
            one_line(&screen.replace(['│', '▸'], " ")).contains(text),
            "{text:?} is not on the screen:\n{screen}"
        );
        self
    }
}

#[test]
fn a_cut_off_on_a_tree_and_on_the_board() {
    assert_snapshot!("tree_cutoff", classic().keys("c").screen());
    assert_snapshot!("tree_end_negamax", classic().keys("m⇲").screen());
    assert_snapshot!("board_cutoff", Driver::with_game().keys("⇲2cc").screen());
    assert_snapshot!("uct_select", Driver::new().keys("2:engine uct,nodes=200\n:node 18\n→").screen());
    assert_snapshot!("uct_analysis", Driver::new().keys(":engine uct,nodes=200\n").screen());
}

#[test]
fn a_step_back_and_on_again_restores_the_screen() {
    fn check(driver: &mut Driver, steps: usize) {
        let screens: Vec<Buffer> = (0..steps).map(|_| driver.keys("→").keys("⎋").buffer()).collect();
        assert!(screens.windows(2).all(|pair| pair[0] != pair[1]), "a step changed nothing");
        for screen in screens.iter().rev().skip(1) {
            assert_eq!(&driver.keys("←⎋").buffer(), screen);
            assert_eq!(&driver.keys("←→⎋").buffer(), screen);
        }
    }
    check(&mut classic(), 34);
    for engine in ["pvs,depth=3", "full,depth=3", "uct,nodes=50"] {
        check(Driver::with_game().keys(&format!("⇲2:engine {engine}\n")), 90);
    }
}

#[test]
fn ascii_keeps_bounds_apart_from_strict_inequalities() {
    let mut driver = classic();
    driver.app.theme.ascii = true;
    assert!(driver.keys("c").shows("if a >= b").shows("vC <=2").shows("[3,+oo]").screen().is_ascii());
}

#[test]
fn no_size_panics_on_a_tree() {
    for text in [
        "[[3,12,8],[2,4,6],[14,5,2]]",
        "7",
        "min generate branching=3 depth=5",
        "generate branching=1 depth=60",
    ] {
        let mut driver = tree(text);
        for keys in ["→→→", "⇲", "\t\t\t\t", "1\n", "⎋:engine uct,nodes=30\ni⇲←"] {
            driver.keys(keys).screen();
            for size in [1, 2, 5, 30, 46, 80, 480]
                .into_iter()
                .flat_map(|width| [1, 2, 4, 9, 24, 154].map(|height| (width, height)))
            {
                driver.size = size;
                assert_eq!(driver.buffer().area.as_size(), size.into());
            }
        }
    }
}

#[test]
fn over_out_and_the_cut_offs() {
    let mut driver = classic();
    driver.keys("→→↓").says("B is worth 3 to MAX: the best so far for MAX. So α rises from -∞ to 3.");
    driver.keys("→→↑").says("C is done: it is worth ≤2 to MAX (CUT node).");
    driver
        .keys("C")
        .says("MAX is already sure of 3 elsewhere; H holds MAX to 2, so the other 2 moves here are skipped.");
    driver.keys("m").says("MAX can already hold MIN to -3 elsewhere; H gives MIN -2");
    driver.keys("\t").shows("▼B -3").shows("▼C ≥-2").keys("⎋");
    driver
        .keys("C")
        .shows("no earlier cut-off")
        .keys("m⇲")
        .says("worth 3 to MAX. It took 11 nodes and 7 leaves. Pruned leaves: I, J.");
    driver.keys("⇱").shows("Nothing has been searched");
}

#[test]
fn autoplay_keeps_its_pace_and_stops_at_the_end() {
    let mut driver = classic();
    driver.keys(">> ").app.bench.poll();
    driver.shows("every 250 ms").shows("enters the root");
    driver.keys(" ⇲ ").app.bench.poll();
    assert!(driver.app.bench.deadline().is_none());
}

#[test]
fn the_quiz_asks_marks_and_explains() {
    let mut driver = classic();
    driver
        .keys("z→→→→→")
        .says("E returns 3 to MIN, who had α = -∞ and β = +∞. What is β now?")
        .keys("+3\n")
        .says("Right: 3. E is worth 3");
    driver.keys("→→→12\n").says("The answer is 3. F is worth 12").shows("quiz 1 of 2");
    driver
        .keys("→→→⎋→→3\n→")
        .says("What α does that node start with?")
        .keys("3\n→→→2\n→")
        .says("Is there a cut-off here?");
    driver.keys("Yes\n").says("Right: yes. α ≥ β.").shows("quiz 5 of 7");
}

#[test]
fn one_table_compares_the_algorithms() {
    assert_snapshot!(classic().keys("a").screen().lines().take(11).collect::<Vec<_>>().join("\n"));
}

#[test]
fn one_key_steps_into_the_analysed_search_and_another_copies_it() {
    let mut driver = Driver::with_game();
    driver.keys("→→:only c2-c3 b2b3\n").screen();
    let analysed = driver.app.bench.analysis().report().unwrap().clone();
    let end = driver.keys("i⇲").at();
    assert_eq!((end.totals.nodes, end.choice.unwrap().1), (analysed.nodes, analysed.score()));
    assert_eq!(
        driver.keys("y").app.clipboard.as_deref().unwrap(),
        "plyscope analyze --game surakarta --position 'bbbbbb/bbbbbb/6/6/wwwwww/wwwwww w 0 1' --moves 'd2-d3 e5-d4' \
             --engine 'full,policy=fuzzy,depth=4,hash=1' --lines 3 --only 'c2-c3 b2-b3'"
    );

    // A search that the clock stopped is stepped through as far as it came.
    driver.keys("1:engine minimax,depth=30,time=5\n").screen();
    let nodes = driver.app.bench.analysis().report().unwrap().nodes;
    assert_eq!(driver.keys("i⇲").at().totals.nodes, nodes.max(1));
}

#[test]
fn each_kind_of_breakpoint_is_hit_forwards_and_back() {
    let mut driver = Driver::new();
    driver.keys("2:engine pvs,depth=5,deepening=on,table=on,quiescence=on,ordering=on,reductions=on\n");
    let after = "bbbbbb/bbbbbb/6/w5/1wwwww/wwwwww b";
    for (breakpoint, says) in [
        ("path a2-b3 e5-e4", "tries e5-e4"),
        (&format!("position {after}"), "a2-a3"),
        ("ply 3", "ply 3"),
        ("event hit", "The table has this position"),
        ("event reduction", "Being late"),
        ("event research", "searched again"),
        ("event quiescence", "past the horizon"),
        ("event store", "The table remembers"),
        ("node 777", "Node 777"),
    ] {
        let first = driver.keys(&format!("⇱:break clear\n:break {breakpoint}\n]")).says(says).at().index;
        assert_eq!(driver.keys("→[").at().index, first, "{breakpoint}");
    }
    driver
        .keys("]")
        .shows("no breakpoint is hit after")
        .keys(":break event cutof\n")
        .shows("did you mean \"cutoff\"");
}

#[test]
fn a_search_far_longer_than_the_tape_can_be_crossed_both_ways() {
    let mut driver = Driver::new();
    driver.keys("2:engine minimax,depth=5\n");
    let far = driver.keys(":node 400000\n").screen();
    assert_eq!(driver.keys(":node 900000\n:node 50\n:node 400000\n").screen(), far);
    driver.keys(":break ply 1\n[");
    let at = driver.at();
    assert!(at.ply() == 1 && (200_000..400_000).contains(&at.totals.nodes));
    assert!(driver.keys("[").at().totals.nodes < at.totals.nodes - 100_000);

    // A jump that would take years shows its progress, and is cancelled.
    driver.keys(":depth 30\n→→").screen();
    driver.app.handle(Event::Key(KeyCode::End.into()));
    while driver.app.bench.steps().unwrap().progress() == Some(0) {
        driver.app.bench.poll();
    }
    driver.app.handle(Event::Key(KeyCode::Esc.into()));
    driver.shows("Node 2").keys("→").shows("Node 3");
}

#[test]
fn why_not_gives_the_bound_the_refutation_and_the_place() {
    let mut driver = classic();
    driver.keys(":why C\n").says("C was tried as move 2 of its node, in full (node 6, 2 nodes). It is worth ≤2 to MAX. It had to beat 3. Its refutation is H, which cut off 2 other moves.");
    driver.says("The search chose B, worth 3").keys("\n").shows("Node 6");
    driver.keys(":why C J\n").says(
        "J was never searched after C (node 6): H reached 2 against a limit of 3, which cut off 2 moves.",
    );
    Driver::new()
        .keys(":engine full,depth=5,reductions=on\n:why a2-a3\n")
        .says("In the iteration to depth 5, a2-a3 was tried");
}

#[test]
fn two_specs_are_compared_and_a_switch_keeps_the_place() {
    let mut driver = classic();
    driver
        .keys(":versus minimax\n")
        .says("leaves 7 9")
        .says("after 7 nodes in common: A enters D with depth 1, where B enters C I with depth 0.");
    driver
        .keys("\n")
        .shows("Node 8")
        .keys(":versus alphabeta,failhard=on\n")
        .says("same nodes in the same order");
    driver
        .keys("⎋x↓↓\n")
        .shows("[x] reverse")
        .says("The whole search: 13 nodes")
        .keys("⎋")
        .shows("Node 2")
        .says("tries D");
}

#[test]
fn perft_is_browsed_by_move() {
    let mut driver = Driver::new();
    driver
        .keys(":perft 3\n")
        .shows("Perft 3: 5382")
        .keys("\n")
        .shows("Perft 2 after a2-a3: 315")
        .keys("\n")
        .shows("Perft 3: 5382");
}

#[test]
fn our_own_trace_reads_back_step_for_step() {
    for engine in ["minimax,depth=2", "alphabeta,depth=3", "full,depth=7", "uct,nodes=60"] {
        let mut driver = Driver::with_game();
        driver.keys(&format!("⇲2:engine {engine}\n"));
        let sentences = |driver: &Driver| {
            let (steps, mut sentences) = (driver.app.bench.steps().unwrap(), Vec::new());
            let note = |at: &Tracker| {
                sentences.push(trace::sentence(at, steps.voice()));
                Flow::Continue(())
            };
            steps.source().follow(&mut Table::default(), note).unwrap();
            sentences
        };
        let (steps, mut file) = (driver.app.bench.steps().unwrap(), Vec::new());
        trace::export(steps.source(), Format::Jsonl, Caps::default(), steps.voice(), &mut file).unwrap();
        let live = sentences(&driver);
        fs::write(driver.path("ours.jsonl"), file).unwrap();
        driver.keys(":new\n").run_on("open", "ours.jsonl").shows("ours.jsonl");
        let read = sentences(&driver);
        assert_eq!(read.iter().zip(&live).find(|(read, live)| read != live), None, "{engine}");
        assert_eq!(read.len(), live.len());
    }
}

#[test]
fn another_engines_trace_opens_up_to_any_damage() {
    let lines = [
        r#"{"event":"enter","id":0,"parent":null,"move":null,"depth":2,"alpha":-99999,"beta":99999,"mine":1}"#,
        r#"{"event":"enter","id":1,"parent":0,"move":"a2a3","depth":1,"alpha":null,"beta":null}"#,
        r#"{"event":"exit","id":1,"score":-30}"#,
        r#"{"event":"thinking"}"#,
        r#"{"event":"enter","id":2,"parent":0,"move":"pass\u001b","depth":1,"alpha":null,"beta":-30}"#,
        r#"{"event":"cutoff","id":2,"skipped":4}"#,
        r#"{"event":"exit","id":7,"score":5}"#,
    ];
    let mut driver = Driver::new();
    let utf16: Vec<u8> =
        format!("\u{feff}{}", lines.join("\r\n")).encode_utf16().flat_map(u16::to_le_bytes).collect();
    fs::write(driver.path("theirs.log"), utf16).unwrap();
    driver
        .run_on("open", "theirs.log")
        .keys("→")
        .says("line 7: the line is about node 7, but node 2 is open");
    driver
        .keys("→")
        .shows("last a2-a3")
        .keys("↓")
        .says("α rises from -∞ to +0.30")
        .keys("c")
        .shows("pass\u{fffd}")
        .shows("not ours");
    let whole = [
        lines[0],
        &lines[1].replace("\"depth\":1", "\"depth\":0"),
        lines[2],
        r#"{"event":"exit","id":0,"score":30}"#,
    ]
    .join("\n");
    fs::write(driver.path("whole.jsonl"), whole).unwrap();
    driver
        .run_on("open", "whole.jsonl")
        .keys("⇲")
        .says("White plays a2-a3, worth +0.30 to White. It took 2 nodes and 1 leaf.");
    fs::write(driver.path("cut.jsonl"), lines[..2].join("\n")).unwrap();
    driver.run_on("open", "cut.jsonl").keys("→").says("line 2: the file ends before node 1 has its exit");
}

#[test]
fn each_kind_of_pruning_can_be_stopped_at_and_is_explained() {
    let said = [
        ("aspiration", "narrow window", "a narrow window first"),
        ("reduction", "Being late", "if late"),
        ("nullmove", "Null move:", "if a pass reaches"),
        ("probcut", "ProbCut:", "if a capture is far past"),
        ("prune", "Reverse futility pruning:", "if eval is far past"),
    ];
    for (kind, sentence, code) in said {
        let mut driver = Driver::with_game();
        driver.size = (160, 48);
        driver
            .keys(&format!(
                "⇲2:engine full,depth=9,aspiration=on,nullmove=on,probcut=on,lmp_moves=40\n:break event {kind}\n]"
            ))
            .says(sentence)
            .shows(code);
    }
}

#[test]
fn a_leaf_names_the_network_only_where_one_evaluates() {
    let first_leaf = |network| format!("2:engine pvs,depth=1,network={network}\n:break event evaluate\n]");
    Driver::new().keys(&first_leaf("on")).says("evaluated: the network finds it worth");
    Driver::new().keys(&first_leaf("off")).says("evaluated: it is worth");
    classic().keys(&first_leaf("on")).says("evaluated: it is worth");
}
