//! Finds a project's code and assets among what a student handed in.

use anyhow::{Context, Result, bail, ensure};
use base::text::quoted;
use xtask::compile::Sources;
use xtask::project::{ASSETS, MAIN};

use super::work::{Expected, NOT_THEIRS, Work, text_of};
use super::{Contents, Entry, Manifest};
use crate::files;

const MAX_ASSET_BYTES: u64 = 64 << 20;

impl Expected {
    pub fn is_open(&self) -> bool {
        self.skeleton().0.contains_key(MAIN)
    }

    /// The code of the newest project among `entries`. Its assets and manifest go into `work`.
    pub(super) fn project_in(&self, entries: &[(u64, Entry)], work: &mut Work) -> Result<Sources> {
        let (order, code_folder) = self.code_folder(entries)?;
        let beside = |name: &str| match code_folder.rsplit_once('/') {
            Some((parent, "src")) => format!("{parent}/{name}"),
            None if code_folder == "src" => name.to_owned(),
            _ => format!("{code_folder}/{name}").trim_start_matches('/').to_owned(),
        };
        let within = |folder: String| {
            let prefix = if folder.is_empty() { folder } else { folder + "/" };
            let files =
                entries.iter().filter(|(own, entry)| *own == order && !matches!(entry.contents, Contents::None));
            files.filter_map(move |(_, entry)| Some((entry.name.strip_prefix(&prefix)?, entry)))
        };
        let manifest = within(String::new()).find(|(name, _)| *name == beside(Manifest::FILE));
        work.manifest = manifest.and_then(|(_, entry)| serde_json::from_str(&text_of(entry).ok()?).ok());
        if let Some(Manifest { homework, .. }) = &work.manifest {
            ensure!(*homework == self.homework, "it is for {}, not {}", quoted(self.name_of(homework)), self.name());
        }

        let mut sources = Sources::default();
        for (name, entry) in within(code_folder.into()).filter(|(name, _)| name.ends_with(".rs")) {
            sources.0.insert(portable(name)?, text_of(entry)?);
        }
        let mut size = 0;
        for (name, entry) in within(beside(ASSETS)) {
            let Contents::At(path) = &entry.contents else { bail!("the asset {} cannot be read", quoted(name)) };
            size += path.metadata()?.len();
            work.assets.0.insert(portable(name)?, path.clone());
        }
        ensure!(
            size <= MAX_ASSET_BYTES,
            "its assets are {} MiB, and the limit is {}",
            size >> 20,
            MAX_ASSET_BYTES >> 20
        );
        if sources == *self.skeleton() {
            work.doubts.push("this is the example, unchanged; is it the right upload?".into());
        }
        Ok(sources)
    }

    /// The folder of the newest `main.rs` or, as in a patch, of the newest code. It comes with its upload's number.
    fn code_folder<'a>(&self, entries: &'a [(u64, Entry)]) -> Result<(u64, &'a str)> {
        let is_code = |entry: &Entry| {
            let is_the_kits = Self::lies_in(entry, |part| NOT_THEIRS.contains(&part) || part == "tests");
            entry.name.ends_with(".rs") && !is_the_kits && !self.is_for_another_homework(entry)
        };
        let depth = |entry: &Entry| entry.name.matches('/').count();
        let rank = |(order, entry): &&(u64, Entry)| {
            (entry.file_name() == MAIN, *order, std::cmp::Reverse(depth(entry)), entry.modified)
        };
        let newest = entries.iter().filter(|(_, entry)| is_code(entry)).max_by_key(rank);
        let (order, entry) = newest.context("it has no Rust code")?;
        if entry.file_name() != MAIN {
            self.refuse_another_homework(entries.iter().map(|(_, entry)| entry))?;
        }
        let end_of_src = format!("/{}/", entry.folder()).rfind("/src/").map(|start| start + "src".len());
        Ok((*order, &entry.name[..end_of_src.unwrap_or(entry.folder().len())]))
    }
}

/// The name, which will be written to the TA's disk, if it stays in its folder on every system.
fn portable(name: &str) -> Result<String> {
    ensure!(files::is_plain_path(name), "the name {} cannot be used on every system; rename it", quoted(name));
    Ok(name.into())
}
