//! Go.

use std::process::Command;

use super::tokens::{is_code, tokens};
use super::{Build, Shape, call};
use crate::Error;
use crate::native::launch::Launch;

/// The packages that LeetCode imports when a solution uses them.
const PACKAGES: &str = "bufio bytes cmp container/heap container/list container/ring errors fmt io \
    maps math math/big math/bits math/rand os reflect regexp slices sort strconv strings sync time \
    unicode unicode/utf8";

/// Go has these built in from 1.21, as on LeetCode, and an older one is given them.
const BUILT_IN: [(&str, char); 2] = [("min", '<'), ("max", '>')];
const ORDERED: &str = "~int | ~int8 | ~int16 | ~int32 | ~int64 | ~uint | ~uint8 | ~uint16 | \
    ~uint32 | ~uint64 | ~float32 | ~float64 | ~string";

impl Build<'_> {
    pub(super) fn go(&self) -> Result<Launch, Error> {
        let mut files = vec![self.copy];
        if let Shape::Method(game) = self.shape {
            let harness = include_str!("harness/harness.go");
            self.write(
                "harness.go",
                &harness.replace("ROWGAMES_CALL", &call(game.method, game, "")),
            )?;
            files.push("harness.go");
        }
        let body = without_package(self.source, self.shape);
        let compile = |undefined: &[&str]| {
            self.write(self.copy, &supplied(&body, undefined))?;
            let mut command = Command::new(&self.tool);
            // `-e` lists every error, and so every package that is missing.
            command.args(["build", "-gcflags=-e", "-o"]).arg(self.executable()).args(&files);
            self.compile(command.env("GO111MODULE", "off").env("GOFLAGS", ""))
        };
        // An unused import is an error, so only the compiler can say which ones are wanted.
        match compile(&[]) {
            Err(Error::Setup { output, .. }) if output.contains(": undefined: ") => {
                let names = output.lines().filter_map(|line| line.split(": undefined: ").nth(1));
                compile(&names.collect::<Vec<_>>())
            }
            first => first,
        }?;
        Ok(self.limited_launch(self.executable()).variable("GOTRACEBACK", "single"))
    }
}

/// The source without its `package` clause. Under a harness, its own `main` loses its name.
fn without_package(source: &str, shape: Shape) -> String {
    let (mut body, mut previous) = (String::new(), "");
    for token in tokens(source) {
        body += match (previous, token) {
            _ if !is_code(token) => token,
            ("", "package") | ("package", _) => "",
            ("func", "main") if matches!(shape, Shape::Method(_)) => "_",
            _ => token,
        };
        if is_code(token) {
            previous = token;
        }
    }
    body
}

/// The whole file, with what LeetCode supplies of the names that are `undefined`.
fn supplied(body: &str, undefined: &[&str]) -> String {
    let is_wanted =
        |path: &&str| path.rsplit('/').next().is_some_and(|name| undefined.contains(&name));
    let imports: String =
        PACKAGES.split(' ').filter(is_wanted).map(|p| format!("import \"{p}\"; ")).collect();
    let mut file = format!("package main; {imports}{body}\n");
    for (name, order) in BUILT_IN.into_iter().filter(|(name, _)| undefined.contains(name)) {
        file += &format!(
            "func {name}[T {ORDERED}](best T, rest ...T) T {{ \
             for _, x := range rest {{ if x {order} best {{ best = x }} }}; return best }}\n"
        );
    }
    file
}
