//! The tag `Variant`.

use crate::game::{BadRuleTag, RuleTags};

const TAG: &str = "Variant";
/// What programs call each, less spaces and signs.
const STANDARD: [&str; 6] = ["", "standard", "chess", "normal", "classical", "fromposition"];
const CHESS960: [&str; 6] = ["chess960", "960", "fischerandom", "fischerrandom", "frc", "wildfr"];

/// The rules are the same, but the two write castling rights and UCI's castling in different ways.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Variant {
    /// The king castles from the e-file, with a rook in the corner.
    #[default]
    Standard,
    /// King and rooks may start on any files.
    Chess960,
}

impl RuleTags for Variant {
    fn tags(&self) -> Vec<(&'static str, String)> {
        vec![(TAG, format!("{self:?}"))]
    }

    fn read_tag(&mut self, name: &str, value: &str) -> Result<bool, BadRuleTag> {
        if !name.eq_ignore_ascii_case(TAG) {
            return Ok(false);
        }
        *self = match &*value.to_lowercase().replace([' ', '-', '/', '?'], "") {
            name if STANDARD.contains(&name) => Variant::Standard,
            name if CHESS960.contains(&name) => Variant::Chess960,
            _ => {
                return Err(BadRuleTag {
                    expected: "Standard or Chess960, as plyscope plays no other variant",
                });
            }
        };
        Ok(true)
    }
}
