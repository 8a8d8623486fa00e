//! Project tasks, run as `cargo xtask`.

mod bench_flip;
mod bench_heaps;
mod binary;
mod measure;
mod web;
mod zuma;

use clap::Parser;

/// Benchmarks, the census and the page's build.
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Time Zuma on judge-sized cases, against the usual accepted solution
    BenchZuma(zuma::bench_small::Args),
    /// Time Zuma on long boards with an unlimited hand, against the plain grammar
    BenchZumaLong(zuma::bench_long::Args),
    /// Count the long Zuma boards with a limited hand that are decided in a fixed time
    BenchZumaHands(zuma::bench_hands::Args),
    /// Check Zuma's solver on every clearable case in the judge's range
    Census(zuma::census::Args),
    /// Try to break Zuma's solver with boards that force a face to alternate
    StressZuma(zuma::stress::Args),
    /// Time Flip Game on long rows and large batches
    BenchFlip(bench_flip::Args),
    /// Compare the octal game engine with ogsolve
    BenchHeaps(bench_heaps::Args),
    /// Build the playground, and serve it if asked
    Web(web::Args),
}

fn main() -> anyhow::Result<()> {
    match Task::parse() {
        Task::BenchZuma(args) => zuma::bench_small::run(&args),
        Task::BenchZumaLong(args) => zuma::bench_long::run(&args),
        Task::BenchZumaHands(args) => zuma::bench_hands::run(&args),
        Task::Census(args) => zuma::census::run(&args),
        Task::StressZuma(args) => zuma::stress::run(&args),
        Task::BenchFlip(args) => bench_flip::run(&args),
        Task::BenchHeaps(args) => bench_heaps::run(&args),
        Task::Web(args) => web::run(&args),
    }
}
