//! The `quadrille` program.

fn main() -> std::process::ExitCode {
    quadrille_cli::run(&Vec::from_iter(std::env::args_os())).into()
}
