//! `plyscope fuzzy`

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, anyhow, ensure};
use serde_json::{Map, Value, json};

use super::input::InputEncoding;
use super::output::{notice, print, print_json};
use crate::fuzzy::{Explanation, FiredRule, Graded, System, read_fml};
use crate::text::{Encoding, one_line, quoted, unknown};

#[derive(clap::Args)]
pub struct Arguments {
    /// A Mamdani or TSK system in FML
    file: PathBuf,
    #[command(flatten)]
    encoding: InputEncoding,
    /// An input's value; give one for each
    #[arg(long = "input", value_name = "NAME=VALUE", num_args = 1.., value_parser = assignment)]
    inputs: Vec<(String, f64)>,
    /// Print the system as standard FML instead of evaluating it
    #[arg(long, conflicts_with_all = ["inputs", "json"])]
    rewrite: bool,
    /// Print one JSON object instead of text
    #[arg(long)]
    json: bool,
}

fn assignment(text: &str) -> Result<(String, f64), &'static str> {
    let (name, value) = text.rsplit_once('=').ok_or("expected NAME=VALUE, as in food=6.5")?;
    let value = value.trim().replace('\u{2212}', "-").parse().ok().filter(|value: &f64| value.is_finite());
    Ok((name.trim().to_owned(), value.ok_or("the value must be a number, such as 6.5")?))
}

pub fn read_system(file: &Path, encoding: Option<Encoding>) -> Result<System> {
    let text = read_fml(file, encoding).with_context(|| format!("cannot read {}", file.display()))?;
    text.notice().iter().for_each(|doubt| notice(&format!("{}: {doubt}", file.display())));
    System::from_fml(text.text()).with_context(|| file.display().to_string())
}

impl Arguments {
    pub fn run(&self) -> Result<ExitCode> {
        let system = read_system(&self.file, self.encoding.input_encoding)?;
        if self.rewrite {
            return print(&system.to_fml(system.name()));
        }
        let inference = system.infer(&self.values(&system)?);
        let outputs = system
            .outputs()
            .iter()
            .enumerate()
            .map(|(index, output)| (&output.name, system.explain(&inference, index)));
        if self.json {
            print_json(&to_json(&outputs.collect::<Vec<_>>()))
        } else {
            print(&outputs.map(|(name, why)| to_text(name, &why)).collect::<Vec<_>>().join("\n"))
        }
    }

    fn values(&self, system: &System) -> Result<Vec<f64>> {
        let names: Vec<_> = system.inputs().iter().map(|input| input.name.as_str()).collect();
        let mut values = vec![None; names.len()];
        for (name, value) in &self.inputs {
            let exact = names.iter().position(|known| known == name);
            let index = exact.or(names.iter().position(|known| known.eq_ignore_ascii_case(name)));
            let index = index.ok_or_else(|| anyhow!(unknown("input", name, &names)))?;
            ensure!(values[index].replace(*value).is_none(), "the input {} is given twice", quoted(name));
            let (left, right) = system.inputs()[index].domain.clone().into_inner();
            if !(left..=right).contains(value) {
                notice(&format!(
                    "{} runs from {left} to {right}, so {value} counts as {}",
                    quoted(name),
                    value.clamp(left, right)
                ));
            }
        }
        let missing: Vec<_> = (system.inputs().iter().zip(&values).filter(|(_, value)| value.is_none()))
            .map(|(input, _)| {
                format!("{} ({} to {})", quoted(&input.name), input.domain.start(), input.domain.end())
            })
            .collect();
        ensure!(missing.is_empty(), "give --input NAME=VALUE for {}", missing.join(", "));
        Ok(values.into_iter().flatten().collect())
    }
}

/// To four decimals, without the zeros at the end.
fn number(value: f64) -> String {
    format!("{value:.4}").trim_end_matches('0').trim_end_matches('.').to_owned()
}

fn to_text(name: &str, why: &Explanation) -> String {
    let graded = |Graded { name, value, memberships }: &Graded| {
        let held = memberships.iter().filter(|(_, degree)| *degree > 0.0);
        let sets: Vec<_> = held.map(|(term, degree)| format!("{term} {degree:.2}")).collect();
        let value = value.map_or(String::new(), |value| format!(" = {}", number(value)));
        format!("{name}{value}: {}", if sets.is_empty() { "in no set".to_owned() } else { sets.join(", ") })
    };
    let fired = |FiredRule { name, condition, conclusion, strength, value }: &FiredRule| {
        let start = if condition.starts_with("unless ") { "" } else { "if " };
        format!("{strength:.2} {name}: {start}{condition} then {conclusion} ({})", number(*value))
    };
    let lines = why.graded.iter().map(graded).chain(why.rules.iter().map(fired));
    let lines: String = lines.map(|line| format!("  {}\n", one_line(&line))).collect();
    format!("{} = {}: {}\n{lines}", one_line(name), number(why.value), why.method)
}

fn to_json(outputs: &[(&String, Explanation)]) -> Value {
    let degrees = |input: &Graded| {
        Map::from_iter(input.memberships.iter().map(|(term, degree)| (term.clone(), json!(degree))))
    };
    let graded = outputs.iter().flat_map(|(_, why)| &why.graded);
    let rules = outputs.iter().flat_map(|(output, why)| {
        why.rules.iter().map(move |rule| json!({ "name": rule.name, "output": output, "strength": rule.strength, "value": rule.value }))
    });
    json!({
        "outputs": Map::from_iter(outputs.iter().map(|&(name, ref why)| (name.clone(), json!(why.value)))),
        "memberships": Map::from_iter(graded.map(|input| (input.name.clone(), degrees(input).into()))),
        "rules": rules.collect::<Vec<_>>(),
    })
}
