//! `plyscope check`, `diff` and `emitter`, and traces from other engines.

mod emitters;
mod engines;
mod inputs;
mod planted;
mod subject;

use serde_json::Value;

use crate::support::Home;
pub use emitters::shell;

/// What `check` prints, once its exit status is held to that.
#[track_caller]
pub fn checked(home: &Home, arguments: &str, input: &str) -> Value {
    let output = home.command(&format!("check {arguments} --json")).write_stdin(input).output().unwrap();
    let found: Value = serde_json::from_slice(&output.stdout).unwrap_or_else(|_| panic!("{output:?}"));
    assert_eq!(output.status.code(), Some(if found["errors"] == 0 { 0 } else { 3 }));
    found
}

pub fn errors(found: &Value) -> Vec<&Value> {
    found["findings"].as_array().unwrap().iter().filter(|finding| finding["severity"] == "error").collect()
}

/// The rules that have an error.
pub fn broken(found: &Value) -> Vec<&str> {
    let mut rules: Vec<_> = errors(found).iter().map(|finding| finding["rule"].as_str().unwrap()).collect();
    rules.dedup();
    rules
}
