//! The numbers that steer the search. Each is a key of an engine spec.

use super::{Algorithm, Options, Switch};
use crate::dials::Dials;

/// Declares each parameter under the switch that it belongs to, with its default, range and step.
macro_rules! params {
    ($($switch:ident { $($name:ident: $default:literal, $range:expr, $step:literal, $description:literal;)* })*) => {
        /// A game's own defaults are those in the options of its `full`.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) struct Params {
            $($(#[doc = $description] pub $name: i32,)*)*
        }

        impl Params {
            pub const USUAL: Params = Params { $($($name: $default,)*)* };

            fn show(&mut self, dials: &mut Dials, needs: &dyn Fn(Switch) -> Option<Option<String>>) {
                $(if let Some(needs) = needs(Switch::$switch) {
                    dials.needs = needs;
                    $(dials.show(&mut self.$name, stringify!($name), $range, $step, $description);)*
                })*
            }
        }
    };
}

params! {
    Futility {
        futility_depth: 8, 0..=20, 1, "Futility, reverse futility and late move pruning apply up to this depth";
        rfp_margin: 10, 0..=200, 4, "Reverse futility pruning: the points that may yet be lost, for each ply left";
        futility_margin: 12, 0..=200, 5, "Futility pruning: the points that a quiet move may gain";
        futility_per_ply: 8, 0..=100, 3, "Futility pruning: the further points for each ply left";
        lmp_moves: 4, 1..=40, 1, "Late move pruning: the moves that are tried in any case";
        lmp_growth: 3, 0..=20, 1, "Late move pruning: the further moves for each square of the plies left";
    }
    Reductions {
        lmr_moves: 2, 1..=20, 1, "Late move reductions: the moves that are always searched in full";
        lmr_depth: 2, 2..=12, 1, "Late move reductions apply from this depth on";
        lmr_base: 100, 0..=800, 30, "Late move reductions: hundredths of a ply for every late move";
        lmr_growth: 35, 0..=200, 8, "Late move reductions: hundredths of a ply, times log2(depth) * log2(the move's place)";
        lmr_pv: 70, 0..=400, 25, "Late move reductions: the hundredths of a ply given back under a wide window";
        lmr_favoured: 150, 0..=600, 35, "Late move reductions: the hundredths given back to a capture, killer or countermove";
        lmr_capture: 0, 0..=600, 35, "Late move reductions: the further hundredths given back to a capture";
        lmr_cut: 0, 0..=400, 30, "Late move reductions: the further hundredths at a node that is expected to be cut off";
        lmr_history: 6000, 500..=30000, 1000, "Late move reductions: so much history gives back a ply";
        iir_depth: 4, 2..=20, 1, "Internal iterative reduction applies from this depth on";
    }
    History {
        history_bonus: 120, 1..=1000, 25, "What a cut-off adds to a move's history, for each ply of depth";
        history_most: 1200, 1..=8000, 250, "The most that one cut-off adds to a move's history";
    }
    Head {
        head_weight: 5, 0..=60, 2, "The history that a 256th of the head's log-odds counts for";
    }
    Singular {
        singular_depth: 7, 2..=30, 1, "Singular extensions apply from this depth on";
        singular_margin: 6, 0..=100, 3, "Singular extension: the tenths of a point, for each ply left, within which a move is a rival";
        singular_moves: 12, 1..=100, 3, "Singular extension: the most moves that are tried as rivals";
    }
    Correction {
        correction_rate: 25, 1..=200, 5, "Correction history: the 1,024ths of an error that are taken in, for each ply of depth";
        correction_most: 24, 1..=200, 4, "Correction history: the most points that each structure adds";
    }
    NullMove {
        nmp_depth: 2, 1..=12, 1, "Null-move pruning applies from this depth on";
        nmp_reduction: 3, 0..=10, 1, "Null-move pruning: the plies by which the pass is searched less deeply";
        nmp_divisor: 4, 1..=20, 1, "Null-move pruning: one more ply is taken off for every so many";
    }
    ProbCut {
        probcut_depth: 5, 2..=20, 1, "ProbCut applies from this depth on";
        probcut_reduction: 3, 1..=10, 1, "ProbCut: the plies by which its search is shallower";
        probcut_margin: 32, 0..=400, 10, "ProbCut: the points by which a capture must beat beta";
    }
    Aspiration {
        aspiration_depth: 4, 2..=20, 1, "Aspiration windows are used from this depth on";
        aspiration_window: 14, 1..=200, 4, "Aspiration: the points that the first window reaches to each side";
        aspiration_growth: 3, 2..=10, 1, "Aspiration: each failure makes the window this many times as wide";
        aspiration_most: 400, 1..=4000, 80, "Aspiration: past this many points the window is opened altogether";
    }
    Exchanges {
        delta_even: 18, 0..=200, 6, "Delta pruning: the most points that an even trade is expected to gain";
        delta_winning: 135, 0..=2000, 20, "Delta pruning: the same for a capture that wins a piece";
        trading_plies: 2, 0..=12, 1, "An even trade is started only within this many plies past the horizon";
    }
    Countdown {
        countdown_points: 100, 0..=600, 25, "What the side that a stalled game favours has gained when the quiet plies run out";
        countdown_plies: 10, 0..=100, 3, "So many quiet plies are ordinary play, and count for nothing";
    }
    Threats {
        threat_effort: 100, 1..=2000, 25, "The threat search's effort at inner nodes, in percent of 60 to 4,000 positions by depth";
        threat_root: 2000, 1..=100000, 500, "The positions that the threat search may look at for the root, in the first iteration";
        threat_growth: 3, 1..=10, 1, "It gets this many times more in each further iteration";
        threat_most: 50000, 1..=1000000, 10000, "The most that it gets for the root";
        desperate_width: 36, 2..=200, 5, "The width at a node where the usual one has found nothing but losses";
        least_width: 6, 2..=40, 1, "A width shrinks no further than this";
    }
    Pacing {
        pacing_moves: 14, 2..=80, 2, "A game clock is spent as if this many moves were still to come";
        pacing_stretch: 500, 100..=1000, 40, "A hard move may take this percentage of its share of the clock";
        pacing_share: 100, 5..=1000, 15, "The percentage of that share which stands for the fuzzy policy's base depth";
    }
}

impl Params {
    /// Whether the parameter of this name matters only on a game clock.
    pub fn is_for_clock(name: &str) -> bool {
        name.starts_with("pacing_")
    }
}

impl Options {
    /// Shows the numbers that its algorithm has, in a game that `has_use_for` some switches.
    pub(crate) fn show(&mut self, dials: &mut Dials, has_use_for: &dyn Fn(Switch) -> bool) {
        let (options, algorithm) = (*self, self.algorithm);
        let needs = |switch: Switch| {
            let is_off = !options.has(switch);
            (switch.serves(algorithm) && has_use_for(switch))
                .then(|| is_off.then(|| format!("{}=on", switch.name())))
        };
        self.params.show(dials, &needs);

        let Options { sampling, trials, .. } = self;
        dials.needs = None;
        if matches!(algorithm, Algorithm::Uct | Algorithm::Hybrid) {
            dials.show(
                &mut sampling.exploration,
                "c",
                0.0..=1000.0,
                0.1,
                "UCT: how much a seldom tried move is favoured",
            );
            dials.show(
                &mut sampling.ripe,
                "ripe",
                1..=1000,
                2,
                "UCT: a leaf is expanded once it has had so many playouts",
            );
        }
        if matches!(algorithm, Algorithm::Dlmc | Algorithm::Hybrid) {
            dials.show(
                &mut trials.dlmc,
                "dlmc_trials",
                count(1)..=count(1000),
                count(8),
                "DLMC's simulations of each turn",
            );
        }
        if algorithm == Algorithm::Hybrid {
            dials.show(
                &mut trials.hybrid,
                "hybrid_trials",
                count(1)..=count(1000),
                count(8),
                "The playouts after each of the two turns",
            );
            dials.show(
                &mut trials.uct_nodes,
                "uct_nodes",
                1..=99,
                5,
                "UCT's percentage of the other simulations",
            );
            dials.show(&mut trials.uct_time, "uct_time", 1..=99, 5, "UCT's percentage of the time");
        }
        if algorithm == Algorithm::Climb {
            dials.show(
                &mut trials.climb,
                "climb_trials",
                count(1)..=count(1000),
                count(3),
                "The most simulations of each turn",
            );
            dials.show(
                &mut trials.slack,
                "climb_slack",
                0..=1000,
                8,
                "A turn is given up once it is so many points behind in all",
            );
            dials.show(
                &mut trials.patience,
                "climb_patience",
                0..=10_000,
                60,
                "The fruitless changes after which a climb starts afresh",
            );
        }
        let mut under = |switch, show: &mut dyn FnMut(&mut Dials)| {
            if let Some(needs) = needs(switch).filter(|_| algorithm.samples()) {
                dials.needs = needs;
                show(dials);
            }
        };
        under(Switch::Rave, &mut |dials| {
            dials.show(
                &mut sampling.rave_bias,
                "rave_bias",
                0.0..=1.0,
                0.0005,
                "RAVE: the more, the sooner a move's own playouts outweigh the others",
            )
        });
        under(Switch::Priors, &mut |dials| {
            dials.show(
                &mut sampling.prior_weight,
                "prior_weight",
                0.0..=20.0,
                0.2,
                "What a move's rating adds to its win rate before any playout",
            )
        });
        under(Switch::Endings, &mut |dials| {
            dials.show(
                &mut sampling.solver_moves,
                "solver_moves",
                0..=100,
                2,
                "The solver runs beside the playouts if there are at most so many moves",
            )
        });
    }

    /// The names of all that any algorithm has.
    pub(crate) fn parameter_names() -> Vec<String> {
        let mut dials = Dials::default();
        for algorithm in [Algorithm::Pvs, Algorithm::Uct, Algorithm::Hybrid, Algorithm::Climb] {
            Options::textbook(algorithm).show(&mut dials, &|_| true);
        }
        let mut names: Vec<_> = dials.listed.into_iter().map(|parameter| parameter.name).collect();
        names.sort_unstable();
        names.dedup();
        names
    }
}

fn count(number: u16) -> std::num::NonZeroU16 {
    crate::dials::Number::of(number.into())
}
