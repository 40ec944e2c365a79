//! The `xsolve` program.

fn main() -> std::process::ExitCode {
    xsolve::cli::main(&Vec::from_iter(std::env::args_os())).into()
}
