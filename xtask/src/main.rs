//! Project tasks, run as `cargo xtask`.

mod bench_flip;
mod bench_heaps;
mod binary;
mod web;

use clap::Parser;

/// Benchmarks, the census and the page's build.
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Time Flip Game on long rows and large batches
    BenchFlip(bench_flip::Args),
    /// Compare the octal game engine with ogsolve
    BenchHeaps(bench_heaps::Args),
    /// Build the playground, and serve it if asked
    Web(web::Args),
}

fn main() -> anyhow::Result<()> {
    match Task::parse() {
        Task::BenchFlip(args) => bench_flip::run(&args),
        Task::BenchHeaps(args) => bench_heaps::run(&args),
        Task::Web(args) => web::run(&args),
    }
}
