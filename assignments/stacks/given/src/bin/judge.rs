//! The program that grades this homework. It holds no student code.

fn main() -> std::process::ExitCode {
    judge::main::<stacks_given::Stacks>()
}
