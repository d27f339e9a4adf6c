//! Fuzzy "and" and "or", and the hedges that sharpen or soften a degree.

/// A family of an "and" and the "or" that mirrors it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Norm {
    Minimum,
    Product,
    Bounded,
    Drastic,
    Einstein,
    Hamacher,
    Nilpotent,
}

/// Joins two degrees.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Connective {
    And(Norm),
    Or(Norm),
}

impl Norm {
    fn and(self, a: f64, b: f64) -> f64 {
        match self {
            Norm::Minimum => a.min(b),
            Norm::Product => a * b,
            Norm::Bounded => (a + b - 1.0).max(0.0),
            Norm::Drastic if a.max(b) >= 1.0 => a.min(b),
            Norm::Einstein => a * b / (2.0 - a - b + a * b),
            Norm::Hamacher if a.max(b) > 0.0 => a * b / (a + b - a * b),
            Norm::Nilpotent if a + b > 1.0 => a.min(b),
            Norm::Drastic | Norm::Hamacher | Norm::Nilpotent => 0.0,
        }
    }

    fn or(self, a: f64, b: f64) -> f64 {
        // The mirror would round a tiny degree away.
        if self == Norm::Minimum || a.min(b) == 0.0 { a.max(b) } else { 1.0 - self.and(1.0 - a, 1.0 - b) }
    }
}

impl Connective {
    /// The first of each list is the default. FML's schema spells two of the "and"s like their "or"s.
    pub const ANDS: &[(&str, Connective)] = &[
        ("MIN", Self::And(Norm::Minimum)),
        ("PROD", Self::And(Norm::Product)),
        ("BDIF", Self::And(Norm::Bounded)),
        ("DRP", Self::And(Norm::Drastic)),
        ("EPROD", Self::And(Norm::Einstein)),
        ("HPROD", Self::And(Norm::Hamacher)),
        ("NILMIN", Self::And(Norm::Nilpotent)),
        ("BSUM", Self::And(Norm::Bounded)),
        ("DRS", Self::And(Norm::Drastic)),
    ];
    pub const ORS: &[(&str, Connective)] = &[
        ("MAX", Self::Or(Norm::Minimum)),
        ("PROBOR", Self::Or(Norm::Product)),
        ("BSUM", Self::Or(Norm::Bounded)),
        ("DRS", Self::Or(Norm::Drastic)),
        ("ESUM", Self::Or(Norm::Einstein)),
        ("HSUM", Self::Or(Norm::Hamacher)),
        ("NILMAX", Self::Or(Norm::Nilpotent)),
    ];
    pub const MIN: Connective = Self::And(Norm::Minimum);

    pub fn join(self, a: f64, b: f64) -> f64 {
        match self {
            Connective::And(norm) => norm.and(a, b),
            Connective::Or(norm) => norm.or(a, b),
        }
    }

    pub fn fold(self, degrees: impl Iterator<Item = f64>) -> f64 {
        degrees.reduce(|a, b| self.join(a, b)).unwrap_or(0.0)
    }

    pub fn word(self) -> &'static str {
        if matches!(self, Connective::And(_)) { "and" } else { "or" }
    }
}

/// A tree of "and" and "or".
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Logic<T> {
    Leaf(T),
    Joined(Connective, Vec<Logic<T>>),
}

impl<T> Logic<T> {
    pub fn degree(&self, of_leaf: &dyn Fn(&T) -> f64) -> f64 {
        match self {
            Logic::Leaf(leaf) => of_leaf(leaf),
            Logic::Joined(connective, parts) => {
                connective.fold(parts.iter().map(|part| part.degree(of_leaf)))
            }
        }
    }

    pub fn leaves(&self) -> Vec<&T> {
        match self {
            Logic::Leaf(leaf) => vec![leaf],
            Logic::Joined(_, parts) => parts.iter().flat_map(Logic::leaves).collect(),
        }
    }
}

/// A word such as "very" before a term.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Hedge {
    Not,
    Very,
    Extremely,
    Any,
    Somewhat,
    MoreOrLess,
    Plus,
    Intensify,
    Seldom,
    Slightly,
}

/// The most that "plus and not very" can be, which "slightly" scales to 1.
const SLIGHT_PEAK: f64 = 0.5808;

impl Hedge {
    pub const ALL: &[(&str, Hedge)] = &[
        ("not", Hedge::Not),
        ("very", Hedge::Very),
        ("extremely", Hedge::Extremely),
        ("any", Hedge::Any),
        ("somewhat", Hedge::Somewhat),
        ("more_or_less", Hedge::MoreOrLess),
        ("plus", Hedge::Plus),
        ("intensify", Hedge::Intensify),
        ("seldom", Hedge::Seldom),
        ("slightly", Hedge::Slightly),
    ];

    pub fn apply(self, degree: f64) -> f64 {
        match self {
            Hedge::Not => 1.0 - degree,
            Hedge::Very => degree.powi(2),
            Hedge::Extremely => degree.powi(3),
            Hedge::Any => 1.0,
            Hedge::Somewhat => degree.sqrt(),
            Hedge::MoreOrLess => degree.cbrt(),
            Hedge::Plus => degree.powf(1.25),
            Hedge::Intensify if degree <= 0.5 => 2.0 * degree.powi(2),
            Hedge::Seldom if degree <= 0.5 => (degree / 2.0).sqrt(),
            Hedge::Intensify | Hedge::Seldom => 1.0 - self.apply(1.0 - degree),
            Hedge::Slightly => {
                let slight = Hedge::Plus.apply(degree).min(1.0 - Hedge::Very.apply(degree));
                Hedge::Intensify.apply((slight / SLIGHT_PEAK).min(1.0))
            }
        }
    }
}

/// The first name that a table has for a value.
pub(super) fn name_of<T: PartialEq>(wanted: T, table: &[(&'static str, T)]) -> &'static str {
    table.iter().find(|(_, known)| *known == wanted).map_or("", |(name, _)| name)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_operator_follows_its_formula() {
        let (a, b) = (0.5, 0.75);
        let joined =
            |table: &[(&str, Connective)]| table[..7].iter().map(|(_, op)| op.join(a, b)).collect::<Vec<_>>();
        let ands = [0.5, 0.375, 0.25, 0.0, 0.375 / 1.125, 0.375 / 0.875, 0.5];
        let ors = [0.75, 0.875, 1.0, 1.0, 1.25 / 1.375, 0.5 / 0.625, 1.0];
        for (found, wanted) in
            joined(Connective::ANDS).into_iter().zip(ands).chain(joined(Connective::ORS).into_iter().zip(ors))
        {
            assert!((found - wanted).abs() < 1e-12, "{found} for {wanted}");
        }
        for (_, op) in Connective::ANDS.iter().chain(Connective::ORS) {
            assert_eq!([op.join(0.0, 0.0), op.join(1.0, 1.0)], [0.0, 1.0]);
        }
    }

    #[test]
    fn hedges_keep_to_the_unit_range_and_slightly_fills_it() {
        let degrees = |hedge: Hedge| (0..=1000).map(move |step| hedge.apply(f64::from(step) / 1000.0));
        assert!(
            Hedge::ALL.iter().all(|&(_, hedge)| degrees(hedge).all(|degree| (0.0..=1.0).contains(&degree)))
        );
        assert!(degrees(Hedge::Slightly).filter(|&degree| degree > 0.999_9).count().abs_diff(7) < 5);
        assert_eq!([Hedge::Intensify.apply(0.75), Hedge::Seldom.apply(0.875)], [0.875, 0.75]);
    }
}
