//! Being an engine over GTP.

use std::io::{self, BufRead, Write};
use std::time::{Duration, Instant};

use super::clock::{Allowance, Clock};
use crate::any::dialect::{Goban, colour};
use crate::any::{GameSettings, Move, Position};
use crate::engine::Engine;
use crate::engine::protocol::choose_turn;
use crate::game::Game;
use crate::game::{History, Outcome, Side};
use crate::search::Table;
use crate::text::{Incoming, lines_of};

#[rustfmt::skip]
const COMMANDS: [&str; 17] = [
    "protocol_version", "name", "version", "known_command", "list_commands", "quit", "boardsize", "clear_board",
    "komi", "play", "genmove", "reg_genmove", "undo", "showboard", "final_score", "time_settings", "time_left",
];
const SYNTAX: &str = "syntax error";

type Answer<T = String> = Result<T, &'static str>;

struct Server<'a> {
    goban: Goban<Position>,
    engine: &'a Engine,
    settings: &'a GameSettings,
    table: Table,
    game: History<Position>,
    /// The game before each move.
    earlier: Vec<History<Position>>,
    /// What a game starts with, and what each side has left.
    clock: Option<Clock>,
    left: [Option<Clock>; 2],
}

fn side_of(word: &str) -> Answer<Side> {
    let is_named = |&side: &Side| {
        let name = colour(side, Side::First);
        word.eq_ignore_ascii_case(name) || word.eq_ignore_ascii_case(&name[..1])
    };
    Side::BOTH.into_iter().find(is_named).ok_or(SYNTAX)
}

fn allowance(seconds: &str, moves: &str) -> Answer<Allowance> {
    let time = seconds.parse::<u32>().map(|seconds| Duration::from_secs(seconds.into()));
    time.ok().zip(moves.parse().ok()).map(|(time, moves)| Allowance { time, moves }).ok_or(SYNTAX)
}

impl Server<'_> {
    fn answer(&mut self, command: &str, arguments: &[&str]) -> Answer {
        match (command, arguments) {
            ("protocol_version", _) => return Ok("2".to_owned()),
            ("name", _) => return Ok("plyscope".to_owned()),
            ("version", _) => return Ok(env!("CARGO_PKG_VERSION").to_owned()),
            ("known_command", [name]) => return Ok(COMMANDS.contains(name).to_string()),
            ("list_commands", _) => return Ok(COMMANDS.join("\n")),
            ("showboard", _) => return Ok(self.game.position().position_text()),
            ("final_score", _) => {
                let Some(Outcome::Win(side)) = self.game.position().outcome() else {
                    return Err("cannot score");
                };
                return Ok(format!("{}+R", colour(side, Side::First)[..1].to_uppercase()));
            }
            ("genmove" | "reg_genmove", [side]) => {
                return Ok(self.generate(side_of(side)?, command == "genmove"));
            }
            ("quit", _) | ("komi", [_]) => {}
            ("boardsize", [_, ..]) => {
                self.begin((self.goban.empty)(&arguments.join(" ")).ok_or("unacceptable size")?)
            }
            ("clear_board", _) => self.begin(self.game.position().rules().start(Side::First)),
            ("play", [side, point]) => {
                let game = self.turned_to(side_of(side)?);
                let mv = game.position().parse_move(point).or(Err("illegal move"))?;
                self.play(game, mv);
            }
            ("undo", _) => self.game = self.earlier.pop().ok_or("cannot undo")?,
            ("time_settings", [main, period, moves]) => {
                self.clock = Clock::new(allowance(main, "0")?.time, allowance(period, moves)?);
                self.left = [self.clock; 2];
            }
            ("time_left", [side, seconds, moves]) => {
                let clock = &mut self.left[side_of(side)?.index()];
                *clock = Some(Clock::told(*clock, allowance(seconds, moves)?));
            }
            _ => return Err(if COMMANDS.contains(&command) { SYNTAX } else { "unknown command" }),
        }
        Ok(String::new())
    }

    fn begin(&mut self, start: Position) {
        self.engine.get_ready(&mut self.table, &start);
        (self.game, self.earlier, self.left) = (History::new(start), Vec::new(), [self.clock; 2]);
    }

    /// GTP lets either side move at any time.
    fn turned_to(&self, side: Side) -> History<Position> {
        match self.game.position() {
            position if position.side_to_move() == side => self.game.clone(),
            position => History::new((self.goban.with_turn)(position, side)),
        }
    }

    fn play(&mut self, mut game: History<Position>, mv: Move) {
        game.play(mv);
        self.earlier.push(std::mem::replace(&mut self.game, game));
    }

    fn generate(&mut self, side: Side, plays: bool) -> String {
        let controls = self.left[side.index()]
            .map(|clock| clock.controls(&self.engine.options().params))
            .unwrap_or_default();
        let (game, began) = (self.turned_to(side), Instant::now());
        let turn = choose_turn(&self.engine.under(controls, self.settings), &mut self.table, &game, &[]);
        self.left[side.index()] =
            self.left[side.index()].map(|clock| clock.after(began.elapsed(), plays.into()));
        let Some(&mv) = turn.first() else { return "resign".to_owned() };
        let text = game.position().move_text(mv).to_uppercase();
        if plays {
            self.play(game, mv);
        }
        text
    }
}

pub fn serve(
    goban: Goban<Position>,
    engine: &Engine,
    settings: &GameSettings,
    input: impl BufRead,
    mut output: impl Write,
) -> io::Result<()> {
    let game = History::new(settings.new_game());
    let mut server = Server {
        goban,
        engine,
        settings,
        table: Table::default(),
        game,
        earlier: Vec::new(),
        clock: None,
        left: [None; 2],
    };
    engine.get_ready(&mut server.table, server.game.start());
    for incoming in lines_of(input) {
        // A line that is too long still gets its answer.
        let line = if let Incoming::Line(line) = incoming { line } else { "?".to_owned() };
        let words: Vec<_> = line.split('#').next().unwrap_or_default().split_whitespace().collect();
        let (id, words) = words.split_at(words.first().map_or(0, |word| word.parse::<u32>().is_ok().into()));
        let Some((command, arguments)) = words.split_first() else { continue };
        match server.answer(command, arguments) {
            Ok(text) => write!(output, "={} {text}\n\n", id.concat())?,
            Err(cause) => write!(output, "?{} {cause}\n\n", id.concat())?,
        }
        output.flush()?;
        if *command == "quit" {
            break;
        }
    }
    Ok(())
}
