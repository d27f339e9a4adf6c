//! A list to choose from: the examples and files to open, or the games of the open file.

use std::fs::DirEntry;
use std::path::{Path, PathBuf};

use ratatui::style::Stylize;
use unicode_width::UnicodeWidthStr;

use super::action::Action;
use super::board::Drawn;
use super::commands::MOST_FILES;
use super::content::{Content, Room, clip, dim};
use super::theme::ACCENT;
use crate::record::ROOT;
use crate::text::counted;
use crate::workbench::{Document, Refusal};

const LONGEST_FILTER: usize = 100;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Choice {
    Example(usize),
    Folder(PathBuf),
    File(PathBuf),
    Entry(usize),
}

struct Item {
    label: String,
    detail: String,
    choice: Choice,
}

pub struct Picker {
    title: String,
    items: Vec<Item>,
    filter: String,
    /// The items that match the filter, and the place among them of the one selected.
    shown: Vec<usize>,
    selected: usize,
}

impl Picker {
    fn new(title: String, items: Vec<Item>, selected: usize) -> Picker {
        Picker { title, shown: (0..items.len()).collect(), items, filter: String::new(), selected }
    }

    /// A folder's folders and files. With `unsaved`, the examples and that folder come first.
    pub fn files<G: Drawn>(folder: &Path, unsaved: Option<&Path>) -> Result<Picker, Refusal> {
        let with_examples = unsaved.is_some();
        let examples = G::EXAMPLES.iter().enumerate().filter(|_| with_examples);
        let mut items: Vec<Item> = examples
            .map(|(index, example)| Item {
                label: example.name.to_owned(),
                detail: format!("example: {}", example.about),
                choice: Choice::Example(index),
            })
            .collect();
        items.extend(unsaved.filter(|folder| folder.is_dir()).map(|folder| Item {
            label: "unsaved/".to_owned(),
            detail: "games that you left without saving".to_owned(),
            choice: Choice::Folder(folder.to_owned()),
        }));
        let listing = folder.canonicalize().and_then(|folder| Ok((folder.read_dir()?, folder)));
        let (entries, folder) = match listing {
            Ok(listing) => listing,
            Err(_) if with_examples => return Ok(Picker::new("Open an example".to_owned(), items, 0)),
            Err(cause) => return Err(Refusal::because(format!("cannot list {}: {cause}", folder.display()))),
        };
        items.extend(folder.parent().map(|up| Item {
            label: "../".to_owned(),
            detail: String::new(),
            choice: Choice::Folder(up.to_owned()),
        }));
        let entries: Vec<DirEntry> = entries.flatten().take(MOST_FILES).collect();
        let cut = if entries.len() == MOST_FILES { " (in part; :open takes any name)" } else { "" };
        let mut files: Vec<Item> = entries.iter().filter_map(file_item).collect();
        files.sort_by_cached_key(|item| (matches!(item.choice, Choice::File(_)), item.label.to_lowercase()));
        items.extend(files);
        Ok(Picker::new(format!("Open · {}{cut}", folder.display()), items, 0))
    }

    pub fn entries<G: Drawn>(document: &Document<G>) -> Picker {
        let items = document.collection().entries.iter().enumerate().map(|(index, entry)| {
            let record = &entry.record;
            let detail = match record.ply(record.line_end(ROOT)) {
                _ if entry.fault.is_some() => "has an error".to_owned(),
                0 => record.annotation(ROOT).prose(),
                plies => counted(plies, "ply"),
            };
            let title = record.title().unwrap_or_else(|| record.start().position_text());
            Item { label: format!("{}. {title}", index + 1), detail, choice: Choice::Entry(index) }
        });
        Picker::new(document.name().to_owned(), items.collect(), document.index())
    }

    pub fn select(&mut self, by: isize) {
        self.selected = self.selected.saturating_add_signed(by).min(self.shown.len().saturating_sub(1));
    }

    /// The choice at a place in the list as shown; by default the one selected.
    pub fn choice(&self, place: Option<usize>) -> Option<Choice> {
        self.shown.get(place.unwrap_or(self.selected)).map(|&index| self.items[index].choice.clone())
    }

    /// Adds a letter to the filter, or takes the last one off.
    pub fn filter(&mut self, letter: Option<char>) {
        match letter {
            Some(letter) if self.filter.len() < LONGEST_FILTER => self.filter.extend(letter.to_lowercase()),
            Some(_) => {}
            None => drop(self.filter.pop()),
        }
        self.shown = (0..self.items.len())
            .filter(|&index| self.items[index].label.to_lowercase().contains(&self.filter))
            .collect();
        self.selected = 0;
    }

    pub fn content(&self, room: Room) -> Content {
        let mut content = Content::titled(clip(&self.title, room.width));
        content.footer =
            dim(format!("{} of {}", (self.selected + 1).min(self.shown.len()), self.shown.len())).into();
        content.push(match self.filter.as_str() {
            "" => vec![dim("type to filter")],
            filter => vec![dim("filter: "), clip(filter, room.width).fg(ACCENT)],
        });
        let rows = room.height.saturating_sub(1).max(1);
        let page = || self.shown.iter().enumerate().skip(self.selected / rows * rows).take(rows);
        let widest = page().map(|(_, &index)| self.items[index].label.width()).max().unwrap_or(0);
        let label_width = widest.min(room.width * 2 / 3);
        for (place, &index) in page() {
            let Item { label, detail, .. } = &self.items[index];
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

/// Hidden files are left out, and so are pipes and devices, which could block for ever.
fn file_item(entry: &DirEntry) -> Option<Item> {
    let (path, name) = (entry.path(), entry.file_name().to_string_lossy().into_owned());
    let (label, choice) = match path.metadata().ok().filter(|_| !name.starts_with('.'))? {
        about if about.is_dir() => (name + "/", Choice::Folder(path)),
        about if about.is_file() => (name, Choice::File(path)),
        _ => return None,
    };
    Some(Item { label, detail: String::new(), choice })
}
