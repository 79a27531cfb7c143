//! A CSV file as a spreadsheet or an LMS wrote it, which can be written back the same way.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use base::InputError;

use crate::files;

const BOM: &str = "\u{feff}";

#[derive(Debug, Clone)]
pub struct Sheet {
    pub path: PathBuf,
    /// The first holds the headers. Each is as long as the first.
    pub rows: Vec<Vec<String>>,
    /// The line on which each row begins.
    lines: Vec<usize>,
    delimiter: u8,
    has_bom: bool,
    has_crlf: bool,
}

impl Sheet {
    pub fn new(path: &Path, headers: &[&str]) -> Self {
        let rows = vec![headers.iter().map(ToString::to_string).collect()];
        Self { path: path.to_owned(), rows, lines: vec![1], delimiter: b',', has_bom: false, has_crlf: false }
    }

    pub fn read(path: &Path) -> Result<Self> {
        let (text, bytes) = (base::text::read(path)?, files::read(path)?);
        // What was not UTF-8 is written as UTF-8, and the mark tells a spreadsheet so.
        let has_bom = std::str::from_utf8(&bytes).map_or(true, |text| text.starts_with(BOM));
        Ok(Self { has_bom, has_crlf: bytes.contains(&b'\r'), ..Self::parse(&text, path)? })
    }

    pub fn parse(text: &str, path: &Path) -> Result<Self> {
        let mut filled = text.lines().filter(|line| !line.trim().is_empty());
        let first = filled.next().unwrap_or_default();
        let named = first.trim().strip_prefix("sep=").and_then(|rest| rest.bytes().next());
        let unquoted: String = first.split('"').step_by(2).collect();
        let commonest = [b'\t', b';', b','].into_iter().max_by_key(|&mark| unquoted.matches(char::from(mark)).count());
        let mut sheet = Self {
            rows: Vec::new(),
            lines: Vec::new(),
            delimiter: named.or(commonest).unwrap_or(b','),
            ..Self::new(path, &[])
        };

        let mut reader = csv::ReaderBuilder::new()
            .has_headers(false)
            .flexible(true)
            .delimiter(sheet.delimiter)
            .from_reader(text.as_bytes());
        for record in reader.records().skip(usize::from(named.is_some())) {
            let record = record?;
            let (start, line) = record.position().map_or((0, 1), |at| (at.byte() as usize, at.line() as usize));
            let line = line + text[start..].bytes().take_while(|&byte| byte == b'\n').count();
            let mut cells: Vec<String> = record.iter().map(Into::into).collect();
            let width = sheet.rows.first().map_or(cells.len(), Vec::len);
            if cells.iter().all(|cell| cell.trim().is_empty()) || cells.len() == 1 && cells[0].starts_with('#') {
                continue;
            }
            ensure!(
                cells.iter().skip(width).all(|cell| cell.trim().is_empty()),
                InputError::at_line(
                    path,
                    line,
                    format!("{} cells, under {width} headers; does a comma need quotes?", cells.len())
                )
            );
            cells.resize(width, String::new());
            sheet.rows.push(cells);
            sheet.lines.push(line);
        }
        ensure!(!sheet.rows.is_empty(), InputError::in_file(path, "is empty"));
        Ok(sheet)
    }

    pub fn column(&self, header: &str) -> Option<usize> {
        self.rows[0].iter().position(|cell| cell.trim().to_lowercase() == header.trim().to_lowercase())
    }

    pub fn error(&self, row: usize, cause: impl Into<String>) -> InputError {
        InputError { path: self.path.clone(), line: self.lines.get(row).copied(), cause: cause.into() }
    }

    pub fn to_bytes(&self) -> Result<Vec<u8>> {
        let start = if self.has_bom { BOM.into() } else { Vec::new() };
        let ending = if self.has_crlf { csv::Terminator::CRLF } else { csv::Terminator::Any(b'\n') };
        let mut writer = csv::WriterBuilder::new().delimiter(self.delimiter).terminator(ending).from_writer(start);
        self.rows.iter().try_for_each(|row| writer.write_record(row))?;
        Ok(writer.into_inner()?)
    }
}

/// A number of points, with a decimal point or comma. `1,000` could be either, and is refused.
pub fn points(cell: &str) -> Result<f64, String> {
    let cell = cell.trim();
    match cell.split_once(',') {
        Some((_, decimals)) if decimals.len() <= 2 => base::text::number(&cell.replacen(',', ".", 1)),
        _ => base::text::number(cell),
    }
}

/// Someone's words as a cell that a spreadsheet shows, and does not run as a formula.
pub fn text_cell(text: &str) -> String {
    let text = base::text::printable(text).replace(['\n', '\t'], " ");
    if text.trim_start().starts_with(['=', '+', '-', '@']) { format!("'{text}") } else { text }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parse(text: &str) -> Result<Sheet> {
        Sheet::parse(text, Path::new("a.csv"))
    }

    #[test]
    fn a_sheet_keeps_its_delimiter() {
        let text = "\"a,b,c\";d\n\"x;\"\"y\";1,5\n";
        let sheet = parse(text).unwrap();
        assert_eq!(sheet.rows[1], ["x;\"y", "1,5"]);
        assert_eq!(String::from_utf8(sheet.to_bytes().unwrap()).unwrap(), "a,b,c;d\n\"x;\"\"y\";1,5\n");
    }

    #[test]
    fn an_unquoted_decimal_comma_is_not_misread() {
        assert!(parse("id,score\n\nx,7,5\n").unwrap_err().to_string().starts_with("a.csv:3: 3 cells"));
        assert_eq!((points(" 7,5"), points("-2")), (Ok(7.5), Ok(-2.0)));
        assert!(points("1,000").is_err());
    }

    #[test]
    fn a_name_is_never_a_formula() {
        assert_eq!(text_cell("=1+1\x1b"), "'=1+1\u{fffd}");
    }
}
