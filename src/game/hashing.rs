//! Fixed random numbers for position keys and seeds. They are the same on every machine.

/// SplitMix64, which is short enough to run at compile time.
pub const fn random(index: u64) -> u64 {
    let mut bits = index.wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    bits = (bits ^ (bits >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ (bits >> 31)
}

/// One random number for a list of numbers.
pub fn mixed(numbers: impl IntoIterator<Item = u64>) -> u64 {
    numbers.into_iter().fold(0, |state, number| random(state ^ number))
}

/// A number that tells a text from others.
pub fn digest(text: &str) -> u64 {
    digest_after(0, text)
}

/// The digest of an earlier text with this one added to it.
pub fn digest_after(earlier: u64, text: &str) -> u64 {
    text.bytes().fold(earlier, |state, byte| random(state ^ u64::from(byte)))
}
