//! Reads text files however they were saved, and reports bad input with its file and line.

use std::fmt;
use std::io::Read;
use std::path::{Path, PathBuf};

/// The largest text file that is read, in bytes.
pub const MAX_FILE_SIZE: u64 = 512 << 20;

/// What is wrong with a file, and where.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct InputError {
    pub path: PathBuf,
    /// Counted from 1. `None` when the file as a whole is at fault.
    pub line: Option<usize>,
    pub cause: String,
}

impl InputError {
    pub fn in_file(path: &Path, cause: impl Into<String>) -> Self {
        Self { path: path.to_owned(), line: None, cause: cause.into() }
    }

    pub fn at_line(path: &Path, line: usize, cause: impl Into<String>) -> Self {
        Self { line: Some(line), ..Self::in_file(path, cause) }
    }
}

impl fmt::Display for InputError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.line {
            Some(line) => write!(f, "{}:{line}: {}", self.path.display(), self.cause),
            None => write!(f, "{}: {}", self.path.display(), self.cause),
        }
    }
}

impl std::error::Error for InputError {}

/// Reads a file and [`decode`]s it.
pub fn read(path: &Path) -> Result<String, InputError> {
    let fail = |cause: String| InputError::in_file(path, cause);
    let explain = |error: std::io::Error| match error.kind() {
        std::io::ErrorKind::NotFound => fail("no such file".into()),
        _ => fail(format!("cannot be read: {error}")),
    };
    let too_large = || fail(format!("is larger than the limit of {} MiB", MAX_FILE_SIZE >> 20));
    let metadata = std::fs::metadata(path).map_err(explain)?;
    if metadata.is_dir() {
        return Err(fail("is a folder, not a file".into()));
    }
    if metadata.len() > MAX_FILE_SIZE {
        return Err(too_large());
    }
    // A pipe or device reports no length, so the read is bounded too.
    let mut bytes = Vec::new();
    std::fs::File::open(path).and_then(|file| file.take(MAX_FILE_SIZE + 1).read_to_end(&mut bytes)).map_err(explain)?;
    if bytes.len() as u64 > MAX_FILE_SIZE {
        return Err(too_large());
    }
    Ok(decode(&bytes))
}

/// Decodes UTF-8, UTF-16 or Latin-1, drops a byte order mark, and ends every line with `\n`.
pub fn decode(bytes: &[u8]) -> String {
    let utf16 = |bytes: &[u8], unit: fn([u8; 2]) -> u16| {
        String::from_utf16_lossy(&bytes.chunks_exact(2).map(|pair| unit([pair[0], pair[1]])).collect::<Vec<_>>())
    };
    let text = match bytes {
        [0xff, 0xfe, ..] | [1..=0x7f, 0, ..] => utf16(bytes, u16::from_le_bytes),
        [0xfe, 0xff, ..] | [0, 1..=0x7f, ..] => utf16(bytes, u16::from_be_bytes),
        _ => match std::str::from_utf8(bytes) {
            Ok(text) => text.to_owned(),
            Err(_) => bytes.strip_prefix(b"\xef\xbb\xbf").unwrap_or(bytes).iter().copied().map(char::from).collect(),
        },
    };
    text.trim_start_matches('\u{feff}').trim_end_matches('\u{1a}').replace("\r\n", "\n").replace('\r', "\n")
}

/// The lines that hold something, each with its number, and without its `#` comment.
pub fn content_lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    text.lines()
        .enumerate()
        .map(|(index, line)| (index + 1, line.split('#').next().unwrap_or_default().trim()))
        .filter(|(_, line)| !line.is_empty())
}

/// Parses a finite number. The error is the cause, for the caller to place in a file and line.
pub fn number(word: &str) -> Result<f64, String> {
    match word.parse::<f64>() {
        Ok(value) if value.is_finite() => Ok(value),
        Ok(_) => Err(format!("{} is not a finite number", quoted(word))),
        Err(_) if word.contains(',') => Err(format!(
            "{} is not a number: write decimals with a point, and put no commas between numbers",
            quoted(word)
        )),
        Err(_) => Err(format!("{} is not a number", quoted(word))),
    }
}

/// A user's word as a message shows it: in backticks, short, and free of control characters.
pub fn quoted(word: &str) -> String {
    const LONGEST: usize = 40;
    let shown: String = word.chars().take(LONGEST).map(|c| if c.is_control() { '\u{fffd}' } else { c }).collect();
    format!("`{shown}{}`", if word.chars().count() > LONGEST { "…" } else { "" })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_encoding_and_line_ending_reads_alike() {
        let windows = "a é\r\nb\r\n";
        let wide = |text: &str, unit: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(unit).collect::<Vec<u8>>();
        let marked = format!("\u{feff}{windows}");
        for bytes in [
            marked.clone().into_bytes(),
            wide(&marked, u16::to_le_bytes),
            wide(&marked, u16::to_be_bytes),
            wide(windows, u16::to_le_bytes),
            b"a \xe9\rb\r".to_vec(),
        ] {
            assert_eq!(decode(&bytes), "a é\nb\n");
        }
    }

    #[test]
    fn bad_numbers_name_their_cause() {
        assert_eq!(number("+.5e1"), Ok(5.0));
        assert!(number("1,5").unwrap_err().contains("with a point"));
        assert!(number("nan").unwrap_err().contains("not a finite number"));
        assert!(number("1e999").unwrap_err().contains("not a finite number"));
    }
}
