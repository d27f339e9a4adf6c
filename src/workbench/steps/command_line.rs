//! A search as a shell command.

use crate::game::RuleTags;
use crate::record::{ROOT, Record, write_pgn};
use crate::text::one_line;
use crate::workbench::{Refusal, Studied, Workbench};

impl<G: Studied> Workbench<G> {
    /// The shell command that runs exactly the search on show.
    pub fn command_line(&self) -> Result<String, Refusal> {
        let source =
            self.steps().map_or_else(|| self.analysed_source(), |steps| Ok(steps.source().clone()))?;
        let (_, plan) =
            source.planned().ok_or_else(|| Refusal::because("a trace from a file has no command"))?;
        let (history, settings) = (&source.history, self.settings());
        let (start, mut words) = (history.start(), vec!["plyscope".to_owned(), "analyze".to_owned()]);
        let mut flag = |name: &str, value: String| {
            words.extend((!value.is_empty()).then(|| [name.to_owned(), value]).into_iter().flatten())
        };
        // No flag sets the rules, so where they are not the settings' the game goes in as PGN.
        let has_own_rules = start.rules().tags() != G::configured_rules(settings).tags();
        if !has_own_rules {
            flag("--game", G::NAME.to_owned());
            flag("--position", start.position_text());
            flag("--moves", start.line_text(history.moves()).join(" "));
        }
        flag("--engine", source.name.clone());
        flag(
            "--lines",
            Some(plan.options.lines)
                .filter(|&lines| lines > 1)
                .map_or(String::new(), |lines| lines.to_string()),
        );
        flag(
            "--only",
            plan.only.iter().map(|&mv| history.position().move_text(mv)).collect::<Vec<_>>().join(" "),
        );
        flag(
            "--seed",
            Some(settings.seed).filter(|&seed| seed > 0).map_or(String::new(), |seed| seed.to_string()),
        );
        flag(
            "--settings",
            self.around.settings_file.as_ref().map_or(String::new(), |path| path.display().to_string()),
        );
        if !has_own_rules {
            return Ok(shell_words::join(words));
        }
        let mut record = Record::new(start.clone());
        history.moves().iter().try_fold(ROOT, |node, &mv| record.play(node, mv))?;
        Ok(format!(
            "echo {} | {} -",
            shell_words::quote(&one_line(&write_pgn(&record))),
            shell_words::join(words)
        ))
    }
}
