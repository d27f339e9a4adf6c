//! The fuzzy engine and the depth policies.

use plyscope::fuzzy::System;
use serde_json::{Value, json};

use crate::support::{self, Home, assert_has, failure};

const MODEL: &str = include_str!("round-numbers.fml");
const OLD: &str = include_str!("old-dialect.fml");

fn decision(position: &str, keys: &str) -> Value {
    support::json(&["analyze", "--position", position, "--engine", &format!("full,{keys}")], "")["decision"]
        .take()
}

#[test]
fn inference_matches_a_calculation_by_hand() {
    // pieces, own, enemy, placement, strength, phase, captures: half weak and half even, in the middle game.
    let inference = System::from_fml(MODEL).unwrap().infer(&[20.0, 9.0, 11.0, 0.5, -1.0, 1.0, 4.0]);
    assert_eq!(inference.memberships[4], [0.5, 0.5, 0.0]);
    assert!((inference.outputs[0].value - (9.0 - 11.0 + 0.8 * 0.5)).abs() < 1e-12);
    assert!((inference.outputs[1].value - (0.5 * (4.0 - 2.0 + 0.2) + 0.5 * (3.0 - 2.0 + 0.2))).abs() < 1e-12);
}

#[test]
fn a_written_system_reads_back_the_same() {
    let varied = MODEL
        .replacen("<clause>", "<clause modifier=\"very\">", 1)
        .replacen("connector=\"and\"", "connector=\"or\" weight=\"0.5\"", 1)
        .replacen("<leftLinearShape param1=\"0\"", "<rightGaussianShape param1=\"0\"", 1)
        .replacen("<tskThen>", "<tskElse>", 1)
        .replacen("</tskThen>", "</tskElse>", 1)
        .replace("round numbers", "&lt;a&gt; &amp; &quot;b&quot;");
    let system = System::from_fml(&varied).unwrap();
    assert_eq!(System::from_fml(&system.to_fml("---> <a> --")), Ok(system));
}

#[test]
fn a_broken_model_is_refused_with_its_line() {
    let line_of = |part: &str| 1 + MODEL[..MODEL.find(part).unwrap()].matches('\n').count();
    for (good, bad, why) in [
        ("<term>weak</term>", "<term>week</term>", "did you mean \"weak\""),
        ("<leftLinearShape param1=\"-2\"", "<leftLinearShape param1=\"2\"", "must ascend"),
        ("<leftLinearShape param1=\"-2\"", "<leftLinearShape param1=\"NaN\"", "not a number"),
        ("<triangularShape", "<starShape", "<starShape> is not supported"),
        ("andMethod=\"PROD\"", "andMethod=\"PORD\"", "did you mean \"PROD\""),
    ] {
        let error = System::from_fml(&MODEL.replacen(good, bad, 1)).unwrap_err();
        assert_eq!(error.line as usize, line_of(good));
        assert_has(&error.cause, why);
    }
    assert_has(&System::from_fml(&"<a>".repeat(100_000)).unwrap_err().cause, "nest");
}

#[test]
fn the_command_evaluates_and_explains_a_mamdani_system_in_the_old_dialect() {
    let home = Home::new();
    home.write("old.xml", OLD);
    // At 15 it is cold 0.25, mild 1 and warm 0.25, so the singletons 8 and 2 get 0.25 and 0.5.
    let result = home.json("fuzzy old.xml --input 'Room heat=15'");
    assert_eq!(result["outputs"], json!({ "power": 4.0 }));
    assert_eq!(result["memberships"]["room heat"], json!({ "warm": 0.25, "mild": 1.0, "cold": 0.25 }));
    assert_eq!(home.json("fuzzy old.xml --input 'room heat=0'")["outputs"]["power"], 7.0);
    let text = home.command("fuzzy old.xml --input 'room heat=15'").output().unwrap().stdout;
    assert_has(
        &String::from_utf8(text).unwrap(),
        "0.50 ease off: if room heat is somewhat warm then power is low (2)",
    );
    assert_has(&home.failure("fuzzy old.xml"), "for \"room heat\" (0 to 30)");
    let system = System::from_fml(OLD).unwrap();
    assert_eq!(System::from_fml(&system.to_fml("")), Ok(system));
}

#[test]
fn what_could_grow_without_limit_or_is_unsupported_is_refused_by_name() {
    let made_of = |name: &str, part: &str| {
        format!(
            "<FuzzyTerm name='{name}'><circularDefinition><or>{}</or></circularDefinition></FuzzyTerm>",
            format!("<termName>{part}</termName>").repeat(9)
        )
    };
    let with_terms = |terms: String| OLD.replacen("</FuzzyVariable>", &(terms + "</FuzzyVariable>"), 1);
    for (text, why) in [
        (format!("<!DOCTYPE a [<!ENTITY b 'c'>]>{OLD}"), "entities are not supported"),
        (with_terms(made_of("a", "b") + &made_of("b", "a")), "defined by itself"),
        (with_terms(made_of("a", "cold") + &made_of("b", "a") + &made_of("c", "b")), "more than 256 others"),
        (OLD.replace("RuleBase", "anYaRuleBase"), "AnYa systems are not supported"),
        (OLD.replace("\"mamdani\"", "\"tsk\""), "of the type \"tsk\" is not supported"),
        (OLD.replace("\"somewhat\"", "\"above\""), "modifier \"above\""),
    ] {
        assert_has(&System::from_fml(&text).unwrap_err().cause, why);
    }
}

#[test]
fn linear_rises_with_the_move_number_once_a_piece_is_taken() {
    let depth = |position: &str| decision(position, "policy=linear,depth=1")["depth"].clone();
    let (whole, less) = ("bbbbbb/bbbbbb/6/6/wwwwww/wwwwww w", "bbbbbb/bbbbb1/6/6/wwwwww/wwwwww w");
    assert_eq!(depth(&format!("{whole} 0 30")), 1);
    assert_eq!(
        [7, 8, 16, 99].map(|number| depth(&format!("{less} 0 {number}"))),
        [1, 2, 3, 4].map(Value::from)
    );
    let guessed = decision("6/b5/6/6/6/w5 w", "policy=linear,depth=1");
    assert_eq!((&guessed["move_number_estimated"], &guessed["depth"]), (&json!(true), &json!(4)));
}

#[test]
fn fuzzy_follows_its_rules_and_is_held_to_its_budget() {
    let depth = |position, keys| decision(position, keys)["depth"].as_u64().unwrap();
    let (behind, ahead) = ("bbbbbb/bbbb2/6/6/wwww2/1www2 w", "bbbbbb/bbbb2/6/6/wwww2/1www2 b");
    let keys =
        concat!("policy=fuzzy,depth=3,model=", env!("CARGO_MANIFEST_DIR"), "/tests/suite/round-numbers.fml");
    assert_eq!(
        [depth("bbbbbb/bbbbbb/6/6/wwwwww/wwwwww w", keys), depth(ahead, keys), depth(behind, keys)],
        [2, 3, 5]
    );
    let held = decision(behind, &format!("{keys},nodes=1000"));
    assert!(held["capped"] == true && held["expected_nodes"].as_f64().unwrap() <= 1000.0, "{held}");
}

#[test]
fn a_users_model_decides_the_depth() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("mine.fml");
    let (start, keys) =
        ("bbbbbb/bbbbbb/6/6/wwwwww/wwwwww w", format!("policy=fuzzy,depth=2,model={}", path.display()));
    let shallow = MODEL.find("name=\"shallow\"").unwrap();
    std::fs::write(&path, MODEL[..shallow].to_owned() + &MODEL[shallow..].replacen(">-1<", ">2<", 1))
        .unwrap();
    assert_eq!(decision(start, &keys)["depth"], 4);
    std::fs::write(&path, MODEL.replace("\"captures\"", "\"capturs\"")).unwrap();
    assert_has(
        &failure(&["analyze", "--engine", &format!("full,{keys}")], "", 1),
        "mine.fml: unknown input \"capturs\"",
    );
}

/// JFML takes all the names of a file for one set of XML ids.
#[test]
fn no_shipped_or_written_model_names_a_rule_like_a_term() {
    let old = std::fs::read_to_string("tests/stored/1/depth.fml").unwrap();
    let system = System::from_fml(&old).unwrap();
    let clashes = |text: &str| {
        let names =
            |tag: &str| text.split(tag).skip(1).filter_map(|rest| rest.split('"').next()).collect::<Vec<_>>();
        names("Rule name=\"").iter().any(|rule| names("Term name=\"").contains(rule))
    };
    assert!(clashes(&old) && !clashes(&system.to_fml("")));
    assert_eq!(System::from_fml(&system.to_fml("")), Ok(system));
    let (mut folders, mut models) = (vec![std::path::PathBuf::from("src")], 0);
    while let Some(folder) = folders.pop() {
        for path in std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
            if path.is_dir() {
                folders.push(path);
            } else if path.extension().is_some_and(|extension| extension == "fml") {
                assert!(!clashes(&std::fs::read_to_string(&path).unwrap()), "{}", path.display());
                models += 1;
            }
        }
    }
    assert!(models >= 10);
}
