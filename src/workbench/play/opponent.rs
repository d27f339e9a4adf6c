//! The engine that the user plays against, on a thread of its own, where it keeps its table or its process.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::SeqCst};
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::Duration;

use crate::any::{Move, Position};
use crate::engine::{Clocks, Engine, Fault, Player, Spec, Traffic};
use crate::game::History;
use crate::workbench::Waker;

pub struct Turn {
    pub history: History<Position>,
    pub clocks: Option<Clocks>,
    pub seed: u64,
    /// The least time that the reply takes.
    pub pause: Duration,
}

#[derive(Default)]
struct Signals {
    /// The number of the one turn whose reply is still wanted.
    wanted: AtomicU64,
    halt: AtomicBool,
}

pub struct Opponent {
    pub spec: Spec,
    pub is_thinking: bool,
    signals: Arc<Signals>,
    turns: Sender<(u64, Turn)>,
    replies: Receiver<(u64, Result<Move, Fault>)>,
}

impl Opponent {
    pub fn seat(engine: Engine, log: PathBuf, wake: Waker) -> Self {
        let ((turns, asked), (answer, replies)) = (mpsc::channel::<(u64, Turn)>(), mpsc::channel());
        let (spec, signals) = (engine.spec().clone(), Arc::<Signals>::default());
        let shared = Arc::clone(&signals);
        std::thread::spawn(move || {
            let traffic = Traffic::rolling(log);
            let (mut player, mut is_ready) = (Player::new(&engine, &traffic, &shared.halt), false);
            for (number, Turn { history, clocks, seed, pause }) in asked {
                // Lowered before the check, so that no cancelling can slip in between.
                shared.halt.store(false, SeqCst);
                if shared.wanted.load(SeqCst) != number {
                    continue;
                }
                let ready = if is_ready { Ok(()) } else { player.new_game(history.start(), traffic.clone()) };
                let thought = ready.and_then(|()| player.think(&history, clocks, None, seed));
                is_ready = thought.is_ok();
                std::thread::sleep(
                    thought.as_ref().map_or(Duration::ZERO, |thought| pause.saturating_sub(thought.elapsed)),
                );
                let _ = answer.send((number, thought.map(|thought| thought.mv)));
                wake();
            }
            player.end_game();
        });
        Opponent { spec, is_thinking: false, signals, turns, replies }
    }

    pub fn ask(&mut self, turn: Turn) {
        self.cancel();
        self.is_thinking = self.turns.send((self.signals.wanted.load(SeqCst), turn)).is_ok();
    }

    pub fn cancel(&mut self) {
        self.signals.wanted.fetch_add(1, SeqCst);
        self.signals.halt.store(true, SeqCst);
        self.is_thinking = false;
    }

    pub fn reply(&mut self) -> Option<Result<Move, Fault>> {
        let wanted = self.signals.wanted.load(SeqCst);
        let (_, reply) = self.replies.try_iter().find(|&(number, _)| number == wanted)?;
        self.is_thinking = false;
        Some(reply)
    }
}

impl Drop for Opponent {
    fn drop(&mut self) {
        self.cancel();
    }
}
