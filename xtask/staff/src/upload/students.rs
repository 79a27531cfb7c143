//! Tells one submission from a class of them, and whose each is.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use unicode_normalization::UnicodeNormalization;

use super::archive::{archive_stem, modified_time};
use super::{Contents, Entry, Manifest, Submission, Unpacker, without_copy_number};
use crate::identity::Identity;
use crate::lms::{self, Label};

/// The names by which the homework may appear in a path.
type Spellings<'a> = [&'a str; 2];

/// The submissions in a folder or archive that the TA named. `is_among_others` if they named more, as with `subs/*`.
pub fn split(
    path: &Path,
    homework: Spellings,
    is_among_others: bool,
    unpacker: &mut Unpacker,
) -> Result<Vec<Submission>> {
    let whole = path.canonicalize().with_context(|| format!("{}: no such file or folder", path.display()))?;
    let names: Vec<String> = whole.iter().rev().map(|part| part.to_string_lossy().nfc().collect()).collect();
    let own_name = names.first().cloned().unwrap_or_default();
    // `alice/hw6/rules` is Alice's, but `submission1` and `submission2` are two students.
    let mut name = names.iter().find(|name| !is_generic(name, homework)).unwrap_or(&own_name).clone();
    let (place, modified) = (whole.to_string_lossy(), modified_time(&whole.metadata()?)?);
    let parent = whole.parent().unwrap_or(&whole).to_string_lossy();
    // An archive that is one student's is unpacked again, under one student's limits.
    let packed = |name: &str| {
        let name = if name == own_name { name.into() } else { format!("{name}/{own_name}") };
        by_student(vec![Entry { name, contents: Contents::At(whole.clone()), modified }], homework, &parent)
    };
    let mut entries = match unpacker.list(&whole) {
        Ok(entries) => entries,
        Err(error) if whole.is_dir() => return Err(error.context(path.display().to_string())),
        Err(_) => return Ok(packed(&name)),
    };
    ensure!(!entries.is_empty() || !whole.is_dir() || is_among_others, "{}: the folder is empty", path.display());

    // Goes in through enclosing folders, until this is plainly a class or plainly one submission.
    loop {
        for entry in &entries {
            lms::refuse_unknown_layout(&entry.name).with_context(|| path.display().to_string())?;
        }
        let tops = tops(&entries);
        let is_download = tops.keys().any(|top| lms::label(top).is_some());
        let is_named = lms::label(&own_name).is_some();
        if !is_download && (is_named || is_one_submission(&tops, homework)) {
            break;
        }
        let Some((&top, inside)) = tops.first_key_value().filter(|_| !is_download && tops.len() == 1) else {
            return Ok(by_section(entries, homework, &place));
        };
        let is_better =
            whole.is_dir() && !says_nothing(top, homework) && (!is_among_others || owner(top, homework).is_some());
        if let Some(Contents::At(archive)) = archive_stem(top).map(|_| &inside[0].contents) {
            let inner = split(archive, homework, false, unpacker)?;
            let is_class = inner.len() > 1 || inner.iter().any(|one| one.identity.lms.is_some());
            if is_class || is_better {
                return Ok(inner);
            }
            break;
        }
        if is_better {
            name = top.into();
        }
        entries = entries.into_iter().filter_map(without_top).collect();
    }
    if !whole.is_dir() {
        return Ok(packed(&name));
    }
    entries.iter_mut().for_each(|entry| entry.name.insert_str(0, &format!("{name}/")));
    entries.push(Entry { name, contents: Contents::None, modified: 0 });
    Ok(by_student(entries, homework, &parent))
}

/// Whose a file or folder is, if an LMS or `submit` named it.
fn owner(name: &str, homework: Spellings) -> Option<String> {
    let stem = without_copy_number(archive_stem(name).unwrap_or(name)).0;
    let packed = Some(without_homework(stem, homework)).filter(|owner| *owner != stem).map(str::to_lowercase);
    lms::label(name).map(|label| label.identity.key()).or(packed)
}

/// Splits a class by student. A folder that holds several students' work, such as a section's, is split by itself, so
/// that namesakes in two sections stay apart.
fn by_section(entries: Vec<Entry>, homework: Spellings, place: &str) -> Vec<Submission> {
    let owners_in = |inside: &[&Entry]| {
        let owners = inside.iter().filter_map(|entry| owner(entry.name.split('/').nth(1)?, homework));
        owners.collect::<BTreeSet<_>>().len()
    };
    let mut sections: BTreeMap<String, Vec<Entry>> = BTreeMap::new();
    for (top, inside) in tops(&entries) {
        let is_named_section = top.to_lowercase().starts_with("sec") && top.ends_with(|c: char| c.is_ascii_digit());
        let is_section = owner(top, homework).is_none() && owners_in(&inside) > usize::from(!is_named_section);
        for entry in inside.into_iter().cloned() {
            if is_section {
                sections.entry(format!("{place}/{top}")).or_default().extend(without_top(entry));
            } else {
                sections.entry(place.into()).or_default().push(entry);
            }
        }
    }
    sections.into_iter().flat_map(|(place, entries)| by_student(entries, homework, &place)).collect()
}

fn without_top(entry: Entry) -> Option<Entry> {
    Some(Entry { name: entry.name.split_once('/')?.1.into(), ..entry })
}

/// Whether a name is one that any student might choose.
fn says_nothing(name: &str, homework: Spellings) -> bool {
    let stem = archive_stem(name).unwrap_or(name).to_lowercase();
    let common = ["submission", "homework", "hw", "assignment", "work", "code", "project", "final", "fixed", "archive"];
    is_generic(name, homework) || common.contains(&stem.trim_end_matches(|c: char| !c.is_alphabetic()))
}

fn top(entry: &Entry) -> &str {
    entry.name.split('/').next().unwrap_or_default()
}

fn tops(entries: &[Entry]) -> BTreeMap<&str, Vec<&Entry>> {
    let mut tops: BTreeMap<_, Vec<_>> = BTreeMap::new();
    entries.iter().for_each(|entry| tops.entry(top(entry)).or_default().push(entry));
    tops
}

/// Whether a name is that of a part of the kit.
fn is_generic(name: &str, homework: Spellings) -> bool {
    let parts =
        ["rules", "src", "skeleton", "given", "written", "pictures", "assets", "assignments", "solutions", "noether"];
    let stem = without_copy_number(archive_stem(name).unwrap_or(name)).0.to_lowercase();
    parts.contains(&stem.as_str()) || homework.contains(&stem.as_str())
}

fn is_one_submission(tops: &BTreeMap<&str, Vec<&Entry>>, homework: Spellings) -> bool {
    let is_code = |name: &str| name.to_lowercase().ends_with(".rs");
    let holds_work = |(top, inside): &(&&str, &Vec<&Entry>)| {
        !is_generic(top, homework)
            && inside
                .iter()
                .any(|entry| archive_stem(&entry.name).is_some() || entry.name != **top && is_code(&entry.name))
    };
    let others = tops.iter().filter(holds_work).count();
    let has_own_code = tops.keys().any(|top| is_code(top) || is_generic(top, homework));
    let is_marked = ["Cargo.toml", Manifest::FILE].iter().any(|name| tops.contains_key(name));
    is_marked || others == 0 || has_own_code && others < 2
}

/// `place` is the folder in which the entries lie.
fn by_student(mut entries: Vec<Entry>, homework: Spellings, place: &str) -> Vec<Submission> {
    // Brightspace lists its download in this file.
    if entries.iter().any(|entry| lms::label(top(entry)).is_some()) {
        entries.retain(|entry| entry.name != "index.html");
    }
    let stems: BTreeSet<_> =
        entries.iter().map(top).map(|top| archive_stem(top).unwrap_or(top).to_lowercase()).collect();
    let mut class: BTreeMap<(String, Option<String>), Submission> = BTreeMap::new();
    for entry in entries {
        let (top, rest) = entry.name.split_once('/').unwrap_or((&entry.name, ""));
        let (system, label) = match lms::recognise(top) {
            Some((system, label)) => (Some(system), label),
            None => {
                let is_file = rest.is_empty() && matches!(entry.contents, Contents::At(_));
                (None, Label::new(Identity { name: student_in(top, is_file, &stems, homework), lms: None }, top))
            }
        };
        // Two archives under one name may be two students' work, so each is a hand-in of its own.
        let is_copy = system.is_none() && archive_stem(top).is_some();
        let key = (label.identity.key(), is_copy.then(|| top.to_owned()));
        let own_place = if system.is_some() { place.into() } else { format!("{place}/{top}") };
        let submission = class.entry(key).or_insert_with(|| Submission::new(label.identity.clone(), own_place));
        if let (Some(system), Contents::At(path), true) = (system, &entry.contents, label.is_receipt) {
            submission.identity = system.read_receipt(&label, path).unwrap_or(submission.identity.clone());
            submission.add(label, Entry { contents: Contents::None, ..entry });
        } else {
            let name = format!("{}/{rest}", label.file).trim_matches('/').into();
            submission.add(label, Entry { name, ..entry });
        }
    }
    let mut class: Vec<_> = class.into_values().collect();
    join_documents(&mut class);
    class
}

/// Puts what lies beside a student's archive under the same name, such as a PDF, with each of their archives.
fn join_documents(class: &mut Vec<Submission>) {
    let holds_code = |submission: &Submission| {
        let mut names = submission.entries().map(|entry| entry.name.to_lowercase());
        submission.identity.lms.is_some() || names.any(|name| archive_stem(&name).is_some() || name.ends_with(".rs"))
    };
    for documents in class.extract_if(.., |submission| !holds_code(submission)).collect::<Vec<_>>() {
        let mut theirs = class.iter_mut().filter(|other| other.identity.key() == documents.identity.key()).peekable();
        if theirs.peek().is_some() {
            theirs.for_each(|submission| submission.include(&documents));
        } else {
            class.push(documents);
        }
    }
}

/// The student's name within that of a file or folder. `stems` are the names of all that lies beside it.
fn student_in(name: &str, is_file: bool, stems: &BTreeSet<String>, homework: Spellings) -> String {
    let without_extension = name.rsplit_once('.').filter(|_| is_file).map(|(stem, _)| stem);
    let stem = archive_stem(name).or(without_extension).unwrap_or(name);
    let base = without_copy_number(stem).0;
    // `team-1` and `team-2` are two teams, unless there is a `team` too.
    let is_copy = stems.contains(&base.to_lowercase()) || without_homework(base, homework) != base;
    without_homework(if is_copy { base } else { stem }, homework).into()
}

fn without_homework<'a>(stem: &'a str, homework: Spellings) -> &'a str {
    match stem.rsplit_once(['_', '-', ' ']) {
        Some((name, last)) if homework.iter().any(|spelling| last.eq_ignore_ascii_case(spelling)) => name,
        _ => stem,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_number_marks_a_second_attempt_only_where_that_is_clear() {
        let entry = |name: &str| Entry { name: name.into(), contents: Contents::None, modified: 0 };
        let names = ["team-1.zip", "team-2.zip", "a_hw6-1.zip", "b.zip", "b (2).zip"];
        let class = by_student(names.map(entry).into(), ["hw6"; 2], "");
        let found: Vec<_> = class.iter().map(|one| one.identity.name.as_str()).collect();
        assert_eq!(found, ["a", "b", "b", "team-1", "team-2"]);
    }
}
