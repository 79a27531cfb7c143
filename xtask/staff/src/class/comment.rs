//! The kit's part of a roster's comment cell. It stands in square brackets, so that the TA's own words are never cut.

use base::number;
use base::report::out_of;

use super::rows::Row;
use crate::html::escape;

/// The cell with the kit's earlier part, if it has one, replaced by one about `mark`.
pub fn updated(cell: &str, homework: &str, mark: &Row) -> String {
    let mut parts = vec![out_of(mark.score.unwrap_or(0.0), mark.max_score)];
    for (name, points) in [("extra credit", mark.extra_credit), ("after a late penalty of", mark.late_penalty)] {
        parts.extend(points.filter(|points| *points > 0.0).map(|points| format!("{name} {}", number(points, 6))));
    }
    // The LMS reads the cell as HTML, and a bracket would end the kit's part too soon.
    let comment = escape(&mark.ta.comment.replace('[', "(").replace(']', ")"));
    let ours = format!("{homework}: {}. {comment}", parts.join(", "));
    let theirs = without_ours(cell, homework, &mark.ta.comment);
    format!("{theirs} [{}]", ours.trim()).trim_start().into()
}

fn without_ours(cell: &str, homework: &str, ta_comment: &str) -> String {
    let opening = format!("{homework}: ");
    for (start, _) in cell.rmatch_indices(&opening) {
        let (before, rest) = (&cell[..start], &cell[start + opening.len()..]);
        let Some(after_mark) = after_mark(rest) else { continue };
        if let (Some(before), Some((_, after))) = (before.strip_suffix('['), after_mark.split_once(']')) {
            return format!("{} {}", before.trim_end(), after.trim_start()).trim().into();
        }
        // The first release wrote no brackets, so its part is known only by ending in the TA's present comment.
        if [ta_comment, &escape(ta_comment)].contains(&after_mark.trim()) {
            return before.trim_end().into();
        }
    }
    cell.trim_end().into()
}

/// What follows a mark such as `57.5 / 100, extra credit 5.`, if the text begins with one.
fn after_mark(text: &str) -> Option<&str> {
    let mut rest = after_number(after_number(text)?.strip_prefix(" / ")?)?;
    for label in [", extra credit ", ", after a late penalty of "] {
        rest = rest.strip_prefix(label).and_then(after_number).unwrap_or(rest);
    }
    rest.strip_prefix('.')
}

fn after_number(text: &str) -> Option<&str> {
    let length = text.find(|c: char| !c.is_ascii_digit() && c != '.').unwrap_or(text.len());
    let digits = text[..length].trim_end_matches('.');
    (!digits.is_empty()).then(|| &text[digits.len()..])
}

#[cfg(test)]
mod tests {
    #[test]
    fn only_the_kits_own_words_are_taken_out() {
        for (cell, theirs) in [
            ("About hw1: extension granted [by mail]", "About hw1: extension granted [by mail]"),
            ("hw1: 80 / 100. That was too low.", "hw1: 80 / 100. That was too low."),
            ("Before [hw1: 57.5 / 100, extra credit 5. Old words] after", "Before after"),
            ("Before hw1: 57.5 / 100. Good start", "Before"),
        ] {
            assert_eq!(super::without_ours(cell, "hw1", "Good start"), theirs);
        }
    }
}
