//! FEN, SAN and the ways in which a game ends.

use plyscope::game::chess::{Chess, Variant};
use plyscope::game::{Captures, Notation, perft};

use super::{START, fen, played};
use crate::support::{assert_has, table};

const BUSY: &str = "1n2k2r/P7/8/3pP3/2p5/1P3N2/4B3/RN2K2R w KQk d6 0 1";

#[test]
#[ignore = "needs ../shared/data"]
fn every_row_of_the_perft_table_holds() {
    for row in table("../shared/data/chess/perft.tsv") {
        assert_eq!(perft(&fen(&row[1]), row[2].parse().unwrap()).to_string(), row[3], "{}", row[1]);
    }
}

#[test]
fn a_move_is_read_as_people_type_it_and_written_to_the_standard() {
    let position = fen(BUSY);
    for (standard, uci, spellings) in [
        ("O-O", "e1g1", "0-0 o-o OO O–O e1h1 Ke1-g1"),
        ("Nbd2", "b1d2", "N1d2 nbd2 Nb1-d2 ♘bd2 ♞bd2 B1D2 Nbd2!?"),
        ("axb8=Q+", "a7b8q", "axb8Q ab8q axb8=♕ axb8(Q) a7xb8/Q+"),
        ("a8=N", "a7a8n", "a8N a8=n"),
        ("exd6", "e5d6", "ed6 e5:d6 exd6e.p."),
        ("bxc4", "b3c4", "bc4"),
        ("Bxc4", "e2c4", "Bc4 ♗c4"),
        ("Bd3", "e2d3", "bd3"),
    ] {
        for text in spellings.split(' ').chain([standard, uci]) {
            let mv = position.parse_move(text).unwrap_or_else(|cause| panic!("{text}: {cause}"));
            assert_eq!((&*position.move_text(mv), &*position.uci_text(mv)), (standard, uci), "{text}");
        }
    }
    let queens = fen("7k/8/8/8/Q1Q5/8/Q7/K7 w - -");
    let texts = ["a4b3", "c4b3", "a2b3"].map(|text| queens.move_text(queens.parse_move(text).unwrap()));
    assert_eq!(texts, ["Qa4b3", "Qcb3", "Q2b3"]);
}

#[test]
fn a_bad_move_or_position_is_refused_with_its_cause() {
    for (text, cause) in [
        ("Nd2", "it could be Nbd2 or Nfd2"),
        ("a8", "must be promoted, as in a8=Q"),
        ("O-O-O", "castling on that side"),
        ("d6", "no pawn can go to d6"),
        ("b2d3", "no piece from b2"),
        ("e6=Q", "become a queen"),
        ("--", "a move is written like"),
    ] {
        assert_has(&fen(BUSY).parse_move(text).unwrap_err().to_string(), cause);
    }
    for (text, cause) in [
        ("4k3/8/8/8/8/8/4K3 w", "8 ranks"),
        ("4k3/8/8/8/8/8/8/4K4 w", "rank 1 needs 8 squares, not 9"),
        ("4k3/8/8/3x4/8/8/8/4K3 w", "rank 5 has \"x\""),
        ("8/8/8/8/8/8/8/4K3 w", "Black needs one king"),
        ("8/8/8/8/8/8/4k3/4K3 w", "Black is in check"),
        ("4k3/4R3/8/8/8/8/8/4K3 w", "Black is in check"),
        ("4k3/8/3N1N2/8/8/8/8/K3R3 b", "more than two"),
        ("P3k3/8/8/8/8/8/8/4K3 w", "cannot stand on a8"),
        ("4k3/8/8/8/8/8/8/R3K3 w K", "the castling right \"K\""),
        ("4k3/8/8/8/8/8/8/4K3 w - e6", "passed over \"e6\""),
        ("4k3/8/8/8/8/8/8/4K3 w - - x", "a move counter"),
    ] {
        assert_has(&Chess::parse_position(text, &Variant::Standard).unwrap_err().to_string(), cause);
    }
}

#[test]
fn chess960_is_told_by_its_castling_rights() {
    let position = fen("1rk3r1/8/8/8/8/8/8/1R3KR1 w KQkq - 0 1");
    assert_eq!(
        (position.rules(), &*position.position_text()),
        (Variant::Chess960, "1rk3r1/8/8/8/8/8/8/1R3KR1 w GBgb - 0 1")
    );
    let game = played("rk5r/8/8/8/8/8/8/1R3KR1 b GBha", "Kc7 O-O");
    assert_eq!(game.positions()[1].uci_text(game.moves()[1]), "f1g1");
    assert!(game.position().position_text().starts_with("r6r/2k5/8/8/8/8/8/1R3RK1 b -"));
}

#[test]
fn each_rule_ends_the_game() {
    for (start, moves, ending) in [
        (START, "f3 e5 g4 Qh4", Some("Black wins: checkmate")),
        ("7k/8/8/6Q1/8/8/8/K7 w", "Qg6", Some("Draw: stalemate")),
        // The pawn's double step allows no capture, so the position after it counts.
        (START, "e4 Nf6 Nf3 Ng8 Ng1 Nf6 Nf3 Ng8 Ng1", Some("Draw: the position has occurred 3 times")),
        (START, "e4 a6 e5 d5 Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1 Ng8", None),
        ("7k/8/8/8/8/8/8/KR6 w - - 99 80", "Rb2", Some("Draw: 100 plies without a capture or a pawn move")),
        ("7k/8/6K1/8/8/8/8/1R6 w - - 99 80", "Rb8", Some("White wins: checkmate")),
        ("7k/8/8/8/8/8/r7/K1N5 w", "Kxa2", Some("Draw: neither side has the pieces to win")),
        ("5b1k/8/8/8/8/8/r7/K1B5 w", "Kxa2", Some("Draw: neither side has the pieces to win")),
        ("4b2k/8/8/8/8/8/r7/K1B5 w", "Kxa2", None),
    ] {
        let found = played(start, moves).ending().map(|ending| ending.describe::<Chess>());
        assert_eq!(found.as_deref(), ending, "{start} {moves}");
    }
}

#[test]
fn an_exchange_counts_pieces_behind_pieces_and_stops_where_it_pays() {
    for (position, capture, gain) in [
        ("4k3/8/4p3/3p4/8/8/8/3RK3 w", "Rxd5", -400),
        ("3rk3/8/8/3p4/8/8/3R4/3RK3 w", "Rxd5", 100),
        ("3rk3/8/8/3n4/8/8/3R4/4K3 w", "Rxd5", -180),
        ("8/8/4k3/3p4/8/1B6/8/3QK3 w", "Qxd5", 100),
    ] {
        let (position, capture) = (fen(position), fen(position).parse_move(capture).unwrap());
        assert_eq!(
            (position.exchange(capture), position.exchange_loss(capture)),
            (gain, (gain < 0).then_some(-gain))
        );
    }
}
