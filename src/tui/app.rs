//! The state of the screen, and what each action does to it.

use std::path::Path;

use ratatui::layout::Rect;

use super::action::Action;
use super::commands;
use super::content::Hits;
use super::cursor::Cursor;
use super::keys::{Context, Keymap};
use super::panels;
use super::panels::Pane;
use super::picker::{Choice, Picker};
use super::prompt::Prompt;
use crate::any::AnyGame;
use crate::board::theme::Theme;
use crate::engine::Tablebase;
use crate::game::Side;
use crate::workbench;
use crate::workbench::{Activity, Mode};
use crate::workbench::{Done, Overwrite, Refusal, Workbench};

/// What the event loop must do next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flow {
    /// Nothing has changed.
    Idle,
    Draw,
    /// Forget what is on the screen, and draw.
    Redraw,
    Suspend,
    Quit,
}

/// What has the keyboard, above the view.
pub enum Overlay {
    Prompt(Prompt),
    Picker(Picker),
    Help,
}

/// How the user has arranged the view.
#[derive(Default)]
pub struct Arrangement {
    /// The game that it was made for.
    pub game: Option<AnyGame>,
    pub flipped: bool,
    /// The side that the board was last turned for, by a game or a puzzle.
    pub facing: Option<Side>,
    /// The panel that is enlarged.
    pub focus: Option<Pane>,
    /// Of the help if it is open, or else of the enlarged panel.
    pub scroll: usize,
    /// The depth that the Nodes panel shows, if not the latest.
    pub iteration: Option<u32>,
    /// What has been typed in answer to the quiz.
    pub typed: String,
    /// Which link of an answer is selected.
    pub link: usize,
}

/// What the last drawing left for the mouse and the keys to refer to.
#[derive(Default)]
pub struct Drawing {
    pub hits: Hits,
    pub board: Rect,
    /// The panels that can be enlarged at this size.
    pub tabs: Vec<Pane>,
    pub most_scroll: usize,
}

pub struct App {
    pub bench: Workbench,
    pub theme: Theme,
    pub keymap: Keymap,
    pub arrangement: Arrangement,
    pub cursor: Option<Cursor>,
    pub overlay: Option<Overlay>,
    pub drawing: Drawing,
    /// Text for the event loop to copy.
    pub clipboard: Option<String>,
    command_history: Vec<String>,
}

impl App {
    pub fn new(bench: Workbench, theme: Theme, keymap: Keymap) -> Self {
        let (arrangement, drawing) =
            (Arrangement { game: Some(bench.game()), ..Arrangement::default() }, Drawing::default());
        App {
            bench,
            theme,
            keymap,
            arrangement,
            cursor: None,
            overlay: None,
            drawing,
            clipboard: None,
            command_history: Vec::new(),
        }
    }

    /// The sets of keys that hold now, the first before the others.
    pub fn contexts(&self) -> &'static [Context] {
        use Context::*;
        match self.overlay {
            Some(Overlay::Prompt(_)) => &[Prompt, Everywhere],
            Some(Overlay::Picker(_)) => &[List, Everywhere],
            Some(Overlay::Help) => &[Reading, Everywhere],
            None => self.view_contexts(),
        }
    }

    /// The same, for what lies under any overlay.
    pub fn view_contexts(&self) -> &'static [Context] {
        use Context::*;
        let (bench, has_cursor) = (&self.bench, self.cursor.is_some());
        match bench.mode() {
            _ if bench.answer().is_some() => &[List, Everywhere],
            Mode::Setup(_) => &[Setup, Everywhere],
            Mode::Lab => &[Lab, Screen, Everywhere],
            Mode::Steps if self.is_asked() => &[Quiz, Everywhere],
            Mode::Steps if bench.steps().is_some_and(|steps| steps.has_pointer()) => {
                &[Pointer, Screen, Everywhere]
            }
            Mode::Steps if bench.course().is_some() => &[Lesson, Steps, Screen, Everywhere],
            Mode::Steps => &[Steps, Screen, Everywhere],
            Mode::Analysis(Some(_)) => &[Walk, Game, Engine, Edit, Screen, Everywhere],
            Mode::Analysis(_) if has_cursor => &[Cursor, Game, Engine, Edit, Screen, Everywhere],
            Mode::Analysis(_) => &[Game, Engine, Edit, Screen, Everywhere],
            Mode::Review(Some(_)) => &[Walk, Review, Game, Edit, Screen, Everywhere],
            Mode::Review(_) if has_cursor => &[Cursor, Review, Game, Edit, Screen, Everywhere],
            Mode::Review(_) => &[Review, Game, Edit, Screen, Everywhere],
            Mode::Rules(_) => &[Rules, Screen, Everywhere],
            Mode::Play(walk) => match bench.activity() {
                None => &[Menu, Screen, Everywhere],
                Some(Activity::GameInPlay(_)) if has_cursor => &[Cursor, GameInPlay, Screen, Everywhere],
                Some(Activity::GameInPlay(_)) => &[GameInPlay, Screen, Everywhere],
                Some(_) if walk.is_some() => &[Replay, Puzzle, Screen, Everywhere],
                Some(_) if has_cursor => &[Cursor, Puzzle, Screen, Everywhere],
                Some(_) => &[Puzzle, Screen, Everywhere],
            },
        }
    }

    pub fn perform(&mut self, action: Action) -> Flow {
        let outcome = match (action, self.overlay.take()) {
            (Action::Quit, _) => return Flow::Quit,
            (Action::Suspend | Action::Redraw, overlay) => {
                self.overlay = overlay;
                return if action == Action::Suspend { Flow::Suspend } else { Flow::Redraw };
            }
            (Action::Close, Some(_)) => {
                self.arrangement.scroll = 0;
                Ok(())
            }
            (Action::Confirm, Some(Overlay::Prompt(prompt))) => return self.run_command(prompt.text()),
            (_, Some(overlay)) => self.perform_in_overlay(action, overlay),
            (_, None) if self.bench.answer().is_some() => self.perform_in_answer(action),
            (_, None) => match self.bench.mode() {
                Mode::Lab => self.perform_in_lab(action),
                Mode::Setup(_) => self.perform_in_setup(action),
                Mode::Play(_) | Mode::Rules(_) => self.perform_in_play(action),
                Mode::Analysis(_) | Mode::Review(_) | Mode::Steps => self.perform_in_view(action),
            },
        };
        self.report(outcome)
    }

    pub fn report(&mut self, outcome: Done) -> Flow {
        if let Err(refusal) = outcome {
            self.bench.complain(refusal);
        }
        Flow::Draw
    }

    fn run_command(&mut self, line: &str) -> Flow {
        if !line.trim().is_empty() {
            self.command_history.retain(|earlier| earlier != line);
            self.command_history.push(line.to_owned());
        }
        match commands::run(&mut self.bench, line) {
            Ok(Some(action)) => self.perform(action),
            outcome => self.report(outcome.map(drop)),
        }
    }

    fn perform_in_overlay(&mut self, action: Action, mut overlay: Overlay) -> Done {
        let choice = match (action, &mut overlay) {
            (Action::Confirm, Overlay::Picker(picker)) => picker.choice(None),
            (Action::Choose(place), Overlay::Picker(picker)) => picker.choice(Some(place)),
            _ => None,
        };
        match (action, &mut overlay) {
            (Action::Complete, Overlay::Prompt(prompt)) => prompt.complete(&self.bench),
            (Action::Select(by), Overlay::Prompt(prompt)) => {
                prompt.recall(by, &self.command_history, &self.bench)
            }
            (Action::Select(by) | Action::Scroll(by), Overlay::Picker(picker)) => picker.select(by),
            (Action::Scroll(by), Overlay::Help) => self.scroll(by),
            _ => {}
        }
        self.overlay = Some(overlay);
        choice.map_or(Ok(()), |choice| self.choose(choice))
    }

    /// If the choice cannot be opened, the list stays.
    fn choose(&mut self, choice: Choice) -> Done {
        match &choice {
            Choice::Folder(folder) => {
                return Picker::files(folder, None)
                    .map(|picker| self.overlay = Some(Overlay::Picker(picker)));
            }
            Choice::Shelf => return self.perform_in_view(Action::ListWork),
            Choice::Work(folder) => return self.bench.resume_from(folder).map(|()| self.overlay = None),
            Choice::Entry(index) => return self.bench.select_entry(*index).map(|()| self.overlay = None),
            Choice::Lesson(name) => return self.bench.start_lesson(name).map(|()| self.overlay = None),
            Choice::Example(game, index) => self.bench.open_example(*game, game.examples[*index])?,
            Choice::File(path) => self.bench.open_file(path)?,
        }
        let document = self.bench.document();
        let is_trace = self.bench.steps().is_some_and(|steps| steps.source().is_file());
        self.overlay = (document.len() > 1 && !is_trace && self.bench.errand().is_none())
            .then(|| Overlay::Picker(Picker::entries(&self.bench)));
        Ok(())
    }

    fn perform_in_lab(&mut self, action: Action) -> Done {
        match action {
            Action::Select(by) | Action::Scroll(by) if self.arrangement.focus == Some(panels::RESULTS) => {
                self.scroll(by)
            }
            Action::Select(by) | Action::Scroll(by) => self.bench.with_lab(|lab| lab.select(by)),
            Action::Choose(_) | Action::Confirm => {
                self.focus(None);
                self.bench.choose_in_lab(if let Action::Choose(row) = action { Some(row) } else { None })?
            }
            Action::Pause => self.bench.with_lab(workbench::Lab::pause)?,
            Action::NewMatch => {
                // Analysis takes the cache's tables unasked, which a match must not.
                let mut spec = self.bench.engine().spec().clone();
                spec.tablebase.take_if(|tables| *tables == Tablebase::Cache);
                self.open_prompt(&format!("match {spec} vs "), false)
            }
            Action::LabMenu => {
                self.focus(None);
                self.bench.with_lab(workbench::Lab::leave)
            }
            _ => self.perform_in_view(action)?,
        }
        Ok(())
    }

    pub fn perform_in_view(&mut self, action: Action) -> Done {
        let bench = &mut self.bench;
        if matches!(action, Action::Comment | Action::Mark | Action::Promote | Action::Delete)
            && bench.walk().is_some()
        {
            return Err(Refusal::because("this line is not part of the game; adopt it first"));
        }
        if matches!(
            action,
            Action::Step(_)
                | Action::StepTurn(_)
                | Action::GoTo(_)
                | Action::GoToPly(_)
                | Action::Variation(_)
                | Action::StartCursor
        ) {
            bench.stop_autoplay();
        }
        match action {
            Action::Step(by) => bench.step(by),
            Action::StepTurn(by) => bench.step_turn(by),
            Action::EndTurn => bench.end_turn()?,
            Action::GoTo(node) => bench.go_to(node),
            Action::GoToPly(ply) => bench.go_to_ply(ply)?,
            Action::Variation(by) => bench.switch_variation(by)?,
            Action::Entry(by) => bench.select_entry(bench.document().index().wrapping_add_signed(by))?,
            Action::Autoplay => bench.toggle_autoplay()?,
            Action::PlayBest => bench.play_best()?,

            Action::NextPolicy => bench.next_policy()?,
            Action::SetPolicy(policy) => bench.set_keys(&format!("policy={}", policy.name()))?,
            Action::Compare => {
                bench.compare_policies()?;
                self.arrangement.focus.take_if(|panel| *panel != panels::COMPARE);
            }
            Action::Depth(by) => bench.change_depth(by)?,
            Action::MoreTime => bench.more_time()?,
            Action::LessTime => bench.less_time()?,
            Action::NextEngine => bench.next_engine()?,
            Action::ReloadModel => bench.reload_model()?,
            Action::Unlimited => bench.toggle_unlimited(),
            Action::Lines(by) => bench.set_lines(bench.analysis().line_count().saturating_add_signed(by))?,
            Action::Pause => bench.toggle_pause(),

            Action::Walk { line, played } => bench.walk_line(line, played)?,
            Action::WalkOn(by) => bench.walk_on(by),
            Action::WalkOther(by) => bench.walk_other_line(by)?,
            Action::Adopt => bench.adopt_walk()?,

            Action::Insight => {
                bench.toggle_insight();
                self.focus(None);
            }
            Action::WalkRanked(place) => bench.walk_ranked(place)?,
            Action::GoToMainPly(ply) => bench.go_to_main_ply(ply),
            Action::Fault(by) => bench.go_to_fault(by)?,
            Action::WalkLesson(lesson, played) => bench.walk_lesson(lesson, played)?,
            Action::Retry => bench.retry()?,
            Action::Annotate => bench.annotate()?,

            Action::Undo => bench.undo()?,
            Action::Redo => bench.redo()?,
            Action::Comment => {
                let comment = bench.comment();
                self.open_prompt(&format!("comment {comment}"), false)
            }
            Action::Mark => bench.set_mark("")?,
            Action::Promote => bench.promote_variation()?,
            Action::Delete => bench.delete_move()?,
            Action::CopyOut(clip) => self.copy(clip),
            Action::StartSetup => bench.start_setup()?,

            Action::Hint => bench.ask_hint()?,
            Action::TakeBack => bench.take_back()?,
            Action::Resign => bench.resign()?,

            Action::Show(_)
            | Action::StepInto
            | Action::CopyCommand
            | Action::Go(_)
            | Action::PlaySteps
            | Action::Pace(_)
            | Action::Reading
            | Action::Quiz
            | Action::StartPointer
            | Action::MovePointer(..)
            | Action::PointAt(_)
            | Action::ConfirmPointer
            | Action::StartMarking
            | Action::MarkPruned
            | Action::TurnLesson(_)
            | Action::NextFinding(_)
            | Action::GoToFinding(_)
            | Action::BreakHere
            | Action::WhyNot
            | Action::Versus
            | Action::Algorithms
            | Action::Switches
            | Action::Perft
            | Action::Confirm => self.perform_on_search(action)?,

            Action::StartCursor => {
                bench.end_walk();
                self.cursor = Some(Cursor::start(bench.history().position()))
            }
            Action::MoveCursor(right, down) => {
                let turn = if self.arrangement.flipped { -1 } else { 1 };
                self.cursor
                    .iter_mut()
                    .for_each(|cursor| cursor.shift(turn * right, turn * down, bench.history().position()));
            }
            Action::Pick => self.pick()?,

            Action::Focus(panel) => {
                self.focus(Some(panel).filter(|&panel| self.arrangement.focus != Some(panel)))
            }
            Action::NextPanel(by) => self.focus(self.panel_after(by)),
            Action::Scroll(by) => self.scroll(by),
            Action::Iteration(by) => self.change_iteration(by),
            Action::Flip => self.arrangement.flipped ^= true,

            Action::OpenPicker => {
                self.overlay = Some(Overlay::Picker(Picker::files(Path::new("."), Some(bench.settings()))?))
            }
            Action::ListWork => {
                self.overlay = Some(Overlay::Picker(Picker::work(bench.game(), bench.other_work())?))
            }
            Action::ListEntries => self.overlay = Some(Overlay::Picker(Picker::entries(bench))),
            Action::Save => match bench.document().home().map(Path::to_owned) {
                Some(home) => bench.save(&home, Overwrite::Own)?,
                None => {
                    let name = free_name(bench.document().name());
                    self.open_prompt(&format!("save {name}"), false);
                }
            },
            Action::CommandLine => self.open_prompt("", false),
            Action::Help => (self.overlay, self.arrangement.scroll) = (Some(Overlay::Help), 0),
            Action::Close if bench.steps().is_some() => self.close_in_steps()?,
            Action::Close if bench.walk().is_some() => bench.end_walk(),
            Action::Close if self.cursor.is_some() => self.cursor = None,
            Action::Close => self.focus(None),
            // The rest belong to one view or overlay, which has had its turn.
            _ => {}
        }
        Ok(())
    }

    pub fn open_prompt(&mut self, text: &str, for_move: bool) {
        self.bench.end_walk();
        self.bench.stop_autoplay();
        self.overlay = Some(Overlay::Prompt(Prompt::new(text, for_move, &self.bench)));
    }

    /// Picks the point under the cursor, and plays the move if that completes one.
    pub fn pick(&mut self) -> Done {
        let Some(cursor) = &mut self.cursor else { return Ok(()) };
        let Some(mv) = cursor.pick(self.bench.history().position())? else { return Ok(()) };
        self.bench.play(mv)
    }

    /// A cursor, a turned board or an enlarged panel may make no sense in another game.
    pub fn follow_game(&mut self) {
        let game = Some(self.bench.game());
        if self.arrangement.game != game {
            (self.cursor, self.arrangement) = (None, Arrangement { game, ..Arrangement::default() });
        }
    }

    pub fn focus(&mut self, panel: Option<Pane>) {
        (self.arrangement.focus, self.arrangement.scroll) = (panel, 0);
    }

    /// The overview takes a turn between the last tab and the first.
    fn panel_after(&self, by: isize) -> Option<Pane> {
        let tabs = &self.drawing.tabs;
        let place = tabs.iter().position(|&tab| Some(tab) == self.arrangement.focus).unwrap_or(tabs.len());
        tabs.get((place as isize + by).rem_euclid(tabs.len() as isize + 1) as usize).copied()
    }

    fn scroll(&mut self, by: isize) {
        let most = self.drawing.most_scroll;
        self.arrangement.scroll = self.arrangement.scroll.min(most).saturating_add_signed(by).min(most);
    }

    fn change_iteration(&mut self, by: isize) {
        let depths: Vec<u32> =
            self.bench.analysis().statistics().iterations().map(|iteration| iteration.depth).collect();
        let last = depths.len().saturating_sub(1);
        let place =
            depths.iter().position(|&depth| Some(depth) == self.arrangement.iteration).unwrap_or(last);
        self.arrangement.iteration = depths[..last].get(place.saturating_add_signed(by)).copied();
    }
}

/// A name for a document's PGN that no file in the current folder has.
fn free_name(document: &str) -> String {
    let stem = Path::new(document).file_stem().unwrap_or_default().to_string_lossy().replace(' ', "-");
    let name = |number: u32| if number == 1 { format!("{stem}.pgn") } else { format!("{stem}-{number}.pgn") };
    (1..).map(name).find(|name| !Path::new(name).exists()).unwrap_or_default()
}
