//! Why a text is not a tree.

use super::shape::{MOST_CHILDREN, MOST_HEIGHT, MOST_NODES};

/// Why a text is not a tree.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages say it")]
pub enum TreeError {
    #[error("at character {at} of the tree: {cause}")]
    Syntax { at: usize, cause: String },
    #[error("{0}; write generate(branching=3,depth=4,order=best,seed=1), with order best, worst or random")]
    Recipe(String),
    #[error(
        "a tree may have at most {MOST_NODES} nodes, {MOST_HEIGHT} levels, and {MOST_CHILDREN} children to a node"
    )]
    TooLarge,
    #[error("no node is named {0:?}")]
    NoSuchNode(String),
    #[error("a tree that has {has} may have at most {most} {of}")]
    TooLargeWith { has: &'static str, most: usize, of: &'static str },
    #[error("a tree cannot have both {0} and {1}")]
    Clash(&'static str, &'static str),
}

/// A sound tree that may have been meant as another.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Doubt {
    #[error(
        "round brackets were read as nodes; if they hold a value for each player, start with players={0}"
    )]
    Players(usize),
    #[error("{name} was read as a node's name; for a kind of node, write {kind}[…]")]
    Kind { name: String, kind: &'static str },
}
