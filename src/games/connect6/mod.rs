//! Connect6 as a game of the program. Its rules are in [`crate::game::connect6`].

mod board;
mod judge;
mod player;
mod protocols;
mod records;
mod rules;
mod settings;
mod training;
mod vacancy_ranking;

use crate::any::{AnyGame, Definition, example};
use crate::game::connect6::{Connect6, Point};
use crate::game::{Game, Mirrors, mixed};
use crate::record::Recorded;

pub fn game() -> AnyGame {
    let mut definition = Definition::configured(settings::configure);
    definition.equip = Some(player::equip);
    definition.features = player::features;
    definition.weigh = Some(settings::weigh);

    let Definition { parts, profile, .. } = &mut definition;
    parts.turned = |position| Some(position.passed());
    parts.opening_moves = player::opening_moves;
    parts.canonical_key = |position| {
        let stones = position.stones().map(|(point, side)| ((point.column(), point.row()), side));
        let board = Mirrors::All.least_key((Point::SIDE, Point::SIDE), stones);
        mixed([board, position.side_to_move().index() as u64, position.stones_left().into()])
    };
    parts.board = Box::new(board::View);
    (parts.formats, profile.claims) = (Connect6::OWN_FORMATS, Connect6::claims);
    (parts.sau, parts.cloudict) = (Some(protocols::SAU), Some(protocols::CLOUDICT));

    profile.legend = "Digits and * rank the points that are searched; ! is a threat.";
    profile.examples = vec![
        example!("connect6", "games.pgn", "whole games between the engines"),
        example!("connect6", "openings.epd", "quiet positions early in a game"),
    ];
    profile.puzzles = Some(example!("connect6", "puzzles.epd", "find the winning turn"));
    profile.matches = &[
        ("pvs,width=14,depth=2 vs pvs,width=6,depth=2", "a wide ranking against a narrow one"),
        ("full,time=200 vs paper", "the threat search against ranking alone, slow enough to watch"),
    ];
    profile.rule_pages = rules::PAGES;
    profile.depth_inputs = player::DEPTH_INPUTS;
    profile.depth_model = |_, _| include_str!("depth.fml");
    profile.live_model = Some(&player::LIVE_MODEL);
    profile.piece_points = player::PIECE_POINTS;
    profile.full = player::full();
    profile.bench = "full,depth=3";
    profile.extras = vec![Box::new(training::TRAINER), Box::new(vacancy_ranking::EXPERIMENT)];
    definition.register()
}
