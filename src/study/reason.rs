//! Why a move is bad, in a sentence. A reason is given only if the refutation bears it out.

use super::course::{Course, takes};
use super::{Comparison, Yardstick};
use crate::any::{Move, Position};
use crate::board::Point;
use crate::game::{Captures, Game, Ground, Score};
use crate::text::counted;
use crate::text::figures::percent;

/// What the refutation does within this many plies is put down to the move itself.
const SOON: usize = 6;
/// A player cannot be expected to see further.
const FAR: usize = 12;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flaw {
    ThrowsWin,
    HangsPiece,
    LosesExchange,
    AllowsDoubleAttack,
    MissesCapture,
    GivesUpCircuit,
    /// None of those: the sentence says what the line costs, and when.
    Other,
}

impl Flaw {
    pub fn name(self) -> &'static str {
        [
            "thrown_win",
            "hanging_piece",
            "lost_exchange",
            "double_attack",
            "missed_capture",
            "lost_circuit",
            "other",
        ][self as usize]
    }
}

pub struct Reason {
    pub flaw: Flaw,
    pub sentence: String,
    /// The other side's moves that show it, each with the position that it is a move of.
    pub dangers: Vec<(Position, Move)>,
}

impl Reason {
    fn new(flaw: Flaw, sentence: String) -> Reason {
        Reason { flaw, sentence, dangers: Vec::new() }
    }

    /// Both lines must start with a move of `position`.
    pub fn of(position: &Position, comparison: &Comparison, yardstick: Yardstick) -> Reason {
        let case = Case::new(position, comparison);
        let tests = [
            Case::thrown_win,
            Case::mate,
            Case::lost_piece,
            Case::double_attack,
            Case::missed_capture,
            Case::lost_circuit,
        ];
        tests
            .into_iter()
            .find_map(|test| test(&case))
            .unwrap_or_else(|| Reason::new(Flaw::Other, case.cost(yardstick)))
    }
}

/// Whether the move that was tried hangs a piece, or loses an exchange.
pub(super) fn loses_a_piece(position: &Position, comparison: &Comparison) -> bool {
    Case::new(position, comparison).lost_piece().is_some()
}

/// Whether both lines go on for long before the one that was tried has less material to show.
pub(super) fn is_far_off(position: &Position, comparison: &Comparison) -> bool {
    let (game, Case { better, tried, scores }) = (position.game(), Case::new(position, comparison));
    let gain = |course: &Course| {
        let lull = course.lulls().rfind(|&ply| ply <= FAR).filter(|_| course.moves.len() >= FAR);
        lull.map(|ply| course.gain_at(ply))
    };
    game.has_attacks()
        && !game.long_turns
        && scores.iter().all(|score| score.proof().is_none())
        && gain(&better).zip(gain(&tried)).is_some_and(|(better, tried)| better <= tried)
}

struct Case {
    better: Course,
    tried: Course,
    /// Of those two.
    scores: [Score; 2],
}

fn target(position: &Position, mv: Move) -> Option<Point> {
    position.picks(mv).get(1).copied()
}

/// One for each piece that the side to move could win.
fn winning_captures(position: &Position) -> Vec<Move> {
    let mut captures = position.legal_moves();
    captures.retain(|&mv| takes(position, mv) && position.exchange(mv) > 0);
    captures.sort_by_key(|&mv| target(position, mv));
    captures.dedup_by_key(|mv| target(position, *mv));
    captures
}

impl Case {
    fn new(position: &Position, Comparison { better, tried }: &Comparison) -> Case {
        Case {
            better: Course::new(position, &better.moves),
            tried: Course::new(position, &tried.moves),
            scores: [better.score, tried.score],
        }
    }

    fn better_move(&self) -> String {
        self.better.positions[0].move_text(self.better.moves[0])
    }

    /// Such as `a piece`, or `material worth 3 pawns`.
    fn amount(&self, points: i32) -> String {
        let game = self.tried.positions[0].game();
        match (f64::from(points.abs()) / 100.0).round() as usize {
            ..=1 => game.unit.to_owned(),
            count if game.piece_kinds.is_empty() => counted(count, "piece"),
            count => format!("material worth {}", counted(count, game.unit.trim_start_matches("a "))),
        }
    }

    /// The lull by which the line has lost material for good, if the better one loses less.
    fn loss(&self) -> Option<usize> {
        self.tried.decided_at().filter(|_| self.tried.gain() < self.better.gain().min(0))
    }

    /// The refutation's captures up to that lull, with their plies.
    fn costly_captures(&self) -> impl Iterator<Item = (usize, &Position, Move)> {
        let Course { positions, moves } = &self.tried;
        let is_theirs =
            |&ply: &usize| self.tried.takes_at(ply) && positions[ply].side_to_move() != self.tried.side();
        (0..self.loss().unwrap_or(0)).filter(is_theirs).map(|ply| (ply, &positions[ply], moves[ply]))
    }

    fn thrown_win(&self) -> Option<Reason> {
        let [won, still] = self.scores.map(|score| score.proof().filter(|proof| proof.winning));
        let what = if won.filter(|_| still.is_none())?.ground == Ground::Table {
            "won ending"
        } else {
            "forced win"
        };
        Some(Reason::new(
            Flaw::ThrowsWin,
            format!("It throws away a {what}, which {} keeps.", self.better_move()),
        ))
    }

    /// Where the game ends in the line, nothing else matters.
    fn mate(&self) -> Option<Reason> {
        self.scores[1].proof().filter(|proof| !proof.winning && proof.ground == Ground::End)?;
        let Course { positions, moves } = &self.tried;
        positions[moves.len()].outcome()?;
        let sentence =
            format!("It loses by force, within {}.", counted(self.tried.turns_in(moves.len()), "move"));
        Some(Reason::new(Flaw::Other, sentence))
    }

    fn lost_piece(&self) -> Option<Reason> {
        let (start, after, played) =
            (&self.tried.positions[0], &self.tried.positions[1], self.tried.moves[0]);
        let mut captures =
            self.costly_captures().filter(|&(ply, _, mv)| ply < SOON && after.legal_moves().contains(&mv));
        // Taking back what the move has taken wins nothing.
        let (.., capture) =
            captures.find(|&(.., mv)| takes(after, mv) && after.exchange(mv) > self.tried.gain_at(1))?;
        let (taken, point) = (after.play(capture), target(after, capture));
        let is_defended =
            taken.legal_moves().into_iter().any(|mv| takes(&taken, mv) && target(&taken, mv) == point);
        let ((piece, place), text) = (after.victim(capture), after.move_text(capture));
        let (flaw, sentence) = match is_defended || takes(start, played) && target(start, played) == point {
            true => (Flaw::LosesExchange, format!("It loses the exchange on {place}, after {text}.")),
            false => (Flaw::HangsPiece, format!("It leaves the {piece} on {place} to be taken, by {text}.")),
        };
        Some(Reason { flaw, sentence, dangers: vec![(after.clone(), capture)] })
    }

    fn double_attack(&self) -> Option<Reason> {
        let (after, attacking, fork) =
            (&self.tried.positions[1], self.tried.positions.get(2)?, self.tried.moves[1]);
        let (_, later, capture) = self.costly_captures().find(|&(ply, ..)| (2..SOON).contains(&ply))?;
        let (text, mut dangers) = (after.move_text(fork), vec![(after.clone(), fork)]);
        let sentence = if attacking.is_in_check() {
            // The piece that gives check goes on to take one that has stood there all along.
            let is_moved = |ply: usize| {
                target(&self.tried.positions[ply], self.tried.moves[ply]) == target(later, capture)
            };
            (later.picks(capture).first().copied() == target(after, fork) && !is_moved(2)).then_some(())?;
            let (piece, place) = later.victim(capture);
            dangers.push((later.clone(), capture));
            format!("It allows {text}, a double attack on the king and the {piece} on {place}.")
        } else {
            let turned = attacking.turned()?;
            let threats = winning_captures(&turned);
            let first = *threats.iter().find(|&&mv| target(&turned, mv) == target(later, capture))?;
            let second = *threats.iter().find(|&&mv| mv != first)?;
            dangers.extend([first, second].map(|mv| (turned.clone(), mv)));
            let [(_, first), (_, second)] = [first, second].map(|mv| turned.victim(mv));
            format!("It allows {text}, a double attack on {first} and {second}.")
        };
        Some(Reason { flaw: Flaw::AllowsDoubleAttack, sentence, dangers })
    }

    fn missed_capture(&self) -> Option<Reason> {
        let (better, lull) = (&self.better, self.better.decided_at()?);
        let wins_at_once = better.takes_at(0) && better.positions[0].exchange(better.moves[0]) > 0;
        (wins_at_once && better.gain() > self.tried.gain().max(0)).then(|| {
            let sentence = format!(
                "It misses {}, which wins {}.",
                self.better_move(),
                self.amount(better.gain_at(lull))
            );
            Reason::new(Flaw::MissesCapture, sentence)
        })
    }

    fn lost_circuit(&self) -> Option<Reason> {
        let side = self.tried.side();
        let is_lost_in = |course: &Course, ply: usize, circuit| {
            let [own, theirs] =
                [side, !side].map(|side| course.positions[ply].circuits(side).contains(circuit));
            theirs && !own
        };
        let is_lost = |course: &Course, circuit| {
            let mut lulls = course.lulls().take_while(|&ply| ply <= SOON).peekable();
            let first = lulls.by_ref().find(|&ply| is_lost_in(course, ply, circuit));
            first.filter(|_| lulls.all(|ply| is_lost_in(course, ply, circuit)))
        };
        let held = self.tried.positions[0].circuits(side);
        let mut kept = held.iter().filter(|circuit| is_lost(&self.better, circuit).is_none());
        let (circuit, ply) = kept.find_map(|circuit| Some((circuit, is_lost(&self.tried, circuit)?)))?;
        let (before, mv) = (&self.tried.positions[ply - 1], self.tried.moves[ply - 1]);
        let when = if ply == 1 { String::new() } else { format!("after {}, ", before.move_text(mv)) };
        let other = before.game().side(!side);
        Some(Reason::new(
            Flaw::GivesUpCircuit,
            format!("It gives up the {circuit} circuit: {when}{other} is alone on it."),
        ))
    }

    fn cost(&self, yardstick: Yardstick) -> String {
        let Case { better, tried, scores } = self;
        let within = |course: &Course, plies| counted(course.turns_in(plies), "move");
        match (self.loss(), better.decided_at().filter(|_| better.gain() > tried.gain().max(0))) {
            (Some(lull), _) => {
                format!("The line costs {} within {}.", self.amount(tried.gain_at(lull)), within(tried, lull))
            }
            _ if scores[1].proof().is_some_and(|proof| !proof.winning) => "It loses by force.".to_owned(),
            (None, Some(lull)) => {
                let (mv, gain) = (self.better_move(), self.amount(better.gain_at(lull)));
                format!("It lets a gain slip: {mv} wins {gain} within {}.", within(better, lull))
            }
            (None, None) => {
                let [from, to] = scores.map(|score| percent(Some(yardstick.chance(score).0)));
                let side = tried.positions[0].mover_name();
                format!(
                    "In {} of best play, {side}'s winning chance falls from {from} to {to}.",
                    within(tried, tried.moves.len())
                )
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::any::{GameSettings, game_named};
    use crate::game::{Outcome, Side};
    use crate::games::SHIPPED;
    use crate::study::{Appraisal, Verdict};

    fn reason_with(game: &str, position: &str, lines: [&str; 2], scores: [Score; 2]) -> (Flaw, String) {
        let position = game_named(&*SHIPPED, game).unwrap().default_rules.parse_position(position).unwrap();
        let [better, tried] = [0, 1].map(|which| Appraisal {
            score: scores[which],
            depth: 9,
            moves: position.parse_line(lines[which]).unwrap(),
        });
        let found =
            Reason::of(&position, &Comparison { better, tried }, Yardstick::of(&GameSettings::default()));
        (found.flaw, found.sentence)
    }

    fn reason(game: &str, position: &str, better: &str, tried: &str) -> (Flaw, String) {
        reason_with(game, position, [better, tried], [Score::ZERO, Score::estimate(-100)])
    }

    #[track_caller]
    fn holds((flaw, sentence): (Flaw, String), expected: Flaw, words: &str) {
        assert!(flaw == expected && sentence.contains(words), "{flaw:?}: {sentence}");
    }

    #[test]
    fn a_piece_hangs_only_if_it_is_lost_for_nothing() {
        let open = "6/b5/6/6/6/w4w w";
        holds(
            reason("surakarta", open, "f1-f2", "a1-b2 a5xb2"),
            Flaw::HangsPiece,
            "the piece on b2 to be taken, by a5xb2",
        );
        holds(
            reason("surakarta", "5b/b5/6/6/6/wb3w w", "f1-f2", "f1-e1 f6-e6"),
            Flaw::Other,
            "winning chance",
        );
        // The knight is lost whatever White does.
        let trapped = "4k3/8/8/8/8/8/1b5P/N3K3 w - -";
        holds(reason("chess", trapped, "h4 Bxa1", "h3 Bxa1"), Flaw::Other, "winning chance");
    }

    fn verdict_on(lines: [&str; 2], points: [i32; 2]) -> Verdict {
        let settings = GameSettings::default();
        let position = settings.game.default_rules.parse_position("6/b5/6/6/6/w4w w").unwrap();
        let [better, tried] = [0, 1].map(|which| Appraisal {
            score: Score::estimate(points[which]),
            depth: 9,
            moves: position.parse_line(lines[which]).unwrap(),
        });
        Comparison { better, tried }.verdict(&position, 1, Yardstick::of(&settings))
    }

    #[test]
    fn a_loss_that_is_far_off_is_no_blunder() {
        let better = "f1-f2 a5-a6 f2-f1 a6-a5 ".repeat(3);
        let verdict = |tried: &str| verdict_on([&better, tried], [0, -300]);
        assert_eq!(verdict(&"f1-e1 a5-a6 e1-f1 a6-a5 ".repeat(3)), Verdict::Mistake);
        assert_eq!(verdict("f1-e1 a5-a6"), Verdict::Blunder);
        let sooner = "f1-e1 a5-a6 e1-f1 a6-a5 a1-b2 a5xb2 f1-f2 b2-a1 f2-f1 a1-a2 f1-f2 a2-a1";
        assert_eq!(verdict(sooner), Verdict::Blunder);
    }

    #[test]
    fn a_hanging_piece_is_a_mistake_unless_the_game_is_decided() {
        let verdict = |tried, points| verdict_on(["f1-f2", tried], points);
        assert_eq!(verdict("a1-b2 a5xb2", [35, -65]), Verdict::Mistake);
        assert_eq!(verdict("f1-e1 a5-a6", [35, -65]), Verdict::Ok);
        assert_eq!(verdict("a1-b2 a5xb2", [-300, -400]), Verdict::Ok);
    }

    #[test]
    fn an_exchange_is_lost_only_if_it_is_uneven() {
        holds(
            reason("chess", "4k3/8/2p5/3p4/8/8/8/3RK3 w - -", "Ke2", "Rxd5 cxd5"),
            Flaw::LosesExchange,
            "on d5, after cxd5",
        );
        let outnumbered = "3rk3/3r4/8/8/8/3P4/8/3RK3 w - -";
        holds(
            reason("chess", outnumbered, "Ke2", "d4 Rxd4 Rxd4 Rxd4"),
            Flaw::LosesExchange,
            "on d4, after Rxd4",
        );
        holds(
            reason("chess", "4k3/8/2p5/3p4/4P3/8/8/4K3 w - -", "e5", "exd5 cxd5"),
            Flaw::Other,
            "winning chance",
        );
    }

    #[test]
    fn a_double_attack_needs_two_targets_and_a_loss() {
        let pawn = "4k3/8/8/3p4/8/2N1N3/7P/4K3 w - -";
        holds(
            reason("chess", pawn, "Ke2", "h3 d4 Nb5 dxe3"),
            Flaw::AllowsDoubleAttack,
            "d4, a double attack on e3 and c3",
        );
        let knight = "4k3/8/8/8/3n4/8/7P/R3K3 w - -";
        holds(
            reason("chess", knight, "Kd2", "h3 Nc2+ Kd2 Nxa1"),
            Flaw::AllowsDoubleAttack,
            "the king and the rook on a1",
        );
        let single = "4k3/8/8/3p4/8/4N3/7P/4K3 w - -";
        holds(
            reason("chess", single, "Ke2", "h3 d4 h4 dxe3"),
            Flaw::Other,
            "costs material worth 3 pawns within 2 moves",
        );
    }

    #[test]
    fn a_capture_is_missed_only_if_it_wins_something() {
        let free = "4k3/8/8/3p4/8/2N5/8/4K3 w - -";
        holds(reason("chess", free, "Nxd5 Kd7", "Kd2 d4"), Flaw::MissesCapture, "Nxd5, which wins a pawn");
        holds(reason("chess", free, "Nxd5 Kd7", "Kd2 Kd7 Nxd5"), Flaw::Other, "winning chance");
        holds(
            reason("chess", "4k3/8/2p5/3p4/4P3/8/8/4K3 w - -", "exd5 cxd5", "e5 Ke7"),
            Flaw::Other,
            "winning chance",
        );
    }

    #[test]
    fn a_circuit_is_given_up_only_with_the_last_piece_on_it() {
        let last = "6/b5/6/6/1w4/5w w";
        holds(
            reason("surakarta", last, "f1-f2 a5-a6", "b2-a1 a5-b5"),
            Flaw::GivesUpCircuit,
            "inner circuit: Black is alone",
        );
        holds(
            reason("surakarta", last, "f1-f2 a5-a6", "b2-a1 a5-b5 f1-e1 b5-a6"),
            Flaw::Other,
            "winning chance",
        );
    }

    #[test]
    fn a_win_is_thrown_away_only_if_none_is_left() {
        let (ending, lines) = ("6/6/6/2b3/w5/3w2 w", ["a2-b2", "a2-a1"]);
        let won = |plies| Score::of_table(Outcome::Win(Side::First), Side::First, plies);
        holds(
            reason_with("surakarta", ending, lines, [won(5), Score::ZERO]),
            Flaw::ThrowsWin,
            "won ending, which a2-b2",
        );
        holds(reason_with("surakarta", ending, lines, [won(5), won(9)]), Flaw::Other, "winning chance");
    }
}
