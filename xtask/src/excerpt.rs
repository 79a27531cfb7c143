//! A check's first bad case as Rust: a test to paste, or the `main` of a program to debug.

use anyhow::Result;
use base::job::{Excerpt, Job};
use base::report::Status;

use crate::compile::Build;
use crate::judge::Judge;

impl Judge {
    /// Fails if the check's rule is in a file that does not compile.
    pub fn excerpt(&self, build: &Build, check: &str) -> Result<Excerpt> {
        let excerpt: Excerpt = self.ask(&Job::Excerpt(self.grading(build, Some(check))))?;
        if excerpt.result.status == Status::BuildError {
            let cause = format!("{} does not compile:\n{}", excerpt.rule.file, excerpt.result.message);
            return Err(base::Fault::new(base::FaultKind::Stopped, cause).into());
        }
        Ok(excerpt)
    }
}

/// A function that runs the case through one of `given`'s macros.
pub fn function(excerpt: &Excerpt, name: &str, runner: &str) -> String {
    let mut arguments = format!("        check: {:?},\n        input: {},\n", excerpt.result.id, raw(&excerpt.input));
    if let Some(expected) = &excerpt.expected {
        arguments += &format!("        expected: {},\n", raw(expected));
    }
    format!("fn {name}() {{\n    given::{runner}! {{\n{arguments}    }}\n}}\n")
}

/// It begins with an empty line, so that it can be added to the end of any rule file.
pub fn test(excerpt: &Excerpt) -> String {
    let name = excerpt.result.id.to_lowercase().replace(|letter: char| !letter.is_ascii_alphanumeric(), "_");
    format!("\n#[test]\n{}", function(excerpt, &format!("check_{name}_case_{}", excerpt.case + 1), "assert_case"))
}

/// A raw string, with as many `#` as its text calls for.
fn raw(text: &str) -> String {
    let mut fence = String::from("#");
    while text.contains(&format!("\"{fence}")) {
        fence.push('#');
    }
    format!("r{fence}\"{}\"{fence}", text.replace('\n', "\n        "))
}
