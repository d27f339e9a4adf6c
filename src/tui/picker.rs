//! A list to choose from: the examples and files to open, earlier work, or the games of the open file.

use std::fs::DirEntry;
use std::path::{Path, PathBuf};

use ratatui::style::Stylize;
use unicode_width::UnicodeWidthStr;

use super::action::Action;
use super::commands::MOST_FILES;
use super::content::{Content, Room, clip, dim};
use crate::any::Example;
use crate::any::{AnyGame, GameSettings};
use crate::any::{GRADE_TAG, Summary};
use crate::board::theme::ACCENT;
use crate::game::{Outcome, Side};
use crate::record::{Entry, ROOT, Viewpoint};
use crate::study::Sighting;
use crate::text::{counted, figures};
use crate::workbench::{Refusal, Stored, Workbench};

const LONGEST_FILTER: usize = 100;
const MOST_SIGHTINGS: usize = 5_000;

#[derive(Clone, Debug, PartialEq)]
pub enum Choice {
    Example(AnyGame, usize),
    Lesson(&'static str),
    Folder(PathBuf),
    File(PathBuf),
    Entry(usize),
    Sighting(Sighting),
    /// The list of earlier work, and a piece of it.
    Shelf,
    Work(PathBuf),
}

#[derive(Clone)]
struct Item {
    label: String,
    detail: String,
    choice: Choice,
    /// What the filter looks in, in lower case.
    words: String,
}

impl Item {
    fn new(label: impl Into<String>, detail: impl Into<String>, choice: Choice) -> Item {
        let label = label.into();
        Item { words: label.to_lowercase(), label, detail: detail.into(), choice }
    }
}

/// The terms that find a game by its players and result, such as `white:ann`, `winner:ann` and `draw`.
fn search_terms(game: AnyGame, index: usize, Summary { title, players, grade, result }: Summary) -> String {
    let mut terms =
        format!("{}. {title} {} {grade}", index + 1, Viewpoint::of_white(game.sides).result_text(result));
    for side in Side::BOTH {
        let fate = match result {
            Some(Outcome::Win(winner)) => {
                if winner == side {
                    "winner"
                } else {
                    "loser"
                }
            }
            Some(Outcome::Draw) => "draw",
            None => "",
        };
        let name = players[side.index()];
        terms += &format!(" {fate}");
        for word in name.split([' ', ',']).filter(|word| !word.is_empty()) {
            terms += &format!(" {word} {}:{word} {fate}:{word}", game.side(side));
        }
    }
    terms.to_lowercase()
}

fn entry_item(bench: &Workbench, index: usize) -> Option<Item> {
    let Entry { record, fault, .. } = bench.document().entry(index)?;
    let detail = match record.ply(record.line_end(ROOT)) {
        _ if fault.is_some() => "has an error".to_owned(),
        // A comment may give the answer away.
        0 if bench.puzzle().is_some() => {
            let solved = if bench.is_solved(&record) { "solved" } else { "" };
            format!("{:6} {solved}", record.tag(GRADE_TAG).unwrap_or_default())
        }
        0 => record.annotation(ROOT).prose(),
        plies => {
            format!("{:7} {}", record.result_text(), counted(plies, "ply"))
        }
    };
    let title = record.label();
    Some(Item::new(format!("{}. {title}", index + 1), detail, Choice::Entry(index)))
}

pub struct Picker {
    title: String,
    /// What stands in for an empty filter.
    advice: String,
    /// None for the games of the open file, which may be too many to hold.
    items: Option<Vec<Item>>,
    filter: String,
    /// The items that match the filter, and the place among them of the one selected.
    shown: Vec<usize>,
    selected: usize,
}

impl Picker {
    fn new(title: String, items: Vec<Item>, selected: usize) -> Picker {
        Picker {
            title,
            advice: "type to filter".to_owned(),
            shown: (0..items.len()).collect(),
            items: Some(items),
            filter: String::new(),
            selected,
        }
    }

    /// A folder's folders and files. With settings, they come after the examples of the present game, the lesson and
    /// the way to earlier work, and before the other games' examples.
    pub fn files(folder: &Path, settings: Option<&GameSettings>) -> Result<Picker, Refusal> {
        let (mut items, mut others) = (Vec::new(), Vec::new());
        if let Some(settings) = settings {
            items.extend(examples(settings.game, ""));
            items.push(Item::new("earlier work", "all that you have left, saved or not", Choice::Shelf));
            let mut lessons = settings.games.iter().flat_map(|game| game.profile().lessons).map(|lesson| {
                Item::new(format!("{} lesson", lesson.name), lesson.title, Choice::Lesson(lesson.name))
            });
            items.extend(lessons.next());
            others.extend(lessons);
            let other_games = settings.games.iter().filter(|&&game| game != settings.game);
            others.extend(other_games.flat_map(|&game| examples(game, &format!("{}/", game.name))));
        }
        let listing = folder.canonicalize().and_then(|folder| Ok((folder.read_dir()?, folder)));
        let (entries, folder) = match listing {
            Ok(listing) => listing,
            Err(_) if settings.is_some() => {
                return Ok(Picker::new("Open an example".to_owned(), [items, others].concat(), 0));
            }
            Err(cause) => return Err(Refusal::because(format!("cannot list {}: {cause}", folder.display()))),
        };
        items.extend(folder.parent().map(|up| Item::new("../", "", Choice::Folder(up.to_owned()))));
        let entries: Vec<DirEntry> = entries.flatten().take(MOST_FILES).collect();
        let cut = if entries.len() == MOST_FILES { " (in part; :open takes any name)" } else { "" };
        let mut files: Vec<Item> = entries.iter().filter_map(file_item).collect();
        files.sort_by_cached_key(|item| (matches!(item.choice, Choice::File(_)), item.label.to_lowercase()));
        items.extend(files.into_iter().chain(others));
        Ok(Picker::new(format!("Open · {}{cut}", folder.display()), items, 0))
    }

    pub fn entries(bench: &Workbench) -> Picker {
        let document = bench.document();
        let [first, _] = bench.game().sides.map(str::to_lowercase);
        let advice = format!("type to search: names, {first}:NAME, winner:NAME, loser:NAME, 1-0, draw");
        let title = format!(
            "{}{}",
            document.name(),
            if document.is_partly_listed() { " (still being read)" } else { "" }
        );
        Picker {
            advice,
            items: None,
            shown: (0..document.len()).collect(),
            ..Picker::new(title, Vec::new(), document.index())
        }
    }

    /// The explorer's games that have had the position on the board.
    pub fn sightings(bench: &Workbench) -> Result<Picker, Refusal> {
        let explorer = bench
            .explorer()
            .ok_or_else(|| Refusal::because("that is for the explorer; :explore opens it"))?;
        let (all, collection) = (&explorer.survey.sightings, explorer.collection.as_ref());
        let collection = collection
            .filter(|_| !all.is_empty())
            .ok_or_else(|| Refusal::because("no game has reached this position"))?;
        let item = |&sighting: &Sighting| {
            let (member, place) = collection.origin(sighting.game);
            let (summary, file) =
                (member.catalogue.summary(place), Path::new(&member.name).file_name().unwrap_or_default());
            let (result, file) =
                (Viewpoint::of_white(bench.game().sides).result_text(summary.result), file.display());
            let label = if summary.title.is_empty() {
                format!("{file}, game {}", place + 1)
            } else {
                summary.title.to_owned()
            };
            let item = Item::new(
                label,
                format!("{result:7} at ply {} in {file}", sighting.ply),
                Choice::Sighting(sighting),
            );
            Item { words: format!("{} {}", item.words, search_terms(bench.game(), place, summary)), ..item }
        };
        let part = if all.len() > MOST_SIGHTINGS {
            format!("the first {MOST_SIGHTINGS} of ")
        } else {
            String::new()
        };
        let title = format!("This position: {part}{}", counted(all.len(), "game"));
        Ok(Picker::new(title, all.iter().take(MOST_SIGHTINGS).map(item).collect(), 0))
    }

    pub fn work(present: AnyGame, all: Vec<Stored>) -> Result<Picker, Refusal> {
        let item = |stored: Stored| {
            let (age, choice) = (figures::age(stored.age()), Choice::Work(stored.folder));
            match stored.heading {
                Ok(heading) => {
                    let unsaved = if heading.unsaved { " (unsaved)" } else { "" };
                    let game = if heading.game == present.name {
                        String::new()
                    } else {
                        format!("{}: ", heading.game)
                    };
                    let item = Item::new(
                        format!("{game}{}{unsaved}", heading.name),
                        format!("{age} · {}", heading.about),
                        choice,
                    );
                    Item { words: format!("{} {}", item.words, heading.about.to_lowercase()), ..item }
                }
                Err(_) => Item::new("cannot be read", age, choice),
            }
        };
        if all.is_empty() {
            return Err(Refusal::because("there is no earlier work"));
        }
        Ok(Picker::new("Earlier work".to_owned(), all.into_iter().map(item).collect(), 0))
    }

    pub fn select(&mut self, by: isize) {
        self.selected = self.selected.saturating_add_signed(by).min(self.shown.len().saturating_sub(1));
    }

    /// The choice at a place in the list as shown; by default the one selected.
    pub fn choice(&self, place: Option<usize>) -> Option<Choice> {
        let index = *self.shown.get(place.unwrap_or(self.selected))?;
        Some(self.items.as_ref().map_or(Choice::Entry(index), |items| items[index].choice.clone()))
    }

    /// Adds a letter to the filter, or takes the last one off.
    pub fn filter(&mut self, letter: Option<char>, bench: &Workbench) {
        match letter {
            Some(letter) if self.filter.len() < LONGEST_FILTER => self.filter.extend(letter.to_lowercase()),
            Some(_) => {}
            None => drop(self.filter.pop()),
        }
        let has_all = |words: &str| self.filter.split_whitespace().all(|word| words.contains(word));
        let is_found = |&index: &usize| {
            bench.document().summarise(index, |summary| has_all(&search_terms(bench.game(), index, summary)))
                == Some(true)
        };
        self.shown = match &self.items {
            Some(items) => (0..items.len()).filter(|&index| has_all(&items[index].words)).collect(),
            None => (0..bench.document().len()).filter(is_found).collect(),
        };
        self.selected = 0;
    }

    pub fn content(&self, bench: &Workbench, room: Room) -> Content {
        let mut content = Content::titled(clip(&self.title, room.width));
        content.footer =
            dim(format!("{} of {}", (self.selected + 1).min(self.shown.len()), self.shown.len())).into();
        content.push(match self.filter.as_str() {
            "" => vec![dim(clip(&self.advice, room.width))],
            filter => vec![dim("filter: "), clip(filter, room.width).fg(ACCENT)],
        });
        let rows = room.height.saturating_sub(1).max(1);
        let item = |index: usize| {
            self.items.as_ref().map_or_else(|| entry_item(bench, index), |items| Some(items[index].clone()))
        };
        let page = self.shown.iter().enumerate().skip(self.selected / rows * rows).take(rows);
        let page: Vec<_> = page.filter_map(|(place, &index)| Some((place, item(index)?))).collect();
        let widest = page.iter().map(|(_, item)| item.label.width()).max().unwrap_or(0);
        let label_width = widest.min(room.width * 2 / 3);
        for &(place, Item { ref label, ref detail, .. }) in &page {
            let label = clip(label, label_width);
            let label = format!("{label}{}", " ".repeat(label_width.saturating_sub(label.width())));
            content.push(if place == self.selected { "▸ " } else { "  " });
            content.button(
                if place == self.selected { label.reversed() } else { label.into() },
                Action::Choose(place),
            );
            content.add(dim(format!("  {}", clip(detail, room.width.saturating_sub(label_width + 4)))));
        }
        content
    }
}

fn examples(game: AnyGame, prefix: &str) -> Vec<Item> {
    let item = |(index, example): (usize, &Example)| {
        Item::new(
            format!("{prefix}{}", example.name),
            format!("example: {}", example.about),
            Choice::Example(game, index),
        )
    };
    game.examples.iter().enumerate().map(item).collect()
}

/// Hidden files are left out, and so are pipes and devices, which could block for ever.
fn file_item(entry: &DirEntry) -> Option<Item> {
    let (path, name) = (entry.path(), entry.file_name().to_string_lossy().into_owned());
    let (label, choice) = match path.metadata().ok().filter(|_| !name.starts_with('.'))? {
        about if about.is_dir() => (name + "/", Choice::Folder(path)),
        about if about.is_file() => (name, Choice::File(path)),
        _ => return None,
    };
    Some(Item::new(label, "", choice))
}
