//! Makes a Java file compile under any name and in no package, with its lines where they were.

/// What the judge imports unasked. An import of a whole package gives way to the solution's own
/// classes and imports.
const IMPORTS: &str = "import java.util.*; import java.util.function.*; \
    import java.util.stream.*; import java.util.concurrent.*; import java.util.concurrent.atomic.*; \
    import java.util.regex.*; import java.math.*; import java.io.*; import javafx.util.*; ";

/// Blanks the `package` line and the `public` of top-level classes, and adds the imports.
pub(super) fn adapt(source: &str) -> String {
    let mut adapted = IMPORTS.to_owned();
    let (mut rest, mut depth, mut in_package) = (source, 0usize, false);
    while !rest.is_empty() {
        let (token, after) = rest.split_at(token_length(rest));
        match token {
            "{" => depth += 1,
            "}" => depth = depth.saturating_sub(1),
            "package" if depth == 0 => in_package = true,
            _ => {}
        }
        if in_package || token == "public" && depth == 0 {
            adapted.extend(token.chars().map(|c| if c == '\n' { c } else { ' ' }));
        } else {
            adapted.push_str(token);
        }
        in_package &= token != ";";
        rest = after;
    }
    adapted
}

/// The length of the comment, literal, word or single character that `text` begins with.
fn token_length(text: &str) -> usize {
    for (open, close) in
        [("//", "\n"), ("/*", "*/"), ("\"\"\"", "\"\"\""), ("\"", "\""), ("'", "'")]
    {
        let Some(inside) = text.strip_prefix(open) else { continue };
        let mut characters = inside.char_indices();
        while let Some((at, character)) = characters.next() {
            if inside[at..].starts_with(close) {
                return open.len() + at + close.len();
            }
            if character == '\\' && open == close {
                characters.next();
            }
        }
        return text.len();
    }
    let word = text.find(|c: char| !(c.is_alphanumeric() || c == '_' || c == '$'));
    word.unwrap_or(text.len()).max(text.chars().next().map_or(0, char::len_utf8))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_package_and_top_level_publics_go() {
        let source = "/* package { */ package a.\nb;\n// it's {\n\
            public class A { public char c = '}'; public String s = \"\\\"}\"; } public enum É {}";
        let expected = "/* package { */           \n  \n// it's {\n       \
            class A { public char c = '}'; public String s = \"\\\"}\"; }        enum É {}";
        assert_eq!(adapt(source).strip_prefix(IMPORTS), Some(expected));
    }
}
