//! Keeping the names of rules and variables apart from those of terms.

/// In XML all of a file's names are of one kind, and JFML fails where a rule or a variable has the name of a term.
/// So a written name that would clash gets this ending, which reading takes off.
const DISTINCTION: &str = " (id)";

pub(super) fn distinct(name: &str, clashes: bool) -> String {
    format!("{name}{}", if clashes || name.ends_with(DISTINCTION) { DISTINCTION } else { "" })
}

pub(super) fn plain(name: &str) -> &str {
    name.strip_suffix(DISTINCTION).unwrap_or(name)
}
