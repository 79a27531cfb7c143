//! Lists folders and unpacks archives, under limits. No name from an archive is used as a path.

use std::fs::File;
use std::io::{BufReader, Read, Seek};
use std::path::Path;
use std::time::UNIX_EPOCH;

use anyhow::{Context, Result, bail, ensure};
use tempfile::TempDir;
use unicode_normalization::UnicodeNormalization;

use super::{Contents, Entry};

/// Bytes that one student's archives may unpack to. Build output and git's files are passed over and do not count.
pub const LARGEST_SUBMISSION: u64 = 512 << 20;
const LARGEST_DOWNLOAD: u64 = 64 << 30;
/// A tar file cannot be skipped through, so everything in it counts towards this.
const LONGEST_TAR: u64 = 4 << 30;
const MAX_FILES: [usize; 2] = [20_000, 1_000_000];
const DEEPEST_NESTING: usize = 3;
const LONGEST_NAME: usize = 1024;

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

/// `None` for what no student wrote.
fn tidy(name: &str) -> Option<String> {
    let parts: Vec<_> = name.split(['/', '\\']).filter(|part| !matches!(*part, "" | "." | "..")).collect();
    (!parts.is_empty() && !parts.iter().any(|part| is_clutter(part))).then(|| parts.join("/").nfc().collect())
}

/// Holds unpacked files for as long as it lives.
pub struct Unpacker {
    folder: TempDir,
    files: usize,
    bytes: u64,
    most_files: usize,
    most_bytes: u64,
}

impl Unpacker {
    pub fn for_student(within: &Path) -> Result<Self> {
        let folder = tempfile::tempdir_in(within)?;
        Ok(Self { folder, files: 0, bytes: 0, most_files: MAX_FILES[0], most_bytes: LARGEST_SUBMISSION })
    }

    pub fn for_class(within: &Path) -> Result<Self> {
        Ok(Self { most_files: MAX_FILES[1], most_bytes: LARGEST_DOWNLOAD, ..Self::for_student(within)? })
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
        let listed = match depth > DEEPEST_NESTING {
            true => Err(anyhow::anyhow!("archives may be nested at most {DEEPEST_NESTING} deep")),
            false => self.list(path),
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
        ensure!(self.files <= self.most_files, "it holds more than {} files", self.most_files);
        ensure!(name.len() <= LONGEST_NAME, "it holds a name of more than {LONGEST_NAME} bytes");
        Ok(())
    }

    fn list_folder(&mut self, top: &Path) -> Result<Vec<Entry>> {
        let (mut entries, mut folders) = (Vec::new(), vec![(String::new(), top.to_owned())]);
        while let Some((prefix, folder)) = folders.pop() {
            let listing = match std::fs::read_dir(&folder) {
                Err(error) if !prefix.is_empty() => {
                    entries.push(Entry {
                        name: prefix,
                        contents: Contents::Unreadable(error.to_string()),
                        modified: 0,
                    });
                    continue;
                }
                listing => listing?,
            };
            for item in listing.flatten() {
                let Some(name) = tidy(&format!("{prefix}/{}", item.file_name().to_string_lossy())) else { continue };
                if item.path().join(crate::class::INDEX).exists() {
                    continue;
                }
                self.count("")?;
                // A link is never followed, since it could point at the solution.
                let metadata = item.metadata()?;
                if metadata.is_dir() {
                    folders.push((name.clone(), item.path()));
                }
                let contents = if metadata.is_file() { Contents::At(item.path()) } else { Contents::None };
                let modified = metadata.modified()?.duration_since(UNIX_EPOCH).unwrap_or_default().as_secs();
                entries.push(Entry { name, contents, modified });
            }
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
            let (is_file, modified) = (listed.is_file(), listed.last_modified().map_or(0, seconds));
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
        let longest = self.most_bytes.max(LONGEST_TAR);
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
        let copied = std::io::copy(&mut contents.take(LARGEST_SUBMISSION + 1), &mut file);
        let size = file.metadata()?.len();
        self.bytes += size;
        ensure!(self.bytes <= self.most_bytes, "it unpacks to more than {} MiB", self.most_bytes >> 20);
        Ok(match copied {
            _ if size > LARGEST_SUBMISSION => {
                Contents::Unreadable(format!("it is over {} MiB", LARGEST_SUBMISSION >> 20))
            }
            Ok(_) => Contents::At(path),
            Err(error) => Contents::Unreadable(format!("it is damaged ({error})")),
        })
    }
}

/// A zip file's times have no zone, so they count as UTC.
fn seconds(time: zip::DateTime) -> u64 {
    // Counting years from March puts the leap day last.
    let months = 12 * u64::from(time.year()) + u64::from(time.month()) - 3;
    let (year, month) = (months / 12, months % 12);
    let days =
        365 * year + year / 4 - year / 100 + year / 400 + (153 * month + 2) / 5 + u64::from(time.day()) - 719_469;
    ((days * 24 + u64::from(time.hour())) * 60 + u64::from(time.minute())) * 60 + u64::from(time.second())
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
        assert_eq!(seconds(zip::DateTime::from_date_and_time(2001, 9, 9, 1, 46, 40).unwrap()), 1_000_000_000);
    }
}
