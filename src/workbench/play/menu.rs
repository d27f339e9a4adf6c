//! What the Play view offers while nothing is going on.

use super::{Activity, Pairing};
use crate::any::{AnyGame, Catalogue};
use crate::any::{GameSettings, Position};
use crate::engine::Spec;
use crate::game::Side;
use crate::lab::Clock;
use crate::record::Record;
use crate::study::Grade;
use crate::text::quoted;
use crate::workbench::{Done, Refusal, Workbench};

/// In minutes, and seconds a move.
const CLOCKS: [&str; 5] = ["1+1", "3+2", "5+3", "10+5", "30+20"];
const LEVEL_PREFIX: &str = "level";
/// The words of `:play`, beside the sides, a clock and an engine.
const PERSON: &str = "human";
const TOSS: &str = "toss";
const HERE: &str = "here";
const NO_CLOCK: &str = "untimed";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Item {
    /// Back to the game that the menu was opened over.
    Continue,
    Opponent,
    Side,
    Clock,
    From,
    Start,
    Puzzles(Grade),
    Mistakes,
    Rules,
}

pub struct Menu {
    pub pairing: Pairing,
    pub items: Vec<Item>,
    pub selected: usize,
    pub levels: Vec<String>,
    /// The built-in ones.
    pub(super) puzzles: Vec<Record<Position>>,
}

/// The presets that are levels, weakest first. One that is another program is only ever started by name.
fn levels(settings: &GameSettings) -> Vec<&String> {
    let number = |name: &String| name.strip_prefix(LEVEL_PREFIX)?.parse::<u32>().ok();
    let is_built_in = |name: &String| Spec::parse(name, settings).is_ok_and(|spec| !spec.is_external());
    let mut levels: Vec<_> =
        settings.presets.keys().filter(|name| number(name).is_some() && is_built_in(name)).collect();
    levels.sort_by_key(|name| number(name));
    levels
}

/// The choice `by` places from the present one, going round.
fn turn<T: PartialEq + Clone>(choice: &mut T, choices: &[T], by: isize) {
    let place = choices.iter().position(|other| other == choice).map_or(0, |place| place as isize + by);
    *choice = choices[place.rem_euclid(choices.len() as isize) as usize].clone();
}

impl Menu {
    pub fn new(settings: &GameSettings) -> Self {
        let file =
            settings.game.puzzles.and_then(|file| Catalogue::of_text(file.text, settings.rules()).ok());
        let puzzles = file.iter().flat_map(Catalogue::records).collect();
        let opponent = Some(settings.play.opponent.get_ref().clone());
        let mut items = vec![Item::Opponent, Item::Side, Item::Clock, Item::From, Item::Start];
        items.extend(Grade::ALL.map(Item::Puzzles).into_iter().filter(|_| settings.game.puzzles.is_some()));
        items.push(Item::Mistakes);
        items.extend((!settings.game.rule_pages.is_empty()).then_some(Item::Rules));
        Menu {
            pairing: Pairing { opponent, side: Some(Side::First), clock: None, from_here: false },
            items,
            selected: 0,
            levels: levels(settings).into_iter().cloned().collect(),
            puzzles,
        }
    }

    pub fn select(&mut self, by: isize) {
        self.selected = self.selected.saturating_add_signed(by).min(self.items.len() - 1);
    }

    /// Changes the term on a row; by default the one selected.
    pub fn adjust(&mut self, row: Option<usize>, by: isize) {
        let opponents: Vec<_> = self.levels.iter().cloned().map(Some).chain([None]).collect();
        let clocks: Vec<_> = [None].into_iter().chain(CLOCKS.map(Clock::of_minutes)).collect();
        let Menu { pairing, items, selected, .. } = self;
        *selected = row.unwrap_or(*selected);
        match items[*selected] {
            Item::Opponent => turn(&mut pairing.opponent, &opponents, by),
            Item::Side => turn(&mut pairing.side, &[Some(Side::First), Some(Side::Second), None], by),
            Item::Clock => turn(&mut pairing.clock, &clocks, by),
            Item::From => pairing.from_here ^= true,
            Item::Continue | Item::Start | Item::Puzzles(_) | Item::Mistakes | Item::Rules => {}
        }
    }

    /// Whether it lies over a game that is only waiting.
    pub fn covers_game(&self) -> bool {
        self.items[0] == Item::Continue
    }

    pub(super) fn cover_game(&mut self, covers: bool) {
        if covers != self.covers_game() {
            self.items.retain(|&item| item != Item::Continue);
            self.items.splice(..0, covers.then_some(Item::Continue));
            self.selected = 0;
        }
    }
}

impl Pairing {
    /// These terms, changed by words such as `black 5+3 level4`. What is no such word starts the engine spec.
    fn with_words(mut self, game: AnyGame, text: &str) -> Result<Pairing, Refusal> {
        let mut rest = text.trim();
        self.from_here = false;
        while let Some(word) = rest.split_whitespace().next() {
            let side = Side::BOTH.into_iter().find(|&side| game.side(side).eq_ignore_ascii_case(word));
            match (word, Clock::of_minutes(word)) {
                _ if side.is_some() => self.side = side,
                (TOSS, _) => self.side = None,
                (PERSON, _) => self.opponent = None,
                (HERE, _) => self.from_here = true,
                (NO_CLOCK, clock) | (_, clock @ Some(_)) => self.clock = clock,
                _ if word.starts_with(|letter: char| letter.is_ascii_digit()) => {
                    return Err(Refusal::because(format!(
                        "a clock is minutes+seconds, as in 5+3, not {}",
                        quoted(word)
                    )));
                }
                // An outside engine's command takes the rest of the line.
                _ if word.contains("cmd=") => return Ok(Pairing { opponent: Some(rest.to_owned()), ..self }),
                _ => self.opponent = Some(word.to_owned()),
            }
            rest = rest[word.len()..].trim_start();
        }
        Ok(self)
    }

    /// The words that `:play` takes, for completion.
    pub fn words(settings: &GameSettings) -> Vec<String> {
        let words = [PERSON, TOSS, HERE, NO_CLOCK].into_iter().chain(settings.game.sides).chain(CLOCKS);
        words.map(str::to_lowercase).chain(Spec::names(settings).into_iter().map(str::to_owned)).collect()
    }
}

impl Workbench {
    pub fn menu_mut(&mut self) -> &mut Menu {
        &mut self.play.menu
    }

    /// Sets the menu to the terms of the game in play, which has been resumed.
    pub(in crate::workbench) fn recall_pairing(&mut self) {
        let Some(Activity::GameInPlay(playing)) = &self.play.activity else { return };
        let opponent = playing.opponent().map(|spec| {
            let tag = self.document.record().tag(self.game().side(!playing.side));
            let level = self.play.menu.levels.iter().find(|level| Some(level.as_str()) == tag);
            level.cloned().unwrap_or_else(|| spec.to_string())
        });
        let clock = playing.clock.map(|clock| clock.control);
        self.play.menu.pairing = Pairing { opponent, side: Some(playing.side), clock, from_here: false };
    }

    pub fn choose_in_menu(&mut self, row: Option<usize>) -> Done {
        self.play.menu.selected = row.unwrap_or(self.play.menu.selected);
        match self.play.menu.items[self.play.menu.selected] {
            Item::Puzzles(grade) => self.start_puzzles(Some(grade)),
            Item::Mistakes => self.start_mistakes(),
            Item::Rules => self.show_rules(),
            Item::Continue => {
                self.show_play();
                Ok(())
            }
            _ => self.start_game(&self.play.menu.pairing.clone()),
        }
    }

    /// Starts a game on the menu's terms, as changed by the words of `:play`.
    pub fn start_game_as(&mut self, words: &str) -> Done {
        let pairing = self.play.menu.pairing.clone().with_words(self.game(), words)?;
        self.start_game(&pairing)?;
        self.play.menu.pairing = Pairing { from_here: false, ..pairing };
        Ok(())
    }
}
