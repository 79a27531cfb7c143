//! Finds rule files whose text, comments included, is the same as someone else's. It changes no mark.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};
use xtask::compile::Sources;

use super::Marks;
use super::scheme::Scheme;
use crate::files;
use crate::upload::{self, Expected, MARKS_INDEX, Unpacker};

const EARLIER: &str = "private/earlier.json";
const VERSION: u32 = 1;
/// The comments that the kit itself puts around a rule, and that a copier would delete.
const MARKERS: [&str; 3] = ["// SOLUTION(", "// END SOLUTION", "// TODO("];

/// The hash of each file that someone changed, by the file's name.
pub type Fingerprints = BTreeMap<String, String>;

/// What is kept of earlier years: only hashes, by the name of the folder and the student.
#[derive(Default, Serialize, Deserialize)]
pub struct Earlier {
    version: u32,
    authors: BTreeMap<String, Fingerprints>,
}

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub struct Author {
    pub name: String,
    /// Their record's id, if they are in this class.
    pub id: Option<String>,
}

/// Authors who share some files.
#[derive(Serialize)]
pub struct Match {
    pub authors: Vec<Author>,
    pub files: Vec<String>,
    /// Whether these are all the files that the students among them changed.
    pub is_everything: bool,
}

pub fn fingerprints(sources: &Sources, skeleton: &Sources) -> Fingerprints {
    let changed = sources.0.iter().map(|(name, text)| (name.clone(), hash(text)));
    changed.filter(|(name, own)| skeleton.0.get(name).is_none_or(|text| hash(text) != *own)).collect()
}

/// Spacing is left out, since an editor changes it unasked.
fn hash(text: &str) -> String {
    let lines = text.lines().filter(|line| !MARKERS.iter().any(|marker| line.trim_start().starts_with(marker)));
    files::hash(lines.flat_map(str::split_ascii_whitespace).collect::<String>())
}

/// The groups that share files, with the most telling first.
pub fn matches(students: Vec<(Author, Fingerprints)>, earlier: &Earlier, scheme: &Scheme) -> Vec<Match> {
    let outsider = |name: &str| Author { name: name.into(), id: None };
    let mut authors: BTreeMap<_, _> = students.into_iter().collect();
    authors.insert(outsider("the staff's solution"), fingerprints(&scheme.solution, &scheme.skeleton));
    authors.extend(earlier.authors.iter().map(|(name, files)| (outsider(name), files.clone())));

    let mut by_text: BTreeMap<_, BTreeSet<&Author>> = BTreeMap::new();
    for (author, files) in &authors {
        for file in files {
            by_text.entry(file).or_default().insert(author);
        }
    }
    let mut by_group: BTreeMap<_, Vec<String>> = BTreeMap::new();
    for ((name, _), group) in by_text {
        if group.len() > 1 && group.iter().any(|author| author.id.is_some()) {
            by_group.entry(group).or_default().push(name.clone());
        }
    }
    let mut matches = Vec::new();
    for group in by_group.keys() {
        // A pair that shares one file alone and another with the whole class shares both.
        let files = by_group.iter().filter(|(other, _)| group.is_subset(other)).flat_map(|(_, files)| files.clone());
        let files = Vec::from_iter(files.collect::<BTreeSet<_>>());
        let is_everything = group.iter().all(|author| author.id.is_none() || authors[*author].len() == files.len());
        matches.push(Match { authors: group.iter().copied().cloned().collect(), files, is_everything });
    }
    matches.sort_by_key(|found| (std::cmp::Reverse(found.files.len()), found.authors.len()));
    matches
}

impl Earlier {
    /// Adds the work under `paths` to that which earlier runs were given.
    pub fn gather(marks: &Marks, paths: &[PathBuf], expected: &Expected) -> Result<Self> {
        let kept = marks.folder.join(EARLIER);
        let mut earlier = Self { version: VERSION, ..Self::default() };
        if kept.exists() {
            earlier = serde_json::from_slice(&files::read(&kept)?)
                .with_context(|| format!("{} is damaged", kept.display()))?;
            ensure!(earlier.version == VERSION, "{} was written by a later kit", kept.display());
        }
        for path in paths {
            let found = work_under(path, marks, expected)?;
            ensure!(!found.is_empty(), "{} holds no work for {}", path.display(), expected.name());
            let folder = path.canonicalize()?.file_name().unwrap_or_default().to_string_lossy().into_owned();
            for (student, sources) in found {
                earlier.authors.insert(format!("{student} in {folder}"), fingerprints(&sources, expected.skeleton()));
            }
            base::file::write_whole(&kept, serde_json::to_vec(&earlier)?)?;
        }
        Ok(earlier)
    }
}

/// Each student's rule files in a folder of marks, or in anything that could be graded.
fn work_under(path: &Path, marks: &Marks, expected: &Expected) -> Result<Vec<(String, Sources)>> {
    let path = if path.join(MARKS_INDEX).exists() { &path.join("code") } else { path };
    let mut class_unpacker = Unpacker::for_class(&marks.scratch())?;
    let mut found = Vec::new();
    for submission in upload::split(path, expected.spellings(), false, &mut class_unpacker)? {
        let work = expected.work_in(&submission.whole().files, &mut Unpacker::for_student(&marks.scratch())?);
        found.extend(work.sources.map(|sources| (submission.identity.name, sources)));
    }
    Ok(found)
}
