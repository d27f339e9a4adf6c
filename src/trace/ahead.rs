//! Parsing lines on other threads, ahead of the one that takes them. JSON is three quarters of a check's work.

use std::ops::ControlFlow;
use std::sync::mpsc::sync_channel;
use std::thread;

const PIECE_BYTES: usize = 1 << 16;
/// More would only wait for the taker.
const MOST_THREADS: usize = 4;
const PIECES_AHEAD: usize = 4;

/// Gives `take` what `parse` makes of each line, in order, until it breaks.
pub fn parse_ahead<'a, T: Send, B>(
    text: &'a str,
    parse: &(impl Fn(&'a str) -> T + Sync),
    take: &mut impl FnMut(T) -> ControlFlow<B>,
) -> ControlFlow<B> {
    let pieces = &pieces(text);
    let parsed = |piece: &'a str| piece.split_inclusive('\n').map(parse);
    if pieces.len() <= 1 {
        return parsed(text).try_for_each(take);
    }
    let threads = thread::available_parallelism().map_or(1, usize::from).min(MOST_THREADS);
    thread::scope(|scope| {
        let start = |first: usize| {
            let (sender, receiver) = sync_channel(PIECES_AHEAD);
            let own = pieces.iter().skip(first).step_by(threads);
            scope.spawn(move || {
                own.map(|piece| parsed(piece).collect::<Vec<_>>())
                    .try_for_each(|lines| sender.send(lines).ok())
            });
            receiver
        };
        let receivers: Vec<_> = (0..threads).map(start).collect();
        receivers
            .iter()
            .cycle()
            .map_while(|receiver| receiver.recv().ok())
            .try_for_each(|lines| lines.into_iter().try_for_each(&mut *take))
    })
}

fn pieces(mut text: &str) -> Vec<&str> {
    let mut pieces = Vec::new();
    while !text.is_empty() {
        let beyond = text.bytes().skip(PIECE_BYTES).position(|byte| byte == b'\n');
        let (piece, rest) = text.split_at(beyond.map_or(text.len(), |more| PIECE_BYTES + more + 1));
        pieces.push(piece);
        text = rest;
    }
    pieces
}
