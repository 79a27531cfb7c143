fn main() -> std::process::ExitCode {
    judge::main::<hw1_given::Hw1>()
}
