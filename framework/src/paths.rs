//! Paths as people type them.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

/// Reads a leading `~` as the home folder, since no shell has done so.
pub fn expanded(path: &Path) -> Result<PathBuf> {
    if let Ok(rest) = path.strip_prefix("~") {
        let whole = std::env::home_dir().context("the home folder is not known, so write it out in place of `~`")?;
        // The last separator tells a folder from a file.
        let is_folder = path.to_string_lossy().ends_with(std::path::is_separator);
        return Ok(if is_folder { whole.join(rest).join("") } else { whole.join(rest) });
    }
    let mut folders = path.parent().into_iter().flat_map(Path::iter);
    let unknown = folders.next().map(Path::new).filter(|first| first.to_string_lossy().starts_with('~'));
    ensure!(unknown.is_none_or(Path::exists), "{}: only `~/` stands for a home folder", path.display());
    Ok(path.to_owned())
}

pub fn whole(path: &Path) -> PathBuf {
    std::path::absolute(path).unwrap_or_else(|_| path.to_owned())
}

/// From the folder that the user started in, if it lies under that.
pub fn brief(path: &Path) -> PathBuf {
    let path = whole(path);
    path.strip_prefix(whole(Path::new("."))).unwrap_or(&path).to_owned()
}

/// The folder that holds `folder`.
pub fn above(folder: &Path) -> PathBuf {
    let folder = whole(folder);
    match folder.parent() {
        Some(_) if folder.ends_with("..") => folder.join(".."),
        Some(parent) => parent.to_owned(),
        None => folder,
    }
}

/// In lower case, and empty if there is none.
pub fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// The extensions that a scene's description of its files names, as in "an animation (.anim or .ani)".
pub fn extensions_in(description: &str) -> Vec<String> {
    let word = |rest: &str| rest.split(|c: char| !c.is_ascii_alphanumeric()).next().map(str::to_lowercase);
    description.split('.').skip(1).filter_map(word).filter(|word| !word.is_empty()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_leading_tilde_is_the_home_folder() {
        let (home, read) = (std::env::home_dir().unwrap(), |text: &str| expanded(text.as_ref()));
        assert_eq!(read("~/a/t.toy").unwrap(), home.join("a/t.toy"));
        assert!(read("~/frames.v2/").unwrap().to_string_lossy().ends_with(std::path::is_separator));
        for plain in ["~draft.toy", "a/~/t.toy"] {
            assert_eq!(read(plain).unwrap(), Path::new(plain));
        }
        assert!(read("~nobody/t.toy").is_err());
    }

    #[test]
    fn a_description_gives_its_extensions() {
        assert_eq!(extensions_in("an animation (.anim or .ANI)."), ["anim", "ani"]);
        assert_eq!(extensions_in("[MOUNTAIN.obj]"), ["obj"]);
    }
}
