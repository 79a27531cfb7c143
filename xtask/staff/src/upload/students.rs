//! Tells one submission from a class of them, and whose each is.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use super::archive::archive_stem;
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
            Some(Lms::Canvas { id }) => format!("canvas {id}"),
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

/// The submissions in a folder or archive that the TA named.
pub fn split(path: &Path, homework: &str, unpacker: &mut Unpacker) -> Result<Vec<Submission>> {
    let whole = path.canonicalize().with_context(|| format!("{}: no such file or folder", path.display()))?;
    let mut names = whole.iter().rev().map(|part| part.to_string_lossy().nfc().collect::<String>());
    let own_name = names.next().unwrap_or_default();
    let modified = 0;
    let alone = |contents| vec![Entry { name: own_name.clone(), contents, modified }];
    let mut entries = match unpacker.list(&whole) {
        Ok(entries) => entries,
        Err(error) if whole.is_dir() => return Err(error.context(path.display().to_string())),
        Err(_) => return Ok(by_student(alone(Contents::At(whole.clone())), homework)),
    };
    ensure!(!entries.is_empty() || !whole.is_dir(), "{}: the folder is empty", path.display());

    let mut name = Some(own_name.clone()).filter(|name| !is_generic(name, homework));
    let mut is_one = from_lms(&own_name).is_some();
    while !is_one {
        let tops = tops(&entries);
        if tops.keys().any(|top| from_lms(top).is_some()) {
            break;
        }
        is_one = is_one_submission(&tops, homework);
        let Some((&top, inside)) = tops.first_key_value().filter(|_| !is_one && tops.len() == 1) else { break };
        if let Some(Contents::At(archive)) = archive_stem(top).map(|_| &inside[0].contents) {
            // A folder that holds one archive: a download, or a late submission.
            if whole.is_dir() && !is_generic(top, homework) {
                return split(archive, homework, unpacker);
            }
            is_one = true;
            break;
        }
        if whole.is_dir() && !is_generic(top, homework) {
            name = Some(top.into());
        }
        let inner = |entry: Entry| Some(Entry { name: entry.name.split_once('/')?.1.into(), ..entry });
        entries = entries.into_iter().filter_map(inner).collect();
    }
    if is_one {
        let name = name.or_else(|| names.find(|name| !is_generic(name, homework))).unwrap_or(own_name.clone());
        // An archive is unpacked again, under one student's limits.
        entries = match whole.is_dir() {
            true => {
                entries.into_iter().map(|entry| Entry { name: format!("{name}/{}", entry.name), ..entry }).collect()
            }
            false if name == own_name => alone(Contents::At(whole.clone())),
            false => {
                vec![Entry { name: format!("{name}/{own_name}"), contents: Contents::At(whole.clone()), modified }]
            }
        };
        if entries.is_empty() {
            entries.push(Entry { name, contents: Contents::None, modified });
        }
    }
    Ok(by_student(entries, homework))
}

fn top(entry: &Entry) -> &str {
    entry.name.split('/').next().unwrap_or_default()
}

fn tops(entries: &[Entry]) -> BTreeMap<&str, Vec<&Entry>> {
    let mut tops: BTreeMap<_, Vec<_>> = BTreeMap::new();
    entries.iter().for_each(|entry| tops.entry(top(entry)).or_default().push(entry));
    tops
}

/// Whether a name is that of a part of the kit, and so says nothing of whose work it is.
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
    let stems: std::collections::BTreeSet<_> =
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

/// What the name of a download's file or folder says.
#[derive(Debug, PartialEq)]
struct Label {
    identity: Identity,
    late: bool,
    order: u64,
    /// The name that the student gave it.
    file: String,
}

fn from_lms(name: &str) -> Option<Label> {
    from_moodle(name).or_else(|| from_canvas(name))
}

fn is_number(word: &str) -> bool {
    !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_digit())
}

fn from_moodle(name: &str) -> Option<Label> {
    let (owner, rest) = name.split_once("_assignsubmission_")?;
    let (student, id) = owner.rsplit_once('_').filter(|(_, id)| is_number(id))?;
    let file = rest.split_once('_').map_or("", |(_, file)| file);
    let folder = format!("{owner}_assignsubmission_file{}", if rest == "file" { "" } else { "_" });
    let identity = Identity { name: student.into(), lms: Some(Lms::Moodle { id: id.into(), folder }) };
    Some(Label { identity, late: false, order: 0, file: file.into() })
}

fn from_canvas(name: &str) -> Option<Label> {
    let words: Vec<_> = name.split('_').collect();
    let is_entry = |rest: &[&str]| matches!(rest, ["text.html" | "link.html"]);
    let (student, late, rest) = match &words[..] {
        ["LATE", "anon", rest @ ..] => ("anon", true, rest),
        [student, "LATE", rest @ ..] => (*student, true, rest),
        [student, rest @ ..] => (*student, false, rest),
        [] => return None,
    };
    let (id, order, file) = match rest {
        [id, rest @ ..] if is_entry(rest) => (*id, 0, rest),
        [id, attachment, file @ ..] if !file.is_empty() => (*id, attachment.parse().ok()?, file),
        _ => return None,
    };
    let name = if student == "anon" { format!("anon {id}") } else { student.into() };
    let identity = Identity { name, lms: Some(Lms::Canvas { id: id.into() }) };
    (is_number(id) || student == "anon").then(|| Label { identity, late, order, file: file.join("_") })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(name: &str) -> Option<String> {
        let Label { identity, late, order, file } = from_lms(name)?;
        Some(format!("{}|{}|{late}|{order}|{file}", identity.name, identity.key()))
    }

    #[test]
    fn download_names_give_the_student() {
        for (name, expected) in [
            ("Zoë_Li_12_assignsubmission_file", "Zoë_Li|moodle 12|false|0|"),
            ("Participant_12_assignsubmission_file_", "Participant|moodle 12|false|0|"),
            ("A B_12_assignsubmission_file_b_a_hw6.zip", "A B|moodle 12|false|0|b_a_hw6.zip"),
            ("lizoe_LATE_7_901_a_b-1.rs", "lizoe|canvas 7|true|901|a_b-1.rs"),
            ("LATE_anon_xY3z_901_a.zip", "anon xY3z|canvas xY3z|true|901|a.zip"),
            ("lizoe_7_link.html", "lizoe|canvas 7|false|0|link.html"),
        ] {
            assert_eq!(read(name).as_deref(), Some(expected));
        }
        assert_eq!((read("li_zoe_hw6.zip"), read("student_12_hw6.zip")), (None, None));
    }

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
