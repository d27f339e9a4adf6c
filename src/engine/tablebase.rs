//! The `tablebase` key of a spec.

use std::fmt;
use std::path::PathBuf;

use crate::settings::cache_folder;

/// The values of `tablebase` that name the cache folder, and no tables.
const CACHE: &str = "cache";
const NO_TABLES: &str = "off";

/// Where an engine gets its end-game tables, beyond the smallest.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Tablebase {
    Off,
    Cache,
    At(PathBuf),
}

impl Tablebase {
    pub(super) fn read(value: &str) -> Tablebase {
        match &*value.to_ascii_lowercase() {
            NO_TABLES => Tablebase::Off,
            CACHE | "on" => Tablebase::Cache,
            _ => Tablebase::At(value.into()),
        }
    }

    pub fn path(&self) -> Option<PathBuf> {
        match self {
            Tablebase::Off => None,
            Tablebase::Cache => Some(cache_folder()),
            Tablebase::At(path) => Some(path.clone()),
        }
    }
}

impl fmt::Display for Tablebase {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Tablebase::Off => f.write_str(NO_TABLES),
            Tablebase::Cache => f.write_str(CACHE),
            Tablebase::At(path) => path.display().fmt(f),
        }
    }
}
