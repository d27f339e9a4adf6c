//! The textbook tree as a game of the program. Its rules are in [`crate::game::tree`].

mod board;
mod exercises;
mod lessons;
mod player;
mod records;
mod settings;
mod working;

use crate::any::{AnyGame, Definition, Extent, Packing, example};

use crate::game::tree::{Branch, Tree};
use crate::record::Recorded;

fn extent(tree: &Tree) -> Extent {
    let (has, methods) = working::methods(tree);
    let doubt = tree.doubt().map(ToString::to_string);
    let (widest, legend) = (tree.widest_value(), tree.legend().cloned());
    Extent { height: tree.height(), nodes: tree.size(), widest, has, methods, legend, doubt }
}

pub fn game() -> AnyGame {
    let mut definition = Definition::configured(settings::configure);
    definition.features = player::features;

    let Definition { parts, profile, .. } = &mut definition;
    parts.extent = |position| Some(extent(position));
    (parts.work, parts.path_to) = (working::work, Tree::path_to);
    parts.board = Box::new(board::View);
    (parts.formats, profile.claims) = (Tree::OWN_FORMATS, Tree::claims);
    parts.packing = Packing::Explicit(Branch::packed, Branch::unpacked);

    profile.examples = vec![example!("tree", "trees.epd", "small trees to work through")];
    (profile.lessons, profile.can_flip) = (lessons::ALL, false);
    profile.extras = vec![Box::new(exercises::EXERCISES)];
    profile.depth_inputs = player::DEPTH_INPUTS;
    profile.depth_model = |_, _| include_str!("depth.fml");
    profile.live_model = None;
    profile.full = player::full();
    profile.bench = "full,depth=18";
    definition.register()
}
