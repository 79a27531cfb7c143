fn main() -> std::process::ExitCode {
    judge::main::<hw0_given::Homework>()
}
