fn main() -> std::process::ExitCode {
    check::judge_main::<hw6_given::Hw6>()
}
