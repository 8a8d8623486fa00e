//! The `rowgames` command.

fn main() -> std::process::ExitCode {
    rowgames_cli::main(std::env::args_os().collect()).into()
}
