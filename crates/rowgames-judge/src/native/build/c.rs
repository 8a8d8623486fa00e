//! C and C++, with the sanitizers where they work.

use std::process::{Command, Stdio};

use super::{Build, Shape, call, went_well};
use crate::Error;
use crate::native::launch::Launch;

/// The first bad access ends the program, with the line that made it.
const SANITIZERS: [&str; 4] =
    ["-fsanitize=address,undefined", "-fno-sanitize-recover=all", "-fno-omit-frame-pointer", "-g1"];
/// Older sanitizers crash at random where Linux places programs at widely random addresses.
const FIXED_ADDRESS: &[&str] = if cfg!(target_os = "linux") { &["-no-pie"] } else { &[] };
/// Bounds checks in the containers of GCC's library and of Clang's.
const ASSERTIONS: [&str; 2] =
    ["-D_GLIBCXX_ASSERTIONS", "-D_LIBCPP_HARDENING_MODE=_LIBCPP_HARDENING_MODE_FAST"];
/// A solution need not free its memory. An abort or a trap should show its stack too. Where a block
/// was allocated is slow to record, and is not shown.
const SANITIZER_OPTIONS: &str = "detect_leaks=0:handle_abort=1:handle_sigill=1:handle_sigtrap=1:\
    malloc_context_size=0:quarantine_size_mb=16:detect_stack_use_after_return=0:color=never";
/// The sanitizers make a search about this many times slower and larger, as measured with GCC 12 on
/// the Zuma package's accepted submission and a `slow` case.
const SLOWDOWN: u32 = 4;
const GROWTH: usize = 3;
/// What their runtime and the quarantine take besides.
const RUNTIME_MIB: usize = 64;

impl Build<'_> {
    pub(super) fn c(&self) -> Result<Launch, Error> {
        self.write("harness.c", include_str!("harness/harness.c"))?;
        self.write("supplied/uthash.h", include_str!("harness/uthash.h"))?;
        // Under the later rule, an `inline` function that is not inlined fails to link.
        self.compile_c("c", &["-std=gnu17", "-fgnu89-inline"])
    }

    pub(super) fn cpp(&self) -> Result<Launch, Error> {
        self.write("harness.cpp", include_str!("harness/harness.cpp"))?;
        self.write("supplied/bits/stdc++.h", include_str!("harness/standard.h"))?;
        self.compile_c("cpp", &["-std=gnu++2b"])
    }

    fn compile_c(&self, extension: &str, dialect: &[&str]) -> Result<Launch, Error> {
        self.write(self.copy, self.source)?;
        let sanitized = self.has_sanitizers(extension)?;
        let mut command = Command::new(&self.tool);
        command.args(dialect).args(["-O2", "-w", "-pthread"]).args(ASSERTIONS);
        command.args(["-idirafter", "supplied", "-iquote"]);
        command.arg(self.original.parent().unwrap_or(self.folder));
        if sanitized {
            command.args(SANITIZERS).args(FIXED_ADDRESS);
        }
        match self.shape {
            Shape::Method(game) => command
                .arg(format!("-DROWGAMES_CALL={}", call(game.method, game, "")))
                .arg(format!("harness.{extension}")),
            // Contest programs open files of their own unless this is defined.
            Shape::Program => command.args(["-DONLINE_JUDGE", self.copy]),
        };
        self.compile(command.args(["-lm", "-o"]).arg(self.executable()))?;
        if !sanitized {
            (self.setup.note)("the sanitizers do not work here, so a bad access may go unnoticed");
            return Ok(self.limited_launch(self.executable()));
        }

        let memory = self.mebibytes().map_or(String::new(), |limit| {
            let whole = limit * GROWTH + RUNTIME_MIB;
            format!(":max_allocation_size_mb={limit}:hard_rss_limit_mb={whole}")
        });
        let mut launch = self
            .launch(self.executable())
            .variable("ASAN_OPTIONS", format!("{SANITIZER_OPTIONS}{memory}"))
            .variable("UBSAN_OPTIONS", "print_stacktrace=1:print_summary=1:color=never");
        launch.slowdown = SLOWDOWN;
        Ok(launch)
    }

    /// A compiler may lack their libraries, and a limit on address space stops them from starting.
    fn has_sanitizers(&self, extension: &str) -> Result<bool, Error> {
        let empty = format!("empty.{extension}");
        self.write(&empty, "int main(void) { return 0; }\n")?;
        let mut compile = Command::new(&self.tool);
        compile.args(SANITIZERS).args(FIXED_ADDRESS).args([&empty, "-o"]).arg(self.executable());
        let mut run = Command::new(self.executable());
        run.env("ASAN_OPTIONS", SANITIZER_OPTIONS).stdout(Stdio::null());
        went_well(self.compile(&mut compile).and_then(|()| self.compile(&mut run)))
    }
}
