//! Java.

use std::process::Command;

use super::tokens::tokens;
use super::{Build, Shape};
use crate::Error;
use crate::native::language::Tool;
use crate::native::launch::Launch;

/// What LeetCode imports unasked. An import of a whole package gives way to the solution's own
/// classes and imports.
const IMPORTS: &str = "import java.util.*; import java.util.function.*; \
    import java.util.stream.*; import java.util.concurrent.*; import java.util.concurrent.atomic.*; \
    import java.util.regex.*; import java.math.*; import java.io.*; import javafx.util.*; ";

impl Build<'_> {
    pub(super) fn java(&self) -> Result<Launch, Error> {
        self.write(self.copy, &adapt(self.source))?;
        self.write("rowgames/Harness.java", include_str!("harness/Harness.java"))?;
        self.write("javafx/util/Pair.java", include_str!("harness/Pair.java"))?;
        let mut command = Command::new(&self.tool);
        command.args(["-J-XX:TieredStopAtLevel=1", "-encoding", "UTF-8", "-nowarn", "-proc:none"]);
        self.compile(command.args(["-cp", ".", "-d", ".", self.copy, "rowgames/Harness.java"]))?;

        // An older `java` that comes first on the PATH could not load these classes.
        let java = which::which_in("java", self.tool.parent(), self.folder)
            .or_else(|_| Tool { names: &["java"], install: "a JDK" }.find())?;
        let launch = self
            .launch(java)
            .arguments(self.mebibytes().map(|limit| format!("-Xmx{limit}m")))
            .arguments(["-Xss64m", "-XX:+UseSerialGC", "-XX:-UsePerfData", "-cp", "."])
            .arguments(["rowgames.Harness"]);
        Ok(match self.shape {
            Shape::Method(game) => {
                launch.arguments([game.method, &game.arguments.len().to_string()])
            }
            Shape::Program => launch,
        })
    }
}

/// Makes the file compile under any name and in no package, with its lines where they were. It
/// blanks the `package` line and the `public` of top-level classes, and adds the imports.
fn adapt(source: &str) -> String {
    let mut adapted = IMPORTS.to_owned();
    let (mut depth, mut in_package) = (0usize, false);
    for token in tokens(source) {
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
    }
    adapted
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
