fn main() -> std::process::ExitCode {
    check::judge_main::<hw1_given::Hw1>()
}
