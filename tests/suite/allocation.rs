//! Nothing below the root of a search allocates.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

use plyscope::game::History;
use plyscope::game::surakarta::{HandMade, Move, Surakarta};
use plyscope::search::{Event, Limits, Observer, Statistics, search};

use crate::support::{every_enhancement, position};

thread_local!(static ALLOCATIONS: Cell<u64> = const { Cell::new(0) });

struct Counting;

// SAFETY: every call is passed on to the system's allocator unchanged.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.set(ALLOCATIONS.get() + 1);
        unsafe { System.alloc(layout) }
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.set(ALLOCATIONS.get() + 1);
        unsafe { System.alloc_zeroed(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

#[derive(Default)]
struct Watch {
    statistics: Statistics<Move>,
    on_entry: u64,
    below_root: u64,
}

impl Observer<Surakarta> for Watch {
    fn observe(&mut self, position: &Surakarta, ply: usize, event: Event<'_, Move>) {
        self.statistics.observe(position, ply, event);
        match (ply, event) {
            (1, Event::Enter { .. }) => self.on_entry = ALLOCATIONS.get(),
            (1, Event::Exit { .. }) => self.below_root += ALLOCATIONS.get() - self.on_entry,
            _ => {}
        }
    }
}

#[test]
fn nothing_below_the_root_allocates() {
    let history = History::new(position("bb2bb/1bb1bw/1bb1b1/1www2/1wwww1/ww2w1 b"));
    let (mut watch, before) = (Watch::default(), ALLOCATIONS.get());
    let report = search(&history, &HandMade::default(), &every_enhancement(), &Limits::depth(14), &mut watch);
    assert!(report.nodes > 10_000 && ALLOCATIONS.get() > before, "the counter must be live");
    assert_eq!(watch.below_root, 0);
}
