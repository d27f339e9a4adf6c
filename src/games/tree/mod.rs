//! The textbook tree as a game of the program. Its rules are in [`crate::game::tree`].

mod board;
mod player;
mod records;
mod settings;

use crate::any::{AnyGame, Definition, Extent, Packing, example};

use crate::game::tree::{Branch, Tree};
use crate::record::Recorded;

pub fn game() -> AnyGame {
    let mut definition = Definition::configured(settings::configure);
    definition.features = player::features;

    let Definition { parts, profile, .. } = &mut definition;
    parts.extent = |position| Some(Extent { height: position.height(), nodes: position.size() });
    parts.board = Box::new(board::View);
    (parts.formats, profile.claims) = (Tree::OWN_FORMATS, Tree::claims);
    parts.packing = Packing::Explicit(Branch::packed, Branch::unpacked);

    profile.examples = vec![example!("tree", "trees.epd", "small trees to work through")];
    profile.depth_inputs = player::DEPTH_INPUTS;
    profile.depth_model = |_, _| include_str!("depth.fml");
    profile.decides_live = false;
    profile.full = player::full();
    profile.bench = "full,depth=18";
    definition.register()
}
