//! Files as other programs and people really write them. The samples are in `tests/data/faults`.

use std::fs;

use plyscope::game::connect6::Connect6;
use plyscope::game::nogo::NoGo;
use plyscope::game::{NoRules, Outcome, Side};
use plyscope::record::{self, ROOT};

use crate::support::{Home, assert_has};

pub fn home() -> Home {
    let home = Home::new();
    for entry in fs::read_dir("tests/data/faults").unwrap().map(Result::unwrap) {
        fs::copy(entry.path(), home.path("").join(entry.file_name())).unwrap();
    }
    home
}

/// What a command that must succeed prints, and its notices.
#[track_caller]
pub fn run(home: &Home, line: &str) -> [String; 2] {
    let output = home.command(line).assert().success().get_output().clone();
    [output.stdout, output.stderr].map(|bytes| String::from_utf8_lossy(&bytes).into_owned())
}

#[track_caller]
fn converts(home: &Home, arguments: &str, parts: &[&str], notice: &str) {
    let to = if arguments.contains("--to") { "" } else { "--to pgn" };
    let [text, notices] = run(home, &format!("convert {arguments} {to}"));
    parts.iter().for_each(|part| assert_has(&text.replace('\n', " "), part));
    assert!(notices.contains(notice) && notices.is_empty() == notice.is_empty(), "{arguments}: {notices}");
}

#[test]
fn a_known_encoding_is_used_and_a_guess_is_announced() {
    let home = home();
    home.write("own.toml", "input_encoding = 'gbk'");
    for (arguments, parts, notice) in [
        ("gbk-contest.txt", &["[White \"李四\"] [Black \"吴迪\"] [Result \"0-1\"]"][..], ""),
        ("sgf-ca.sgf", &["[White \"李四\"] [Black \"王五\"]"], ""),
        ("gbk-names.pgn --input-encoding gbk", &["刘洋", "陈静"], ""),
        ("gbk-names.pgn --settings own.toml", &["刘洋", "陈静"], ""),
        ("gbk-names.pgn", &["a5-a4"], "line 2 is not UTF-8, so the encoding was guessed to be"),
        ("sjis-short.pgn --input-encoding shift_jis", &["\"表\"", "\"能\""], ""),
        ("mixed-encoding.pgn", &["张三", "{中文注释}"], "line 5 has bytes that are not UTF-8"),
    ] {
        converts(&home, arguments, parts, notice);
    }
    let unnamed = home.command("convert sjis-short.pgn --to pgn").output().unwrap();
    assert_has(&String::from_utf8_lossy(&unnamed.stderr), "--input-encoding names another");
}

#[test]
fn a_written_sgf_declares_its_real_encoding() {
    let home = home();
    let written = home.command("convert sgf-ca.sgf --to sgf --encoding gb2312").output().unwrap().stdout;
    assert_has(&encoding_rs::GBK.decode(&written).0, "CA[GBK]GM[1]SZ[9]RU[NoGo]PB[王五]");
    fs::write(home.path("again.sgf"), written).unwrap();
    converts(&home, "again.sgf --to sgf", &["CA[UTF-8]", "PB[王五]"], "");
    assert_has(&home.failure("convert sgf-ca.sgf --to sgf --encoding latin1"), "has no '王'; name another");
}

#[test]
fn pgn_is_read_with_its_habits_and_written_with_its_roster() {
    let home = home();
    let roster = "[Event \"first\"] [Site \"?\"] [Date \"????.??.??\"] [Round \"?\"] [White \"Ann\"] [Black \"?\"] [Result \"*\"]";
    converts(&home, "pgn-tags-only.pgn", &[roster, "* ", "[Event \"second\"]"], "");
    converts(&home, "pgn-odd-tag.pgn", &["[WhiteKind: \"engine\"]", "1. b2-b3 e5-e4 *"], "");
    converts(&home, "ops.epd", &["[SetUp \"1\"] [FEN "], "");
    let [habits, _] = run(&home, "convert habits.pgn --to pgn");
    assert!(!habits.contains("escape") && !habits.contains("\n%") && habits.contains("%half"), "{habits}");
    assert_has(
        &home.failure("convert unclosed-brace.pgn --to pgn"),
        "line 3: the comment that starts here has no closing }",
    );
    assert_eq!(
        home.json("show unclosed-brace.pgn --index 2")["moves"],
        serde_json::json!(["b2-b3", "b5-b4"])
    );
    home.write("spaced.pgn", "[Event \"a\"]\n\n[White \"b\"]\n\n1. a2-a3 {oops a5-a4 {fine} *");
    converts(
        &home,
        "spaced.pgn",
        &["[Event \"a\"] [Site \"?\"] [Date \"????.??.??\"] [Round \"?\"] [White \"b\"]"],
        "line 5",
    );
}

#[test]
fn results_and_evaluations_are_whites_from_version_2_on() {
    let game = |version: u32| {
        format!(
            "[Game \"connect6\"][PlyscopeFormat \"{version}\"] j10 {{[%eval 0.50,3]}} k11 {{[%eval #-2]}} 1-0"
        )
    };
    for (version, winner, eval, written) in [
        (1, Side::First, "0.50", "{[%eval -0.50,3]} 1... k11 {[%eval #2]} 0-1"),
        (2, Side::Second, "-0.50", "{[%eval 0.50,3]} 1... k11 {[%eval #-2]} 1-0"),
    ] {
        let record =
            record::read::<Connect6>(&game(version), None, &NoRules).unwrap().entries.remove(0).record;
        assert_eq!(
            (record.result, record.annotation(record.children(ROOT)[0]).eval()),
            (Some(Outcome::Win(winner)), Some(eval))
        );
        assert_has(&record::write_pgn(&record), written);
    }
}

#[test]
fn contest_results_are_read_by_order_or_by_colour() {
    converts(&home(), "ng-colour-result.txt", &["[Date \"2025.01.01\"]", "[Result \"0-1\"]"], "");
    for (words, winner) in
        [("黑胜", Side::First), ("白方胜", Side::Second), ("後手勝", Side::Second), ("白负", Side::First)]
    {
        let file =
            record::read::<NoGo>(&format!("([NG][白胜][B][{words}][][];B[D5])"), None, &Default::default())
                .unwrap();
        let record = &file.entries[0].record;
        assert_eq!((record.result, record.tag("Black")), (Some(Outcome::Win(winner)), Some("白胜")));
    }
}

#[test]
fn sgf_is_set_up_before_its_first_move_and_read_past_slips() {
    let home = home();
    home.write("two.sgf", "(;GM[1]SZ[9]RU[NoGo];B[cc]\n(;GM[1]SZ[9]RU[NoGo]C[see [1] and [2] (x)];B[dd])");
    home.write("six.sgf", "(;GM[511](;AB[AA][AB](;W[CC];W[DD];B[EE])))");
    for (arguments, parts, notice) in [
        ("setup-second-node.sgf", &["\"b8/9/2w6/9/9/9/9/9/9 b\""][..], ""),
        ("root-ae.sgf", &["\"bbb6/b1b6/9/9/9/9/9/9/9 w\""], ""),
        ("sgf-setup-white-first.sgf", &[" w\"]", "... e5"], ""),
        ("pl-later.sgf", &[" w\"]", "... d6"], ""),
        ("sgf-old-names.sgf --game nogo", &["9x9", "1. c7 g3"], ""),
        ("sgf-unclosed.sgf", &["1. c7 g3"], "no closing )"),
        ("sgf-no-semicolon.sgf", &["1. c7 g3"], "lacks its opening ;"),
        ("sgf-bracket.sgf", &["[White \"Ben\"] [Black \"Aki[2k]\"]"], "a ] with no \\"),
        ("two.sgf", &["1. c7 *", "{see [1] and [2] (x)} 1. d6 *"], "no closing )"),
        ("six.sgf", &[" w 2\"]", "c3 d4"], ""),
    ] {
        converts(&home, arguments, parts, notice);
    }
    home.write("fork.sgf", "(;GM[1]SZ[9]RU[NoGo](;AB[aa];W[cc])(;B[dd]))");
    assert_has(&home.failure("convert fork.sgf --to pgn"), "another set-up");
}

#[test]
fn sgf_keeps_what_we_do_not_use_even_through_pgn() {
    let home = home();
    let kept = ["KM[0]", "TR[aa][bb]LB[cc:A][dd:B]", "BM[1]N[nm]TR[aa];W[ee]TE[1]"];
    converts(&home, "marks.sgf --to sgf", &kept, "");
    home.write("marks.pgn", &run(&home, "convert marks.sgf --to pgn")[0]);
    converts(&home, "marks.pgn --to sgf", &kept, "");
    home.write("more.sgf", "(;GM[1]SZ[9]RU[NoGo]DT[2024-08-01]RE[W+Resign];B[aa]LB[bb:a\\:\\] {%,}]KO[])");
    home.write("more.pgn", &run(&home, "convert more.sgf --to pgn")[0]);
    converts(&home, "more.pgn", &["[Date \"2024.08.01\"]", "[Result \"1-0\"]"], "");
    converts(&home, "more.pgn --to sgf", &["DT[2024-08-01]RE[W+Resign]", "LB[bb:a\\:\\] {%,}]KO[]"], "");
}

#[test]
fn epd_operands_keep_their_form_and_wide_names_line_up() {
    let home = home();
    let lines = [
        "acd 5; ce 120; am d2-d3; pv d2xb1 f6-f5; id \"a;b\"; c0 \"x\"; hmvc 7; fmvn 12;",
        "id \"a\" \"b\"; noop; Foo 1;",
    ];
    converts(&home, "ops.epd --to epd", &lines, "");
    let [table, _] = run(&home, "analyze cjk.epd --engine alphabeta,depth=2");
    let column = |line: &str| {
        line.split_once("d2xb1").map(|(before, _)| unicode_width::UnicodeWidthStr::width(before))
    };
    let columns: Vec<_> = table.lines().filter_map(column).collect();
    assert!(columns.len() == 2 && columns[0] == columns[1], "{table}");
}

#[test]
fn a_trace_written_as_an_array_is_told_its_form() {
    assert_has(&home().failure("trace-array.jsonl"), "line 1: a trace has one JSON object a line");
}

#[test]
fn learned_fuzzy_models_are_read() {
    let home = home();
    for (name, y) in [("many-terms", 128.0), ("open-domain", 4.0), ("negative-sigma", 4.0)] {
        let found = home.json(&format!("fuzzy fml-{name}.xml --input x=1"))["outputs"]["y"].as_f64().unwrap();
        assert!((found - y).abs() < 0.01, "{name}: {found}");
    }
    let open_output =
        home.read("fml-open-domain.xml").replace("domainright=\"10\"", "domainright=\"3.4028235E38\"");
    let declared = format!("<?xml version='1.0' encoding='GBK'?>{}", open_output.replace("mid", "中"));
    fs::write(home.path("own.xml"), encoding_rs::GBK.encode(&declared).0).unwrap();
    let [text, notices] = run(&home, "fuzzy own.xml --input x=1");
    assert!(text.contains("y is 中 (4)") && notices.is_empty(), "{text}{notices}");
}

#[test]
fn one_game_of_a_large_file_is_shown_without_the_others() {
    let home = Home::new();
    home.write("big.sgf", &("(;FF[4]PB[a]PW[b];B[j10];W[k11l10])\n".repeat(40_000) + "(;B[j10];W[j10j10])"));
    assert_has(&run(&home, "show big.sgf")[1], "the first of at least 101 items");
    assert_eq!(home.json("show big.sgf --index 300")["moves"][2], "l10");
    assert_has(&home.failure("convert big.sgf --to pgn"), "line 40001: move 2");
}

#[test]
fn an_ascii_locale_draws_in_ascii() {
    let shown = |locale| Home::new().command("show").env("LC_ALL", locale).output().unwrap().stdout;
    assert!(shown("C").is_ascii() && !shown("C.UTF-8").is_ascii());
}
