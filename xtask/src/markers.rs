//! Generates a skeleton from the markers in a solution's rule file. Anything doubtful is an error, never a leak.
//!
//! ```text
//! // SOLUTION(rule-id): what the student should do.
//! …
//! // END SOLUTION
//! ```

use std::ops::RangeInclusive;
use std::path::Path;

use sim::InputError;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Skeleton {
    pub text: String,
    /// Each marked rule, with the lines that were cut from it.
    pub answers: Vec<(String, Vec<String>)>,
}

const END: &str = "// END SOLUTION";

/// The whole body of every function must lie between markers, and outside functions only `use` may appear.
pub fn skeleton(solution: &str, path: &Path) -> Result<Skeleton, InputError> {
    let mut skeleton = Skeleton { text: String::new(), answers: Vec::new() };
    let mut place = Place::Outside;
    let mut opened_at = 0;
    for (index, line) in solution.lines().enumerate() {
        let fail = |cause: &str| Err(InputError::at_line(path, index + 1, cause));
        let (content, indent) = (line.trim(), &line[..line.len() - line.trim_start().len()]);
        if let Some((id, instruction)) = opening(content) {
            match place {
                Place::BodyStart => {}
                Place::Answer => return fail(&format!("the marker on line {opened_at} has no `{END}`")),
                _ => return fail("a SOLUTION marker must be the first line of a function's body"),
            }
            skeleton.text += &format!("{indent}// TODO({id}): {instruction}\n{indent}todo!(\"{id}\")\n");
            skeleton.answers.push((id.into(), Vec::new()));
            (place, opened_at) = (Place::Answer, index + 1);
            continue;
        }
        if content != END && looks_like_a_marker(content) {
            return fail(&format!("this looks like a misspelt marker; write `// SOLUTION(rule-id): text` or `{END}`"));
        }
        place = match place {
            Place::Answer if content == END => {
                place = Place::BodyEnd;
                continue;
            }
            _ if content == END => return fail("this ends a SOLUTION marker that was never opened"),
            Place::Answer => {
                skeleton.answers.last_mut().expect("a marker is open").1.push(content.into());
                continue;
            }
            Place::Outside if content.is_empty() || content.starts_with("//") || content.starts_with("#[") => {
                Place::Outside
            }
            Place::Outside if content.starts_with("use ") && content.ends_with(';') => Place::Outside,
            Place::Outside if !content.starts_with("pub fn ") => {
                return fail(
                    "students would see this line; outside markers a rule file holds only comments, `use` and `pub fn` lines",
                );
            }
            Place::Outside | Place::Signature if content.ends_with('{') => Place::BodyStart,
            Place::Outside | Place::Signature if !content.contains(['{', '}']) => Place::Signature,
            Place::BodyEnd if content == "}" => Place::Outside,
            _ => {
                return fail("students would see this line; a function's whole body must lie between SOLUTION markers");
            }
        };
        skeleton.text += &format!("{line}\n");
    }
    match place {
        Place::Outside => Ok(skeleton),
        Place::Answer => Err(InputError::at_line(path, opened_at, format!("this marker has no `{END}`"))),
        _ => Err(InputError::in_file(path, "ends inside a function")),
    }
}

#[derive(Clone, Copy)]
enum Place {
    Outside,
    Signature,
    BodyStart,
    Answer,
    BodyEnd,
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

/// The lines, counted from 0, of a top-level function: from its `pub fn` to the closing brace in the first column.
pub fn function_lines(source: &str, name: &str) -> Option<RangeInclusive<usize>> {
    let first = source.lines().position(|line| line.starts_with(&format!("pub fn {name}(")))?;
    let mut body = source.lines().enumerate().skip(first + 1);
    let (last, line) =
        body.find(|(_, line)| line.starts_with('}') || line.starts_with("pub fn ") || line.starts_with("fn "))?;
    line.starts_with('}').then_some(first..=last)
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
    fn no_slip_in_the_markers_leaks_the_answer() {
        let line_of = |source: String| skeleton(&source, Path::new("f.rs")).expect_err(&source).line;
        for opening in [
            "// SOLUTON(f): x",
            "// solution(f): x",
            "//SOLUTION(f): x",
            "// SOLUTION(f) x",
            "// SLOUTION(f): x",
            "let a = 1;",
        ] {
            assert_eq!(line_of(SOLVED.replace("// SOLUTION(f): double it.", opening)), Some(5));
        }
        for end in ["// END SOLUTON", "// end solution", "// EDN SOLUTION", ""] {
            assert!(line_of(SOLVED.replace(END, end)).is_some());
            assert!(line_of(SOLVED.replace(END, end) + SOLVED).is_some());
        }
        assert_eq!(line_of(SOLVED.replace("}\n", "    secret\n}\n")), Some(8));
        assert_eq!(line_of(format!("{SOLVED}fn helper() {{\n    secret\n}}\n")), Some(9));
        assert_eq!(line_of(format!("{SOLVED}pub fn g() {{ secret }}\n")), Some(9));
    }
}
