//! Being an engine over the Cloudict protocol.

use std::io::{self, BufRead, Write};

use crate::any::dialect::{Dialect, side_of};
use crate::any::{GameSettings, Position};
use crate::engine::protocol::choose_turn;
use crate::engine::{Controls, Engine};
use crate::game::Game;
use crate::game::History;
use crate::search::{MAX_DEPTH, Switch, Table};
use crate::text::{Incoming, lines_of, quoted};

/// A GUI passes over any line that is no message of the protocol, so errors are told in band.
pub fn serve(
    dialect: Dialect<Position>,
    mut engine: Engine,
    settings: &GameSettings,
    input: impl BufRead,
    mut output: impl Write,
) -> io::Result<()> {
    let (start, black) = (settings.rules().start(dialect.black), dialect.black);
    // After an illegal turn the board is not the GUI's any more, so there is no game until the next.
    let (mut game, mut table, mut controls) =
        (Some(History::new(start.clone())), Table::default(), Controls::default());
    engine.get_ready(&mut table, &start);
    let mut say = |line: String| writeln!(output, "{line}").and_then(|()| output.flush());
    for incoming in lines_of(input) {
        let Incoming::Line(line) = incoming else { continue };
        let mut words = line.split_whitespace();
        let (command, argument) = (words.next().unwrap_or_default(), words.next().unwrap_or_default());
        match command {
            "name" => say("name plyscope".to_owned())?,
            "new" => game = Some(History::new(start.clone())),
            "black" | "white" | "move" => {
                let is_in_turn = |game: &History<Position>| {
                    side_of(command, black).is_none_or(|side| side == game.position().side_to_move())
                };
                let turn = game
                    .as_ref()
                    .filter(|game| is_in_turn(game))
                    .and_then(|game| (dialect.read)(game.position(), argument, black).ok());
                match game.as_mut().zip(turn) {
                    Some((game, turn)) => game.extend(turn),
                    None => {
                        game = None;
                        say(format!("# {} is illegal here; start again with new", quoted(&line)))?;
                    }
                }
            }
            "depth" => match argument.parse().ok().filter(|depth| (1..=MAX_DEPTH).contains(depth)) {
                Some(depth) => controls.depth = Some(depth),
                None => {
                    say(format!("# the depth is a number from 1 to {MAX_DEPTH}, not {}", quoted(argument)))?
                }
            },
            "vcf" | "unvcf" => engine = engine.switched(Switch::Threats, command == "vcf"),
            "quit" | "exit" => break,
            _ => {}
        }
        let must_move =
            matches!(command, "move" | "next") || command == "new" && side_of(argument, black) == Some(black);
        if let Some(game) = game.as_mut().filter(|_| must_move) {
            let turn = choose_turn(&engine.under(controls, settings), &mut table, game, &[]);
            say(if turn.is_empty() {
                "# the game is over".to_owned()
            } else {
                format!("move {}", (dialect.write)(&turn, black))
            })?;
            game.extend(turn);
        }
    }
    Ok(())
}
