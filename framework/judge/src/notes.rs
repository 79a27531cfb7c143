//! Remarks that cost no points.

use std::path::Path;

use base::rules::RuleInfo;

use crate::naming::Run;

/// Says so when a rule passes with fewer digits than f64 would give it.
pub(crate) fn precision(run: &Run) -> Option<String> {
    let tolerance = run.check.tolerance.filter(|tolerance| tolerance.rounding_only)?;
    let share = run.trial.verdicts.iter().map(|verdict| verdict.worst_rounding).fold(0.0, f64::max);
    let error = share * tolerance.relative;
    (error > 1e-9).then(|| {
        format!(
            "Right to about {} digits, which earns full marks. An f32, a small guard or a typed constant would explain the \
             rest.",
            -error.log10().round()
        )
    })
}

/// Says so when a rule uses one of the library's `shortcuts`, itself or through the student's own functions.
pub(crate) fn shortcut(sources: &Path, rule: &RuleInfo, shortcuts: &[&str]) -> Option<String> {
    if shortcuts.is_empty() {
        return None;
    }
    let files =
        [rule.file.as_str(), "helpers.rs"].map(|file| base::text::read(&sources.join(file)).unwrap_or_default());
    let used = names_used(&files.join("\n"), &rule.function);
    let name = shortcuts.iter().find(|name| used.iter().any(|word| word == *name))?;
    Some(format!("This rule uses the library's `{name}`, which does the work that the task asks you to do yourself."))
}

/// The names that `function` uses from outside `source`, following its calls of the functions within.
fn names_used(source: &str, function: &str) -> Vec<String> {
    let lines: Vec<_> = source.lines().map(|line| line.split("//").next().unwrap_or(line)).collect();
    let code = lines.join("\n");
    let (mut waiting, mut seen, mut used) = (vec![function.to_owned()], Vec::new(), Vec::new());
    while let Some(name) = waiting.pop() {
        if seen.contains(&name) {
            continue;
        }
        match body(&code, &name) {
            Some(body) => {
                // A name with no call, path or generics after it is only a variable.
                let mut is_qualified = false;
                for piece in body.split_inclusive(|letter: char| !letter.is_alphanumeric() && letter != '_') {
                    match piece.strip_suffix(['(', ':']) {
                        // A method is the library's even if one of the student's functions has its name.
                        Some(method) if is_qualified => used.push(method.to_owned()),
                        Some(function) => waiting.push(function.to_owned()),
                        None => {}
                    }
                    is_qualified = piece.ends_with('.');
                }
            }
            None => used.push(name.clone()),
        }
        seen.push(name);
    }
    used
}

/// What lies between the braces of the function called `name`.
fn body<'a>(code: &'a str, name: &str) -> Option<&'a str> {
    let (_, rest) = code.split_once(&format!("fn {name}("))?;
    let (_, rest) = rest.split_once('{')?;
    let mut depth = 1;
    for (index, letter) in rest.char_indices() {
        depth += i32::from(letter == '{') - i32::from(letter == '}');
        if depth == 0 {
            return Some(&rest[..index]);
        }
    }
    Some(rest)
}

#[cfg(test)]
mod tests {
    use super::names_used;

    #[test]
    fn a_call_counts_through_a_helper_but_not_in_a_comment_or_another_rule() {
        let source = "pub fn turn(a: f64) -> Q { // not slerp(a)\n if a > 0.0 { let lerp = 1; } help(a) }
            pub fn other() { nlerp(1) }
            fn help(a: f64) -> Q { Unit::from_axis_angle(a) }";
        let used = names_used(source, "turn");
        let is_used = |name: &str| used.iter().any(|word| word == name);
        assert_eq!(["from_axis_angle", "slerp", "lerp", "nlerp"].map(is_used), [true, false, false, false]);
    }
}
