//! Homework, exercises and lessons in the Steps view.

use std::fs;

use insta::assert_snapshot;

use super::*;

const FOUR_PLIES: &str = "[[[[16,19],[14,12]],[[17,18],[11,13]]],[[[15,12],[13,11]],[[10,12],[10,14]]]]";
const WORKED: [&str; 5] = [
    "[chance[10,8,3],chance[1/4:20,3/4:0]]",
    "bounds=0..10,[chance[10,8,6],chance[1,9,7]]",
    "players=3,[[(1,2,6),(4,2,3)],[(6,1,2),(7,4,1)]]",
    "[[3,12],[x=?,5]]",
    "ucb=1.4,{4/12}[{6/8}[{1/5}=1,{1/3}=0],{1/3}=1,{1/1}=0]",
];

fn tree(text: &str) -> Driver {
    let mut driver = Driver::open("homework", start_of("tree"), "alphabeta");
    driver.keys("2").paste(text);
    driver
}

#[test]
fn each_kind_of_tree_is_drawn_with_its_working() {
    for (name, text, keys) in [
        ("four_plies", FOUR_PLIES, "⇲"),
        ("folded", "generate branching=3 depth=5", "ccc"),
        ("chance", WORKED[0], "→→↑"),
        ("players", WORKED[2], "⇲"),
        ("unknown", WORKED[3], "⇲"),
        ("tallies", WORKED[4], "→→"),
        ("little_boards", "oox/x../ox. x", "2:engine alphabeta,depth=3\n⇲"),
    ] {
        assert_snapshot!(name, tree(text).keys(keys).screen());
    }
}

#[test]
fn worked_searches_step_both_ways_and_their_quiz_takes_its_own_answers() {
    for text in WORKED {
        let (mut driver, mut screens) = (tree(text), Vec::new());
        // Only a wider screen has the code beside UCT's working.
        driver.size = (140, 40);
        while !driver.keys("→").screen().contains("Done.") {
            screens.push(driver.screen());
            assert!(driver.screen().contains('▸'), "{}", driver.screen());
        }
        screens.iter().rev().for_each(|screen| assert_eq!(&driver.keys("←").screen(), screen));
        driver.keys("⇱z");
        while !driver.keys("→").screen().contains("Done.") {
            if let Some(question) = driver.app.bench.steps().unwrap().question().cloned() {
                driver.keys(&question.answer).keys("\n").shows("Right");
            }
        }
        assert!(driver.app.bench.steps().unwrap().quiz().asked >= 3, "{text}");
    }
}

#[test]
fn the_quiz_keeps_its_secret_and_its_score() {
    let mut driver = tree("[[3,12,8],[2,4,6],[14,5,2]]");
    driver.keys("c←").shows("closed").keys("z→").shows("Is there a cut-off").hides("closed");
    driver.keys("⎋").shows("quiz 0 of 1").keys("z").shows("score 0 of 1");
    driver.paste("[chance[1,2,2],0]").keys("z");
    let is_asked = |_: &u8| driver.keys("→").app.bench.steps().unwrap().question().is_some();
    (0..20).find(is_asked).expect("a question");
    driver.keys("1.67\n").shows("Right: 5/3").shows("quiz 1 of 2");
}

#[test]
fn marking_what_is_pruned_is_judged_by_the_leaves() {
    let mut driver = tree("[[3,12,8],[2,4,6],[14,5,2]]");
    driver.keys("p↓→↓→ → \n").says("Right: just those are pruned.").shows("score 1 of 1");
    driver
        .keys("p")
        .click_on("▼D")
        .keys("\n")
        .says("Not quite. You missed I, J. The search needs K, L, M.")
        .shows("score 1 of 2");
}

#[test]
fn the_cursor_unfolds_a_large_tree_and_goes_to_a_node() {
    let mut driver = tree("generate branching=4 depth=5");
    driver.hides("▼V").keys("t↓↓").shows("▼V").keys("\n").says("MIN tries F");
}

#[test]
fn a_tree_shows_only_what_applies_to_it() {
    let mut driver = tree("[[3,12,8],[2,4,6],[14,5,2]]");
    driver.keys("x").shows("▸ [ ] failhard").hides("quiescence").keys("⎋:why j\n").says("cut");
    driver.keys("⎋1").hides("strength").hides("Depth").hides("policy");
    driver
        .paste(WORKED[0])
        .shows("expectimax")
        .keys(":engine pvs\n")
        .says("expectimax can")
        .keys("3")
        .says("needs plain scores");
    driver.paste("[[1,2],[0,3]]").shows("alphabeta");
}

#[test]
fn the_tree_is_exported_as_it_stands() {
    let mut driver = tree("[[3,12,8],[2,4,6],[14,5,2]]");
    driver.keys("c").run_on("export svg", "tree.svg").run_on("export tikz", "tree.tex").screen();
    let [svg, tex] = ["tree.svg", "tree.tex"].map(|name| fs::read_to_string(driver.path(name)).unwrap());
    assert!(svg.contains("[3,2]") && tex.contains("${\\leq}$2") && !svg.contains("[3,14]"), "{svg}");
}

/// For each prompt: the keys that it asks for, and what it promises.
#[test]
fn every_lesson_shows_what_it_says() {
    let lessons: [(&str, &[(&str, &str)]); 5] = [
        (
            "",
            &[
                ("", "Nothing has been"),
                ("→→", "MAX tries B"),
                ("→→→", "β falls from +∞ to 3"),
                ("↑→", "α rises from -∞ to 3"),
                ("c", "other 2 moves here are skipped"),
                ("→→→↓", "D is worth 2"),
                ("⇲", "7 leaves"),
                ("m", "MAX can already hold MIN to -3"),
                ("z→→→→→3\n", "Right"),
                ("p↓→↓→→→ \n", "Right"),
            ],
        ),
        (
            " ordering",
            &[
                ("⇲", "No leaf was pruned"),
                ("⇲", "5 leaves"),
                ("→→↓", "The root is done: it is worth 4"),
                ("→→→", "MAX tries D"),
            ],
        ),
        (
            " expectimax",
            &[
                ("→→→→→", "1/3 × 10 = 10/3"),
                ("↑", "= 7."),
                ("⇲", "MAX plays B, worth 7"),
                ("c", "Even if all the rest were 10"),
            ],
        ),
        (
            " uct",
            &[
                ("→→", "D: 1/1 + 1.4·√(ln 12 / 1)"),
                ("→→→", "goes from 4/12 to 5/13"),
                ("z→→", "Which does MAX select?"),
            ],
        ),
        (
            " tables",
            &[
                ("⇲", "It took"),
                (":break event store\n]", "The table remembers"),
                (":break clear\n:break event hit\n]", "That settles it"),
                ("⇲", "It took"),
            ],
        ),
    ];
    for (name, prompts) in lessons {
        let mut driver = Driver::new();
        driver.keys(&format!(":lesson{name}\n"));
        for (number, (keys, promise)) in (1..).zip(prompts) {
            driver
                .shows(&format!("{number} of {}", prompts.len()))
                .keys(keys)
                .keys(if keys.ends_with(']') { "←→" } else { "" })
                .says(promise);
            let onward = if driver.app.is_asked() { "⎋\n" } else { "\n" };
            driver.keys(onward);
        }
        driver.says("that is the end");
    }
}

#[test]
fn the_small_games_are_played_by_keys_and_clicks() {
    let mut driver = Driver::new();
    driver.keys(":game connect4\n\n\n→↓\n:4\n").has_played("4 5 4");
    assert_snapshot!("connect4", driver.keys("⎋:depth 4\n").screen());
    assert_snapshot!("tictactoe", driver.keys(":game tictactoe\nb2\na1\n").screen());
    assert_snapshot!("nim", driver.keys(":game nim\nc4\n").screen());
    for game in ["connect4", "tictactoe", "nim"] {
        driver
            .keys(&format!(":game {game}\n:rules\n"))
            .shows("•")
            .keys("⎋1..3")
            .shows("Accuracy")
            .keys("2→→")
            .shows("tries");
    }
}

#[test]
fn a_tree_can_be_typed_in_any_game_and_its_last_sum_stays_on_show() {
    Driver::new().keys(":position max[chance[10,8,3],5]\n2⇲").shows("Working").shows("= 7");
}
