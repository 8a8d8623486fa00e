//! Times `heaps values` against the release and ogsolve, each as a whole command, and compares
//! their checksums.
//!
//! ogsolve is copyleft, so it is only ever installed under `target/` and run.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};

use crate::binary;
use crate::measure::Cost;

const OGSOLVE_VERSION: &str = "0.0.7";
/// The commit of version 0.1.0.
const RELEASE: &str = "c0be7e5";

/// A rule, its last heap, and the fastest of ogsolve's methods for them.
type Case = (&'static str, u64, &'static str);

const FEW_RARE: [Case; 7] = [
    ("0.6", 1_000_000, "rc2"),
    ("0.161", 1_000_000, "rc"),
    ("0.354", 1_000_000, "rcs"),
    ("0.376", 300_000, "rcs"),
    ("0.106", 10_000_000, "rc2s"),
    ("0.777", 200_000, "rcs"),
    ("0.454", 2_000_000, "rc"),
];
/// Rules with many rare heaps, or no useful mask.
const MANY_RARE: [Case; 6] = [
    ("0.007", 100_000, "naive"),
    ("0.007", 300_000, "naive"),
    ("0.006", 60_000, "naive"),
    ("0.004", 100_000, "naive"),
    ("0.06", 150_000, "naive"),
    ("0.135", 100_000, "naive"),
];

/// The least speed-ups on one thread: the geometric mean, of a rule with many rare heaps, and of
/// any rule.
const OVER_RELEASE: [f64; 3] = [1.5, 2.0, 1.0];
const OVER_OGSOLVE: [f64; 3] = [20.0, 6.0, 6.0];

/// Runs that must stay under `MOST_MIB` with a memory limit of 48, and what each must print.
const DEEP_RUNS: [(&str, &str); 4] = [
    ("values 0.167 --to 268435456 --summary", r#""counts":[2,19530945,10,19513607,"#),
    ("values 0.034 --to 134217728 --summary", r#""counts":[10,380963,389596,20,"#),
    ("period 0.054", r#""preperiod":193235616,"period":10015179,"#),
    ("period 0.454", r#""preperiod":160949019,"period":60620715,"#),
];
const MOST_MIB: f64 = 64.0;

#[derive(clap::Args)]
pub struct Args {
    /// How many times to run each command but ogsolve; the least time counts
    #[arg(long, default_value_t = 3, value_parser = clap::value_parser!(u32).range(1..))]
    rounds: u32,
    /// Leave out ogsolve, which takes minutes
    #[arg(long)]
    quick: bool,
    /// In place of the comparison, measure runs of hundreds of millions of heaps in 48 MiB
    #[arg(long)]
    memory: bool,
    /// Time this binary, and build none
    #[arg(long, value_name = "FILE")]
    binary: Option<PathBuf>,
    /// Take this binary as the release, and build none
    #[arg(long, value_name = "FILE")]
    release: Option<PathBuf>,
}

pub fn run(args: &Args) -> Result<()> {
    let rowgames = args.binary.clone().map_or_else(binary::build_rowgames, Ok)?;
    let folder = tempfile::tempdir()?;
    let bench = Bench { rowgames, output: folder.path().join("output"), rounds: args.rounds };
    if args.memory {
        return bench.memory();
    }
    let release = args.release.clone().map_or_else(install_release, Ok)?;
    bench.speed(&release, (!args.quick).then(install_ogsolve).transpose()?.as_deref())
}

struct Bench {
    rowgames: PathBuf,
    /// Where each command's output goes.
    output: PathBuf,
    rounds: u32,
}

impl Bench {
    fn speed(&self, release: &Path, ogsolve: Option<&Path>) -> Result<()> {
        println!(
            "| Rule | Heaps | Checksum | 1 thread, s | × release | × ogsolve \
             | 2 threads, s | × release |\n|---|--:|---|--:|--:|--:|--:|--:|"
        );
        let cases = FEW_RARE.iter().chain(&MANY_RARE);
        let rows = cases.map(|&case| self.row(case, release, ogsolve));
        let (over_release, over_ogsolve): (Vec<_>, Vec<_>) = rows.collect::<Result<_>>()?;
        println!();
        let mut are_met = judge("the release", &over_release, OVER_RELEASE);
        if let Some(speedups) = over_ogsolve.into_iter().collect::<Option<Vec<_>>>() {
            are_met &= judge("ogsolve", &speedups, OVER_OGSOLVE);
        }
        ensure!(are_met, "a target was missed");
        Ok(())
    }

    /// Prints a row, and returns the speed-ups on one thread over the release and over ogsolve.
    fn row(
        &self,
        case: Case,
        release: &Path,
        ogsolve: Option<&Path>,
    ) -> Result<(f64, Option<f64>)> {
        let (rule, last, method) = case;
        let runs = [(&*self.rowgames, 1), (release, 1), (&*self.rowgames, 2), (release, 2)];
        let (mut costs, mut checksums) = ([Cost::UNMEASURED; 4], Vec::new());
        for _ in 0..self.rounds {
            for (cost, (program, threads)) in costs.iter_mut().zip(runs) {
                cost.measure(&mut summary(program, rule, last, threads), &self.output)?;
                checksums.push(self.checksum_after("\"checksum\":\"")?);
            }
        }
        let [one, released_one, two, released_two] = costs.map(|cost| cost.seconds);
        let mut over_ogsolve = None;
        if let Some(ogsolve) = ogsolve {
            let (mut peer, mut command) = (Cost::UNMEASURED, Command::new(ogsolve));
            peer.measure(
                command.args(["-n", &last.to_string(), "-m", method, rule]),
                &self.output,
            )?;
            checksums.push(self.checksum_after("checksum: ")?);
            over_ogsolve = Some(peer.seconds / one);
        }
        checksums.dedup();
        ensure!(checksums.len() == 1, "{rule}: the checksums differ: {checksums:08X?}");
        println!(
            "| {rule} | {last} | {:08X} | {one:.3} | {:.2} | {} | {two:.3} | {:.2} |",
            checksums[0],
            released_one / one,
            over_ogsolve.map_or("-".to_owned(), |speedup| format!("{speedup:.1} ({method})")),
            released_two / two,
        );
        Ok((released_one / one, over_ogsolve))
    }

    fn memory(&self) -> Result<()> {
        println!("| Command | Seconds | MiB |\n|---|--:|--:|");
        for (line, published) in DEEP_RUNS {
            let (mut cost, mut command) = (Cost::UNMEASURED, Command::new(&self.rowgames));
            command.arg("heaps").args(line.split(' '));
            command.args(["--memory-limit", "48", "--threads", "1", "--format", "json"]);
            cost.measure(&mut command, &self.output)?;
            println!("| `heaps {line}` | {:.1} | {:.0} |", cost.seconds, cost.mib());
            let output = std::fs::read_to_string(&self.output)?;
            ensure!(output.contains(published), "{line}: {output} lacks {published}");
            ensure!(cost.mib() < MOST_MIB, "the target of {MOST_MIB} MiB was missed");
        }
        Ok(())
    }

    /// The hex number that follows `label` in the last command's output.
    fn checksum_after(&self, label: &str) -> Result<u32> {
        let output = std::fs::read_to_string(&self.output)?;
        let (_, rest) =
            output.split_once(label).with_context(|| format!("no checksum in {output}"))?;
        let digits: String = rest.chars().take_while(char::is_ascii_hexdigit).collect();
        Ok(u32::from_str_radix(&digits, 16)?)
    }
}

fn summary(program: &Path, rule: &str, last: u64, threads: u32) -> Command {
    let mut command = Command::new(program);
    command.args(["heaps", "values", rule, "--summary", "--format", "json"]);
    command.args(["--to", &last.to_string(), "--threads", &threads.to_string()]);
    command
}

/// Prints how the `speedups` of all the cases stand to `targets`, and returns whether they met them.
fn judge(peer: &str, speedups: &[f64], targets: [f64; 3]) -> bool {
    let least = |speedups: &[f64]| speedups.iter().copied().fold(f64::INFINITY, f64::min);
    let figures = [
        ("geometric mean", speedups.iter().product::<f64>().powf(1.0 / speedups.len() as f64)),
        ("least with many rare heaps", least(&speedups[FEW_RARE.len()..])),
        ("least of all", least(speedups)),
    ];
    let mut are_met = true;
    for ((name, figure), target) in figures.into_iter().zip(targets) {
        let verdict = if figure >= target { "met" } else { "MISSED" };
        println!("{verdict}: against {peer}, {name}: {figure:.2} (at least {target})");
        are_met &= figure >= target;
    }
    are_met
}

/// Builds the release from this repository's history, with the same `RUSTFLAGS` as the command.
fn install_release() -> Result<PathBuf> {
    let root = binary::workspace_root().join("target/released");
    let status = Command::new(env!("CARGO"))
        .args(["install", "--quiet", "--force", "--locked", "rowgames-cli", "--rev", RELEASE])
        .arg(format!("--git=file://{}", binary::workspace_root().display()))
        .arg("--root")
        .arg(&root)
        .arg("--target-dir")
        .arg(root.join("build"))
        .status()
        .context("cannot run cargo")?;
    ensure!(status.success(), "commit {RELEASE} could not be built; give a binary with --release");
    Ok(root.join(format!("bin/rowgames{}", std::env::consts::EXE_SUFFIX)))
}

/// Builds ogsolve for this processor, unless that is done already.
pub fn install_ogsolve() -> Result<PathBuf> {
    let root = binary::workspace_root().join("target/ogsolve");
    let status = Command::new(env!("CARGO"))
        .args(["install", "--quiet", "ogsolve", "--version", OGSOLVE_VERSION, "--root"])
        .arg(&root)
        .env_remove("CARGO_ENCODED_RUSTFLAGS")
        .env("RUSTFLAGS", "-C target-cpu=native")
        .status()
        .context("cannot run cargo")?;
    ensure!(status.success(), "ogsolve could not be installed");
    Ok(root.join(format!("bin/ogsolve{}", std::env::consts::EXE_SUFFIX)))
}
