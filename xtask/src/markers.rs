//! Generates a skeleton from the markers in a solution's rule file. Anything doubtful is an error, never a leak.
//!
//! ```text
//! // SOLUTION(rule-id): what the student should do.
//! …
//! // END SOLUTION
//! ```

use std::ops::RangeInclusive;
use std::path::Path;

use base::InputError;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Skeleton {
    pub text: String,
    /// Each marked rule, with the lines that were cut from it.
    pub answers: Vec<(String, Vec<String>)>,
}

const END: &str = "// END SOLUTION";

/// Every function must hold a marker. The rest of its body is starter code, and outside it only `use` may appear.
pub fn skeleton(solution: &str, path: &Path) -> Result<Skeleton, InputError> {
    let mut skeleton = Skeleton { text: String::new(), answers: Vec::new() };
    let mut place = Place::Outside;
    let lines: Vec<_> = solution.lines().collect();
    for (index, &line) in lines.iter().enumerate() {
        let fail = |cause: &str| Err(InputError::at_line(path, index + 1, cause));
        let (content, indent) = (line.trim(), &line[..line.len() - line.trim_start().len()]);
        if content != END && opening(content).is_none() && looks_like_a_marker(content) {
            return fail(&format!("this looks like a misspelt marker; write `// SOLUTION(rule-id): text` or `{END}`"));
        }
        match (place, opening(content)) {
            (Place::Body { .. }, Some((id, instruction))) => {
                skeleton.text += &format!("{indent}// TODO({id}): {instruction}\n{indent}todo!(\"{id}\")");
                if skeleton.answers.last().is_none_or(|(last, _)| last != id) {
                    skeleton.answers.push((id.into(), Vec::new()));
                }
                place = Place::Answer { opened_at: index + 1 };
            }
            (Place::Answer { opened_at }, marker) if marker.is_some() || line == "}" => {
                return fail(&format!("the marker on line {opened_at} has no `{END}`"));
            }
            (_, Some(_)) => return fail("a SOLUTION marker must lie in the body of a `pub fn`"),
            (Place::Answer { .. }, None) if content == END => {
                let ends_block = lines.get(index + 1).is_some_and(|next| next.trim_start().starts_with('}'));
                skeleton.text += if ends_block { "\n" } else { ";\n" };
                place = Place::Body { has_marker: true };
            }
            (Place::Answer { .. }, None) => {
                skeleton.answers.last_mut().expect("a marker is open").1.push(content.into())
            }
            (_, None) => {
                match place.after(line) {
                    Ok(next) => place = next,
                    Err(cause) => return fail(cause),
                }
                skeleton.text += &format!("{line}\n");
            }
        }
    }
    match place {
        Place::Outside => Ok(skeleton),
        Place::Answer { opened_at } => Err(InputError::at_line(path, opened_at, format!("this marker has no `{END}`"))),
        _ => Err(InputError::in_file(path, "ends inside a function")),
    }
}

#[derive(Clone, Copy)]
enum Place {
    Outside,
    Signature,
    Body { has_marker: bool },
    Answer { opened_at: usize },
}

impl Place {
    /// Where a line that students will see leads, or why they must not see it.
    fn after(self, line: &str) -> Result<Self, &'static str> {
        let content = line.trim();
        let is_preamble = content.is_empty()
            || content.starts_with("//")
            || content.starts_with("#[")
            || content.starts_with("use ") && content.ends_with(';');
        match self {
            _ if content == END => Err("this ends a SOLUTION marker that was never opened"),
            Self::Outside if is_preamble => Ok(self),
            Self::Outside if !content.starts_with("pub fn ") => {
                Err("students would see this line; outside its rules a file holds only comments and `use` lines")
            }
            Self::Outside | Self::Signature if content.ends_with('{') => Ok(Self::Body { has_marker: false }),
            Self::Outside | Self::Signature if !content.contains(['{', '}']) => Ok(Self::Signature),
            Self::Body { has_marker: true } if line == "}" => Ok(Self::Outside),
            Self::Body { .. } if line != "}" => Ok(self),
            _ => Err("students would see all of this function, which has no SOLUTION marker"),
        }
    }
}

fn opening(line: &str) -> Option<(&str, &str)> {
    let (id, instruction) = line.strip_prefix("// SOLUTION(")?.split_once("): ")?;
    (!id.is_empty() && id.chars().all(|c| c.is_ascii_lowercase() || c.is_ascii_digit() || c == '-'))
        .then_some((id, instruction))
}

fn looks_like_a_marker(line: &str) -> bool {
    let Some(comment) = line.strip_prefix("//") else { return false };
    let comment = comment.trim_start_matches('/').trim_start();
    let squeezed: String = comment.to_uppercase().chars().filter(|c| !matches!(c, ' ' | '_' | '-')).collect();
    comment.starts_with("SOL")
        || comment.starts_with("END")
        || squeezed.starts_with("SOLUTION(")
        || squeezed == "ENDSOLUTION"
}

/// The lines, counted from 0, of a top-level function: from its `pub fn` to its closing brace.
pub fn function_lines(source: &str, name: &str) -> Option<RangeInclusive<usize>> {
    let bytes = crate::syntax::Function::find(source, name)?.range()?;
    let line = |byte: usize| source[..byte].matches('\n').count();
    Some(line(bytes.start)..=line(bytes.end))
}

#[cfg(test)]
mod tests {
    use super::*;

    const SOLVED: &str = "use given::*;\n\n/// Doc.\npub fn f(x: f64) -> f64 {\n    // SOLUTION(f): double it.\n    secret\n    // END SOLUTION\n}\n";

    #[test]
    fn the_answer_becomes_a_todo() {
        let skeleton = skeleton(SOLVED, Path::new("f.rs")).unwrap();
        assert_eq!(
            skeleton.text,
            "use given::*;\n\n/// Doc.\npub fn f(x: f64) -> f64 {\n    // TODO(f): double it.\n    todo!(\"f\")\n}\n"
        );
        assert_eq!(skeleton.answers, [("f".to_owned(), vec!["secret".to_owned()])]);
        assert_eq!(function_lines(&skeleton.text, "f"), Some(3..=6));
    }

    #[test]
    fn starter_code_stays_around_the_todo() {
        let frame = |step: &str, end: &str| {
            format!(
                "pub fn f(n: u32) -> u32 {{\n    let mut sum = 0;\n    for i in 0..n {{\n{step}    }}\n{end}    sum\n}}\n"
            )
        };
        let solved = frame(
            "// SOLUTION(f): add.\nsum += i;\n// END SOLUTION\n",
            "// SOLUTION(f): halve.\nsum /= 2;\n// END SOLUTION\n",
        );
        let skeleton = skeleton(&solved, Path::new("f.rs")).unwrap();
        assert_eq!(skeleton.text, frame("// TODO(f): add.\ntodo!(\"f\")\n", "// TODO(f): halve.\ntodo!(\"f\");\n"));
        assert_eq!(skeleton.answers, [("f".to_owned(), vec!["sum += i;".to_owned(), "sum /= 2;".to_owned()])]);
    }

    #[test]
    fn no_slip_in_the_markers_leaks_the_answer() {
        let line_of = |source: String| skeleton(&source, Path::new("f.rs")).expect_err(&source).line;
        for opening in ["// SOLUTON(f): x", "// solution(f): x", "//SOLUTION(f): x", "// SOLUTION(f) x"] {
            assert_eq!(line_of(SOLVED.replace("// SOLUTION(f): double it.", opening)), Some(5));
        }
        for opening in ["// SLOUTION(f): x", "let a = 1;"] {
            let slipped = SOLVED.replace("// SOLUTION(f): double it.", opening);
            assert_eq!(line_of(slipped.clone()), Some(7));
            assert_eq!(line_of(slipped.replace(END, "")), Some(8));
        }
        for end in ["// END SOLUTON", "// end solution", "// EDN SOLUTION", ""] {
            assert!(line_of(SOLVED.replace(END, end)).is_some());
            assert!(line_of(SOLVED.replace(END, end) + SOLVED).is_some());
        }
        assert_eq!(line_of(format!("{SOLVED}fn helper() {{\n    secret\n}}\n")), Some(9));
        assert_eq!(line_of(format!("{SOLVED}pub fn g() {{ secret }}\n")), Some(9));
    }
}
