//! Surakarta as a game of the program. Its rules are in [`crate::game::surakarta`].

mod alphabeta_uct;
mod board;
mod depth_policies;
mod endings;
mod judge;
mod player;
mod protocols;
mod records;
mod rules;
mod settings;
mod tablebase;
mod training;

use crate::any::{AnyGame, Definition, example};
use crate::book::Shipped;
use crate::game::surakarta::{Circuit, Setup, Surakarta, Symmetry};
use crate::game::{Game, mixed};
use crate::record::Recorded;
use crate::search::Switch;
use judge::Judge;

pub fn game() -> AnyGame {
    let mut definition = Definition::configured(settings::configure);
    definition.equip = Some(Judge::equipped);
    definition.features = player::features;
    definition.weigh = Some(settings::weigh);

    let Definition { parts, profile, .. } = &mut definition;
    parts.route_text = board::route_text;
    parts.material = |position, side| 100 * position.pieces(side).len() as i32;
    parts.victim = |_, capture| ("piece", capture.to.to_string());
    parts.circuits = |position, side| {
        let held = Circuit::BOTH.into_iter().filter(|&circuit| position.on_circuit(side, circuit) > 0);
        held.map(board::circuit_name).collect()
    };
    parts.turned = |position| {
        Some(Surakarta::from_valid(Setup { side_to_move: !position.side_to_move(), ..position.setup() }))
    };
    parts.colour_flips = |position| {
        let Setup { pieces: [white, black], side_to_move, .. } = position.setup();
        let flip = |symmetry: Symmetry| {
            let pieces = [black, white].map(|pieces| symmetry.of(pieces));
            Surakarta::from_valid(Setup { pieces, side_to_move: !side_to_move, ..position.setup() })
        };
        Symmetry::FOR_BLACK.map(flip).to_vec()
    };
    parts.canonical_key = |position| {
        let sides = [position.side_to_move(), !position.side_to_move()].map(|side| position.pieces(side));
        let images = Symmetry::all().map(|symmetry| sides.map(|pieces| symmetry.of(pieces).bits()));
        mixed(images.min().unwrap_or_default())
    };
    parts.adjudication = |position| position.outcome_by_count();
    parts.board = Box::new(board::View);
    (parts.formats, profile.claims) = (Surakarta::OWN_FORMATS, Surakarta::claims);
    parts.sau = Some(protocols::SAU);

    profile.unit = "a piece";
    profile.starts_move = |letter| matches!(letter.to_ascii_lowercase(), 'a'..='f');
    profile.examples = vec![
        example!("surakarta", "loops.epd", "how captures go round the loops"),
        example!("surakarta", "openings.epd", "the first moves"),
        example!("surakarta", "tactics.epd", "middle games with one best move"),
        example!("surakarta", "endings.epd", "few pieces, exact results"),
        example!("surakarta", "games.pgn", "whole games between the engines"),
    ];
    profile.puzzles = Some(example!("surakarta", "puzzles.epd", "find the one best move"));
    profile.rule_pages = rules::PAGES;
    profile.depth_inputs = player::DEPTH_INPUTS;
    profile.switches = {
        use Switch::*;
        &[
            Quiescence,
            Exchanges,
            ProbCut,
            Repetition,
            Countdown,
            NullMove,
            Endings,
            QuiescenceTable,
            Correction,
            Head,
        ]
    };
    profile.full = player::full();
    profile.depth_model = player::depth_model;
    profile.bench = "full,depth=18";
    profile.extras = vec![
        Box::new(training::TRAINER),
        Box::new(tablebase::BUILDER),
        Box::new(Shipped::new(include_bytes!("surakarta.book"))),
        Box::new(depth_policies::EXPERIMENT),
        Box::new(alphabeta_uct::EXPERIMENT),
    ];
    definition.register()
}
