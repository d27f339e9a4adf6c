//! A side's clock as GTP has it: main time, and then Canadian overtime.

use std::time::Duration;

use crate::engine::{Clocks, Controls};
use crate::game::Side;
use crate::search::Params;

/// Of a move's part of an overtime period, this share is used; the rest is for the move to reach the referee.
const PERIOD_SHARE: f64 = 0.95;

/// Time for so many moves, or with 0 for the rest of the main time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Allowance {
    pub time: Duration,
    pub moves: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Clock {
    left: Allowance,
    overtime: Option<Allowance>,
}

impl Clock {
    /// As `time_settings` gives it. A period with no moves is how GTP says "no limit".
    pub fn new(main: Duration, period: Allowance) -> Option<Clock> {
        let overtime = Some(period).filter(|period| !period.time.is_zero());
        let is_limited = overtime.map_or(!main.is_zero(), |period| period.moves > 0);
        is_limited.then(|| Clock::told(None, Allowance { time: main, moves: 0 }).with(overtime))
    }

    fn with(self, overtime: Option<Allowance>) -> Clock {
        Clock { overtime, ..self }.after(Duration::ZERO, 0)
    }

    /// After `time_left`.
    pub fn told(before: Option<Clock>, left: Allowance) -> Clock {
        Clock { left, overtime: None }.with(before.and_then(|clock| clock.overtime))
    }

    /// The clock after so many moves have taken so long.
    pub fn after(self, spent: Duration, moves: u32) -> Clock {
        let (Allowance { time, moves: due }, rest) = (self.left, self.left.time.saturating_sub(spent));
        match self.overtime {
            Some(period) if due == 0 && rest.is_zero() => {
                Clock { left: period, ..self }.after(spent - time, moves)
            }
            Some(period) if due > 0 && due <= moves => Clock { left: period, ..self },
            // With no period known, the last one is taken to come again.
            None if due > 0 && due <= moves => self,
            _ => Clock { left: Allowance { time: rest, moves: due.saturating_sub(moves) }, ..self },
        }
    }

    pub fn controls(self, params: &Params) -> Controls {
        let part = |period: Allowance| (period.time / period.moves).mul_f64(PERIOD_SHARE);
        let share =
            Clocks { left: [self.left.time; 2], increment: [Duration::ZERO; 2] }.share(Side::First, params);
        match (self.left.moves, self.overtime) {
            (0, None) => Controls { share: Some(share), ..Controls::default() },
            // Running out of main time costs nothing, so no move need be quicker than one in overtime.
            (0, Some(period)) => {
                Controls { time: share.usual_time().max(Some(part(period))), ..Controls::default() }
            }
            _ => Controls { time: Some(part(self.left)), ..Controls::default() },
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn main_time_runs_into_overtime_whose_periods_start_afresh() {
        let allowance = |seconds, moves| Allowance { time: Duration::from_secs(seconds), moves };
        let mut clock = Clock::new(Duration::from_secs(1), allowance(10, 2)).unwrap();
        assert_eq!(clock.controls(&Params::USUAL).time, Some(Duration::from_millis(4750)));
        for (spent, left) in [(3, allowance(8, 1)), (7, allowance(10, 2)), (4, allowance(6, 1))] {
            clock = clock.after(Duration::from_secs(spent), 1);
            assert_eq!(clock.left, left);
        }
        assert_eq!(Clock::told(Some(clock), allowance(0, 0)).left, allowance(10, 2));
        assert_eq!(Clock::new(Duration::ZERO, allowance(1, 0)), None);
    }
}
