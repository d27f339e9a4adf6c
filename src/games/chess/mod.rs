//! Chess as a game of the program. Its rules are in [`crate::game::chess`].

mod board;
mod editor;
mod player;
mod rules;
mod settings;
mod training;

use crate::any::{AnyGame, Definition, Packing, example};
use crate::game::Notation;
use crate::game::chess::{Chess, Move};
use crate::record::Recorded;
use crate::record::format::starts_with_word;
use crate::record::pgn;
use crate::search::Switch;

/// Tags that a game with no moves may show itself by.
const TELLING_TAGS: [&str; 4] = ["ECO", "Variant", "WhiteElo", "BlackElo"];

impl Recorded for Chess {
    fn claims(text: &str) -> bool {
        let is_board = |word: &str| Chess::looks_like_position(word) && word.contains(['K', 'k']);
        let (tags, moves) = pgn::opening::<Chess>(text);
        starts_with_word(text, is_board)
            || Chess::are_telling(&moves)
            || moves.is_empty() && tags.iter().any(|tag| TELLING_TAGS.contains(tag))
    }
}

pub fn game() -> AnyGame {
    let mut definition = Definition::configured(settings::configure);
    definition.equip = Some(player::equip);
    definition.features = player::features;
    definition.weigh = Some(settings::weigh);

    let Definition { parts, profile, .. } = &mut definition;
    parts.packing = Packing::Explicit(|mv: Move| mv.0.into(), |packed| Move(packed as u16));
    parts.board = Box::new(board::View);
    parts.engine_text = Chess::uci_text;
    parts.material = |position, side| 100 * board::pawns(position, side);
    parts.victim = |position, capture| {
        (
            position.victim(capture).map_or("piece", |piece| editor::KINDS[piece as usize].1),
            capture.to().to_string(),
        )
    };
    parts.turned = Chess::turned;
    parts.colour_flips = |position| position.flipped().into_iter().collect();

    (profile.claims, profile.speaks_uci) = (Chess::claims, true);
    (profile.unit, profile.piece_points) = ("a pawn", 300.0);
    profile.legend =
        "In chess, +M3 is a mate in 3 moves. A letter that starts a move has its other use with Ctrl.";
    profile.starts_move = |letter| "abcdefghKQRBNO0".contains(letter);
    profile.piece_kinds = editor::KINDS;
    profile.examples = vec![
        example!("chess", "rules.epd", "castling, en passant and promotion, where engines go wrong"),
        example!("chess", "tactics.epd", "moves to find, and moves to avoid"),
        example!("chess", "games.pgn", "whole games between the engines"),
    ];
    profile.puzzles = Some(example!("chess", "puzzles.epd", "find the one best move"));
    profile.matches = &[
        ("full,depth=8,policy=fuzzy vs full,depth=8", "fuzzy depth against fixed"),
        ("full,time=50 vs classic,time=50", "forward pruning against none, slow enough to watch"),
    ];
    profile.rule_pages = rules::PAGES;
    profile.switches = {
        use Switch::*;
        &[
            Quiescence,
            Exchanges,
            ProbCut,
            Repetition,
            Countdown,
            NullMove,
            Extensions,
            QuiescenceTable,
            Correction,
        ]
    };
    profile.full = player::full();
    profile.bench = "full,depth=12";
    profile.extras = vec![Box::new(training::TRAINER)];
    definition.register()
}
