//! Reading and writing games and positions.

use plyscope::game::surakarta::{Rules, Stalled, Surakarta};
use plyscope::game::{Game, Notation, Outcome, Side};
use plyscope::record::{self, Collection, NodeId, ROOT, Record, write_epd, write_pgn};
use proptest::prelude::*;
use proptest::sample::Index;

use crate::support::{assert_has, games, seeded};

fn read(text: &str) -> Collection<Surakarta> {
    record::read(text, None, &Rules::default()).unwrap()
}

fn main_line(record: &Record<Surakarta>) -> String {
    record.start().line_text(record.history(record.line_end(ROOT)).moves()).join(" ")
}

/// The format, main line and fault of a text's first entry.
fn first(text: &str) -> (&'static str, String, String) {
    let file = read(text);
    (
        file.format,
        main_line(&file.entries[0].record),
        file.faults().next().map_or(String::new(), ToString::to_string),
    )
}

/// All that a record holds below a node.
fn outline(record: &Record<Surakarta>, node: NodeId) -> String {
    let children: String = record.children(node).iter().map(|&child| outline(record, child)).collect();
    format!("({:?} {:?} {children})", record.move_to(node), record.annotation(node))
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn pgn_round_trips(
        game in games(),
        branches in prop::collection::vec((any::<Index>(), any::<Index>(), "[ -~é中]{0,90}", prop::option::of(any::<u8>())), 0..30),
        tag in "[ -~é中]{0,20}",
    ) {
        let mut record = Record::new(*game.position());
        record.tags.push(("Event".to_owned(), tag));
        let mut nodes = vec![ROOT];
        for (parent, choice, comment, mark) in branches {
            let parent = *parent.get(&nodes);
            let moves = record.history(parent).position().legal_moves();
            record.annotate(parent).remark(&comment);
            if !moves.is_empty() {
                let node = record.play(parent, *choice.get(&moves)).unwrap();
                record.annotate(node).marks.extend(mark.map(|mark| mark % 9));
                nodes.push(node);
            }
        }
        let text = write_pgn(&record);
        let file = read(&text.repeat(2));
        prop_assert_eq!((file.entries.len(), file.faults().count()), (2, 0), "{}", text);
        let again = &file.entries[1].record;
        prop_assert_eq!((again.start(), &again.tags, outline(again, ROOT)), (record.start(), &record.tags, outline(&record, ROOT)));
        prop_assert_eq!(write_pgn(again), text);
    }

    #[test]
    fn epd_round_trips(game in games(), id in "[a-z][ -~中]{0,20}", comment in "[ -~中]{0,40}") {
        let mut record = Record::new(*game.position());
        record.tags.push(("id".to_owned(), id));
        record.tags.extend(game.position().legal_moves().first().map(|&mv| ("bm".to_owned(), game.position().move_text(mv))));
        record.annotate(ROOT).remark(&comment);
        let file = read(&write_epd(&record));
        let again = &file.entries[0].record;
        prop_assert_eq!((again.start(), &again.tags, again.annotation(ROOT)), (record.start(), &record.tags, record.annotation(ROOT)));
    }

    #[test]
    fn no_text_panics_a_reader(words in prop::collection::vec(prop::sample::select(&[
        "a2-a3", "a5-a4", "A2-B3", "C#", "1.", "...", "(", ")", "{", "}", "[", "]", "\"", ";", "\n", " ", " ", "$", "!", "?", "*", "1-0",
        "[FEN \"", "6/6/6/6/w5/1b4 w", "bm", "id", "!BBBBBB\n", "B1A-2A\n", "#", "|", "%", "中", "\\", "“", ",",
    ][..]), 0..40)) {
        for format in record::formats::<Surakarta>() {
            if let Ok(file) = record::read::<Surakarta>(&words.concat(), Some(format.name), &Rules::default()) {
                prop_assert_eq!(read(&write_pgn(&file.entries[0].record)).faults().count(), 0);
            }
        }
    }
}

#[test]
fn pgn_keeps_tags_rules_comments_and_variations() {
    let file = read(
        "My games\n\n[White \"A \"B\" C\"]\n[stalled \"draw\"]\n[Result \"0-1\"]\n\n\
         1.b2-b3?! {[%eval 0.25,8] odd} ({instead} 1. c2-c3 $14 (1. a2a3)) 1…e5–e4 ; mine\n0-1\n\n[Event \"2\"] a2-a3",
    );
    let game = &file.entries[0].record;
    assert_eq!((file.entries.len(), main_line(game).as_str()), (2, "b2-b3 e5-e4"));
    assert_eq!((game.tag("white"), game.result), (Some("A \"B\" C"), Some(Outcome::Win(Side::Second))));
    assert_eq!(game.start().rules().stalled, Stalled::Draw);
    let said = game.annotation(game.children(ROOT)[0]);
    assert_eq!((said.sign(), said.eval(), said.prose().as_str()), (Some("?!"), Some("0.25"), "odd"));
    assert_has(
        &write_pgn(game).replace('\n', " "),
        "{My games} 1. b2-b3?! {[%eval 0.25,8] odd} ({instead} 1. c2-c3 $14) (1. a2-a3) 1... e5-e4 {mine} 0-1",
    );
}

#[test]
fn a_saved_game_keeps_its_rules_under_other_settings() {
    let mut other = Rules::default();
    (other.quiet_plies, other.stalled) = (10, Stalled::Draw);
    let file =
        record::read::<Surakarta>(&write_pgn(&Record::new(Surakarta::default())), None, &other).unwrap();
    assert_eq!(file.entries[0].record.start().rules(), Rules::default());
}

#[test]
fn a_fault_keeps_the_legal_part_and_names_its_place() {
    for (text, legal, fault) in [
        (
            "1. a2-a3 a5-a4\n2. a3-a5 b5-b4",
            "a2-a3 a5-a4",
            "line 2: move 3, \"a3-a5\", is illegal: a5 is not next to a3",
        ),
        ("1. a2-a3 (1. a2-a4 a5-a4) a5-a4", "a2-a3 a5-a4", "line 1: move 1, \"a2-a4\""),
        ("1. a2-a3\n{oops a5-a4", "a2-a3", "line 2: the comment that starts here has no closing }"),
        ("1. a2-a3\n(1. b2-b3\n", "a2-a3", "line 2: the variation that starts here has no closing )"),
        ("1. b2-bb3 e5-e4\n2. a2-a3", "", "line 1: move 1, \"b2-bb3\""),
        ("1. b2-bb3\n2. a2-a3", "", "line 1: move 1, \"b2-bb3\""),
        ("b2-b3; e5-e4; a2-a3", "b2-b3", "; starts a comment"),
        ("6/6/6/6/w5/1b4 w moves a2xb1", "", "moves cannot follow"),
        ("1. a2-a3 ) a5-a4", "a2-a3", "line 1: this ) closes no variation"),
        ("[FEN \"6/6 w\"]\n*\n[Event \"b\"]\na2-a3", "a2-a3", "line 1: bad position"),
        ("6/6/6/6/w5/1b4 w bm a2-a4;", "", "line 1: bm has the bad value \"a2-a4\""),
        (&format!("1. a2-a3 {}", "(b2-b3 ".repeat(5000)), "a2-a3", "nest at most 200 deep"),
        (&"a2-a3 a5-a4 a3-a2 a4-a5 ".repeat(2501), "a2-a3 a5-a4", "at most 10000 moves"),
    ] {
        let (_, line, said) = first(text);
        assert!(line == legal || line.len() > 1000 && line.starts_with(legal), "{line}");
        assert_has(&said, fault);
    }
    let newer = record::read::<Surakarta>("[PlyscopeFormat \"3\"]\n*", None, &Rules::default());
    assert_has(&newer.unwrap_err().to_string(), "install a newer one");
}

#[test]
fn a_bare_list_is_ruc_if_in_capitals_or_with_a_final_letter() {
    for (text, format, line) in [
        ("A2-B3 E5-D4", "ruc", "a5-b4 e2-d3"),
        ("Round 3\na2-b3 e5-d4 R#", "ruc", "a5-b4 e2-d3"),
        ("a2-b3 e5-d4", "pgn", "a2-b3 e5-d4"),
        ("1. A2-B3 E5-D4", "pgn", "a2-b3 e5-d4"),
    ] {
        assert_eq!(first(text), (format, line.to_owned(), String::new()));
    }
    assert_has(&read("A2-B3").notices[0], "read as RUC");
    assert_has(&read("a2-b3").notices[0], "plain list");
    let forced = record::read::<Surakarta>("A2-B3", Some("pgn"), &Rules::default()).unwrap();
    assert_eq!(main_line(&forced.entries[0].record), "a2-b3");
}

#[test]
fn contest_rows_count_from_whichever_makes_the_game_legal() {
    let board = "!BBBBBB\n!BBBBBB\n!000000\n!000000\n!RRRRRR\n!RRRRRR\n";
    let expected = ("contest", "a5-a4 c2-d3 a4-b3".to_owned(), String::new());
    for text in [
        format!("#2024-08-01|北京\n{board}B1A-2A\nR4C-3D\nB2A-3B\n"),
        format!("{board}B2A - 3A\nR5C - 4D\nB3A - 4B"),
        "b1a-2a\n\nr4c-3d\nb2a-3b".to_owned(),
    ] {
        assert_eq!(first(&text), expected, "{text}");
    }
    assert_eq!(first("!000000\n!000000\n!000000\n!000000\n!R00000\n!0B0000\nR4Ax5B").1, "a2xb1");
    assert_has(
        &first(&format!("{board}R5A-4A\nR5B-4B")).2,
        "line 8: move 2, \"R5B-4B\", is illegal: Black is to move",
    );
    let two = read(&format!("#d|p\n{board}B1A-2A\n#e|q\n{board}R4A-3A\n"));
    assert_eq!(
        two.entries.iter().map(|entry| entry.record.tag("Site")).collect::<Vec<_>>(),
        [Some("p"), Some("q")]
    );
}
