fn main() -> std::process::ExitCode {
    judge::main::<hw5_given::Hw5>()
}
