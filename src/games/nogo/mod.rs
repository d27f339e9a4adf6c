//! NoGo as a game of the program. Its rules are in [`crate::game::nogo`].

mod board;
mod checker;
mod genetic_fml;
mod judge;
mod player;
mod protocols;
mod records;
mod rules;
mod settings;

use crate::any::{AnyGame, Definition, example};
use crate::game::Game;
use crate::game::nogo::{NoGo, mirrored_key};
use crate::record::Recorded;
use crate::search::depth::Policy;

pub fn game() -> AnyGame {
    let mut definition = Definition::configured(settings::configure);
    definition.rater = Some(player::RATER);
    definition.features = player::features;
    definition.weigh = Some(settings::weigh);

    let Definition { parts, profile, .. } = &mut definition;
    parts.turned = |position| Some(position.with_turn(!position.side_to_move()));
    parts.canonical_key = mirrored_key;
    parts.board = Box::new(board::View);
    (parts.formats, profile.claims) = (NoGo::OWN_FORMATS, NoGo::claims);
    (parts.sau, parts.gtp) = (Some(protocols::SAU), Some(protocols::GTP));

    profile.legend =
        "Digits rate the moves, 9 the best. Only Black can play on x, only White on o, neither on -.";
    profile.examples = vec![
        example!("nogo", "games.pgn", "whole games between the engines"),
        example!("nogo", "small.epd", "small boards that can be solved"),
    ];
    profile.puzzles = Some(example!("nogo", "puzzles.epd", "find the winning move"));
    profile.matches = &[
        ("fml vs mc", "Monte-Carlo with the fuzzy model against it without"),
        ("full,time=100 vs uct,time=100", "RAVE and priors against plain UCT, slow enough to watch"),
    ];
    profile.rule_pages = rules::PAGES;
    profile.depth_inputs = player::DEPTH_INPUTS;
    profile.move_model = Some(include_str!("start.fml"));
    profile.depth_model = |_, _| include_str!("depth.fml");
    profile.live_model = Some(&player::LIVE_MODEL);
    profile.piece_points = player::PIECE_POINTS;
    profile.former_policy = Some(Policy::Fixed);
    profile.full = player::full();
    profile.bench = "full,depth=18";
    profile.extras = vec![Box::new(genetic_fml::EXPERIMENT), Box::new(checker::CHECKER)];
    definition.register()
}
