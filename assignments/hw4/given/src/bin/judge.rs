fn main() -> std::process::ExitCode {
    judge::main::<hw4_given::Hw4>()
}
