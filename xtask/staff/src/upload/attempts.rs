//! Which of a student's uploads counts, and which files within it.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Result, bail, ensure};
use base::text::quoted;
use xtask::compile::modules::{self, Modules};
use xtask::compile::{HELPERS, Sources};

use super::archive::archive_stem;
use super::work::{Expected, NOT_THEIRS, Work, text_of};
use super::{Contents, Entry, Manifest, without_copy_number};
use crate::identity::name_words;
use crate::lms;

/// The rule files of one upload, or one loose rule file.
pub(super) struct Attempt<'a> {
    name: &'a str,
    is_loose: bool,
    files: Vec<&'a Entry>,
    manifest: Option<Manifest>,
    /// What orders the uploads: the LMS's number, and then the number in its name.
    order: (u64, u32),
}

/// The times in a zip file have no zone, so they may be this many seconds from UTC.
const MAX_ZONE_OFFSET: u64 = 14 * 3600;

impl Attempt<'_> {
    /// When it last changed. `submit` dates no file, so its stamp counts too, as early as any zone could show it.
    fn modified(&self) -> u64 {
        let stamp = self.manifest.as_ref().map(|manifest| manifest.packed.saturating_sub(MAX_ZONE_OFFSET));
        self.files.iter().map(|file| file.modified).chain(stamp).max().unwrap_or(0)
    }

    /// Whether only the time zone may have put this before the `stamped` one.
    fn may_be_older_than(&self, stamped: &Self) -> bool {
        let is_close = self.modified() < stamped.modified().saturating_add(2 * MAX_ZONE_OFFSET);
        self.manifest.is_none() && stamped.manifest.is_some() && self.order == stamped.order && is_close
    }
}

impl Expected {
    pub(super) fn attempts<'a>(&self, entries: &'a [(u64, Entry)]) -> Vec<Attempt<'a>> {
        let mut attempts: Vec<Attempt> = Vec::new();
        for (order, entry) in entries.iter().filter(|(_, entry)| !self.is_for_another_homework(entry)) {
            let Some((_, copy)) = self.rule_file(entry) else { continue };
            let ends = entry.name.match_indices('/').map(|(end, _)| &entry.name[..end]);
            let archive = ends.clone().rfind(|prefix| archive_stem(prefix).is_some());
            let name = archive.or(ends.clone().next()).unwrap_or(&entry.name);
            let is_loose = name == entry.name;
            let copy = if is_loose { copy } else { without_copy_number(archive_stem(name).unwrap_or(name)).1 };
            match attempts.iter_mut().find(|attempt| attempt.name == name && attempt.order.0 == *order) {
                Some(attempt) => attempt.files.push(entry),
                None => {
                    let mut inside = entries
                        .iter()
                        .filter(|(other, entry)| other == order && entry.name.starts_with(&format!("{name}/")));
                    let manifest = inside.find(|(_, entry)| entry.file_name() == Manifest::FILE);
                    let manifest = manifest.and_then(|(_, entry)| serde_json::from_str(&text_of(entry).ok()?).ok());
                    attempts.push(Attempt { name, is_loose, files: vec![entry], manifest, order: (*order, copy) });
                }
            }
        }
        attempts
    }

    pub(super) fn sources_in(&self, entries: &[(u64, Entry)], work: &mut Work) -> Result<Sources> {
        let mut attempts = self.attempts(entries);
        let has_rules = |attempt: &Attempt| {
            attempt.files.iter().any(|file| self.rule_file(file).is_some_and(|(name, _)| name != HELPERS))
        };
        if !attempts.iter().any(has_rules) {
            self.refuse_another_homework(entries.iter().map(|(_, entry)| entry))?;
            let names: Vec<_> = entries
                .iter()
                .filter(|(_, entry)| matches!(entry.contents, Contents::At(_)))
                .map(|(_, entry)| quoted(entry.file_name()))
                .take(4)
                .collect();
            ensure!(!names.is_empty(), "it is empty");
            bail!("it has none of {}'s rule files, only {}", self.name(), names.join(", "));
        }
        attempts.retain(|attempt| attempt.is_loose || has_rules(attempt));
        // Any member of a team may have packed its work.
        let first_name = |attempt: &Attempt| attempt.manifest.as_ref()?.names().map(|name| name_words(name)).min();
        let packers: BTreeSet<_> = attempts.iter().filter_map(first_name).collect();
        let parts = attempts.iter().flat_map(|attempt| attempt.files[0].name.split('/'));
        let uploaders: BTreeSet<_> = parts.filter_map(lms::label).map(|label| label.identity.key()).collect();
        ensure!(
            packers.len().max(uploaders.len()) < 2,
            "it holds several students' work; if it is a download, name it directly"
        );
        let all_stamped = attempts.iter().all(|attempt| attempt.manifest.is_some());
        let age = |attempt: &Attempt| {
            let packed = attempt.manifest.as_ref().filter(|_| all_stamped).map(|manifest| manifest.packed);
            (attempt.order.0, packed, attempt.order.1, attempt.modified())
        };
        attempts.sort_by_key(|attempt| std::cmp::Reverse(age(attempt)));

        // The newest whole upload counts, under any loose files that came after it.
        let mut chosen: BTreeMap<String, (String, &Attempt)> = BTreeMap::new();
        let mut whole: Option<&Attempt> = None;
        let mut older = Vec::new();
        for attempt in &attempts {
            let is_tied = |other: &Attempt| age(other) == age(attempt);
            if let Some(whole) = whole.filter(|whole| !is_tied(whole)) {
                if whole.may_be_older_than(attempt) {
                    work.doubts.push(format!("{} may be older than {}", quoted(whole.name), quoted(attempt.name)));
                }
                older.push(quoted(attempt.name));
                continue;
            }
            for (name, text) in self.read(attempt, entries, work)?.0 {
                let (kept, from) = chosen.entry(name).or_insert((text.clone(), attempt));
                ensure!(
                    *kept == text || !is_tied(from),
                    "{} and {} differ, and nothing says which is newer",
                    quoted(from.name),
                    quoted(attempt.name)
                );
                older.extend((from.name != attempt.name && attempt.is_loose).then(|| quoted(attempt.name)));
            }
            whole = whole.or((!attempt.is_loose).then_some(attempt));
        }
        work.manifest = whole.and_then(|attempt| attempt.manifest.clone());
        work.has_loose_files = chosen.values().any(|(_, attempt)| attempt.is_loose);
        if !older.is_empty() {
            work.notes.push(format!("the newest attempt counts, not {}", older.join(" or ")));
        }
        let sources = Sources(chosen.into_iter().map(|(name, (text, _))| (name, text)).collect());
        let missing: Vec<_> = self
            .skeleton()
            .0
            .keys()
            .filter(|name| *name != HELPERS && !sources.0.contains_key(*name))
            .cloned()
            .collect();
        if !missing.is_empty() {
            work.notes.push(format!("missing, so counted as unwritten: {}", missing.join(", ")));
            let beside = |entry: &Entry| attempts[0].files.iter().any(|file| file.folder() == entry.folder());
            let is_stray = |entry: &&Entry| {
                let name = entry.file_name();
                beside(entry)
                    && name.ends_with(".rs")
                    && self.rule_file(entry).is_none()
                    && !sources.0.contains_key(name)
                    && !["main.rs", "mod.rs", "build.rs"].contains(&name)
            };
            let stray = entries.iter().map(|(_, entry)| entry).find(is_stray);
            work.doubts.extend(
                stray.map(|entry| format!("{} may be a rule file under another name", quoted(entry.file_name()))),
            );
        }
        Ok(sources)
    }

    /// An attempt's rule files, and the modules that they use.
    fn read(&self, attempt: &Attempt, entries: &[(u64, Entry)], work: &mut Work) -> Result<Sources> {
        if let Some(Manifest { homework, version, .. }) = &attempt.manifest {
            ensure!(*homework == self.homework, "it is for {}, not {}", quoted(self.name_of(homework)), self.name());
            work.notes.extend((*version > Manifest::VERSION).then(|| "it was packed by a later kit".into()));
        }
        let is_theirs = |file: &&Entry| !Self::lies_in(file, |part| NOT_THEIRS.contains(&part));
        let mut files: Vec<_> = attempt.files.iter().copied().filter(is_theirs).collect();
        if files.is_empty() {
            files.clone_from(&attempt.files);
        }
        files.sort_by_key(|file| self.rule_file(file).map(|(_, copy)| copy));
        let mut folders: BTreeMap<&str, Sources> = BTreeMap::new();
        for (file, (name, copy)) in files.iter().filter_map(|file| Some((file, self.rule_file(file)?))) {
            let (text, sources) = (text_of(file)?, &mut folders.entry(file.folder()).or_default().0);
            if sources.get(name).is_some_and(|before| *before != text) {
                ensure!(copy > 0, "it has two different files called {name}");
                // In a `rules` folder the build decides, and a numbered file is a backup. Elsewhere it is a later upload.
                let is_backup = file.folder().to_lowercase().ends_with("rules");
                let [used, unused] = if is_backup { [name, file.file_name()] } else { [file.file_name(), name] };
                work.notes.push(format!("{} counts, not {}", quoted(used), quoted(unused)));
                if is_backup {
                    continue;
                }
            }
            sources.insert(name.into(), text);
        }
        let is_edited = |sources: &Sources| sources.changed_from(self.skeleton()).next().is_some();
        if folders.values().any(is_edited) {
            folders.retain(|_, sources| is_edited(sources));
        }
        let mut all = Sources::default();
        for (folder, sources) in &folders {
            for (name, text) in &sources.0 {
                let differs = all.0.insert(name.clone(), text.clone()).is_some_and(|before| before != *text);
                ensure!(!differs, "it has different copies of {name}, one of them in {}", quoted(folder));
            }
        }
        let beside = |entry: &&Entry| folders.contains_key(entry.folder());
        if !attempt.is_loose {
            self.refuse_another_homework(entries.iter().map(|(_, entry)| entry).filter(beside))?;
        }
        with_modules(all, &folders.into_keys().collect::<Vec<_>>(), entries)
    }
}

/// The rule files, with the other files under `folders` that they use.
fn with_modules(rule_files: Sources, folders: &[&str], entries: &[(u64, Entry)]) -> Result<Sources> {
    let text_in = |folder: &str, name: &str| {
        let path = format!("{folder}/{name}");
        let found = entries.iter().find(|(_, entry)| entry.name == path.trim_start_matches('/'));
        found.map(|(_, entry)| text_of(entry))
    };
    let names_in_main = |folder: &&str| {
        let main = text_in(folder.rsplit_once('/').map_or("", |(parent, _)| parent), "main.rs")?;
        modules::names_in(&main.ok()?)
    };
    let load = |name: &str| match folders.iter().find_map(|folder| text_in(folder, name)) {
        None if name == modules::NAMES => Ok(folders.iter().find_map(names_in_main)),
        found => found.transpose(),
    };
    Ok(Modules::resolve(rule_files, load)?.files)
}
