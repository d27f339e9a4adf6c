//! A memory of positions that forgets all when it is full, so that a trace of any size fits.

use foldhash::HashMap;

/// Just under what makes the map double again.
const MOST_KEPT: usize = 900_000;

pub struct Recent<T>(HashMap<u64, T>);

impl<T> Default for Recent<T> {
    fn default() -> Self {
        Recent(HashMap::default())
    }
}

impl<T: Copy> Recent<T> {
    pub fn get(&self, key: u64) -> Option<T> {
        self.0.get(&key).copied()
    }

    /// Returns what it had before.
    pub fn replace(&mut self, key: u64, value: T) -> Option<T> {
        if self.0.len() == MOST_KEPT {
            self.0.clear();
        }
        self.0.insert(key, value)
    }
}
