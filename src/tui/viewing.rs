//! The actions of Analysis and Review, which the other views fall back on.

use std::path::Path;

use super::action::Action;
use super::app::App;
use super::cursor::Cursor;
use super::overlay::Overlay;
use super::panels::{self, Pane};
use super::picker::Picker;
use crate::workbench::{Done, Overwrite, Refusal};

impl App {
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
            Action::Play(mv) => bench.play(mv)?,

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

            Action::Explore => {
                bench.toggle_explorer();
                self.focus(None);
            }
            Action::ListSightings => self.overlay = Some(Overlay::Picker(Picker::sightings(bench)?)),
            Action::OpenSighting(sighting) => bench.open_sighting(sighting)?,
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
            | Action::NextKindOfFinding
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
            Action::SwitchLayout => {
                bench.switch_layout()?;
                self.focus(None);
            }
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

    /// The overview takes a turn between the last tab and the first.
    fn panel_after(&self, by: isize) -> Option<Pane> {
        let tabs = &self.drawing.tabs;
        let place = tabs.iter().position(|&tab| Some(tab) == self.arrangement.focus).unwrap_or(tabs.len());
        tabs.get((place as isize + by).rem_euclid(tabs.len() as isize + 1) as usize).copied()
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
