//! Everything that a key or a click can ask for.

use super::export::Clip;
use super::panels::Pane;
use crate::any::Move;
use crate::game::Side;
use crate::record::NodeId;
use crate::search::depth::Policy;
use crate::study::{Lesson, Sighting};
use crate::workbench::{Motion, Touch, View};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Step(isize),
    StepTurn(isize),
    EndTurn,
    GoTo(NodeId),
    GoToPly(usize),
    Variation(isize),
    Entry(isize),
    Autoplay,
    PlayBest,
    Play(Move),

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
    StartPointer,
    MovePointer(isize, isize),
    PointAt(Move),
    ConfirmPointer,
    StartMarking,
    MarkPruned,
    TurnLesson(isize),
    /// By so many of its steps.
    Dial(isize),
    NextFinding(isize),
    NextKindOfFinding,
    GoToFinding(usize),
    BreakHere,
    WhyNot,
    Versus,
    Algorithms,
    Switches,
    Perft,

    Explore,
    ListSightings,
    OpenSighting(Sighting),
    Insight,
    WalkRanked(usize),
    GoToMainPly(usize),
    /// To the next mistake, or the one before.
    Fault(isize),
    WalkLesson(Lesson, usize),
    Retry,
    Annotate,

    Undo,
    Redo,
    Comment,
    Mark,
    Promote,
    Delete,
    CopyOut(Clip),
    StartSetup,
    CyclePiece,
    PutPiece(Option<Side>),
    MarkRight,
    TouchDraft(Touch),

    /// Changes a row of the menu; by default the one selected.
    Adjust(Option<usize>, isize),
    Hint,
    TakeBack,
    Resign,
    GiveUp,
    NextPuzzle(isize),
    EndActivity,
    TurnPage(isize),

    NewMatch,
    LabMenu,

    StartCursor,
    MoveCursor(i16, i16),
    Pick,

    Focus(Pane),
    NextPanel(isize),
    Scroll(isize),
    Iteration(isize),
    Flip,
    SwitchLayout,

    OpenPicker,
    ListEntries,
    ListWork,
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
