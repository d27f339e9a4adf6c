//! Fuzzy "and" and "or", and the hedges that sharpen or soften a degree.

/// Joins the degrees of a rule's clauses.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Connective {
    Minimum,
    Product,
    BoundedDifference,
    Maximum,
    ProbabilisticSum,
    BoundedSum,
}

impl Connective {
    pub const ANDS: &[(&str, Connective)] = &[
        ("MIN", Connective::Minimum),
        ("PROD", Connective::Product),
        ("BDIF", Connective::BoundedDifference),
    ];
    pub const ORS: &[(&str, Connective)] = &[
        ("MAX", Connective::Maximum),
        ("PROBOR", Connective::ProbabilisticSum),
        ("BSUM", Connective::BoundedSum),
    ];

    pub fn join(self, a: f64, b: f64) -> f64 {
        match self {
            Connective::Minimum => a.min(b),
            Connective::Product => a * b,
            Connective::BoundedDifference => (a + b - 1.0).max(0.0),
            Connective::Maximum => a.max(b),
            Connective::ProbabilisticSum => a + b - a * b,
            Connective::BoundedSum => (a + b).min(1.0),
        }
    }
}

/// A word such as "very" before a term.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Hedge {
    Not,
    Very,
    Extremely,
    Somewhat,
}

impl Hedge {
    pub const ALL: &[(&str, Hedge)] = &[
        ("not", Hedge::Not),
        ("very", Hedge::Very),
        ("extremely", Hedge::Extremely),
        ("somewhat", Hedge::Somewhat),
    ];

    pub fn apply(self, degree: f64) -> f64 {
        match self {
            Hedge::Not => 1.0 - degree,
            Hedge::Very => degree.powi(2),
            Hedge::Extremely => degree.powi(3),
            Hedge::Somewhat => degree.sqrt(),
        }
    }
}
