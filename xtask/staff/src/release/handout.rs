//! A handout as one course gives it out: under the course's own names, with its points and due date at the top.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::Result;
use xtask::course::{Course, DateText, Section};
use xtask::kit::{Homework, Kit};

pub fn for_course(homework: &Homework) -> Result<String> {
    let course = Course::load(&homework.kit)?;
    let handout = under_course_names(&homework.kit, &homework.folder().join("README.md"))?;
    let changes = changes(&homework.id, homework.is_open(), &course);
    if changes.is_empty() {
        return Ok(handout);
    }
    Ok(handout.replacen('\n', &format!("\n\n> **In this course** {}.\n", changes.join("; ")), 1))
}

/// Reads a page, and calls each homework in it what the course does.
pub fn under_course_names(kit: &Kit, page: &Path) -> Result<String> {
    let course = Course::load(kit)?;
    let names = kit.homeworks()?.into_iter().map(|homework| (homework.id.clone(), course.name_of(&homework.id)));
    Ok(renamed(&base::text::read(page)?, &names.collect()))
}

/// What the course does differently, as clauses.
fn changes(id: &str, is_open: bool, course: &Course) -> Vec<String> {
    let (section, mut changes) = (course.section(id), Vec::new());
    if let Some(name) = &section.name {
        changes.push(format!("this is {name}, and its files are in `assignments/{id}/`"));
    }
    for (rule, points) in course.terms(id).points {
        changes.push(format!("`{rule}` is worth {} points", points.0));
    }
    if section.written.0 > 0.0 {
        changes.push(format!("your derivations, in `written/`, are worth {} more", section.written.0));
    }
    let items: Vec<_> = section.rubric().iter().map(|(item, points)| format!("{item} ({points} points)")).collect();
    if !items.is_empty() {
        changes.push(format!("staff {}mark {}", if is_open { "" } else { "also " }, items.join(", ")));
    }
    changes.extend(section.extra_credit_cap.map(|cap| format!("extra credit counts up to {}", cap.0)));
    changes.extend(deadline(&section));
    changes
}

fn deadline(section: &Section) -> Vec<String> {
    let Some(DateText(due)) = &section.due else { return Vec::new() };
    let zone = section.time_zone.as_ref().map(|zone| format!(" ({zone})")).unwrap_or_default();
    let mut clauses = vec![format!("it is due {due}{zone}")];
    if let Some(late) = section.late {
        if late.grace_minutes > 0 {
            clauses.push(format!("there are {} minutes of grace", late.grace_minutes));
        }
        if late.per_day.0 > 0.0 {
            clauses.push(format!("each day late costs {}% of your points", base::number(100.0 * late.per_day.0, 6)));
        }
        clauses.extend(late.cutoff_days.map(|days| format!("work more than {days} days late earns nothing")));
    }
    clauses
}

/// Replaces each of the kit's ids with its name in `names`, and "Homework 5" likewise. Paths keep the kit's ids.
fn renamed(text: &str, names: &BTreeMap<String, String>) -> String {
    let is_word = |c: char| c.is_alphanumeric() || matches!(c, '/' | '-');
    let letters: Vec<_> = text.chars().collect();
    let mut result = String::new();
    for run in letters.chunk_by(|a, b| is_word(*a) == is_word(*b)) {
        let word: String = run.iter().collect();
        let follows_homework = ["Homework ", "homework "].iter().any(|label| result.ends_with(label));
        let numbered = names.get(&format!("hw{word}")).filter(|_| follows_homework);
        let named = names.get(&word).filter(|_| word.contains(|c: char| c.is_ascii_digit()) || expects_id(&result));
        result += numbered.map(|name| name.trim_start_matches("hw")).or(named.map(String::as_str)).unwrap_or(&word);
    }
    result
}

/// Whether a word after this text names a homework. An id such as `solids` is an ordinary word too.
fn expects_id(before: &str) -> bool {
    before.ends_with(['`', '(', '_']) || before.rsplit(' ').nth(2) == Some("xtask")
}

#[cfg(test)]
mod tests {
    #[test]
    fn commands_and_titles_change_and_paths_stay() {
        let names = [("hw5", "hw2"), ("hw2", "hw5")].map(|(id, name)| (id.into(), name.into())).into();
        assert_eq!(
            super::renamed(
                "# Homework 5: 5 blocks\n`run hw5` after hw2. See assignments/hw5/src, hw5-given, a_hw5.zip",
                &names
            ),
            "# Homework 2: 5 blocks\n`run hw2` after hw5. See assignments/hw5/src, hw5-given, a_hw2.zip"
        );
    }

    #[test]
    fn an_id_that_is_a_word_changes_only_where_it_names_the_homework() {
        let names = [("solids".into(), "hw3".into())].into();
        assert_eq!(
            super::renamed("Treat solids alike. `cargo xtask run solids`, stress (solids), a_solids.zip", &names),
            "Treat solids alike. `cargo xtask run hw3`, stress (hw3), a_hw3.zip"
        );
    }
}
