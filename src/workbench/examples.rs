//! The files of `positions/`, which are built into the program.

use crate::engine::Spoken;
use crate::game::surakarta::Surakarta;
use crate::game::tree::Tree;

pub struct Example {
    pub name: &'static str,
    pub about: &'static str,
    pub text: &'static str,
}

/// A game that can be studied in the workbench.
pub trait Studied: Spoken {
    const EXAMPLES: &'static [Example];
}

macro_rules! example {
    ($folder:literal, $name:literal, $about:literal) => {
        Example {
            name: $name,
            about: $about,
            text: include_str!(concat!("../../positions/", $folder, "/", $name)),
        }
    };
}

impl Studied for Surakarta {
    const EXAMPLES: &'static [Example] = &[
        example!("surakarta", "loops.epd", "how captures go round the loops"),
        example!("surakarta", "openings.epd", "the first moves"),
        example!("surakarta", "tactics.epd", "middle games with one best move"),
        example!("surakarta", "endings.epd", "few pieces, exact results"),
        example!("surakarta", "games.pgn", "whole games between the engines"),
    ];
}

impl Studied for Tree {
    const EXAMPLES: &'static [Example] = &[example!("tree", "trees.epd", "small trees to work through")];
}
