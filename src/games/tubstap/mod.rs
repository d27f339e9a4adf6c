//! TUBSTAP as a game of the program. Its rules are in [`crate::game::tubstap`].

mod board;
mod dlmc;
mod player;
mod records;
mod rules;
mod settings;

use crate::any::{AnyGame, Definition, Packing, example};
use crate::game::Game;
use crate::game::tubstap::{Action, Tubstap};
use crate::record::Recorded;
use crate::search::Switch;

pub fn game() -> AnyGame {
    let mut definition = Definition::configured(settings::configure);
    definition.features = player::features;
    definition.weigh = Some(settings::weigh);

    let Definition { parts, profile, .. } = &mut definition;
    parts.route_text = board::route_text;
    parts.turned = |position| Some(position.with_turn(!position.side_to_move()));
    parts.idle_move = |position| {
        position.units(position.side_to_move()).find_map(|unit| position.action(unit.cell, unit.cell, None))
    };
    parts.adjudication = |position| position.stalled_outcome();
    parts.board = Box::new(board::View);
    (parts.formats, profile.claims) = (Tubstap::OWN_FORMATS, Tubstap::claims);
    parts.packing = Packing::Explicit(Action::packed, Action::unpacked);

    profile.legend = "P10 is a panzer with 10 HP. A unit with * has acted, or must sit out its first turn.";
    profile.unit = "about five HP of an aircraft";
    profile.examples = vec![
        example!("tubstap", "crossing.tbsmap", "the default map: two like armies"),
        example!("tubstap", "pass.tbsmap", "defence: hold a gap against panzers"),
        example!("tubstap", "airfield.tbsmap", "defence: shield cannons from the air"),
        example!("tubstap", "raid.tbsmap", "attack: five turns to break a camp"),
        example!("tubstap", "strait.tbsmap", "attack: cross a bridge under air cover"),
        example!("tubstap", "games.pgn", "whole games between the engines"),
    ];
    profile.matches = &[
        ("hybrid,time=200 vs uct-pw,time=200", "the paper's hybrid against UCT, slow enough to watch"),
        ("full,time=20 vs uct-pw,time=20", "climbing against UCT"),
    ];
    profile.rule_pages = rules::PAGES;
    profile.depth_inputs = player::DEPTH_INPUTS;
    profile.switches = &[Switch::Quiescence, Switch::Exchanges, Switch::ProbCut];
    profile.depth_model = |_, _| include_str!("depth.fml");
    profile.live_model = Some(&player::LIVE_MODEL);
    profile.full = player::full();
    profile.bench = "full,nodes=100000";
    profile.extras = vec![Box::new(dlmc::EXPERIMENT)];
    definition.register()
}
