//! The games that the program comes with. Each is one definition in one folder, and only this list names it.

mod chess;
mod connect4;
mod connect6;
mod nim;
mod nogo;
mod surakarta;
mod tictactoe;
mod tree;
mod tubstap;

use std::sync::LazyLock;

use crate::any::AnyGame;

/// The first is the usual one. A file that names no game goes to the first that claims it.
pub static SHIPPED: LazyLock<[AnyGame; 9]> = LazyLock::new(|| {
    [
        surakarta::game(),
        chess::game(),
        connect6::game(),
        nogo::game(),
        tubstap::game(),
        tree::game(),
        tictactoe::game(),
        nim::game(),
        connect4::game(),
    ]
});

#[cfg(test)]
impl Default for crate::any::GameSettings {
    fn default() -> Self {
        Self::new(SHIPPED[0], SHIPPED[..].into(), Default::default()).unwrap()
    }
}
