fn main() -> std::process::ExitCode {
    judge::main::<hw2_given::Hw2>()
}
