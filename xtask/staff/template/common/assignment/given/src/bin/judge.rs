fn main() -> std::process::ExitCode {
    judge::main::<hwN_given::Homework>()
}
