fn main() -> std::process::ExitCode {
    xtask::finish(xtask::commands::run(clap::Parser::parse()))
}
