//! The one table that maps keys to actions. The help screen and the bottom line are made from it.

use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};

use super::action::Action;
use super::action::Action::*;
use crate::workbench::{Motion, View};

/// Where a binding holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Context {
    Game,
    Engine,
    Screen,
    Steps,
    Quiz,
    Lab,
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
        (Context::Game, "Analysis: the game"),
        (Context::Engine, "Analysis: the engine"),
        (Context::Steps, "Steps"),
        (Context::Quiz, "At a question of the quiz"),
        (Context::Lab, "Lab"),
        (Context::Screen, "The screen and files"),
        (Context::Cursor, "With the board cursor"),
        (Context::Walk, "Walking along a line"),
        (Context::Prompt, "On the command line"),
        (Context::List, "In a list"),
        (Context::Everywhere, "Everywhere"),
    ];
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Key {
    Plain(KeyCode),
    Control(char),
}

const fn letter(letter: char) -> Key {
    Key::Plain(KeyCode::Char(letter))
}

const LEFT: Key = Key::Plain(KeyCode::Left);
const RIGHT: Key = Key::Plain(KeyCode::Right);
const UP: Key = Key::Plain(KeyCode::Up);
const DOWN: Key = Key::Plain(KeyCode::Down);
const HOME: Key = Key::Plain(KeyCode::Home);
const END: Key = Key::Plain(KeyCode::End);
const PAGE_UP: Key = Key::Plain(KeyCode::PageUp);
const PAGE_DOWN: Key = Key::Plain(KeyCode::PageDown);
const ENTER: Key = Key::Plain(KeyCode::Enter);
const ESCAPE: Key = Key::Plain(KeyCode::Esc);
const TAB: Key = Key::Plain(KeyCode::Tab);
const BACK_TAB: Key = Key::Plain(KeyCode::BackTab);
const SPACE: Key = letter(' ');

/// Rows that a page key moves.
const PAGE: isize = 8;
/// Further than any line or list reaches.
const FAR: isize = isize::MAX / 2;

/// Some keys that belong together, and what they do.
pub struct Binding {
    pub context: Context,
    keys: &'static [(Key, Action)],
    pub help: &'static str,
    /// Its word on the bottom line, and how soon it is dropped there when room runs out.
    pub hint: Option<(&'static str, u8)>,
}

const fn bind(context: Context, keys: &'static [(Key, Action)], help: &'static str) -> Binding {
    Binding { context, keys, help, hint: None }
}

impl Binding {
    const fn hint(self, word: &'static str, rank: u8) -> Binding {
        Binding { hint: Some((word, rank)), ..self }
    }

    pub fn first_action(&self) -> Action {
        self.keys[0].1
    }

    /// Every key, as in `← → h l`.
    pub fn all_keys(&self) -> String {
        self.keys.iter().map(|(key, _)| key.name()).collect::<Vec<_>>().join(" ")
    }

    /// The arrows if it has any, or else its first key or pair of signs.
    pub fn main_keys(&self) -> String {
        let names: Vec<String> = self.keys.iter().map(|(key, _)| key.name()).collect();
        let arrows: String = names.iter().filter(|name| !name.is_ascii()).map(String::as_str).collect();
        match &names[..] {
            _ if !arrows.is_empty() => arrows,
            [first, second, ..] if first.len() == 1 && second.len() == 1 => format!("{first}{second}"),
            _ => names[0].clone(),
        }
    }
}

impl Key {
    fn name(self) -> String {
        match self {
            LEFT => "←".to_owned(),
            RIGHT => "→".to_owned(),
            UP => "↑".to_owned(),
            DOWN => "↓".to_owned(),
            PAGE_UP => "PgUp".to_owned(),
            PAGE_DOWN => "PgDn".to_owned(),
            BACK_TAB => "Shift-Tab".to_owned(),
            SPACE => "Space".to_owned(),
            Key::Plain(KeyCode::Char(letter)) => letter.to_string(),
            Key::Plain(code) => format!("{code:?}"),
            Key::Control(letter) => format!("Ctrl-{}", letter.to_ascii_uppercase()),
        }
    }
}

/// Where moves are typed, the letters that start one (a to f in Surakarta) are left free.
#[rustfmt::skip]
pub const BINDINGS: &[Binding] = {
    use Context as In;
    &[
    bind(In::Game, &[(LEFT, Step(-1)), (RIGHT, Step(1)), (letter('h'), Step(-1)), (letter('l'), Step(1))], "a move back, or on").hint("step", 1),
    bind(In::Game, &[(HOME, Step(-FAR)), (END, Step(FAR))], "the start, or the end of the line"),
    bind(In::Game, &[(UP, Variation(-1)), (DOWN, Variation(1)), (letter('k'), Variation(-1)), (letter('j'), Variation(1))], "the previous or next variation"),
    bind(In::Game, &[(letter('['), Entry(-1)), (letter(']'), Entry(1))], "the previous or next game of the file"),
    bind(In::Game, &[(letter('g'), Autoplay)], "go: autoplay the line, or stop").hint("autoplay", 8),
    bind(In::Game, &[(ENTER, StartCursor)], "enter a move with the board cursor").hint("move", 5),
    bind(In::Game, &[(letter('.'), PlayBest)], "play the engine's best move"),
    bind(In::Game, &[(letter('w'), Walk { line: 0, played: 1 })], "walk along the engine's lines").hint("walk", 6),

    bind(In::Engine, &[(letter('p'), NextPolicy)], "next depth policy: fixed, linear, fuzzy").hint("policy", 1),
    bind(In::Engine, &[(letter('P'), Compare)], "run all three policies and compare them").hint("compare", 7),
    bind(In::Engine, &[(SPACE, Pause)], "pause, or resume").hint("pause", 3),
    bind(In::Engine, &[(letter('-'), Depth(-1)), (letter('+'), Depth(1)), (letter('='), Depth(1))], "less or more base depth").hint("depth", 9),
    bind(In::Engine, &[(letter('t'), LessTime), (letter('T'), MoreTime)], "a shorter or longer time limit"),
    bind(In::Engine, &[(letter('m'), Lines(-1)), (letter('M'), Lines(1))], "fewer or more lines"),
    bind(In::Engine, &[(letter('n'), NextEngine)], "next engine").hint("engine", 10),
    bind(In::Engine, &[(letter('R'), ReloadModel)], "reload the engine's model file"),
    bind(In::Engine, &[(letter('u'), Unlimited)], "unlimited analysis, on or off"),
    bind(In::Engine, &[(letter('<'), Pass(-1)), (letter('>'), Pass(1))], "an earlier or later depth in Nodes"),
    bind(In::Engine, &[(letter('i'), StepInto)], "inspect: step into this very search").hint("inspect", 6),

    bind(In::Steps, &[(LEFT, Go(Motion::Back)), (RIGHT, Go(Motion::Into)), (letter('h'), Go(Motion::Back)), (letter('l'), Go(Motion::Into))], "a step back, or into").hint("step", 0),
    bind(In::Steps, &[(DOWN, Go(Motion::Over)), (letter('j'), Go(Motion::Over))], "over what this node is about to search").hint("over", 1),
    bind(In::Steps, &[(UP, Go(Motion::Out)), (letter('k'), Go(Motion::Out))], "out, to this node's result").hint("out", 1),
    bind(In::Steps, &[(HOME, Go(Motion::Start)), (END, Go(Motion::End))], "the start, or the end"),
    bind(In::Steps, &[(letter('c'), Go(Motion::NextCutoff)), (letter('C'), Go(Motion::PreviousCutoff))], "the next or previous cut-off").hint("cut-off", 1),
    bind(In::Steps, &[(SPACE, PlaySteps), (letter('g'), PlaySteps)], "autoplay, or stop").hint("play", 2),
    bind(In::Steps, &[(letter('<'), Pace(-1)), (letter('>'), Pace(1))], "slower or faster autoplay"),
    bind(In::Steps, &[(letter('m'), Reading)], "values as MAX/MIN, or as negamax").hint("negamax", 5),
    bind(In::Steps, &[(letter('z'), Quiz)], "the quiz, on or off").hint("quiz", 1),
    bind(In::Steps, &[(letter('a'), Algorithms)], "a table of the algorithms on this position").hint("algorithms", 6),
    bind(In::Steps, &[(letter('n'), NextEngine)], "next engine").hint("engine", 5),
    bind(In::Steps, &[(letter('-'), Depth(-1)), (letter('+'), Depth(1)), (letter('='), Depth(1))], "less or more depth").hint("depth", 9),
    bind(In::Steps, &[(letter('x'), Switches)], "switch enhancements and conventions").hint("switches", 7),
    bind(In::Steps, &[(letter('b'), BreakHere)], "a breakpoint on this node's path, on or off"),
    bind(In::Steps, &[(letter('['), Go(Motion::PreviousBreakpoint)), (letter(']'), Go(Motion::NextBreakpoint))], "run back, or on, to a breakpoint"),
    bind(In::Steps, &[(letter('w'), WhyNot)], "why not this move?").hint("why not", 8),
    bind(In::Steps, &[(letter('v'), Versus)], "compare with another engine spec"),
    bind(In::Steps, &[(letter('f'), Perft)], "perft by move, from this node"),

    bind(In::Quiz, &[(ENTER, Confirm)], "give the answer that you have typed").hint("answer", 0),
    bind(In::Quiz, &[(ESCAPE, Close)], "be told the answer").hint("tell me", 0),

    bind(In::Lab, &[(UP, Select(-1)), (DOWN, Select(1)), (letter('k'), Select(-1)), (letter('j'), Select(1))], "select what to start, or a finished game").hint("select", 0),
    bind(In::Lab, &[(HOME, Select(-FAR)), (END, Select(FAR))], "the first, or the latest"),
    bind(In::Lab, &[(ENTER, Confirm)], "start it, or open the game in Analysis").hint("open", 0),
    bind(In::Lab, &[(SPACE, Pause)], "pause, or resume").hint("pause", 1),
    bind(In::Lab, &[(letter('m'), NewMatch)], "a match of your own").hint("match", 1),
    bind(In::Lab, &[(letter('n'), LabMenu)], "stop, and start something new").hint("new", 1),

    bind(In::Screen, &[(letter('1'), Show(View::Analysis)), (letter('2'), Show(View::Steps)), (letter('4'), Show(View::Lab))], "the Analysis, Steps or Lab view"),
    bind(In::Screen, &[(letter('y'), CopyCommand)], "yank: copy this search as a command line"),
    bind(In::Screen, &[(TAB, NextPanel(1)), (BACK_TAB, NextPanel(-1))], "enlarge the next or previous panel").hint("panels", 2),
    bind(In::Screen, &[(PAGE_UP, Scroll(-PAGE)), (PAGE_DOWN, Scroll(PAGE))], "scroll the enlarged panel"),
    bind(In::Screen, &[(ESCAPE, Close)], "back to all panels; cancel a long jump"),
    bind(In::Screen, &[(letter('r'), Flip)], "rotate the board").hint("flip", 11),
    bind(In::Screen, &[(letter('o'), OpenPicker)], "open a file or an example").hint("open", 2),
    bind(In::Screen, &[(letter('O'), ListEntries)], "choose among the file's games or positions"),
    bind(In::Screen, &[(letter('s'), Save)], "save as PGN").hint("save", 8),
    bind(In::Screen, &[(letter(':'), CommandLine)], "the command line").hint("command", 4),
    bind(In::Screen, &[(letter('?'), Help)], "this help").hint("help", 0),
    bind(In::Screen, &[(letter('q'), Quit)], "quit").hint("quit", 0),

    bind(In::Cursor, &[
        (LEFT, MoveCursor(-1, 0)), (RIGHT, MoveCursor(1, 0)), (UP, MoveCursor(0, -1)), (DOWN, MoveCursor(0, 1)),
        (letter('h'), MoveCursor(-1, 0)), (letter('l'), MoveCursor(1, 0)), (letter('k'), MoveCursor(0, -1)), (letter('j'), MoveCursor(0, 1)),
    ], "move the cursor").hint("cursor", 0),
    bind(In::Cursor, &[(ENTER, Pick)], "pick a piece, then its target").hint("pick", 0),
    bind(In::Cursor, &[(ESCAPE, Close)], "give the arrows back").hint("leave", 0),

    bind(In::Walk, &[(LEFT, WalkOn(-1)), (RIGHT, WalkOn(1)), (letter('h'), WalkOn(-1)), (letter('l'), WalkOn(1))], "a move back, or on").hint("walk", 0),
    bind(In::Walk, &[(HOME, WalkOn(-FAR)), (END, WalkOn(FAR))], "the line's first or last move"),
    bind(In::Walk, &[(UP, WalkOther(-1)), (DOWN, WalkOther(1)), (letter('k'), WalkOther(-1)), (letter('j'), WalkOther(1))], "another line").hint("line", 0),
    bind(In::Walk, &[(ENTER, Adopt)], "adopt the line as a variation").hint("adopt", 0),
    bind(In::Walk, &[(ESCAPE, Close), (letter('w'), Close)], "back to the game").hint("back", 0),

    bind(In::Prompt, &[(ENTER, Confirm)], "run the command, or play the move").hint("run", 0),
    bind(In::Prompt, &[(TAB, Complete)], "complete").hint("complete", 0),
    bind(In::Prompt, &[(UP, Select(-1)), (DOWN, Select(1))], "earlier or later commands").hint("history", 1),
    bind(In::Prompt, &[(ESCAPE, Close)], "cancel").hint("cancel", 0),

    bind(In::List, &[(UP, Select(-1)), (DOWN, Select(1))], "select; typing filters the list").hint("select", 0),
    bind(In::List, &[(PAGE_UP, Select(-PAGE)), (PAGE_DOWN, Select(PAGE)), (HOME, Select(-FAR)), (END, Select(FAR))], "select further"),
    bind(In::List, &[(ENTER, Confirm)], "choose").hint("choose", 0),
    bind(In::List, &[(ESCAPE, Close)], "close").hint("close", 0),

    bind(In::Reading, &[(UP, Scroll(-1)), (DOWN, Scroll(1)), (letter('k'), Scroll(-1)), (letter('j'), Scroll(1))], "scroll").hint("scroll", 0),
    bind(In::Reading, &[(SPACE, Scroll(2 * PAGE)), (PAGE_UP, Scroll(-2 * PAGE)), (PAGE_DOWN, Scroll(2 * PAGE))], "page").hint("page", 1),
    bind(In::Reading, &[(HOME, Scroll(-FAR)), (END, Scroll(FAR))], "the top, or the bottom"),
    bind(In::Reading, &[(ESCAPE, Close), (letter('?'), Close)], "close").hint("close", 0),
    bind(In::Reading, &[(letter('q'), Quit)], "quit").hint("quit", 0),

    bind(In::Everywhere, &[(Key::Control('l'), Redraw)], "redraw the screen"),
    bind(In::Everywhere, &[(Key::Control('z'), Suspend)], "suspend"),
    bind(In::Everywhere, &[(Key::Control('c'), Quit)], "quit"),
    ]
};

pub fn bindings(context: Context) -> impl Iterator<Item = &'static Binding> {
    BINDINGS.iter().filter(move |binding| binding.context == context)
}

/// What a key does in the first of `contexts` that binds it.
pub fn action(contexts: &[Context], event: KeyEvent) -> Option<Action> {
    let pressed = match event.code {
        KeyCode::Char(letter) if event.modifiers.contains(KeyModifiers::CONTROL) => Key::Control(letter),
        code => Key::Plain(code),
    };
    let mut keys = contexts.iter().flat_map(|&context| bindings(context)).flat_map(|binding| binding.keys);
    keys.find(|(key, _)| *key == pressed).map(|(_, action)| *action)
}

/// The bindings for the bottom line: those of `contexts` whose first key no earlier context has taken.
pub fn hinted(contexts: &[Context]) -> Vec<&'static Binding> {
    let mut taken = Vec::new();
    let mut is_free = |binding: &&Binding| {
        let free = !taken.contains(&binding.keys[0].0);
        taken.extend(binding.keys.iter().map(|(key, _)| *key));
        free
    };
    contexts
        .iter()
        .flat_map(|&context| bindings(context))
        .filter(|binding| is_free(binding) && binding.hint.is_some())
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::surakarta::Surakarta;
    use crate::tui::board::Drawn;

    #[test]
    fn no_key_is_bound_twice_or_starts_a_move() {
        use Context::*;
        for contexts in [
            &[Game, Engine, Screen][..],
            &[Steps, Screen],
            &[Lab, Screen],
            &[Cursor],
            &[Walk],
            &[Prompt],
            &[List],
            &[Reading],
        ] {
            let mut seen = Vec::new();
            for &(key, _) in
                contexts.iter().flat_map(|&context| bindings(context)).flat_map(|binding| binding.keys)
            {
                let starts_move =
                    matches!(key, Key::Plain(KeyCode::Char(letter)) if Surakarta::starts_move(letter));
                assert!(!seen.contains(&key) && (!starts_move || contexts[0] == Steps), "{key:?}");
                seen.push(key);
            }
        }
    }
}
