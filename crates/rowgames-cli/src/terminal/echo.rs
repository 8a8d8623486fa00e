//! Makes a user's text safe to repeat in a message: escaped, and cut short.

use std::path::Path;

const VALUE_WIDTH: usize = 60;
const PATH_WIDTH: usize = 200;

/// A value, with control and invisible characters escaped, cut to fit on a line.
pub fn text(text: &str) -> String {
    cut(text, VALUE_WIDTH)
}

/// [`text`] in double quotes.
pub fn quoted(value: &str) -> String {
    format!("\"{}\"", text(value))
}

pub fn path(path: &Path) -> String {
    cut(&path.to_string_lossy(), PATH_WIDTH)
}

/// Another program's output: line breaks and tabs stay, and it is cut after `width` characters.
pub fn lines(text: &str, width: usize) -> String {
    escape(&text.replace("\r\n", "\n"), width, &['\n', '\t'])
}

/// [`text`], cut after `width` characters.
pub fn cut(text: &str, width: usize) -> String {
    escape(text, width, &[])
}

fn escape(text: &str, width: usize, kept: &[char]) -> String {
    let mut safe = String::new();
    let mut used = 0;
    for character in text.chars() {
        if used >= width {
            return safe + "...";
        }
        if matches!(character, '"' | '\'' | '\\') || kept.contains(&character) {
            safe.push(character);
            used += 1;
        } else {
            safe.extend(character.escape_debug());
            used += character.escape_debug().len();
        }
    }
    safe
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn control_characters_cannot_reach_the_terminal() {
        assert_eq!(text("é\x1b[2J\n\u{202e}'\\"), r"é\u{1b}[2J\n\u{202e}'\");
        assert_eq!(lines("a\r\n\tb\x07", 99), "a\n\tb\\u{7}");
    }

    #[test]
    fn long_text_is_cut() {
        assert_eq!(cut("abcd", 4), "abcd");
        assert_eq!(cut("abcde", 4), "abcd...");
    }
}
