fn main() -> std::process::ExitCode {
    framework::kit_main()
}
