//! Driving an outside engine over UCI or UGI.

use std::time::Duration;

use super::helm::Helm;
use super::info::Reported;
use super::{
    CHESS960, CHESS960_OPTION, HASH_OPTION, LINES_OPTION, NO_MOVE, PERFT_TOTAL, THREADS_OPTION, Universal,
    WDL_OPTION, Words,
};
use crate::any::{Move, Position};
use crate::dials::Parameter;
use crate::engine::outside::{Direction, Fault, Process, Question, Wait, pulse_of};
use crate::engine::protocol::{Client, Divided, Greeting, Interruption, Pulser};
use crate::engine::{OPTION_PREFIX, Spec};
use crate::game::{History, Side};
use crate::search::{Event, MAX_DEPTH, Observer, Pulse, Report, Stop};
use crate::text::printable;

/// An engine that takes longer than this to obey `stop` is restarted instead.
const STOPPING_TIME: Duration = Duration::from_millis(200);

pub struct UgiClient {
    protocol: Universal,
    /// Whether it is set to Chess960, if it has such an option.
    plays_chess960: Option<bool>,
    /// The number of lines that it is set to, if it has such an option.
    lines: Option<usize>,
    options: Vec<Parameter>,
    illegal_line: Option<String>,
    /// False once it has shown that the fuzzy policy cannot stop it.
    obeys: bool,
}

impl UgiClient {
    pub fn greet(
        protocol: Universal,
        process: &mut Process,
        Greeting { spec, allowed, pulse, .. }: Greeting,
    ) -> Result<Self, Fault> {
        process.send(protocol.name);
        let (greeting, _) = Wait::begin(protocol.greeted, Some(allowed)).answer(process, pulse)?;
        let declared = |option: &str| {
            let names = greeting.iter().map(|line| Words::of(line)).filter(|words| words.first() == "option");
            names.map(|words| words.between("name", "type")).find(|name| name.eq_ignore_ascii_case(option))
        };
        let numbers = [(HASH_OPTION, spec.hash), (THREADS_OPTION, spec.threads)]
            .map(|(name, number)| Some((declared(name).unwrap_or(name.to_owned()), number?.to_string())));
        let wdl = declared(WDL_OPTION).map(|name| (name, true.to_string()));
        for (name, value) in numbers.iter().flatten().chain(&wdl).chain(&spec.program.options) {
            if declared(name).is_none() {
                process.traffic.record(Direction::Noted, &format!("the engine declares no option {name}"));
            }
            // A button has no value.
            process.send(format!("setoption name {name} value {value}").trim_end_matches(" value "));
        }
        synchronise(process, Some(allowed), pulse)?;
        let is_set =
            |(name, value): &(String, String)| name.eq_ignore_ascii_case(CHESS960_OPTION) && value == "true";
        Ok(UgiClient {
            protocol,
            plays_chess960: declared(CHESS960_OPTION).map(|_| spec.program.options.iter().any(is_set)),
            lines: declared(LINES_OPTION).map(|_| 1),
            options: greeting.iter().filter_map(|line| spin(&Words::of(line), spec)).collect(),
            illegal_line: None,
            obeys: true,
        })
    }

    fn set_position(&mut self, process: &mut Process, history: &History<Position>) -> Result<(), Fault> {
        let is_chess960 =
            history.start().rules().tags().iter().any(|(name, value)| (*name, &**value) == CHESS960);
        match &mut self.plays_chess960 {
            None if is_chess960 => return Err(Fault::Lacks(CHESS960_OPTION)),
            Some(plays) if *plays != is_chess960 => {
                process.send(&format!("setoption name {CHESS960_OPTION} value {is_chess960}"));
                *plays = is_chess960;
            }
            _ => {}
        }
        process.send(&position_command(history));
        Ok(())
    }
}

impl Client for UgiClient {
    fn new_game(&mut self, process: &mut Process, allowed: Duration, pulse: Pulser) -> Result<(), Fault> {
        process.send(self.protocol.new_game);
        synchronise(process, Some(allowed), pulse)
    }

    fn search(
        &mut self,
        process: &mut Process,
        question: &Question,
        observer: &mut dyn Observer<Position>,
    ) -> Result<Report<Move>, Fault> {
        let (position, wanted) = (question.history.position(), question.plan.options.lines);
        if self.lines.is_some_and(|lines| lines != wanted) {
            process.send(&format!("setoption name {LINES_OPTION} value {wanted}"));
            self.lines = Some(wanted);
        }
        // Whatever it still had to say of its last search comes before this answer, and is dropped.
        synchronise(process, question.allowed, &mut pulse_of(observer, 0))?;
        self.set_position(process, question.history)?;
        let (mut helm, mut stopped_at) = (Helm::of(question.plan), None);
        let depth = helm.as_ref().and_then(|helm| helm.depth(self.obeys));
        process.send(&go_command(self.protocol, question, depth.unwrap_or(question.plan.limits.depth)));
        let mut wait = Wait::begin("bestmove", question.allowed);
        let mut reported = Reported::new();
        let (text, stop) = loop {
            let heard = wait.line(process, &mut pulse_of(observer, reported.nodes));
            if heard == Err(Fault::Cancelled) {
                process.send("stop");
                let stopping = Wait::begin("bestmove", Some(STOPPING_TIME));
                let (_, rest) = stopping.answer(process, &mut |_| Pulse::Go).or(Err(Fault::Cancelled))?;
                break (Words::of(&rest).first().to_owned(), Stop::Cancelled);
            }
            let line = heard?;
            let words = Words::of(&line);
            if words.first() == "bestmove" {
                break (
                    words.after("bestmove").first().copied().unwrap_or_default().to_owned(),
                    Stop::Answered,
                );
            }
            reported.read(position, &words, wanted);
            observer.observe(position, 0, Event::Lines { lines: &reported.with_moves() });
            if let Some((helm, finding)) = helm.as_mut().zip(reported.finding(wait.elapsed()))
                && let Some(pass) = helm.judge(finding)
            {
                observer.observe(position, 0, Event::Decided { pass: &pass, best: finding.best });
                if helm.has_had_enough() {
                    process.send("stop");
                    stopped_at = Some(wait.elapsed());
                }
            }
        };
        self.illegal_line = reported.illegal_line.take();
        let mv =
            position.parse_move(&text).map_err(|cause| Fault::Illegal { text, cause: cause.to_string() })?;
        if !question.plan.only.is_empty() && !question.plan.only.contains(&mv) {
            return Err(Fault::Unrestricted);
        }
        let report = reported.into_report(mv, wait.elapsed(), stop);
        // A quick search may be over before any `stop` can reach it.
        let was_slow = wait.elapsed() > stopped_at.unwrap_or_default() + STOPPING_TIME;
        if self.obeys && was_slow && helm.is_some_and(|helm| helm.was_ignored(report.depth)) {
            self.obeys = false;
            process.traffic.record(
                Direction::Noted,
                "it tells no iterations or ignores stop, so it now gets the base depth at most",
            );
        }
        if let Some(points) = report.lines[0].off_scale {
            process.traffic.record(
                Direction::Noted,
                &format!("the score {points} is beyond our scale, so no record gets it"),
            );
        }
        Ok(report)
    }

    fn options(&self) -> &[Parameter] {
        &self.options
    }

    fn illegal_line(&self) -> Option<&str> {
        self.illegal_line.as_deref()
    }

    fn perft(
        &mut self,
        process: &mut Process,
        history: &History<Position>,
        depth: u32,
        allowed: Duration,
    ) -> Result<Option<Divided>, Fault> {
        synchronise(process, Some(allowed), &mut |_| Pulse::Go)?;
        self.set_position(process, history)?;
        process.send(&format!("go perft {depth}"));
        let (mut wait, mut divided) = (Wait::begin(PERFT_TOTAL, Some(allowed)), Vec::new());
        loop {
            let line = wait.line(process, &mut |_| Pulse::Go)?;
            match line.rsplit_once(':').map(|(name, count)| (name.trim(), count.trim().parse())) {
                _ if Words::of(&line).first() == "bestmove" => return Ok(None),
                Some((name, _)) if name.eq_ignore_ascii_case(PERFT_TOTAL) => return Ok(Some(divided)),
                Some((mv, Ok(count))) if !mv.contains(' ') => divided.push((mv.to_owned(), count)),
                _ => {}
            }
        }
    }

    fn interrupt(
        &mut self,
        process: &mut Process,
        history: &History<Position>,
        how: Interruption,
        allowed: Duration,
    ) -> Result<(), Fault> {
        let pulse = &mut |_| Pulse::Go;
        self.set_position(process, history)?;
        process.send("go infinite");
        match Wait::begin("bestmove", Some(STOPPING_TIME)).answer(process, pulse) {
            Err(Fault::Silent { .. }) => {}
            answer => return answer.and(Err(Fault::Unbidden)),
        }
        if how == Interruption::Ping {
            synchronise(process, Some(allowed), pulse)?;
        }
        process.send("stop");
        let (_, rest) = Wait::begin("bestmove", Some(allowed)).answer(process, pulse)?;
        let text = Words::of(&rest).first().to_owned();
        history
            .position()
            .parse_move(&text)
            .map(drop)
            .map_err(|cause| Fault::Illegal { text, cause: cause.to_string() })
    }
}

/// The option that a line declares, if it is a number.
fn spin(words: &Words, spec: &Spec) -> Option<Parameter> {
    let name = Some(words.between("name", "type"))
        .filter(|name| words.first() == "option" && !name.contains([',', '=']))?;
    let [default, min, max] =
        ["default", "min", "max"].map(|keyword| words.number(keyword).map(|number| number as f64));
    let set = spec.program.options.iter().find(|(other, _)| other.eq_ignore_ascii_case(&name));
    let value =
        set.and_then(|(_, value)| value.parse().ok()).filter(|value: &f64| value.is_finite()).or(default)?;
    let (min, max) = (min?.min(value), max?.max(value));
    // A twentieth of the range is the usual advice, but many ranges are far wider than any sane value.
    let step =
        ((max - min) / 20.0).min(if value == 0.0 { max - min } else { value.abs() / 4.0 }).round().max(1.0);
    let (description, name) =
        ("An option of the engine".to_owned(), format!("{OPTION_PREFIX}{}", printable(&name)));
    Some(Parameter { name, value, min, max, step, is_whole: true, description, needs: None })
}

fn synchronise(process: &mut Process, allowed: Option<Duration>, pulse: Pulser) -> Result<(), Fault> {
    process.send("isready");
    Wait::begin("readyok", allowed).answer(process, pulse).map(drop)
}

fn position_command(history: &History<Position>) -> String {
    let (start, line) = (history.start(), history.start().engine_line(history.moves()));
    // Few engines take a null move, so they get the game from after the last.
    if let Some(later) = line.rsplit(' ').position(|word| word == NO_MOVE) {
        let (before, after) = history.moves().split_at(history.moves().len() - later);
        let mut rest = History::new(history.until(before.len()).position().clone());
        rest.extend(after.iter().copied());
        return position_command(&rest);
    }
    let is_usual = start.position_text() == start.rules().start(Side::First).position_text();
    let origin = if is_usual { "startpos".to_owned() } else { format!("fen {}", start.position_text()) };
    if line.is_empty() { format!("position {origin}") } else { format!("position {origin} moves {line}") }
}

fn go_command(protocol: Universal, question: &Question, depth: u32) -> String {
    let limits = question.plan.limits;
    let mut words = Vec::new();
    if let Some(clocks) = question.clocks {
        let times = protocol.times.into_iter().zip(clocks.left.map(|left| left.as_millis().max(1)));
        let increments = protocol.increments.into_iter().zip(clocks.increment.map(|gain| gain.as_millis()));
        words.extend(
            times.chain(increments).map(|(keyword, milliseconds)| format!("{keyword} {milliseconds}")),
        );
    }
    words.extend((depth < MAX_DEPTH).then(|| format!("depth {depth}")));
    words.extend(limits.nodes.map(|nodes| format!("nodes {nodes}")));
    words.extend(limits.time.map(|time| format!("movetime {}", time.as_millis())));
    if words.is_empty() {
        words.push("infinite".to_owned());
    }
    if !question.plan.only.is_empty() {
        words.push("searchmoves".to_owned());
        words.extend(question.plan.only.iter().map(|&mv| question.history.position().engine_text(mv)));
    }
    format!("go {}", words.join(" "))
}
