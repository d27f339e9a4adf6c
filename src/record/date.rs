//! A day, which PGN writes with dots and SGF with dashes.

use crate::text::is_dash;

/// The year, and the month and the day as far as they are known.
pub struct Date(Vec<u16>);

impl Date {
    /// Only a date that starts with its year is beyond doubt.
    pub fn parse(text: &str) -> Option<Date> {
        let parts: Vec<_> = text.trim().split(|sign| is_dash(sign) || "./".contains(sign)).collect();
        let known = parts.iter().map_while(|part| part.parse().ok()).collect::<Vec<_>>();
        let is_date = parts.len() <= 3
            && parts[0].len() == 4
            && known.iter().skip(1).zip([12, 31]).all(|(number, most)| (1..=most).contains(number))
            && parts[known.len()..].iter().all(|part| *part == "??");
        is_date.then_some(Date(known))
    }

    fn parts(&self) -> Vec<String> {
        self.0.iter().zip([4, 2, 2]).map(|(number, digits)| format!("{number:0digits$}")).collect()
    }

    pub fn with_dashes(&self) -> String {
        self.parts().join("-")
    }

    pub fn with_dots(&self) -> String {
        let mut parts = self.parts();
        parts.resize(3, "??".to_owned());
        parts.join(".")
    }
}
