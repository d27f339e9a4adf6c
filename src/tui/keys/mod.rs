//! Keys become actions, by the table as the settings have changed it.

mod key;
mod table;

use crossterm::event::KeyEvent;

pub use table::{Binding, Context};

use super::action::Action;
use crate::any::AnyGame;
use crate::any::GameSettings;
use crate::settings::Fault;
use crate::text::unknown;
use key::Key;
use table::{BINDINGS, MOVE_LETTERS};

/// A binding, with the keys that it has.
pub struct Bound {
    pub binding: &'static Binding,
    keys: Vec<Key>,
}

impl Bound {
    pub fn first_action(&self) -> Action {
        self.binding.actions[0]
    }

    /// Every key, as in `← → h l`.
    pub fn all_keys(&self) -> String {
        self.keys.iter().map(Key::to_string).collect::<Vec<_>>().join(" ")
    }

    /// The arrows if it has any, or else its first key or pair of signs.
    pub fn main_keys(&self) -> String {
        let names: Vec<String> = self.keys.iter().map(Key::to_string).collect();
        let arrows: String = names.iter().filter(|name| !name.is_ascii()).map(String::as_str).collect();
        match &names[..] {
            _ if !arrows.is_empty() => arrows,
            [first, second, ..] if first.len() == 1 && second.len() == 1 => format!("{first}{second}"),
            _ => names.first().cloned().unwrap_or_default(),
        }
    }
}

pub struct Keymap(Vec<Bound>);

fn parse_keys(text: &str, binding: &Binding) -> Result<Vec<Key>, String> {
    let keys: Vec<Key> = text.split_whitespace().map(str::parse).collect::<Result<_, _>>()?;
    let (name, count) = (binding.name, binding.actions.len());
    if !keys.len().is_multiple_of(count) {
        return Err(format!("{name} takes keys in sets of {count}, as in \"{}\"", binding.keys));
    }
    if binding.context.takes_text() && keys.iter().any(|key| key.letter().is_some()) {
        return Err(format!("{name} holds while text is typed, so its key cannot be a character"));
    }
    // Typing a move must never fire a shortcut.
    match keys.iter().find(|key| {
        binding.context.lies_under_moves()
            && key.letter().is_some_and(|letter| MOVE_LETTERS.contains(&letter.to_ascii_lowercase()))
    }) {
        Some(key) => Err(format!("{key} starts a move, so it cannot be {name}")),
        None => Ok(keys),
    }
}

impl Keymap {
    pub fn new(settings: &GameSettings) -> Result<Keymap, Fault> {
        let usual = |binding| Bound { binding, keys: parse_keys(binding.keys, binding).unwrap_or_default() };
        let mut map = Keymap(BINDINGS.iter().map(usual).collect());
        let mut changed = Vec::new();
        for (name, keys) in &settings.keys {
            let fault = |message| Fault { span: keys.span(), message };
            let names: Vec<_> = BINDINGS.iter().map(|binding| binding.name).collect();
            let index = names.iter().position(|known| known == name.get_ref()).ok_or_else(|| {
                let message = unknown("action", name.get_ref(), &names);
                fault(format!(
                    "{} `plyscope keys` lists them",
                    message.split(" Choices").next().unwrap_or_default()
                ))
            })?;
            map.0[index].keys = parse_keys(keys.get_ref(), &BINDINGS[index]).map_err(fault)?;
            changed.push((index, keys.span()));
        }
        for index in (0..BINDINGS.len()).filter(|&index| changed.iter().all(|(set, _)| *set != index)) {
            if BINDINGS[index].is_added && map.check_clash(index).is_err() {
                map.0[index].keys.clear();
            }
        }
        // Only now, so that two bindings can swap their keys.
        for (index, span) in changed {
            map.check_clash(index).map_err(|message| Fault { span, message })?;
        }
        Ok(map.giving_way_to(settings.game))
    }

    /// A letter that starts a move in this game, or names a piece in the editor, keeps its action with Ctrl.
    fn giving_way_to(mut self, game: AnyGame) -> Keymap {
        for Bound { binding, keys } in &mut self.0 {
            let is_taken = |letter: &char| match binding.context {
                Context::Setup => game.piece_kinds.iter().any(|(kind, _)| kind.eq_ignore_ascii_case(letter)),
                context => context.lies_under_moves() && (game.starts_move)(*letter),
            };
            for key in keys {
                *key = key
                    .letter()
                    .filter(is_taken)
                    .map_or(*key, |letter| Key::Control(letter.to_ascii_lowercase()));
            }
        }
        self
    }

    fn check_clash(&self, index: usize) -> Result<(), String> {
        let Bound { binding, keys } = &self.0[index];
        for other in self.0.iter().filter(|other| other.binding.context.meets(binding.context)) {
            let allowed = usize::from(other.binding.name == binding.name);
            if let Some(key) =
                keys.iter().find(|&key| other.keys.iter().filter(|&theirs| theirs == key).count() > allowed)
            {
                let (name, other) = (binding.name, other.binding.name);
                return Err(format!(
                    "{key} would be both {name} and {other}; give {other} another key, or \"\" for none"
                ));
            }
        }
        Ok(())
    }

    pub fn bound(&self, context: Context) -> impl Iterator<Item = &Bound> {
        self.0.iter().filter(move |bound| bound.binding.context == context)
    }

    /// What a key does in the first of `contexts` that binds it.
    pub fn action(&self, contexts: &[Context], event: KeyEvent) -> Option<Action> {
        let all = contexts.iter().flat_map(|&context| self.bound(context));
        let mut pairs = all.flat_map(|bound| bound.keys.iter().zip(bound.binding.actions.iter().cycle()));
        pairs.find(|(key, _)| **key == event.into()).map(|(_, action)| *action)
    }

    /// The key of an action, for a sentence that names it.
    pub fn key_of(&self, action: Action) -> String {
        let mut pairs = self.0.iter().flat_map(|bound| bound.keys.iter().zip(bound.binding.actions));
        pairs.find(|(_, other)| **other == action).map_or(String::new(), |(key, _)| key.to_string())
    }

    /// The bindings for the bottom line: those of `contexts` whose first key no earlier context has taken.
    pub fn hinted(&self, contexts: &[Context]) -> Vec<&Bound> {
        let mut taken: Vec<Key> = Vec::new();
        let mut is_free = |bound: &Bound| {
            let free = bound.keys.first().is_some_and(|key| !taken.contains(key));
            taken.extend(&bound.keys);
            free
        };
        let all = contexts.iter().flat_map(|&context| self.bound(context));
        all.filter(|bound| is_free(bound) && bound.binding.hint.is_some()).collect()
    }

    /// Every binding, as a section of `settings.toml`.
    pub fn to_toml(&self) -> String {
        let mut text = "[keys]\n".to_owned();
        for &(context, heading) in Context::HEADINGS {
            text += &format!("\n# {heading}\n");
            for bound in self.bound(context) {
                let pair = format!("{} = {}", bound.binding.name, toml::Value::from(bound.all_keys()));
                text += &format!("{pair:36} # {}\n", bound.binding.help);
            }
        }
        text
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_usual_keys_pass_the_checks_that_a_users_must() {
        let map = Keymap::new(&GameSettings::default()).unwrap();
        for (index, binding) in BINDINGS.iter().enumerate() {
            assert_eq!(map.0[index].all_keys(), binding.keys);
            assert_eq!(map.check_clash(index), Ok(()));
            assert_eq!(
                BINDINGS.iter().filter(|other| other.name == binding.name).count(),
                1,
                "{}",
                binding.name
            );
        }
    }
}
