//! Depth policies.
