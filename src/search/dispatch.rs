//! Choosing, as the search runs, the copy of a node's code that suits the processor.

use multiversion::multiversion;
use multiversion::target::target_cfg_f;

use super::node::score_node;
use super::searcher::{Searched, Searcher};
use super::{Node, Observer};
use crate::game::{Captures, Evaluator};

/// [`score_node`], compiled twice: for any processor, and for one that counts bits in one instruction and has
/// wide vectors.
#[multiversion(targets("x86_64+avx2+popcnt+bmi1+bmi2+lzcnt"))]
#[inline]
pub(super) fn search_node<G: Captures, E: Evaluator<G>, O: Observer<G>>(
    searcher: &mut Searcher<'_, G, E, O>,
    position: &G,
    node: Node,
) -> Searched {
    if target_cfg_f!(target_feature = "avx2") {
        score_node(searcher, position, node)
    } else {
        portable(searcher, position, node)
    }
}

/// Inlined, it would make the choice set up a whole node's stack frame, on every processor.
#[inline(never)]
fn portable<G: Captures, E: Evaluator<G>, O: Observer<G>>(
    searcher: &mut Searcher<'_, G, E, O>,
    position: &G,
    node: Node,
) -> Searched {
    score_node(searcher, position, node)
}
