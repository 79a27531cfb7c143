//! Tells one submission from a class of them, and whose each is.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use super::archive::archive_stem;
use super::labels::{Label, from_lms};
use super::{Contents, Entry, Manifest, Unpacker, without_copy_number};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Identity {
    pub name: String,
    pub lms: Option<Lms>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum Lms {
    /// A feedback zip must use the same `folder`.
    Moodle {
        id: String,
        folder: String,
    },
    Canvas {
        id: String,
    },
}

impl Identity {
    pub fn lms_id(&self) -> Option<&str> {
        self.lms.as_ref().map(|(Lms::Moodle { id, .. } | Lms::Canvas { id })| id.as_str())
    }

    /// The same for every upload by one student.
    pub fn key(&self) -> String {
        match &self.lms {
            Some(Lms::Moodle { id, .. }) => format!("moodle {id}"),
            // Two names with dates in them can look like Canvas's, and must not become one student.
            Some(Lms::Canvas { id }) => format!("canvas {id} {}", self.name),
            None => format!("name {}", self.name.to_lowercase()),
        }
    }
}

/// A name's words without accents, case or order, so that "Zoë Li" meets `li_zoe`.
pub fn name_words(name: &str) -> Vec<String> {
    let plain: String = name.nfd().filter(|c| !is_combining_mark(*c)).flat_map(char::to_lowercase).collect();
    let mut words: Vec<_> =
        plain.split(|c: char| !c.is_alphanumeric()).filter(|w| !w.is_empty()).map(Into::into).collect();
    words.sort();
    words
}

#[derive(Debug, Clone)]
pub struct Submission {
    pub identity: Identity,
    pub late: bool,
    /// Each file, with a number that is higher for a later upload where the LMS tells.
    pub files: Vec<(u64, Entry)>,
}

/// The submissions in a folder or archive that the TA named. `is_among_others` if they named more, as with `subs/*`.
pub fn split(path: &Path, homework: &str, is_among_others: bool, unpacker: &mut Unpacker) -> Result<Vec<Submission>> {
    let whole = path.canonicalize().with_context(|| format!("{}: no such file or folder", path.display()))?;
    let names: Vec<String> = whole.iter().rev().map(|part| part.to_string_lossy().nfc().collect()).collect();
    let own_name = names.first().cloned().unwrap_or_default();
    // `alice/hw6/rules` is Alice's, but `submission1` and `submission2` are two students.
    let mut name = names.iter().find(|name| !is_generic(name, homework)).unwrap_or(&own_name).clone();
    // An archive that is one student's is unpacked again, under one student's limits.
    let packed = |name: &str| {
        let name = if name == own_name { name.into() } else { format!("{name}/{own_name}") };
        by_student(vec![Entry { name, contents: Contents::At(whole.clone()), modified: 0 }], homework)
    };
    let mut entries = match unpacker.list(&whole) {
        Ok(entries) => entries,
        Err(error) if whole.is_dir() => return Err(error.context(path.display().to_string())),
        Err(_) => return Ok(packed(&name)),
    };
    ensure!(!entries.is_empty() || !whole.is_dir() || is_among_others, "{}: the folder is empty", path.display());

    // Goes in through enclosing folders, until this is plainly a class or plainly one submission.
    loop {
        let tops = tops(&entries);
        let is_download = tops.keys().any(|top| from_lms(top).is_some());
        let is_named = from_lms(&own_name).is_some();
        if !is_download && (is_named || is_one_submission(&tops, homework)) {
            break;
        }
        let Some((&top, inside)) = tops.first_key_value().filter(|_| !is_download && tops.len() == 1) else {
            return Ok(by_student(out_of_sections(entries, homework), homework));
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
        let inner = |entry: Entry| Some(Entry { name: entry.name.split_once('/')?.1.into(), ..entry });
        entries = entries.into_iter().filter_map(inner).collect();
    }
    if !whole.is_dir() {
        return Ok(packed(&name));
    }
    entries.iter_mut().for_each(|entry| entry.name.insert_str(0, &format!("{name}/")));
    entries.push(Entry { name, contents: Contents::None, modified: 0 });
    Ok(by_student(entries, homework))
}

/// Whose a file or folder is, if an LMS or `submit` named it.
pub fn owner(name: &str, homework: &str) -> Option<String> {
    let stem = without_copy_number(archive_stem(name).unwrap_or(name)).0;
    let packed = Some(without_homework(stem, homework)).filter(|owner| *owner != stem).map(str::to_lowercase);
    from_lms(name).map(|label| label.identity.key()).or(packed)
}

/// Lifts the contents of each folder that holds several students' work, such as a section's.
fn out_of_sections(entries: Vec<Entry>, homework: &str) -> Vec<Entry> {
    let is_section = |(top, inside): &(&str, Vec<&Entry>)| {
        let owners = inside.iter().filter_map(|entry| owner(entry.name.split('/').nth(1)?, homework));
        owner(top, homework).is_none() && owners.collect::<BTreeSet<_>>().len() > 1
    };
    let sections: Vec<_> = tops(&entries).into_iter().filter(is_section).map(|(top, _)| top.to_owned()).collect();
    let lift = |entry: Entry| match sections.iter().any(|section| section == top(&entry)) {
        true => Some(Entry { name: entry.name.split_once('/')?.1.into(), ..entry }),
        false => Some(entry),
    };
    entries.into_iter().filter_map(lift).collect()
}

/// Whether a name is one that any student might choose.
fn says_nothing(name: &str, homework: &str) -> bool {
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
fn is_generic(name: &str, homework: &str) -> bool {
    let parts =
        ["rules", "src", "skeleton", "given", "written", "pictures", "assignments", "solutions", "noether", homework];
    parts.contains(&without_copy_number(archive_stem(name).unwrap_or(name)).0.to_lowercase().as_str())
}

fn is_one_submission(tops: &BTreeMap<&str, Vec<&Entry>>, homework: &str) -> bool {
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

fn by_student(entries: Vec<Entry>, homework: &str) -> Vec<Submission> {
    let stems: BTreeSet<_> =
        entries.iter().map(top).map(|top| archive_stem(top).unwrap_or(top).to_lowercase()).collect();
    let mut class: BTreeMap<String, Submission> = BTreeMap::new();
    for entry in entries {
        let (top, rest) = entry.name.split_once('/').unwrap_or((&entry.name, ""));
        let Label { identity, late, order, file } = from_lms(top).unwrap_or_else(|| {
            let is_file = rest.is_empty() && matches!(entry.contents, Contents::At(_));
            let stem =
                archive_stem(top).or(top.rsplit_once('.').filter(|_| is_file).map(|(stem, _)| stem)).unwrap_or(top);
            let base = without_copy_number(stem).0;
            // `team-1` and `team-2` are two teams, unless there is a `team` too.
            let is_copy = stems.contains(&base.to_lowercase()) || without_homework(base, homework) != base;
            let name = without_homework(if is_copy { base } else { stem }, homework).into();
            Label { identity: Identity { name, lms: None }, late: false, order: 0, file: top.into() }
        });
        let name = [file.as_str(), rest].iter().filter(|part| !part.is_empty()).copied().collect::<Vec<_>>().join("/");
        let submission = class.entry(identity.key()).or_insert(Submission { identity, late, files: Vec::new() });
        submission.late |= late;
        submission.files.push((order, Entry { name, ..entry }));
    }
    class.into_values().collect()
}

fn without_homework<'a>(stem: &'a str, homework: &str) -> &'a str {
    let split = stem.rsplit_once(['_', '-', ' ']);
    split.filter(|(_, last)| last.eq_ignore_ascii_case(homework)).map_or(stem, |(name, _)| name)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_number_marks_a_second_attempt_only_where_that_is_clear() {
        let entry = |name: &str| Entry { name: name.into(), contents: Contents::None, modified: 0 };
        let names = ["team-1.zip", "team-2.zip", "a_hw6-1.zip", "b.zip", "B (2).zip"];
        let class = by_student(names.map(entry).into(), "hw6");
        let found: Vec<_> = class.iter().map(|one| (one.identity.name.as_str(), one.files.len())).collect();
        assert_eq!(found, [("a", 1), ("b", 2), ("team-1", 1), ("team-2", 1)]);
    }

    #[test]
    fn names_meet_across_accents_case_and_order() {
        assert_eq!(name_words("Zoë Li"), name_words("li_zoe"));
        assert_ne!(name_words("Zoë Li"), name_words("li_zo"));
    }
}
