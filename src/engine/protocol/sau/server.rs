//! Being an engine over SAU.

use std::io::{self, BufRead, Write};

use crate::any::dialect::{Dialect, side_of};
use crate::any::{GameSettings, Move, Position};
use crate::engine::protocol::choose_turn;
use crate::engine::{Controls, Engine};
use crate::game::Game;
use crate::game::{History, Side};
use crate::search::Table;
use crate::text::{Incoming, lines_of, quoted};

struct Seat {
    own: Side,
    history: History<Position>,
    /// The game before our last move, and the moves that we have tried there.
    last_turn: Option<(History<Position>, Vec<Move>)>,
}

/// The platform passes over any line that is no message of the protocol, so errors are told in band.
pub fn serve(
    dialect: Dialect<Position>,
    engine: &Engine,
    settings: &GameSettings,
    input: impl BufRead,
    mut output: impl Write,
) -> io::Result<()> {
    let (engine, black) = (engine.under(Controls::default(), settings), dialect.black);
    let (mut table, mut game) = (Table::default(), None::<Seat>);
    let mut say = |line: String| writeln!(output, "{line}").and_then(|()| output.flush());
    for incoming in lines_of(input) {
        let Incoming::Line(line) = incoming else { continue };
        let mut words = line.split_whitespace();
        let mut refused = Vec::new();
        match (words.next().unwrap_or_default(), words.next().unwrap_or_default(), &mut game) {
            ("name?", ..) => say("name plyscope".to_owned())?,
            ("new", name, _) => {
                let history = History::new(settings.rules().start(black));
                engine.get_ready(&mut table, history.start());
                game = side_of(name, black).map(|own| Seat { own, history, last_turn: None });
                if game.is_none() {
                    say(format!("# the colour is black or white, not {}", quoted(name)))?;
                }
            }
            ("move", text, Some(game)) => match (dialect.read)(game.history.position(), text, black) {
                Ok(turn) => game.history.extend(turn),
                Err(_) if let Some(after) = (dialect.irregular)(game.history.position(), text) => {
                    game.history = History::new(after)
                }
                Err(_) => say(format!("# {} is illegal here", quoted(text)))?,
            },
            ("error", _, Some(game)) => {
                if let Some(last_turn) = game.last_turn.take() {
                    (game.history, refused) = last_turn;
                }
            }
            ("end", ..) => game = None,
            ("quit", ..) => break,
            _ => {}
        }
        let Some(game) = game.as_mut().filter(|game| game.history.position().side_to_move() == game.own)
        else {
            continue;
        };
        let position = game.history.position();
        let only: Vec<_> = position.legal_moves().into_iter().filter(|mv| !refused.contains(mv)).collect();
        let turn = choose_turn(&engine, &mut table, &game.history, &only);
        if let Some(&first) = turn.first() {
            say(format!("move {}", (dialect.write)(&turn, black)))?;
            refused.push(first);
            game.last_turn = Some((game.history.clone(), refused));
            game.history.extend(turn);
        }
    }
    Ok(())
}
