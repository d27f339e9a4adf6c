//! The one table that maps keys to actions. The help screen and the bottom line are made from it.

use crate::game::Side;
use crate::study::Lesson;
use crate::tui::action::Action::{self, *};
use crate::tui::export::Clip;
use crate::workbench::{Motion, Touch, View};

/// Where a binding holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Context {
    Game,
    Edit,
    Engine,
    Screen,
    Steps,
    Quiz,
    Pointer,
    Lesson,
    Review,
    Lab,
    Menu,
    GameInPlay,
    Puzzle,
    Replay,
    Rules,
    Setup,
    Cursor,
    Walk,
    Prompt,
    List,
    Reading,
    Everywhere,
}

impl Context {
    /// In the order of the help screen, with its headings.
    pub const HEADINGS: &[(Context, &str)] = &[
        (Context::Game, "Analysis and Review: the game"),
        (Context::Engine, "Analysis: the engine"),
        (Context::Edit, "Analysis and Review: editing"),
        (Context::Review, "Review"),
        (Context::Steps, "Steps"),
        (Context::Quiz, "At a question of the quiz"),
        (Context::Pointer, "Steps: with the cursor on the drawn tree"),
        (Context::Lesson, "Steps: in a lesson"),
        (Context::Lab, "Lab"),
        (Context::Menu, "Play: the menu"),
        (Context::GameInPlay, "Play: a game"),
        (Context::Puzzle, "Play: a puzzle, or another try at a mistake"),
        (Context::Replay, "Play: the line after a try"),
        (Context::Rules, "Play: the rules"),
        (Context::Screen, "The screen and files"),
        (Context::Setup, "Setting up a position"),
        (Context::Cursor, "With the board cursor"),
        (Context::Walk, "Walking along a line"),
        (Context::Prompt, "On the command line"),
        (Context::List, "In a list"),
        (Context::Reading, "In the help"),
        (Context::Everywhere, "Everywhere"),
    ];

    /// Those that hold at once, as equals. The others borrow keys from whatever lies under them.
    const TOGETHER: &[&[Context]] = {
        use Context::*;
        &[
            &[Game, Edit, Engine, Screen],
            &[Review, Game, Edit, Screen],
            &[Steps, Screen],
            &[Lab, Screen],
            &[Menu, Screen],
            &[GameInPlay, Screen],
            &[Puzzle, Screen],
        ]
    };

    pub(super) fn meets(self, other: Context) -> bool {
        let is_with_both = |set: &&[Context]| set.contains(&self) && set.contains(&other);
        self == other
            || [self, other].contains(&Context::Everywhere)
            || Context::TOGETHER.iter().any(is_with_both)
    }

    /// Whether a move can be typed or clicked in it.
    pub fn takes_moves(self) -> bool {
        matches!(self, Context::Game | Context::GameInPlay | Context::Puzzle)
    }

    pub(super) fn lies_under_moves(self) -> bool {
        use Context::*;
        matches!(self, Cursor | Walk | Replay)
            || [Game, GameInPlay, Puzzle].into_iter().any(|other| self.meets(other))
    }

    pub(super) fn takes_text(self) -> bool {
        matches!(self, Context::Prompt | Context::List | Context::Quiz | Context::Everywhere)
    }
}

/// Rows that a page key moves.
const PAGE: isize = 8;
/// Further than any line or list reaches.
const FAR: isize = isize::MAX / 2;

/// Some actions that belong together, and their usual keys.
pub struct Binding {
    pub context: Context,
    /// Its key under `[keys]` in the settings.
    pub name: &'static str,
    /// One for each action in turn, and round again if there are more.
    pub keys: &'static str,
    pub actions: &'static [Action],
    pub help: &'static str,
    /// Its word on the bottom line, and how soon it is dropped there when room runs out.
    pub hint: Option<(&'static str, u8)>,
    /// Whether it came after the first release. It then gives up its keys to a setting that has taken one.
    pub is_added: bool,
}

const fn bind(
    context: Context,
    name: &'static str,
    keys: &'static str,
    actions: &'static [Action],
    help: &'static str,
) -> Binding {
    Binding { context, name, keys, actions, help, hint: None, is_added: false }
}

impl Binding {
    const fn added(self) -> Binding {
        Binding { is_added: true, ..self }
    }

    const fn hint(self, word: &'static str, rank: u8) -> Binding {
        Binding { hint: Some((word, rank)), ..self }
    }
}

const CURSOR_MOVES: &[Action] = &[MoveCursor(-1, 0), MoveCursor(1, 0), MoveCursor(0, -1), MoveCursor(0, 1)];

/// Where moves are typed, these letters are left free in either case. A game may take further ones.
pub const MOVE_LETTERS: std::ops::RangeInclusive<char> = 'a'..='f';

#[rustfmt::skip]
pub const BINDINGS: &[Binding] = {
    use Context as In;
    &[
    bind(In::Game, "step", "← → h l", &[Step(-1), Step(1)], "a move back, or on").hint("step", 1),
    bind(In::Game, "turn", "{ }", &[StepTurn(-1), StepTurn(1)], "a whole turn back, or on"),
    bind(In::Game, "ends", "Home End", &[Step(-FAR), Step(FAR)], "the start, or the end of the line"),
    bind(In::Game, "variation", "↑ ↓ k j", &[Variation(-1), Variation(1)], "the previous or next variation"),
    bind(In::Game, "game", "[ ]", &[Entry(-1), Entry(1)], "the previous or next game of the file"),
    bind(In::Game, "autoplay", "g", &[Autoplay], "go: autoplay the line, or stop").hint("autoplay", 8),
    bind(In::Game, "layout", "L", &[SwitchLayout], "the player's layout, or the search's").hint("layout", 2).added(),
    bind(In::Game, "cursor", "Enter", &[StartCursor], "enter a move with the board cursor").hint("move", 5),

    bind(In::Engine, "end_turn", "N", &[EndTurn], "next turn: the other units stay put"),
    bind(In::Engine, "best", ".", &[PlayBest], "play the engine's best move"),
    bind(In::Engine, "walk", "w", &[Walk { line: 0, played: 1 }], "walk along the engine's lines").hint("walk", 6),
    bind(In::Engine, "threats", "v", &[Insight], "view threats and every move's rank, on or off").hint("threats", 6),
    bind(In::Engine, "explorer", "X", &[Explore], "the explorer, on or off: what other games played here").hint("explore", 6).added(),
    bind(In::Engine, "reached", "I", &[ListSightings], "list the explorer's games that reached this position").added(),
    bind(In::Engine, "policy", "p", &[NextPolicy], "next depth policy: fixed, linear, fuzzy").hint("policy", 1),
    bind(In::Engine, "compare", "P", &[Compare], "run all three policies and compare them").hint("compare", 7),
    bind(In::Engine, "pause", "Space", &[Pause], "pause, or resume").hint("pause", 3),
    bind(In::Engine, "depth", "- + _ =", &[Depth(-1), Depth(1)], "less or more base depth").hint("depth", 9),
    bind(In::Engine, "time", "t T", &[LessTime, MoreTime], "a shorter or longer time limit"),
    bind(In::Engine, "lines", "m M", &[Lines(-1), Lines(1)], "fewer or more lines"),
    bind(In::Engine, "engine", "n", &[NextEngine], "next engine").hint("engine", 10),
    bind(In::Engine, "reload", "R", &[ReloadModel], "reload the engine's model file"),
    bind(In::Engine, "unlimited", "u", &[Unlimited], "unlimited analysis, on or off"),
    bind(In::Engine, "pass", "< >", &[Iteration(-1), Iteration(1)], "an earlier or later depth in Nodes"),
    bind(In::Engine, "inspect", "i", &[StepInto], "inspect: step into this very search").hint("inspect", 6),

    bind(In::Edit, "undo", "z Z", &[Undo, Redo], "undo, or redo").hint("undo", 9),
    bind(In::Edit, "comment", ";", &[Comment], "comment on this move"),
    bind(In::Edit, "mark", "!", &[Mark], "the next mark for this move, or none"),
    bind(In::Edit, "promote", "^", &[Promote], "promote this variation"),
    bind(In::Edit, "delete", "x Del", &[Delete], "delete this move and all after it"),
    bind(In::Edit, "setup", "S", &[StartSetup], "set up a position"),

    bind(In::Review, "mistake", "n N", &[Fault(1), Fault(-1)], "the next or previous mistake").hint("mistake", 0),
    bind(In::Review, "better", "w", &[WalkLesson(Lesson::Better, 1)], "walk along the best line").hint("better", 1),
    bind(In::Review, "refutation", "W", &[WalkLesson(Lesson::Refutation, 2)], "walk along the refutation").hint("why", 1),
    bind(In::Review, "retry", "t", &[Retry], "try the mistake again, with the answer hidden").hint("retry", 1),
    bind(In::Review, "annotate", "v", &[Annotate], "write the marks and variations into the game").hint("annotate", 1),

    bind(In::Steps, "steps_step", "← → h l", &[Go(Motion::Back), Go(Motion::Into)], "a step back, or into").hint("step", 0),
    bind(In::Steps, "steps_over", "↓ j", &[Go(Motion::Over)], "over what this node is about to search").hint("over", 1),
    bind(In::Steps, "steps_out", "↑ k", &[Go(Motion::Out)], "out, to this node's result").hint("out", 1),
    bind(In::Steps, "steps_ends", "Home End", &[Go(Motion::Start), Go(Motion::End)], "the start, or the end"),
    bind(In::Steps, "steps_cutoff", "c C", &[Go(Motion::NextCutoff), Go(Motion::PreviousCutoff)], "the next or previous cut-off").hint("cut-off", 1),
    bind(In::Steps, "steps_finding", "e E", &[NextFinding(1), NextFinding(-1)], "the next or previous error or warning in a trace").hint("finding", 0).added(),
    bind(In::Steps, "steps_kind", "K", &[NextKindOfFinding], "the first finding of the next kind").added(),
    bind(In::Steps, "steps_autoplay", "Space g", &[PlaySteps], "autoplay, or stop").hint("play", 2),
    bind(In::Steps, "steps_pace", "< >", &[Pace(-1), Pace(1)], "slower or faster autoplay"),
    bind(In::Steps, "steps_negamax", "m", &[Reading], "values as MAX/MIN, or as negamax").hint("negamax", 5),
    bind(In::Steps, "steps_quiz", "z", &[Quiz], "the quiz, on or off").hint("quiz", 1),
    bind(In::Steps, "steps_mark", "p", &[StartMarking], "an exercise: mark what will be pruned").hint("mark pruned", 4).added(),
    bind(In::Steps, "steps_cursor", "t", &[StartPointer], "look round the drawn tree with a cursor").added(),
    bind(In::Steps, "steps_algorithms", "a", &[Algorithms], "a table of the algorithms on this position").hint("algorithms", 6),
    bind(In::Steps, "steps_engine", "n", &[NextEngine], "next engine").hint("engine", 5),
    bind(In::Steps, "steps_depth", "- + _ =", &[Depth(-1), Depth(1)], "less or more depth").hint("depth", 9),
    bind(In::Steps, "steps_switches", "x", &[Switches], "switch enhancements and conventions").hint("switches", 7),
    bind(In::Steps, "steps_break", "b", &[BreakHere], "a breakpoint on this node's path, on or off"),
    bind(In::Steps, "steps_run", "[ ]", &[Go(Motion::PreviousBreakpoint), Go(Motion::NextBreakpoint)], "run back, or on, to a breakpoint"),
    bind(In::Steps, "steps_why", "w", &[WhyNot], "why not this move?").hint("why not", 8),
    bind(In::Steps, "steps_versus", "v", &[Versus], "compare with another engine spec"),
    bind(In::Steps, "steps_perft", "f", &[Perft], "perft by move, from this node"),

    bind(In::Quiz, "quiz_answer", "Enter", &[Confirm], "give the answer that you have typed").hint("answer", 0),
    bind(In::Quiz, "quiz_tell", "Esc", &[Close], "be told the answer").hint("tell me", 0),

    bind(In::Pointer, "tree_move", "← → ↑ ↓ h l k j", &[MovePointer(-1, 0), MovePointer(1, 0), MovePointer(0, -1), MovePointer(0, 1)], "move the cursor").hint("cursor", 0).added(),
    bind(In::Pointer, "tree_mark", "Space", &[MarkPruned], "in the exercise: cross this branch out, or take that back").hint("cross out", 0).added(),
    bind(In::Pointer, "tree_go", "Enter", &[ConfirmPointer], "go to this node; in the exercise, check the marks").hint("go there", 0).added(),
    bind(In::Pointer, "tree_leave", "Esc", &[Close], "give the arrows back").hint("leave", 0).added(),

    bind(In::Lesson, "lesson_turn", "Enter Backspace", &[TurnLesson(1), TurnLesson(-1)], "the next or previous prompt").hint("go on", 0).added(),
    bind(In::Lesson, "lesson_leave", "Esc", &[Close], "leave the lesson").hint("leave", 1).added(),

    bind(In::Lab, "lab_select", "↑ ↓ k j", &[Select(-1), Select(1)], "select what to start, or a finished game").hint("select", 0),
    bind(In::Lab, "lab_ends", "Home End", &[Select(-FAR), Select(FAR)], "the first, or the latest"),
    bind(In::Lab, "lab_open", "Enter", &[Confirm], "start it, or open the game in Analysis").hint("open", 0),
    bind(In::Lab, "lab_pause", "Space", &[Pause], "pause, or resume").hint("pause", 1),
    bind(In::Lab, "lab_match", "m", &[NewMatch], "a match of your own").hint("match", 1),
    bind(In::Lab, "lab_new", "n", &[LabMenu], "stop, and start something new").hint("new", 1),

    bind(In::Menu, "menu_select", "↑ ↓ k j", &[Select(-1), Select(1)], "select a row").hint("select", 0),
    bind(In::Menu, "menu_change", "← → h l", &[Adjust(None, -1), Adjust(None, 1)], "change it").hint("change", 0),
    bind(In::Menu, "menu_start", "Enter", &[Confirm], "start").hint("start", 0),

    bind(In::GameInPlay, "play_cursor", "Enter", &[StartCursor], "enter a move with the board cursor").hint("move", 1),
    bind(In::GameInPlay, "play_end_turn", "N", &[EndTurn], "next turn: the other units stay put").hint("end turn", 1),
    bind(In::GameInPlay, "play_hint", "H", &[Hint], "a hint: the piece, and then the move").hint("hint", 1),
    bind(In::GameInPlay, "play_take_back", "z", &[TakeBack], "take your last move back").hint("take back", 1),
    bind(In::GameInPlay, "play_resign", "R", &[Resign], "resign").hint("resign", 1),
    bind(In::GameInPlay, "play_new", "n", &[EndActivity], "a new game, or something else").hint("new", 1),
    bind(In::GameInPlay, "play_pause", "Space", &[Pause], "stop the clocks, or go on").hint("pause", 5),
    bind(In::GameInPlay, "play_step", "← → h l", &[Step(-1), Step(1)], "look a move back, or on").hint("look", 6),
    bind(In::GameInPlay, "play_ends", "Home End", &[Step(-FAR), Step(FAR)], "the start, or back to the game"),

    bind(In::Puzzle, "puzzle_cursor", "Enter", &[StartCursor], "enter a move with the board cursor").hint("move", 2),
    bind(In::Puzzle, "puzzle_hint", "H", &[Hint], "a hint: the piece, and then the move").hint("hint", 1),
    bind(In::Puzzle, "puzzle_solution", "v", &[GiveUp], "view the solution").hint("solution", 1),
    bind(In::Puzzle, "puzzle_next", "n N ] [", &[NextPuzzle(1), NextPuzzle(-1)], "the next or previous one").hint("next", 0),
    bind(In::Puzzle, "puzzle_leave", "x", &[EndActivity], "back to the menu, or the review").hint("leave", 1),

    bind(In::Replay, "replay_step", "← → h l", &[WalkOn(-1), WalkOn(1)], "a move back, or on").hint("line", 0),
    bind(In::Replay, "replay_ends", "Home End", &[WalkOn(-FAR), WalkOn(FAR)], "the line's first or last move"),
    bind(In::Replay, "replay_close", "Esc", &[Close], "back to the position").hint("back", 0),

    bind(In::Rules, "rules_page", "← → h l", &[TurnPage(-1), TurnPage(1)], "the previous or next page").hint("page", 0),
    bind(In::Rules, "rules_close", "Esc Enter", &[Close], "close the rules").hint("close", 0),

    bind(In::Screen, "view", "1 2 3 4 5", &[Show(View::Analysis), Show(View::Steps), Show(View::Review), Show(View::Lab), Show(View::Play)], "the Analysis, Steps, Review, Lab or Play view"),
    bind(In::Screen, "copy_command", "y", &[CopyCommand], "yank: copy this search as a command line"),
    bind(In::Screen, "copy_position", "Y", &[CopyOut(Clip::Position)], "copy the position"),
    bind(In::Screen, "copy_game", "G", &[CopyOut(Clip::Game)], "copy the game"),
    bind(In::Screen, "panel", "Tab Shift-Tab", &[NextPanel(1), NextPanel(-1)], "enlarge the next or previous panel").hint("panels", 2),
    bind(In::Screen, "scroll", "PgUp PgDn", &[Scroll(-PAGE), Scroll(PAGE)], "scroll the enlarged panel"),
    bind(In::Screen, "back", "Esc", &[Close], "back to all panels; cancel a long jump"),
    bind(In::Screen, "flip", "r", &[Flip], "rotate the board").hint("flip", 11),
    bind(In::Screen, "open", "o", &[OpenPicker], "open a file, an example or earlier work").hint("open", 2),
    bind(In::Screen, "search", "O /", &[ListEntries], "search the file's games or positions"),
    bind(In::Screen, "save", "s", &[Save], "save as PGN").hint("save", 8),
    bind(In::Screen, "command", ":", &[CommandLine], "the command line").hint("command", 4),
    bind(In::Screen, "help", "?", &[Help], "this help").hint("help", 0),
    bind(In::Screen, "quit", "q", &[Quit], "quit").hint("quit", 0),

    bind(In::Setup, "setup_cursor", "← → ↑ ↓ h l k j", CURSOR_MOVES, "move the cursor").hint("cursor", 1),
    bind(In::Setup, "setup_cycle", "Space", &[CyclePiece], "one side's piece, the other's, or none; or click").hint("piece", 0),
    bind(In::Setup, "setup_put", "w b", &[PutPiece(Some(Side::First)), PutPiece(Some(Side::Second))], "put a piece of the first or the second side"),
    bind(In::Setup, "setup_remove", "x Del", &[PutPiece(None)], "remove the piece; or click on the right"),
    bind(In::Setup, "setup_right", "m", &[MarkRight], "in chess: mark a rook that may castle, or a pawn to take en passant").added(),
    bind(In::Setup, "setup_turn", "t", &[TouchDraft(Touch::Turn)], "the other side to move").hint("turn", 1),
    bind(In::Setup, "setup_clear", "c", &[TouchDraft(Touch::Clear)], "clear the board").hint("clear", 1),
    bind(In::Setup, "setup_start", "i", &[TouchDraft(Touch::Start)], "the initial position").hint("initial", 5),
    bind(In::Setup, "setup_undo", "z Z", &[TouchDraft(Touch::Undo), TouchDraft(Touch::Redo)], "undo, or redo").hint("undo", 5),
    bind(In::Setup, "setup_done", "Enter", &[Confirm], "analyse this position").hint("done", 0),
    bind(In::Setup, "setup_cancel", "Esc", &[Close], "cancel").hint("cancel", 0),
    bind(In::Setup, "setup_help", "?", &[Help], "this help").hint("help", 2),
    bind(In::Setup, "setup_quit", "q", &[Quit], "quit"),

    bind(In::Cursor, "cursor_move", "← → ↑ ↓ h l k j", CURSOR_MOVES, "move the cursor").hint("cursor", 0),
    bind(In::Cursor, "cursor_pick", "Enter", &[Pick], "pick a piece, then its target").hint("pick", 0),
    bind(In::Cursor, "cursor_leave", "Esc", &[Close], "give the arrows back").hint("leave", 0),

    bind(In::Walk, "walk_step", "← → h l", &[WalkOn(-1), WalkOn(1)], "a move back, or on").hint("walk", 0),
    bind(In::Walk, "walk_ends", "Home End", &[WalkOn(-FAR), WalkOn(FAR)], "the line's first or last move"),
    bind(In::Walk, "walk_line", "↑ ↓ k j", &[WalkOther(-1), WalkOther(1)], "another line").hint("line", 0),
    bind(In::Walk, "walk_adopt", "Enter", &[Adopt], "adopt the line as a variation").hint("adopt", 0),
    bind(In::Walk, "walk_close", "Esc", &[Close], "back to the game").hint("back", 0),

    bind(In::Prompt, "prompt_run", "Enter", &[Confirm], "run the command, or play the move").hint("run", 0),
    bind(In::Prompt, "prompt_complete", "Tab", &[Complete], "complete").hint("complete", 0),
    bind(In::Prompt, "prompt_history", "↑ ↓", &[Select(-1), Select(1)], "earlier or later commands").hint("history", 1),
    bind(In::Prompt, "prompt_cancel", "Esc", &[Close], "cancel").hint("cancel", 0),

    bind(In::List, "list_select", "↑ ↓", &[Select(-1), Select(1)], "select; typing filters the list").hint("select", 0),
    bind(In::List, "list_page", "PgUp PgDn Home End", &[Select(-PAGE), Select(PAGE), Select(-FAR), Select(FAR)], "select further"),
    bind(In::List, "list_adjust", "← →", &[Dial(-1), Dial(1)], "a step less or more of a parameter").hint("adjust", 0).added(),
    bind(In::List, "list_choose", "Enter", &[Confirm], "choose").hint("choose", 0),
    bind(In::List, "list_close", "Esc", &[Close], "close").hint("close", 0),

    bind(In::Reading, "help_scroll", "↑ ↓ k j", &[Scroll(-1), Scroll(1)], "scroll").hint("scroll", 0),
    bind(In::Reading, "help_page", "Space PgDn", &[Scroll(2 * PAGE)], "a page on").hint("page", 1),
    bind(In::Reading, "help_page_back", "PgUp", &[Scroll(-2 * PAGE)], "a page back"),
    bind(In::Reading, "help_ends", "Home End", &[Scroll(-FAR), Scroll(FAR)], "the top, or the bottom"),
    bind(In::Reading, "help_close", "Esc ?", &[Close], "close").hint("close", 0),
    bind(In::Reading, "help_quit", "q", &[Quit], "quit").hint("quit", 0),

    bind(In::Everywhere, "redraw", "Ctrl-L", &[Redraw], "redraw the screen"),
    bind(In::Everywhere, "suspend", "Ctrl-Z", &[Suspend], "suspend"),
    bind(In::Everywhere, "interrupt", "Ctrl-C", &[Quit], "quit"),
    ]
};
