fn main() -> std::process::ExitCode {
    judge::main::<hw6_given::Hw6>()
}
