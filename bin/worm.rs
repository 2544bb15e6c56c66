fn main() -> std::process::ExitCode {
    junkbot_worm::run()
}
