//! Making a large table quick to reach. None of this changes what a search finds.

use std::sync::atomic::AtomicU64;

/// Words that the system hands over only as they are first touched.
pub(super) fn zeroed(count: usize) -> Box<[AtomicU64]> {
    // SAFETY: zero bits are a valid `AtomicU64`.
    let mut words = unsafe { Box::new_zeroed_slice(count).assume_init() };
    ask_for_huge_pages(&mut words);
    words
}

/// With small pages nearly every probe also misses the processor's cache of addresses.
#[cfg(target_os = "linux")]
fn ask_for_huge_pages(words: &mut [AtomicU64]) {
    const HUGE_PAGE: usize = 2 << 20;
    let skipped = words.as_ptr().align_offset(HUGE_PAGE).min(words.len());
    let aligned = &mut words[skipped..];
    let bytes = size_of_val(aligned) / HUGE_PAGE * HUGE_PAGE;
    // SAFETY: the range lies within `words`, and this advice leaves its contents alone. It may be refused.
    let _ =
        unsafe { rustix::mm::madvise(aligned.as_mut_ptr().cast(), bytes, rustix::mm::Advice::LinuxHugepage) };
}

#[cfg(not(target_os = "linux"))]
fn ask_for_huge_pages(_: &mut [AtomicU64]) {}

/// Starts fetching something that will be read soon.
#[inline(always)]
pub(super) fn prefetch<T>(_soon: &T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 processor has the instruction, and it reads and writes nothing.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(_soon).cast());
    }
}
