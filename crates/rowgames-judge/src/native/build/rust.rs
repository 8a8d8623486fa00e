//! Rust.

use std::process::Command;

use super::{Build, Shape, call};
use crate::native::launch::Launch;
use crate::{Error, Game};

impl Build<'_> {
    pub(super) fn rust(&self) -> Result<Launch, Error> {
        let root = match self.shape {
            Shape::Method(game) => {
                self.write(self.copy, &with_entry(self.source, game))?;
                self.write("harness.rs", include_str!("harness/harness.rs"))?;
                "harness.rs"
            }
            Shape::Program => {
                self.write(self.copy, self.source)?;
                self.copy
            }
        };
        let compile = |edition| {
            let mut command = Command::new(&self.tool);
            command.args(["--edition", edition, "-O", "--cap-lints=allow", root, "-o"]);
            self.compile(command.arg(self.executable()))
        };
        // Each edition takes code that the other does not, and a lone file does not name its own.
        match compile("2021") {
            Err(Error::Setup { problem, output }) => match compile("2024") {
                Err(Error::Setup { .. }) if !output.contains("2024") => {
                    Err(Error::Setup { problem, output })
                }
                later => later,
            },
            earlier => earlier,
        }?;
        Ok(self.limited_launch(self.executable()).variable("RUST_BACKTRACE", "0"))
    }
}

/// The call goes in the solution's own module, where its private items can be named. A glob import
/// gives way to a `struct Solution` of its own.
fn with_entry(source: &str, game: Game) -> String {
    let words = source.split(|c: char| c.is_whitespace() || c == '{');
    let words: Vec<&str> = words.filter(|word| !word.is_empty()).collect();
    let has_impl = words.windows(2).any(|two| two[0] == "impl" && two[1].ends_with("Solution"));
    let owner = if has_impl { "Solution::" } else { "" };
    let call = call(game.snake_case_method, game, ".into()");
    format!(
        "{source}\nuse crate::supplied::*;\n\
         pub fn rowgames_answer(values: &[&str]) -> String {{ {owner}{call}.to_string() }}\n"
    )
}
