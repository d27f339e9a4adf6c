//! Everything that a key or a click can ask for.

use super::panels::Panel;
use crate::record::NodeId;
use crate::search::depth::Policy;
use crate::workbench::{Motion, View};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Step(isize),
    GoTo(NodeId),
    GoToPly(usize),
    Variation(isize),
    Entry(isize),
    Autoplay,
    PlayBest,

    NextPolicy,
    SetPolicy(Policy),
    Compare,
    Depth(i32),
    MoreTime,
    LessTime,
    NextEngine,
    ReloadModel,
    Unlimited,
    Lines(isize),
    Pause,

    Walk {
        line: usize,
        played: usize,
    },
    WalkOn(isize),
    WalkOther(isize),
    Adopt,

    Show(View),
    StepInto,
    CopyCommand,
    Go(Motion),
    PlaySteps,
    Pace(isize),
    Reading,
    Quiz,
    BreakHere,
    WhyNot,
    Versus,
    Algorithms,
    Switches,
    Perft,

    NewMatch,
    LabMenu,

    StartCursor,
    MoveCursor(i16, i16),
    Pick,

    Focus(Panel),
    NextPanel(isize),
    Scroll(isize),
    Pass(isize),
    Flip,

    OpenPicker,
    ListEntries,
    Save,
    /// Moves the selection in a list, or through the command history.
    Select(isize),
    /// Takes the item at this place in a list.
    Choose(usize),
    Confirm,
    Complete,

    CommandLine,
    Help,
    Close,
    Redraw,
    Suspend,
    Quit,
}
