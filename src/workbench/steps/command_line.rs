//! A search as a shell command.

use crate::record::{ROOT, Record};
use crate::text::one_line;
use crate::workbench::{Refusal, Workbench};

impl Workbench {
    /// The shell command that runs exactly the search on show.
    pub fn command_line(&self) -> Result<String, Refusal> {
        let source =
            self.steps().map_or_else(|| self.analysed_source(), |steps| Ok(steps.source().clone()))?;
        let (_, plan, history) =
            source.planned().ok_or_else(|| Refusal::because("a trace from a file has no command"))?;
        let settings = self.settings();
        let start = history.start();
        // No flag sets the rules, so where they are not the settings' the game goes in as PGN.
        let is_piped = start.rules().tags() != settings.rules().tags();
        let joined = |moves: Vec<String>| Some(moves.join(" ")).filter(|text| !text.is_empty());
        let game = [
            ("--game", Some(self.game().name.to_owned())),
            ("--position", Some(start.position_text())),
            ("--moves", joined(start.line_text(history.moves()))),
        ];
        let search = [
            ("--engine", Some(source.name.clone())),
            ("--lines", (plan.options.lines > 1).then(|| plan.options.lines.to_string())),
            ("--only", joined(plan.only.iter().map(|&mv| history.position().move_text(mv)).collect())),
            ("--seed", (settings.seed > 0).then(|| settings.seed.to_string())),
            ("--settings", self.around.settings_file.as_ref().map(|path| path.display().to_string())),
        ];
        let flags = game.into_iter().filter(|_| !is_piped).chain(search);
        let flags =
            shell_words::join(flags.filter_map(|(name, value)| Some([name.to_owned(), value?])).flatten());
        if !is_piped {
            return Ok(format!("plyscope analyze {flags}"));
        }
        let mut record = Record::new(start.clone());
        history.moves().iter().try_fold(ROOT, |node, &mv| record.play(node, mv))?;
        Ok(format!("echo {} | plyscope analyze - {flags}", shell_words::quote(&one_line(&record.to_pgn()))))
    }
}
