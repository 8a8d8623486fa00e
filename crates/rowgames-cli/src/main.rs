//! The `rowgames` command.

fn main() -> std::process::ExitCode {
    rowgames_cli::main()
}
