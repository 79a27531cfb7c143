fn main() -> std::process::ExitCode {
    check::judge_main::<hw5_given::Hw5>()
}
