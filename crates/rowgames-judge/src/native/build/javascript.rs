//! JavaScript and TypeScript.

use std::ffi::OsString;
use std::process::Command;

use super::tokens::code;
use super::{Build, Shape, node_packages, went_well};
use crate::native::Language;
use crate::native::launch::Launch;
use crate::{Error, loader};

const LODASH: &str = "lodash";
const QUEUE: &str = "@datastructures-js/queue";
const DEQUE: &str = "@datastructures-js/deque";
const PRIORITY_QUEUE: &str = "@datastructures-js/priority-queue";
/// The globals that `loader.cjs` takes from a package.
const GLOBALS: [(&str, &str); 5] = [
    ("_", LODASH),
    ("Deque", DEQUE),
    ("PriorityQueue", PRIORITY_QUEUE),
    ("MinPriorityQueue", PRIORITY_QUEUE),
    ("MaxPriorityQueue", PRIORITY_QUEUE),
];

impl Build<'_> {
    pub(super) fn javascript(&self, language: Language) -> Result<Launch, Error> {
        self.write(self.copy, self.source)?;
        self.write("loader.cjs", loader::JAVASCRIPT)?;
        self.write("harness.cjs", include_str!("harness/harness.cjs"))?;
        let cache = node_packages::folder();
        let harness: [OsString; 4] = [
            "harness.cjs".into(),
            self.copy.into(),
            self.original.clone().into(),
            cache.clone().unwrap_or_default().into(),
        ];
        let step =
            |words: &[&str]| self.compile(Command::new(&self.tool).args(&harness).args(words));

        let mut wanted = packages_used(self.source);
        wanted.extend((language == Language::TypeScript).then_some("sucrase"));
        if !wanted.is_empty() && !went_well(step(&[&["resolve"], &wanted[..]].concat()))? {
            self.install_node_packages(cache.as_deref(), &wanted)?;
        }
        if language == Language::TypeScript {
            step(&["strip"])?;
        }
        let heap = self.mebibytes().map(|limit| format!("--max-old-space-size={limit}"));
        let launch = self.launch(&self.tool).arguments(heap).arguments(&harness);
        Ok(match self.shape {
            Shape::Method(game) => launch.arguments(["method", game.method]),
            Shape::Program => {
                step(&["compile"])?;
                launch.arguments(["program"])
            }
        })
    }
}

/// The supplied packages that `source` imports, or whose globals it uses and does not declare.
fn packages_used(source: &str) -> Vec<&'static str> {
    let code = code(source);
    let is_declared = |name: &str| {
        let keywords = ["class", "function", "const", "let", "var"];
        // `const _ of` is a loop's variable, and hides nothing outside it.
        code.windows(3)
            .any(|w| keywords.contains(&w[0]) && w[1] == name && !["of", "in"].contains(&w[2]))
    };
    let is_used = |name: &str| {
        code.windows(3).any(|w| w[1] == name && w[0] != "." && [".", "(", "<"].contains(&w[2]))
    };
    let is_imported = |package: &&str| {
        let names = code.iter().filter_map(|token| token.strip_prefix(['"', '\'']));
        names
            .filter_map(|name| name.strip_prefix(package))
            .any(|rest| rest.starts_with(['"', '\'', '/']))
    };
    let globals = GLOBALS.iter().filter(|(name, _)| is_used(name) && !is_declared(name));
    let imports = [LODASH, QUEUE, DEQUE, PRIORITY_QUEUE].into_iter().filter(is_imported);
    let mut packages: Vec<&str> = globals.map(|&(_, package)| package).chain(imports).collect();
    packages.sort_unstable();
    packages.dedup();
    packages
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_real_use_asks_for_a_package() {
        let plain =
            "// _.min\nclass Deque {}; new Deque(); new Queue(); a.map((_, i) => '_.x'); b._.c";
        assert_eq!(packages_used(plain), [""; 0]);
        assert_eq!(packages_used("for (const _ of a) x = _.min(a)"), [LODASH]);
        assert_eq!(packages_used("const _ = require('lodash/fp')"), [LODASH]);
        assert_eq!(packages_used("q = new MinPriorityQueue<number>()"), [PRIORITY_QUEUE]);
    }
}
