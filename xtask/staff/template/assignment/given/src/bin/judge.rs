fn main() -> std::process::ExitCode {
    check::judge_main::<hwN_given::Homework>()
}
