fn main() -> std::process::ExitCode {
    junkbot_cli::run(std::env::args_os())
}
