//! Sorts what one student handed in into rule files, written work and doubts.

use std::collections::BTreeMap;
use std::path::PathBuf;

use anyhow::{Result, bail, ensure};
use base::text::quoted;
use serde::{Deserialize, Serialize};
use xtask::compile::{HELPERS, Sources};
use xtask::kit::Homework;
use xtask::project::{ASSETS, Assets};

use super::{Contents, Entry, Manifest, Unpacker, without_copy_number};
use crate::files;

const MAX_SOURCE_BYTES: u64 = 1 << 20;
/// Folders of a checkout that hold files named like the rules, and that are not the student's work.
pub(super) const NOT_THEIRS: [&str; 5] = ["skeleton", "given", "solutions", "framework", "xtask"];

/// What a submission for one homework looks like.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Expected {
    pub(super) homework: String,
    /// Every homework's skeleton, by which work for the wrong one is recognised.
    skeletons: BTreeMap<String, Sources>,
    /// What the course calls each homework, by the kit's id.
    #[serde(default)]
    names: BTreeMap<String, String>,
}

#[derive(Debug, Default)]
pub struct Work {
    /// `None` if there is nothing that can be graded, and then `doubts` says why.
    pub sources: Option<Sources>,
    pub assets: Assets,
    /// Written work, by a name that is safe to use.
    pub written: BTreeMap<String, PathBuf>,
    pub notes: Vec<String>,
    /// Why a person should look.
    pub doubts: Vec<String>,
    /// What `submit` said about the archive that counts.
    pub manifest: Option<Manifest>,
    /// Whether a rule file that counts lay outside any archive or folder.
    pub has_loose_files: bool,
}

impl Expected {
    pub fn of(homework: &Homework) -> Result<Self> {
        // A folder that is called `project` may hold any homework, so an open assignment is known only to itself.
        let mut all = homework.kit.homeworks()?;
        all.extend(homework.is_open().then(|| homework.clone()));
        let skeletons = all.iter().map(|other| Ok((other.id.clone(), Sources::read(&other.skeleton())?)));
        let names = all.iter().map(|other| (other.id.clone(), other.name())).collect();
        Ok(Self { names, ..Self::new(&homework.id, skeletons.collect::<Result<_>>()?) })
    }

    pub fn new(homework: &str, skeletons: BTreeMap<String, Sources>) -> Self {
        Self { homework: homework.into(), skeletons, names: BTreeMap::new() }
    }

    /// The homework's name in this course.
    pub fn name(&self) -> &str {
        self.name_of(&self.homework)
    }

    pub(super) fn name_of<'a>(&'a self, id: &'a str) -> &'a str {
        self.names.get(id).map_or(id, String::as_str)
    }

    /// The names that a student may have given the homework: the course's, and that of the kit's folder.
    pub fn spellings(&self) -> [&str; 2] {
        [self.name(), &self.homework]
    }

    pub fn skeleton(&self) -> &Sources {
        &self.skeletons[&self.homework]
    }

    pub fn work_in(&self, uploads: &[(u64, Entry)], unpacker: &mut Unpacker) -> Work {
        let expand = |(order, entry): &(u64, Entry)| {
            unpacker.expand(vec![entry.clone()]).into_iter().map(|entry| (*order, entry)).collect::<Vec<_>>()
        };
        let entries: Vec<_> = uploads.iter().flat_map(expand).collect();
        let in_checkout = entries.iter().any(|(_, entry)| Self::lies_in(entry, |part| NOT_THEIRS.contains(&part)));
        let mut work = Work::default();
        let mut newest_first: Vec<_> = entries.iter().collect();
        newest_first.sort_by_key(|(order, _)| std::cmp::Reverse(*order));
        let mut newest_order = BTreeMap::new();
        for (order, entry) in newest_first {
            if let Contents::Unreadable(cause) = &entry.contents {
                work.doubts.push(format!("{} cannot be read: {cause}", quoted(entry.file_name())));
            }
            let Some((name, path)) = self.written_work(entry, in_checkout) else { continue };
            // A later upload's document replaces an earlier one of that name. Two in one upload are both kept.
            if *newest_order.entry(name.clone()).or_insert(order) == order {
                let mut names = std::iter::once(name.clone()).chain((1..).map(|copy| format!("{copy}-{name}")));
                let unused = names.find(|name| !work.written.contains_key(name));
                work.written.insert(unused.unwrap_or_default(), path);
            }
        }
        work.doubts.truncate(3);
        let entries = self.without_drafts(entries, &mut work);
        let found =
            if self.is_open() { self.project_in(&entries, &mut work) } else { self.sources_in(&entries, &mut work) };
        match found {
            Ok(sources) => work.sources = Some(sources),
            Err(_) if !work.doubts.is_empty() && self.attempts(&entries).is_empty() => {}
            Err(error) => work.doubts.push(format!("{error:#}")),
        }
        work
    }

    /// Leaves out the `written` folder, where an old copy of the code would pass for a later attempt. It stays if the
    /// student has edited no code elsewhere.
    fn without_drafts(&self, mut entries: Vec<(u64, Entry)>, work: &mut Work) -> Vec<(u64, Entry)> {
        let is_written = |entry: &Entry| Self::lies_in(entry, |part| part == "written");
        let is_edited = |entry: &Entry| match self.rule_file(entry) {
            Some((name, _)) => text_of(entry).is_ok_and(|text| text != self.skeleton().0[name]),
            None => false,
        };
        let has_drafts = entries.iter().any(|(_, entry)| is_written(entry) && self.rule_file(entry).is_some());
        if has_drafts && entries.iter().any(|(_, entry)| !is_written(entry) && is_edited(entry)) {
            entries.retain(|(_, entry)| !is_written(entry));
            work.notes.push("the code among the written work is not graded".into());
        }
        entries
    }

    /// The skeleton's name for a file, whatever became of its case and its ending.
    pub(super) fn rule_file(&self, entry: &Entry) -> Option<(&str, u32)> {
        let name = entry.file_name().to_lowercase();
        let (stem, copy) = without_copy_number(name.trim_end_matches(".txt").strip_suffix(".rs")?);
        let (known, _) = self.skeleton().0.get_key_value(&format!("{}.rs", stem.replace(['-', ' '], "_")))?;
        (!matches!(entry.contents, Contents::None)).then_some((known, copy))
    }

    pub(super) fn lies_in(entry: &Entry, is_folder: impl Fn(&str) -> bool) -> bool {
        entry.folder().to_lowercase().split('/').any(is_folder)
    }

    pub(super) fn is_for_another_homework(&self, entry: &Entry) -> bool {
        // Only the kit's own folders go by the kit's ids. A student's folder goes by the course's name.
        let is_in_kit = Self::lies_in(entry, |part| ["assignments", "solutions"].contains(&part));
        let own = if is_in_kit { &self.homework } else { self.name() };
        Self::lies_in(entry, |part| part != own && self.skeletons.contains_key(part))
            && !Self::lies_in(entry, |part| part == self.homework)
    }

    fn written_work(&self, entry: &Entry, in_checkout: bool) -> Option<(String, PathBuf)> {
        let Contents::At(path) = &entry.contents else { return None };
        let (stem, extension) = entry.file_name().rsplit_once('.').unwrap_or((entry.file_name(), "txt"));
        let extension = files::safe_name(&extension.to_lowercase());
        let of_kit =
            |part: &str| NOT_THEIRS.contains(&part) || ["assignments", "assets", "docs", "tests"].contains(&part);
        let is_beside_handout = entry.folder().ends_with(&self.homework) && entry.file_name() != "README.md";
        let is_theirs = !in_checkout
            || is_beside_handout
            || Self::lies_in(entry, |part| part == "written")
            || !Self::lies_in(entry, of_kit);
        let is_code = ["rs", "toml", "lock", "json"].contains(&extension.as_str()) || stem.starts_with("LICENSE");
        // A TA's double click must open a document, never run a script.
        let documents = ["md", "txt", "pdf", "png", "jpg", "jpeg", "gif", "mp4", "webm", "mov", "docx", "odt", "tex"];
        let harmless = if documents.contains(&extension.as_str()) { "" } else { ".txt" };
        let name = format!("{}.{extension}{harmless}", files::safe_name(stem));
        let is_asset = self.is_open()
            && Self::lies_in(entry, |part| part == ASSETS)
            && !Self::lies_in(entry, |part| part == "written");
        (is_theirs && !is_code && !is_asset && !self.is_for_another_homework(entry)).then(|| (name, path.clone()))
    }

    /// Homeworks share some file names, so this goes by which skeleton has the most of these files.
    pub(super) fn refuse_another_homework<'a>(&self, entries: impl Iterator<Item = &'a Entry>) -> Result<()> {
        let names: Vec<_> =
            entries.map(|entry| entry.file_name().to_lowercase()).filter(|name| name != HELPERS).collect();
        let shared = |skeleton: &Sources| skeleton.0.keys().filter(|name| names.contains(name)).count();
        let own = shared(self.skeleton());
        let rival = self.skeletons.iter().max_by_key(|(_, skeleton)| shared(skeleton));
        match rival.filter(|(_, skeleton)| shared(skeleton) > own && own < 2) {
            Some((other, _)) => bail!("it looks like work for {}, not {}", self.name_of(other), self.name()),
            None => Ok(()),
        }
    }
}

pub(super) fn text_of(entry: &Entry) -> Result<String> {
    let name = quoted(entry.file_name());
    let Contents::At(path) = &entry.contents else { bail!("{name} is needed") };
    ensure!(path.metadata()?.len() <= MAX_SOURCE_BYTES, "{name} is over {} MiB", MAX_SOURCE_BYTES >> 20);
    Ok(base::text::decode(&files::read(path)?))
}
