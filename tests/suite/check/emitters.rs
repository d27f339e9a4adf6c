//! The emitters, each in a small engine.

use std::process::Command;

use super::{broken, checked};
use crate::support::Home;

/// Runs a shell command in the folder, with the environment that compilers need.
pub fn shell(home: &Home, line: &str) -> String {
    let output = Command::new("sh")
        .args(["-c", line])
        .current_dir(home.path(""))
        .env_remove("PLYTRACE")
        .output()
        .unwrap();
    assert!(output.status.success(), "{line}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

pub fn save_emitter(home: &Home, language: &str, name: &str) {
    std::fs::write(
        home.path(name),
        &home.command(&format!("emitter {language}")).assert().success().get_output().stdout,
    )
    .unwrap();
}

#[test]
#[ignore = "needs Python and compilers for C and C++"]
fn each_emitter_traces_a_small_engine_alike_and_is_gone_when_off() {
    let home = Home::new();
    let c = "-O1 -Wall -Wextra -pedantic -Werror -o nim";
    for (language, name, engine, on, off) in [
        (
            "python",
            "plytrace.py",
            "nim.py",
            "PLYTRACE=t python3 nim.py".to_owned(),
            "python3 nim.py".to_owned(),
        ),
        (
            "c",
            "plytrace.h",
            "nim.c",
            format!("cc -std=c99 {c} -DPLYTRACE nim.c && PLYTRACE=t ./nim"),
            format!("cc {c} nim.c && ./nim"),
        ),
        (
            "cpp",
            "plytrace.h",
            "nim.c",
            format!("c++ -std=c++11 {c} -DPLYTRACE -x c++ nim.c && PLYTRACE=t ./nim"),
            format!("c++ {c} -x c++ nim.c && ./nim"),
        ),
        (
            "rust",
            "plytrace.rs",
            "nim.rs",
            "PLYTRACE=t rustc -D warnings --edition 2021 nim.rs && ./nim".to_owned(),
            "rustc -O -D warnings --edition 2024 nim.rs && ./nim".to_owned(),
        ),
    ] {
        save_emitter(&home, language, name);
        let source = std::fs::read_to_string(format!("examples/traced/{engine}")).unwrap();
        assert!(source.lines().skip(1).filter(|line| line.to_lowercase().contains("plytrace")).count() <= 6);

        home.write(engine, &source.replace("-beta, -alpha", "-alpha, -beta"));
        shell(&home, &on);
        assert!(broken(&checked(&home, "t", "")).contains(&"window"), "{language}");

        home.write(engine, &source);
        assert_eq!(shell(&home, &on), "93\n");
        assert_eq!(checked(&home, "t", "")["findings"], serde_json::json!([]), "{language}");
        shell(&home, "cp -n t first; mv t last");
        assert!(
            ["first_order", "first_value"].iter().all(|field| home.json("diff first last")[field].is_null())
        );

        assert_eq!(shell(&home, &off), "93\n");
        shell(&home, "! test -e t && ! test -e trace.jsonl && ! grep -qs '\"event\"' nim");
    }
}

#[test]
#[ignore = "needs Python"]
fn a_search_with_max_and_min_is_turned_into_negamax() {
    let home = Home::new();
    save_emitter(&home, "python", "plytrace.py");
    home.write(
        "homework.py",
        r#"
import math, plytrace
plytrace.start("homework", sides=("MAX", "MIN"), maximiser=0, scale=10)

@plytrace.search(score=lambda result: result[0])
def value(tree, is_max, alpha=-math.inf, beta=math.inf):
    if not isinstance(tree, list):
        return tree, None
    best = (-math.inf if is_max else math.inf, None)
    for index, child in enumerate(tree):
        plytrace.move(index)
        best = (max if is_max else min)(best, (value(child, not is_max, alpha, beta)[0], index), key=lambda pair: pair[0])
        alpha, beta = (max(alpha, best[0]), beta) if is_max else (alpha, min(beta, best[0]))
        if alpha >= beta:
            plytrace.cutoff()
            break
    return best

plytrace.end(value([[3.5, math.inf, 8], [2, 4, 6], [14, 5, -math.inf]], True)[1])
"#,
    );
    shell(&home, "PLYTRACE=t python3 homework.py");
    assert_eq!(checked(&home, "t", "")["findings"], serde_json::json!([]));
    let found = home.json("analyze t");
    assert_eq!(
        serde_json::json!([found["score"], found["pv"], found["nodes"]]),
        serde_json::json!([35, ["0", "0"], 11])
    );
}

#[test]
#[ignore = "needs Python"]
fn a_root_that_is_not_traced_or_returns_its_move_is_told_what_to_add() {
    let home = Home::new();
    save_emitter(&home, "python", "plytrace.py");
    home.write(
        "root.py",
        "import plytrace\nplytrace.start()\nplytrace.move(1)\nplytrace.search()(lambda: (0, 1))()\n",
    );
    let said = shell(&home, "! PLYTRACE=t python3 root.py 2>&1");
    assert!(said.contains("this move is at no node") && said.contains("trace it with score="), "{said}");
}
