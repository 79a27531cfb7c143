//! Your project's scenes. Give each file beside this one a `mod` line, and each scene a place in the list.

mod string;

fn main() {
    given::serve(vec![given::scene::<string::PluckedString>()]);
}
