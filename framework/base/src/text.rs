//! Reads text files however they were saved, and reports bad input with its file and line.

use std::fmt;
use std::io::Read;
use std::path::{Path, PathBuf};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};

/// The largest text file that is read, in bytes.
pub const MAX_FILE_SIZE: u64 = 512 << 20;

/// What is wrong with a file, and where.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct InputError {
    pub path: PathBuf,
    /// The line, counted from 1. It is `None` when the file as a whole is at fault.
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

/// Decodes text by its byte order mark, or else by its likeliest encoding, and ends every line with `\n`.
pub fn decode(bytes: &[u8]) -> String {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    let (text, ..) = detector.guess(None, Utf8Detection::Allow).decode(bytes);
    text.trim_end_matches('\u{1a}').replace("\r\n", "\n").replace('\r', "\n")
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

/// Text without the control characters that could drive a terminal.
pub fn printable(text: &str) -> String {
    text.chars()
        .filter(|&c| c != '\r')
        .map(|c| if c.is_control() && !matches!(c, '\n' | '\t') { '\u{fffd}' } else { c })
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_encoding_and_line_ending_reads_alike() {
        let marked = "\u{feff}Zoë O’Neil\r\nŠime Blaževic, José Núñez, François Müller\r\n";
        let wide = |unit: fn(u16) -> [u8; 2]| marked.encode_utf16().flat_map(unit).collect::<Vec<u8>>();
        let windows_1252 =
            b"Zo\xeb O\x92Neil\r\x8aime Bla\x9eevic, Jos\xe9 N\xfa\xf1ez, Fran\xe7ois M\xfcller\r".to_vec();
        for bytes in [marked.into(), marked[3..].into(), wide(u16::to_le_bytes), wide(u16::to_be_bytes), windows_1252] {
            assert_eq!(decode(&bytes), "Zoë O’Neil\nŠime Blaževic, José Núñez, François Müller\n");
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
