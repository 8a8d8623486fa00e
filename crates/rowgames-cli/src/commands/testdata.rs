//! `rowgames testdata`.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use rowgames_judge::arcade::ArcadeCase;
use rowgames_judge::flip::FlipCase;
use rowgames_judge::package::{self, Packaged};
use rowgames_judge::suite::{Purpose, SAMPLE, Source, Test, count_kinds};
use rowgames_judge::verdict::cases;
use rowgames_judge::zuma::ZumaCase;
use rowgames_judge::{Case, Form};
use serde_json::json;

use super::check::{Problem, ProblemOptions, SuiteOptions, TEST_BOX_FILE};
use crate::batch::Reply;
use crate::error::{Error, Result};
use crate::options::{FormatOption, whole_number};
use crate::process::{Exit, atomic_file, interrupt};
use crate::terminal::echo;
use crate::terminal::output::Output;

const MAX_CASES: usize = 100;
const FOLDERS: [&str; 2] = ["sample", "secret"];

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  rowgames testdata zuma data
  rowgames testdata zuma zumaproblem --layout package
  rowgames testdata flip data --layout leetcode --stress")]
pub struct Args {
    #[command(flatten)]
    problem: ProblemOptions,
    /// The folder to write to; it is made if need be
    dir: PathBuf,

    /// How to lay the set out
    #[arg(long, value_enum, default_value_t = Layout::Icpc)]
    layout: Layout,
    #[command(flatten)]
    suite: SuiteOptions,
    /// How many cases to write [default: up to 100]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    #[arg(value_parser = whole_number(1..=MAX_CASES))]
    cases: Option<usize>,
    /// Replace a set that was written here before; other files always stay
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    format: FormatOption,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Layout {
    /// sample/ and secret/ with .in and .ans files, as in ICPC and Kattis packages
    #[value(alias = "kattis")]
    Icpc,
    /// One file, testcases.txt, to paste in LeetCode's test box
    Leetcode,
    /// A whole ICPC problem package, with a statement, a validator and submissions
    Package,
}

impl Layout {
    /// Where `sample` and `secret` go.
    fn data_folder(self) -> &'static Path {
        Path::new(if self == Self::Package { "data" } else { "" })
    }
}

pub fn run(args: Args, out: &mut Output) -> Result<Exit> {
    match args.problem.problem()? {
        Problem::Zuma => write(&args, Some(ZumaCase::problem()), out),
        Problem::Arcade => write::<ArcadeCase>(&args, None, out),
        Problem::Flip => write(&args, Some(FlipCase::problem()), out),
    }
}

fn write<C: Case>(
    args: &Args,
    package: Option<package::Problem<C>>,
    out: &mut Output,
) -> Result<Exit> {
    if C::GAME.form == Form::Contest && args.layout != Layout::Icpc {
        return Err(Error::bad_input(
            "--rules arcade has only the layout icpc; leave out --layout",
        ));
    }
    let dir = &args.dir;
    if dir.as_os_str().is_empty() || dir.exists() && !dir.is_dir() {
        return Err(Error::bad_input(format!("{} is not a folder", echo::path(dir))));
    }
    let earlier = earlier_set(dir, args.layout)?;
    if let Some(file) = earlier.first().filter(|_| !args.force) {
        let file = echo::path(file);
        return Err(Error::bad_input(format!("{file} exists; give --force to replace the set")));
    }
    let tests = args.suite.plan(Purpose::TestData, args.cases).draw::<C>(&interrupt::token())?;
    let mut files = lay_out(&tests, args.layout);
    if let Some(package) = package.filter(|_| args.layout == Layout::Package) {
        if tests.iter().all(|test| test.kind == SAMPLE) {
            return Err(Error::bad_input("a package needs a secret case too; raise --cases"));
        }
        files.extend(package.files(&tests).into_iter().map(|(path, text)| (path.into(), text)));
    }
    install(dir, &files, &earlier).map_err(|cause| Error::writing(dir, cause))?;

    let kinds = count_kinds(&tests);
    let paths: Vec<String> =
        files.iter().map(|(name, _)| dir.join(name).display().to_string()).collect();
    let mut reply = Reply::new(args.format.format, out.paint());
    reply.result(
        &json!({ "cases": tests.len(), "files": paths }),
        None,
        |out| paths.iter().try_for_each(|path| writeln!(out, "{}", echo::cut(path, usize::MAX))),
        |out, _| {
            let place = if let [(name, _)] = &files[..] { &dir.join(name) } else { dir };
            writeln!(out, "Wrote {} to {}:", cases(tests.len()), echo::path(place))?;
            kinds.iter().try_for_each(|(kind, count)| writeln!(out, "  {count:>7}  {kind}"))
        },
    );
    reply.send(out)?;
    Ok(Exit::Answered)
}

/// Each file's path within the folder, and its text.
fn lay_out<C: Case>(tests: &[Test<C>], layout: Layout) -> Vec<(PathBuf, String)> {
    let (samples, secrets): (Vec<_>, Vec<_>) = tests.iter().partition(|test| test.kind == SAMPLE);
    if let Layout::Leetcode = layout {
        let cases = samples.iter().chain(&secrets).map(|test| test.case.test_box());
        return vec![(TEST_BOX_FILE.into(), cases.collect())];
    }
    let mut files = Vec::new();
    for (folder, tests) in FOLDERS.into_iter().zip([samples, secrets]) {
        for (Test { kind, case }, number) in tests.into_iter().zip(1..) {
            let stem = layout.data_folder().join(folder).join(format!("{number:03}-{kind}"));
            files.push((stem.with_extension("in"), case.input()));
            files.push((stem.with_extension("ans"), format!("{}\n", case.expected())));
        }
    }
    files
}

/// The files in `dir` that have a name which this layout uses, for any game.
fn earlier_set(dir: &Path, layout: Layout) -> Result<Vec<PathBuf>> {
    let names: Vec<String> = match layout {
        Layout::Icpc => Vec::new(),
        Layout::Leetcode => vec![TEST_BOX_FILE.to_owned()],
        Layout::Package => ZumaCase::problem().paths().chain(FlipCase::problem().paths()).collect(),
    };
    let mut files: Vec<PathBuf> = names.iter().map(|name| dir.join(name)).collect();
    files.retain(|file| file.symlink_metadata().is_ok());
    if layout != Layout::Leetcode {
        files.extend(earlier_cases(&dir.join(layout.data_folder()))?);
    }
    files.sort();
    files.dedup();
    Ok(files)
}

fn earlier_cases(dir: &Path) -> Result<Vec<PathBuf>> {
    fn kinds_of<C: Case>() -> Vec<&'static str> {
        C::sources(true).iter().map(Source::kind).collect()
    }
    let kinds = [kinds_of::<ZumaCase>(), kinds_of::<ArcadeCase>(), kinds_of::<FlipCase>()].concat();
    let is_ours = |path: &Path| {
        let (number, kind) = path.file_stem()?.to_str()?.split_once('-')?;
        let is_numbered = number.len() == 3 && number.bytes().all(|byte| byte.is_ascii_digit());
        Some(
            is_numbered
                && kinds.contains(&kind)
                && ["in", "ans"].contains(&path.extension()?.to_str()?),
        )
    };
    let mut files = Vec::new();
    for folder in FOLDERS.map(|name| dir.join(name)).iter().filter(|folder| folder.exists()) {
        for entry in fs::read_dir(folder).map_err(|cause| Error::reading(folder, cause))? {
            files.push(entry.map_err(|cause| Error::reading(folder, cause))?.path());
        }
    }
    files.retain(|path| is_ours(path) == Some(true));
    Ok(files)
}

/// Writes every file aside first, so that a full disk leaves the earlier set as it was. A draft from
/// `atomic_file` for each would hold more files open than some systems allow.
fn install(dir: &Path, files: &[(PathBuf, String)], earlier: &[PathBuf]) -> io::Result<()> {
    fs::create_dir_all(dir)?;
    if let [(name, text)] = files {
        return atomic_file::write(&dir.join(name), |out| out.write_all(text.as_bytes()));
    }
    let drafts = tempfile::Builder::new().prefix(".rowgames-").tempdir_in(dir)?;
    let draft = |index: usize| drafts.path().join(index.to_string());
    for (index, (name, text)) in files.iter().enumerate() {
        fs::write(draft(index), text)?;
        fs::create_dir_all(dir.join(name).parent().unwrap_or(dir))?;
    }
    earlier.iter().try_for_each(fs::remove_file)?;
    files
        .iter()
        .enumerate()
        .try_for_each(|(index, (name, _))| fs::rename(draft(index), dir.join(name)))
}
