//! The specs that a settings file holds.

use super::Spec;
use crate::any::GameSettings;
use crate::settings::Fault;
use crate::text::quoted;

/// Checks the specs in the settings, which cannot read them themselves.
pub fn check_settings(settings: &GameSettings) -> Result<(), Fault> {
    for (name, text) in &settings.presets {
        let fault = |message| Fault { span: text.span(), message };
        if Spec::parse_plain(name, settings.game).is_ok() {
            return Err(fault(format!(
                "{} is a built-in engine; give the preset another name",
                quoted(name)
            )));
        }
        Spec::parse_plain(text.get_ref(), settings.game).map_err(|error| fault(error.to_string()))?;
    }
    for text in settings.specs() {
        let fault = |message: String| Fault { span: text.span(), message };
        // A settings file can lie in any folder, so it must not start a program unasked.
        if Spec::parse(text.get_ref(), settings).map_err(|error| fault(error.to_string()))?.is_external() {
            return Err(fault(
                "an external engine cannot be a default; make it a preset, and name that with --engine"
                    .to_owned(),
            ));
        }
    }
    Ok(())
}
