//! The `plyscope` program.

fn main() -> std::process::ExitCode {
    plyscope::main()
}
