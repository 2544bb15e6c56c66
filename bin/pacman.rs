//! GPS Pac-Man: see `docs/pacman.md`.

fn main() -> std::process::ExitCode {
    junkbot_pacman::cli::main()
}
