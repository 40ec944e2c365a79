//! The `xsolve` program.

fn main() -> std::process::ExitCode {
    xsolve::cli::main()
}
