fn main() -> std::process::ExitCode {
    junkbot_torus::run()
}
