fn main() -> std::process::ExitCode {
    check::judge_main::<hw2_given::Hw2>()
}
