//! Times `heaps values` against ogsolve, each as a whole command, and compares their checksums.
//!
//! ogsolve is copyleft, so it is only ever installed under `target/` and run.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};

use crate::binary;
use crate::measure::Cost;

const OGSOLVE_VERSION: &str = "0.0.7";

/// A rule, its last heap, and the fastest of ogsolve's methods for them.
type Case = (&'static str, u64, &'static str);

const BENCHMARKS: [Case; 6] = [
    ("0.6", 1_000_000, "rc2"),
    ("0.161", 1_000_000, "rc"),
    ("0.354", 1_000_000, "rcs"),
    ("0.376", 300_000, "rcs"),
    ("0.106", 10_000_000, "rc2s"),
    ("0.007", 100_000, "naive"),
];
/// Outside the targets: three splitting digits, very few rare heaps, and no useful mask.
const OTHERS: [Case; 3] =
    [("0.777", 200_000, "rcs"), ("0.454", 2_000_000, "rc"), ("0.006", 60_000, "naive")];

/// Each number of threads, with the least geometric mean of the speed-ups.
const TARGETS: [(u32, f64); 2] = [(1, 4.0), (2, 6.0)];

const MEMORY_RULE: &str = "0.106";
const MEMORY_HEAPS: u64 = 100_000_000;
const MOST_BYTES_PER_HEAP: f64 = 4.0;

#[derive(clap::Args)]
pub struct Args {
    /// How many times to run each command; the least time counts
    #[arg(long, default_value_t = 3, value_parser = clap::value_parser!(u32).range(1..))]
    rounds: u32,
    /// In place of the comparison, measure the peak memory at 100 million heaps
    #[arg(long)]
    memory: bool,
    /// Time this binary, and build none
    #[arg(long, value_name = "FILE")]
    binary: Option<PathBuf>,
}

pub fn run(args: &Args) -> Result<()> {
    let rowgames = args.binary.clone().map_or_else(binary::build_rowgames, Ok)?;
    let folder = tempfile::tempdir()?;
    let bench = Bench { rowgames, output: folder.path().join("output"), rounds: args.rounds };
    if args.memory { bench.memory() } else { bench.speed(&install_ogsolve()?) }
}

struct Bench {
    rowgames: PathBuf,
    /// Where each command's output goes.
    output: PathBuf,
    rounds: u32,
}

impl Bench {
    fn speed(&self, ogsolve: &Path) -> Result<()> {
        let speedups = self.table(ogsolve, &BENCHMARKS)?;
        println!();
        self.table(ogsolve, &OTHERS)?;
        println!();
        let mut are_met = true;
        for (column, (threads, target)) in TARGETS.into_iter().enumerate() {
            let speedups = speedups.iter().map(|row| row[column]);
            let least = speedups.clone().fold(f64::INFINITY, f64::min);
            let mean = speedups.product::<f64>().powf(1.0 / BENCHMARKS.len() as f64);
            let is_met = mean >= target && least > 1.0;
            println!(
                "{}: --threads {threads}: geometric mean {mean:.1} (at least {target}), \
                 least {least:.1} (above 1)",
                if is_met { "met" } else { "MISSED" }
            );
            are_met &= is_met;
        }
        ensure!(are_met, "a target was missed");
        Ok(())
    }

    /// Prints a row for each case, and returns its speed-up on each number of threads.
    fn table(&self, ogsolve: &Path, cases: &[Case]) -> Result<Vec<[f64; 2]>> {
        println!(
            "| Rule | Heaps | Checksum | ogsolve, s | 1 thread, s | Speed-up | 2 threads, s | Speed-up |"
        );
        println!("|---|--:|---|--:|--:|--:|--:|--:|");
        cases.iter().map(|&case| self.row(ogsolve, case)).collect()
    }

    fn row(&self, ogsolve: &Path, (rule, last, method): Case) -> Result<[f64; 2]> {
        let (mut peer, mut ours, mut checksum) = (Cost::UNMEASURED, [Cost::UNMEASURED; 2], 0);
        let mut command = Command::new(ogsolve);
        command.args(["-n", &last.to_string(), "-m", method, rule]);
        for _ in 0..self.rounds {
            peer.measure(&mut command, &self.output)?;
            checksum = self.checksum_after("checksum: ")?;
            for (cost, (threads, _)) in ours.iter_mut().zip(TARGETS) {
                cost.measure(&mut self.summary(rule, last, threads), &self.output)?;
                let own = self.checksum_after("\"checksum\":\"")?;
                ensure!(own == checksum, "{rule}: the checksum is {own:08X}, not {checksum:08X}");
            }
        }
        let (peer, [one, two]) = (peer.seconds, ours.map(|cost| cost.seconds));
        println!(
            "| {rule} | {last} | {checksum:08X} | {peer:.2} ({method}) \
             | {one:.3} | {:.1} | {two:.3} | {:.1} |",
            peer / one,
            peer / two
        );
        Ok([peer / one, peer / two])
    }

    fn memory(&self) -> Result<()> {
        let mut cost = Cost::UNMEASURED;
        cost.measure(&mut self.summary(MEMORY_RULE, MEMORY_HEAPS, 2), &self.output)?;
        let per_heap = cost.bytes / MEMORY_HEAPS as f64;
        println!(
            "{MEMORY_RULE} to heap {MEMORY_HEAPS}: {:.2} s, {:.0} MiB, {per_heap:.2} bytes a heap \
             (at most {MOST_BYTES_PER_HEAP})",
            cost.seconds,
            cost.mib()
        );
        ensure!(per_heap <= MOST_BYTES_PER_HEAP, "the target was missed");
        Ok(())
    }

    fn summary(&self, rule: &str, last: u64, threads: u32) -> Command {
        let mut command = Command::new(&self.rowgames);
        command.args(["heaps", "values", rule, "--summary", "--format", "json"]);
        command.args(["--to", &last.to_string(), "--threads", &threads.to_string()]);
        command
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

/// Builds ogsolve for this processor, unless that is done already.
fn install_ogsolve() -> Result<PathBuf> {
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
