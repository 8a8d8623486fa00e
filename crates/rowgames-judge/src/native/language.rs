//! How a solution in each language is put in its harness and built.

use std::ffi::{OsStr, OsString};
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Duration;

use super::process::{Keep, Process};
use super::{Bounds, java};
use crate::{Error, Game};

/// The name of the solution's copy. The user's own name for it is put in no source code.
pub(super) const STEM: &str = "rowgames_solution";
const COMPILE_LIMIT: Duration = Duration::from_secs(120);

/// A language that has a harness.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Language {
    Python,
    Cpp,
    Java,
    JavaScript,
    Rust,
}

impl Language {
    /// The language that a file's name or extension stands for.
    pub fn named(name: &str) -> Option<Self> {
        Some(match name.to_ascii_lowercase().as_str() {
            "python" | "py" | "py3" => Self::Python,
            "cpp" | "cc" | "cxx" | "c++" | "hpp" => Self::Cpp,
            "java" => Self::Java,
            "javascript" | "js" | "mjs" | "cjs" => Self::JavaScript,
            "rust" | "rs" => Self::Rust,
            _ => return None,
        })
    }

    pub(super) fn extension(self) -> &'static str {
        match self {
            Self::Python => "py",
            Self::Cpp => "cpp",
            Self::Java => "java",
            Self::JavaScript => "js",
            Self::Rust => "rs",
        }
    }

    /// The programs that can build or run it, the preferred one first.
    fn tools(self) -> &'static [&'static str] {
        match self {
            Self::Python if cfg!(windows) => &["py", "python", "python3"],
            Self::Python => &["python3", "python"],
            Self::Cpp => &["g++", "clang++", "c++"],
            Self::Java => &["javac"],
            Self::JavaScript => &["node", "nodejs"],
            Self::Rust => &["rustc"],
        }
    }

    /// Whether its compiler or interpreter is on the `PATH`.
    pub fn is_installed(self) -> bool {
        find_tool(self.tools()).is_ok()
    }
}

fn find_tool(names: &[&str]) -> Result<PathBuf, Error> {
    let path = std::env::var_os("PATH").unwrap_or_default();
    let find = |name: &&str| {
        let file = format!("{name}{}", std::env::consts::EXE_SUFFIX);
        std::env::split_paths(&path).map(|folder| folder.join(&file)).find(|tool| tool.is_file())
    };
    let tool = names.iter().find_map(find).ok_or_else(|| {
        let names = names.join(" or ");
        Error::setup(format!("cannot find {names} on the PATH; install it to check this solution"))
    })?;
    Ok(std::path::absolute(tool)?)
}

/// The command that starts a harness, before the names of its two files.
#[derive(Debug)]
pub(super) struct Launch {
    pub(super) program: PathBuf,
    pub(super) arguments: Vec<OsString>,
    /// A virtual machine reserves far more than it uses, so it is told its limit instead.
    pub(super) limits_own_memory: bool,
}

pub(super) struct Build<'a> {
    pub(super) folder: &'a Path,
    /// The user's file, beside which its own modules and headers are looked for.
    pub(super) original: &'a Path,
    pub(super) game: Game,
    pub(super) bounds: &'a Bounds,
}

impl Build<'_> {
    pub(super) fn prepare(&self, language: Language, source: &str) -> Result<Launch, Error> {
        let tool = find_tool(language.tools())?;
        match language {
            Language::Python => self.python(&tool, source),
            Language::Cpp => self.cpp(&tool, source),
            Language::Java => self.java(&tool, source),
            Language::JavaScript => self.javascript(tool, source),
            Language::Rust => self.rust(&tool, source),
        }
    }

    fn python(&self, tool: &Path, source: &str) -> Result<Launch, Error> {
        self.write("rowgames_solution.py", source)?;
        self.write("rowgames_loader.py", crate::loader::PYTHON)?;
        self.write("harness.py", include_str!("harness/harness.py"))?;
        // A version manager's stand-in can take longer to start than Python does.
        let found = self.folder.join("python.txt");
        let mut ask = Command::new(tool);
        ask.args(["-c", "import os, sys; sys.stdout.buffer.write(os.fsencode(sys.executable))"]);
        self.run_tool(ask.stdout(File::create(&found)?), "Python 3 does not start")?;
        let real = fs::read_to_string(found).map(PathBuf::from).ok().filter(|real| real.is_file());
        let arguments = self.script_arguments(&["-B", "-X", "utf8", "harness.py"]);
        Ok(Launch { program: real.unwrap_or(tool.into()), arguments, limits_own_memory: false })
    }

    fn javascript(&self, program: PathBuf, source: &str) -> Result<Launch, Error> {
        self.write("rowgames_solution.js", source)?;
        self.write("loader.cjs", crate::loader::JAVASCRIPT)?;
        self.write("harness.cjs", include_str!("harness/harness.cjs"))?;
        let mut arguments = self.script_arguments(&["harness.cjs"]);
        arguments.splice(..0, self.memory_flag("--max-old-space-size=", ""));
        Ok(Launch { program, arguments, limits_own_memory: true })
    }

    fn java(&self, compiler: &Path, source: &str) -> Result<Launch, Error> {
        self.write("rowgames_solution.java", &java::adapt(source))?;
        self.write("rowgames/Harness.java", include_str!("harness/Harness.java"))?;
        self.write("javafx/util/Pair.java", include_str!("harness/Pair.java"))?;
        let mut command = Command::new(compiler);
        command.args(["-J-XX:TieredStopAtLevel=1", "-encoding", "UTF-8", "-nowarn", "-proc:none"]);
        command.args(["-cp", ".", "-d", ".", "rowgames_solution.java", "rowgames/Harness.java"]);
        self.compile(&mut command)?;

        // An older `java` that comes first on the PATH could not load these classes.
        let beside = compiler.with_file_name(format!("java{}", std::env::consts::EXE_SUFFIX));
        let program = if beside.is_file() { beside } else { find_tool(&["java"])? };
        let count = self.game.arguments.len().to_string();
        let options = ["-Xss64m", "-XX:+UseSerialGC", "-XX:-UsePerfData", "-cp", "."];
        let words = options.into_iter().chain(["rowgames.Harness", self.game.method, &count]);
        let arguments = self.memory_flag("-Xmx", "m").into_iter().chain(words.map(OsString::from));
        Ok(Launch { program, arguments: arguments.collect(), limits_own_memory: true })
    }

    fn cpp(&self, compiler: &Path, source: &str) -> Result<Launch, Error> {
        self.write("rowgames_solution.cpp", source)?;
        self.write("harness.cpp", include_str!("harness/harness.cpp"))?;
        self.write("supplied/bits/stdc++.h", include_str!("harness/standard.h"))?;
        let call = self.call(self.game.method, |index| format!("values[{index}]"));
        let mut command = Command::new(compiler);
        command.args(["-std=gnu++2b", "-O2", "-w", "-pthread", "-idirafter", "supplied"]);
        command.arg("-iquote").arg(self.original.parent().unwrap_or(self.folder));
        self.compile_native(command.arg(format!("-DROWGAMES_CALL={call}")).arg("harness.cpp"))
    }

    fn rust(&self, compiler: &Path, source: &str) -> Result<Launch, Error> {
        let words = source.split(|c: char| c.is_whitespace() || c == '{');
        let words: Vec<&str> = words.filter(|word| !word.is_empty()).collect();
        let has_impl = words.windows(2).any(|two| two[0] == "impl" && two[1].ends_with("Solution"));
        let owner = if has_impl { "Solution::" } else { "" };
        let call =
            self.call(self.game.snake_case_method, |index| format!("values[{index}].into()"));
        // The call goes in the solution's own module, where its private items can be named. A
        // glob import gives way to a `struct Solution` of its own.
        let entry = format!(
            "use crate::supplied::*;\n\
             pub fn rowgames_answer(values: &[&str]) -> String {{ {owner}{call}.to_string() }}"
        );
        self.write("rowgames_solution.rs", &format!("{source}\n{entry}\n"))?;
        self.write("harness.rs", include_str!("harness/harness.rs"))?;
        let mut command = Command::new(compiler);
        self.compile_native(command.args([
            "--edition=2021",
            "-O",
            "--cap-lints=allow",
            "harness.rs",
        ]))
    }

    fn call(&self, method: &str, value: impl Fn(usize) -> String) -> String {
        let values: Vec<String> = (0..self.game.arguments.len()).map(value).collect();
        format!("{method}({})", values.join(", "))
    }

    fn script_arguments(&self, first: &[&str]) -> Vec<OsString> {
        let methods = [&self.game.method, &self.game.snake_case_method];
        let words = first.iter().chain(methods).map(OsStr::new);
        words.chain([self.original.as_os_str()]).map(OsString::from).collect()
    }

    fn memory_flag(&self, prefix: &str, unit: &str) -> Option<OsString> {
        self.bounds.memory.map(|bytes| format!("{prefix}{}{unit}", bytes >> 20).into())
    }

    fn write(&self, name: &str, text: &str) -> Result<(), Error> {
        let path = self.folder.join(name);
        fs::create_dir_all(path.parent().unwrap_or(self.folder))?;
        Ok(fs::write(path, text)?)
    }

    fn compile_native(&self, command: &mut Command) -> Result<Launch, Error> {
        let name = format!("solution{}", std::env::consts::EXE_SUFFIX);
        self.compile(command.args(["-o", &name]))?;
        Ok(Launch {
            program: self.folder.join(name),
            arguments: Vec::new(),
            limits_own_memory: false,
        })
    }

    fn compile(&self, command: &mut Command) -> Result<(), Error> {
        // A compiler that is stopped half-way leaves its own temporary files behind.
        command.current_dir(self.folder).env("TMPDIR", self.folder).stdout(Stdio::null());
        self.run_tool(command, "the solution does not compile")
    }

    fn run_tool(&self, command: &mut Command, problem: &str) -> Result<(), Error> {
        let command = command.stdin(Stdio::null());
        let mut process = Process::start(command, Keep::Start, &self.bounds.cancel)?;
        let problem = match super::block_on(process.wait(COMPILE_LIMIT))? {
            Some(status) if status.success() => return Ok(()),
            Some(_) => problem.to_owned(),
            None => format!("{problem} within {} s", COMPILE_LIMIT.as_secs()),
        };
        Err(Error::Setup { problem, output: process.stop() })
    }
}
