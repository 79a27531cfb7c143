fn main() -> std::process::ExitCode {
    check::judge_main::<hw4_given::Hw4>()
}
