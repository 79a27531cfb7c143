//! Lists folders and unpacks archives, under limits. No name from an archive is used as a path.

use std::fs::File;
use std::io::{BufReader, Read, Seek};
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use jiff::Timestamp;
use jiff::civil::{Date, Time};
use jiff::tz::Offset;
use tempfile::TempDir;
use unicode_normalization::UnicodeNormalization;
use walkdir::{DirEntry, WalkDir};

use super::{Contents, Entry, MARKS_INDEX};

/// Bytes that one student's archives may unpack to. Build output and git's files are passed over and do not count.
pub const MAX_SUBMISSION_BYTES: u64 = 512 << 20;
const MAX_DOWNLOAD_BYTES: u64 = 64 << 30;
/// A tar file cannot be skipped through, so everything in it counts towards this.
const MAX_TAR_BYTES: u64 = 4 << 30;
const MAX_STUDENT_FILES: usize = 20_000;
const MAX_DOWNLOAD_FILES: usize = 1_000_000;
const MAX_NESTING: usize = 3;
const MAX_NAME_BYTES: usize = 1024;

const ARCHIVES: [&str; 4] = [".zip", ".tar.gz", ".tgz", ".tar"];
const OTHER_ARCHIVES: [&str; 5] = [".rar", ".7z", ".xz", ".bz2", ".gz"];

/// An archive's name without its extension, or `None` for another file.
pub fn archive_stem(name: &str) -> Option<&str> {
    ARCHIVES.iter().chain(&OTHER_ARCHIVES).find_map(|end| {
        let (stem, found) = name.split_at_checked(name.len().checked_sub(end.len())?)?;
        found.eq_ignore_ascii_case(end).then_some(stem)
    })
}

fn is_clutter(part: &str) -> bool {
    // A registrar may put a dot for a first name that someone does not have.
    let is_student = part.contains("_assignsubmission_") && !part.starts_with("._");
    part.starts_with('.') && !is_student
        || ["target", "__macosx", "thumbs.db", "desktop.ini"].contains(&part.to_lowercase().as_str())
}

/// A path with `/` between its folders and composed accents, or `None` for a file that no student wrote.
fn tidy(name: &str) -> Option<String> {
    let parts: Vec<_> = name.split(['/', '\\']).filter(|part| !matches!(*part, "" | "." | "..")).collect();
    (!parts.is_empty() && !parts.iter().any(|part| is_clutter(part))).then(|| parts.join("/").nfc().collect())
}

/// Holds unpacked files for as long as it lives.
pub struct Unpacker {
    folder: TempDir,
    files: usize,
    bytes: u64,
    max_files: usize,
    max_bytes: u64,
}

impl Unpacker {
    pub fn for_student(within: &Path) -> Result<Self> {
        let folder = tempfile::tempdir_in(within)?;
        Ok(Self { folder, files: 0, bytes: 0, max_files: MAX_STUDENT_FILES, max_bytes: MAX_SUBMISSION_BYTES })
    }

    pub fn for_class(within: &Path) -> Result<Self> {
        Ok(Self { max_files: MAX_DOWNLOAD_FILES, max_bytes: MAX_DOWNLOAD_BYTES, ..Self::for_student(within)? })
    }

    /// The files of a folder or archive. Archives among them stay packed.
    pub fn list(&mut self, path: &Path) -> Result<Vec<Entry>> {
        let mut entries = if path.is_dir() { self.list_folder(path)? } else { self.unpack(path)? };
        entries.sort_by(|a, b| a.name.cmp(&b.name));
        Ok(entries)
    }

    /// Replaces each archive with what it holds, or marks it unreadable.
    pub fn expand(&mut self, entries: Vec<Entry>) -> Vec<Entry> {
        entries.into_iter().flat_map(|entry| self.expand_one(entry, 1)).collect()
    }

    fn expand_one(&mut self, entry: Entry, depth: usize) -> Vec<Entry> {
        let (Contents::At(path), Some(_)) = (&entry.contents, archive_stem(&entry.name)) else { return vec![entry] };
        let listed = if depth > MAX_NESTING {
            Err(anyhow::anyhow!("archives may be nested at most {MAX_NESTING} deep"))
        } else {
            self.list(path)
        };
        match listed {
            Ok(inner) => inner
                .into_iter()
                .flat_map(|file| {
                    self.expand_one(Entry { name: format!("{}/{}", entry.name, file.name), ..file }, depth + 1)
                })
                .collect(),
            Err(error) => vec![Entry { contents: Contents::Unreadable(format!("{error:#}")), ..entry }],
        }
    }

    fn count(&mut self, name: &str) -> Result<()> {
        self.files += 1;
        ensure!(self.files <= self.max_files, "it holds more than {} files", self.max_files);
        ensure!(name.len() <= MAX_NAME_BYTES, "it holds a name of more than {MAX_NAME_BYTES} bytes");
        Ok(())
    }

    fn list_folder(&mut self, top: &Path) -> Result<Vec<Entry>> {
        let name_of = |path: &Path| tidy(&base::file::with_slashes(path.strip_prefix(top).ok()?));
        let is_wanted = |item: &DirEntry| name_of(item.path()).is_some() && !item.path().join(MARKS_INDEX).exists();
        let mut entries = Vec::new();
        // A link is never followed, since it could point at the solution.
        for item in WalkDir::new(top).min_depth(1).into_iter().filter_entry(is_wanted) {
            self.count("")?;
            let item = match item {
                Ok(item) => item,
                Err(error) => {
                    let Some(name) = error.path().and_then(name_of) else { return Err(error.into()) };
                    let cause = error.io_error().map(ToString::to_string).unwrap_or_default();
                    entries.push(Entry { name, contents: Contents::Unreadable(cause), modified: 0 });
                    continue;
                }
            };
            let name = name_of(item.path()).unwrap_or_default();
            let modified = modified_time(&item.metadata()?)?;
            let contents = if item.file_type().is_file() { Contents::At(item.into_path()) } else { Contents::None };
            entries.push(Entry { name, contents, modified });
        }
        Ok(entries)
    }

    fn unpack(&mut self, path: &Path) -> Result<Vec<Entry>> {
        let (mut file, mut start) = (BufReader::new(File::open(path)?), Vec::new());
        file.by_ref().take(262).read_to_end(&mut start)?;
        file.rewind()?;
        match &start[..] {
            [] => bail!("the file is empty"),
            [b'P', b'K', ..] => self.unzip(file),
            [0x1f, 0x8b, ..] => self.untar(flate2::bufread::MultiGzDecoder::new(file)),
            _ if start.ends_with(b"ustar") => self.untar(file),
            _ => bail!("it is not a zip, tar or tar.gz archive"),
        }
    }

    fn unzip(&mut self, file: impl Read + Seek) -> Result<Vec<Entry>> {
        let (mut archive, mut entries) = (zip::ZipArchive::new(file).context("the zip file is damaged")?, Vec::new());
        for index in 0..archive.len() {
            let listed = archive.by_index_raw(index).context("the zip file is damaged")?;
            // macOS writes UTF-8 without saying so.
            let name = String::from_utf8(listed.name_raw().to_vec()).or_else(|_| listed.name().map(Into::into))?;
            let (is_file, modified) = (listed.is_file(), listed.last_modified().and_then(zip_time).unwrap_or(0));
            drop(listed);
            let Some(name) = tidy(&name) else { continue };
            self.count(&name)?;
            let contents = match archive.by_index(index) {
                _ if !is_file => Contents::None,
                Ok(contents) => self.keep(contents)?,
                Err(error) => Contents::Unreadable(error.to_string()),
            };
            entries.push(Entry { name, contents, modified });
        }
        Ok(entries)
    }

    fn untar(&mut self, file: impl Read) -> Result<Vec<Entry>> {
        let longest = self.max_bytes.max(MAX_TAR_BYTES);
        let (mut archive, mut entries) = (tar::Archive::new(file.take(longest)), Vec::new());
        for listed in archive.entries()? {
            let listed = listed.with_context(|| format!("the tar file is damaged, or over {} GiB", longest >> 30))?;
            let (kind, modified) = (listed.header().entry_type(), listed.header().mtime().unwrap_or(0));
            let name = tidy(&String::from_utf8_lossy(&listed.path_bytes()));
            let Some(name) = name.filter(|_| !kind.is_pax_global_extensions()) else { continue };
            self.count(&name)?;
            entries.push(Entry {
                name,
                contents: if kind.is_file() { self.keep(listed)? } else { Contents::None },
                modified,
            });
        }
        // The checksum comes last.
        std::io::copy(&mut archive.into_inner(), &mut std::io::sink()).context("the tar file is damaged")?;
        Ok(entries)
    }

    /// The sizes that an archive claims are not trusted, so the bytes are counted as they come.
    fn keep(&mut self, contents: impl Read) -> Result<Contents> {
        let path = self.folder.path().join(self.files.to_string());
        let mut file = File::create_new(&path)?;
        let copied = std::io::copy(&mut contents.take(MAX_SUBMISSION_BYTES + 1), &mut file);
        let size = file.metadata()?.len();
        self.bytes += size;
        ensure!(self.bytes <= self.max_bytes, "it unpacks to more than {} MiB", self.max_bytes >> 20);
        Ok(match copied {
            _ if size > MAX_SUBMISSION_BYTES => {
                Contents::Unreadable(format!("it is over {} MiB", MAX_SUBMISSION_BYTES >> 20))
            }
            Ok(_) => Contents::At(path),
            Err(error) => Contents::Unreadable(format!("it is damaged ({error})")),
        })
    }
}

/// A zip file's times have no zone, so they count as UTC. An impossible date gives `None`.
fn zip_time(time: zip::DateTime) -> Option<u64> {
    let date = Date::new(time.year() as i16, time.month() as i8, time.day() as i8).ok()?;
    let clock = Time::new(time.hour() as i8, time.minute() as i8, time.second() as i8, 0).ok()?;
    Offset::UTC.to_timestamp(date.to_datetime(clock)).ok().map(seconds_since_1970)
}

pub(super) fn modified_time(metadata: &std::fs::Metadata) -> Result<u64> {
    Ok(seconds_since_1970(Timestamp::try_from(metadata.modified()?)?))
}

fn seconds_since_1970(time: Timestamp) -> u64 {
    time.as_second().try_into().unwrap_or(0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_are_tidied_and_clutter_is_dropped() {
        assert_eq!(tidy("..\\./Zoe\u{308}\\a.rs").as_deref(), Some("Zoë/a.rs"));
        for clutter in ["__MACOSX/a.rs", "a/._b.rs", "kit/target/x.rs", "kit/.git/HEAD", "/"] {
            assert_eq!(tidy(clutter), None);
        }
        assert_eq!((archive_stem("é.TAR.GZ"), archive_stem("ééé")), (Some("é"), None));
    }

    #[test]
    fn zip_times_are_seconds_since_1970() {
        assert_eq!(zip_time(zip::DateTime::from_date_and_time(2001, 9, 9, 1, 46, 40).unwrap()), Some(1_000_000_000));
    }
}
