fn main() -> std::process::ExitCode {
    judge::main::<hw3_given::Hw3>()
}
