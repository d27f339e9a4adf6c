//! The value of `cmd`: words as a shell splits them, but with Windows paths left whole.

use super::SpecError;

/// Holds a backslash's place while the words are split. No argument can contain it.
const BACKSLASH: char = '\0';
/// What a backslash can usefully escape in a shell.
const SPECIAL: &str = " \t\n'\"\\$`;&|<>()*?#~![]{}";

pub fn split(text: &str) -> Result<Vec<String>, SpecError> {
    let (mut kept, mut rest) = (String::new(), text);
    while let Some((before, after)) = rest.split_once('\\') {
        kept += before;
        // As in \\server\share.
        let is_network_path = kept.chars().last().is_none_or(|last| " '\"=".contains(last))
            && after
                .strip_prefix('\\')
                .is_some_and(|host| host.split(' ').next().is_some_and(|path| path.contains('\\')));
        let escaped = after
            .chars()
            .next()
            .filter(|&next| if cfg!(windows) { next == '\'' } else { SPECIAL.contains(next) });
        match escaped {
            Some(_) if is_network_path => kept.extend([BACKSLASH; 2]),
            Some(next) => kept.extend(['\\', next]),
            None => kept.push(BACKSLASH),
        }
        rest = &after[escaped.map_or(0, char::len_utf8)..];
    }
    let words = shell_words::split(&(kept + rest)).or(Err(SpecError::OpenQuote))?;
    Ok(words.into_iter().map(|word| word.replace(BACKSLASH, "\\")).collect())
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn a_windows_path_keeps_its_backslashes_and_an_escape_still_escapes() {
        for (text, words) in [
            (r"C:\engines\new.exe --book .\b.txt", &[r"C:\engines\new.exe", "--book", r".\b.txt"][..]),
            (r#""C:\Program Files\e.exe" \\host\share\x"#, &[r"C:\Program Files\e.exe", r"\\host\share\x"]),
            (
                r#"./my\ engine 'it'\''s' "\$x" a\\b 'c\' d"#,
                &["./my engine", "it's", "$x", r"a\b", r"c\", "d"],
            ),
        ] {
            assert_eq!(split(text).unwrap(), words);
            assert_eq!(split(&shell_words::join(words)).unwrap(), words);
        }
    }
}
