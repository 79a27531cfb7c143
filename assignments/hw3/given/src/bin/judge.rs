fn main() -> std::process::ExitCode {
    check::judge_main::<hw3_given::Hw3>()
}
