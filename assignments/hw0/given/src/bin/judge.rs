fn main() -> std::process::ExitCode {
    check::judge_main::<hw0_given::Homework>()
}
