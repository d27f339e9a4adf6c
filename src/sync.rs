//! What threads share.

use std::sync::{Mutex, MutexGuard, PoisonError};

/// A thread that panics ends the program, so a poisoned lock needs no care.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
