//! Times judge-sized cases through the real command, against the usual accepted solution.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result, ensure};

use super::accepted;
use crate::binary;
use crate::measure::{Cost, timed};

const SETS: [&str; 3] = ["random", "dense", "split"];
/// A set takes about as long as starting a process, so it is also run this many times over.
const COPIES: usize = 200;
const ROUNDS: usize = 7;

#[derive(clap::Args)]
pub struct Args {
    /// Files with a header and the columns board, hand and answer, in place of the three sets
    files: Vec<PathBuf>,
}

pub fn run(args: &Args) -> Result<()> {
    let cases = binary::workspace_root().join("crates/rowgames/tests/zuma/cases");
    let sets = SETS.map(|name| cases.join(format!("zuma-{name}.tsv")));
    let files = if args.files.is_empty() { &sets[..] } else { &args.files };
    let (rowgames, folder) = (binary::build_rowgames()?, tempfile::tempdir()?);
    let [input, output] = ["input", "output"].map(|name| folder.path().join(name));

    println!(
        "| Set | Cases | Baseline, µs a case | One run, µs a case | Speed-up | {COPIES} copies, µs a case | Speed-up |"
    );
    println!("|---|--:|--:|--:|--:|--:|--:|");
    let mut products = [1.0; 2];
    for file in files {
        let text = fs::read_to_string(file).with_context(|| format!("cannot read {file:?}"))?;
        let rows: Option<Vec<[&str; 3]>> = text
            .lines()
            .skip(1)
            .map(|line| line.split('\t').collect::<Vec<_>>().first_chunk().copied())
            .collect();
        let rows = rows.with_context(|| format!("{file:?} has a row without three columns"))?;
        let lines: String =
            rows.iter().map(|[board, hand, _]| format!("{board} {hand}\n")).collect();
        let expected: String = rows.iter().map(|[.., answer]| format!("{answer}\n")).collect();

        let solve =
            |[board, hand, _]: &[&str; 3]| format!("{}\n", accepted::find_min_step(board, hand));
        let (answers, seconds): (String, f64) = timed(|| rows.iter().map(solve).collect());
        ensure!(answers == expected, "the baseline is wrong on {file:?}");
        let baseline = seconds * 1e6 / rows.len() as f64;
        print!(
            "| {} | {} | {baseline:.0} |",
            file.file_stem().unwrap_or_default().display(),
            rows.len()
        );

        for (copies, product) in [1, COPIES].into_iter().zip(&mut products) {
            fs::write(&input, lines.repeat(copies))?;
            let mut command = Command::new(&rowgames);
            command
                .args(["zuma", "solve", "--format", "plain", "--threads", "1", "--input"])
                .arg(&input);
            let mut cost = Cost::UNMEASURED;
            (0..ROUNDS).try_for_each(|_| cost.measure(&mut command, &output))?;
            ensure!(
                fs::read_to_string(&output)? == expected.repeat(copies),
                "rowgames is wrong on {file:?}"
            );
            let ours = cost.seconds * 1e6 / (copies * rows.len()) as f64;
            print!(" {ours:.2} | {:.0} |", baseline / ours);
            *product *= baseline / ours;
        }
        println!();
    }
    let [once, repeated] = products.map(|product| product.powf(1.0 / files.len() as f64));
    println!("| Geometric mean | | | | {once:.0} | | {repeated:.0} |");
    Ok(())
}
