//! A CSV file as a spreadsheet or an LMS wrote it, which can be written back the same way.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use base::InputError;
use base::text::quoted;
use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};
use unicode_normalization::UnicodeNormalization;

const BOM: &str = "\u{feff}";

#[derive(Debug, Clone)]
pub struct Sheet {
    pub path: PathBuf,
    /// The first row holds the headers, and every other row is as long.
    pub rows: Vec<Vec<String>>,
    pub encoding: &'static Encoding,
    /// Whether the file begins with a byte order mark, without which Excel misreads UTF-8.
    pub has_bom: bool,
    pub quotes_every_cell: bool,
    /// The line on which each row begins.
    lines: Vec<usize>,
    delimiter: u8,
    has_crlf: bool,
}

impl Sheet {
    pub fn new(path: &Path, headers: &[impl ToString]) -> Self {
        Self {
            path: path.to_owned(),
            rows: vec![headers.iter().map(ToString::to_string).collect()],
            encoding: UTF_8,
            has_bom: false,
            quotes_every_cell: false,
            lines: vec![1],
            delimiter: b',',
            has_crlf: false,
        }
    }

    pub fn read(path: &Path) -> Result<Self> {
        let text = base::text::read(path)?;
        let bytes = std::fs::read(path).with_context(|| format!("cannot read {}", path.display()))?;
        let is_workbook = bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"\xd0\xcf\x11\xe0");
        ensure!(!is_workbook, InputError::in_file(path, "is a workbook or an archive; save it as CSV"));
        // This repeats the guess that decoding made, so that the file can be written back as it was.
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
        detector.feed(&bytes, true);
        let (_, encoding, _) = detector.guess(None, Utf8Detection::Allow).decode(&bytes);
        let has_bom = Encoding::for_bom(&bytes).is_some();
        Ok(Self { encoding, has_bom, has_crlf: bytes.contains(&b'\r'), ..Self::parse(&text, path)? })
    }

    pub fn parse(text: &str, path: &Path) -> Result<Self> {
        let delimiter = delimiter_of(text);
        let mut reader = csv::ReaderBuilder::new()
            .has_headers(false)
            .flexible(true)
            .delimiter(delimiter)
            .from_reader(text.as_bytes());
        let mut records = Vec::new();
        for record in reader.records() {
            let record = record?;
            let (start, line) = record.position().map_or((0, 1), |at| (at.byte() as usize, at.line() as usize));
            let line = line + text[start..].bytes().take_while(|&byte| byte == b'\n').count();
            let cells: Vec<String> = record.iter().map(Into::into).collect();
            let is_comment = cells.len() == 1 && cells[0].starts_with('#');
            if filled(&cells) > 0 && !is_comment {
                records.push((line, cells));
            }
        }
        ensure!(!records.is_empty(), InputError::in_file(path, "is empty"));

        // A title, or Excel's `sep=` line, fills only one cell.
        let header = records.iter().position(|(_, cells)| filled(cells) > 1).unwrap_or(0);
        let width = records[header].1.len();
        let mut sheet = Self { rows: Vec::new(), lines: Vec::new(), delimiter, ..Self::new(path, &[""]) };
        for (line, mut cells) in records.into_iter().skip(header) {
            if cells.len() > width && filled(&cells[width..]) > 0 {
                let cause = format!("{} cells, under {width} headers; does a comma need quotes?", cells.len());
                return Err(InputError::at_line(path, line, cause).into());
            }
            cells.resize(width, String::new());
            sheet.rows.push(cells);
            sheet.lines.push(line);
        }
        Ok(sheet)
    }

    /// Finds a header, whatever its case, spacing and form of accents.
    pub fn column(&self, header: &str) -> Option<usize> {
        let wanted = header_key(header);
        self.rows[0].iter().position(|cell| header_key(cell) == wanted)
    }

    /// The column with the first of these headers that the sheet has.
    pub fn any_column(&self, headers: &[&str]) -> Option<usize> {
        headers.iter().find_map(|header| self.column(header))
    }

    /// A cell without the space around it. A column that the sheet lacks is empty.
    pub fn cell(&self, row: usize, column: impl Into<Option<usize>>) -> &str {
        column.into().map_or("", |column| self.rows[row][column].trim())
    }

    /// The headers, as a message lists them.
    pub fn headers(&self) -> String {
        self.rows[0].iter().map(|header| quoted(header)).collect::<Vec<_>>().join(", ")
    }

    pub fn error(&self, row: usize, cause: impl Into<String>) -> InputError {
        InputError { path: self.path.clone(), line: self.lines.get(row).copied(), cause: cause.into() }
    }

    /// The file in its own encoding, or in marked UTF-8 if that cannot hold what has been added.
    pub fn to_bytes(&self) -> Result<Vec<u8>> {
        let mut writer = csv::WriterBuilder::new()
            .delimiter(self.delimiter)
            .terminator(if self.has_crlf { csv::Terminator::CRLF } else { csv::Terminator::Any(b'\n') })
            .quote_style(if self.quotes_every_cell { csv::QuoteStyle::Always } else { csv::QuoteStyle::Necessary })
            .from_writer(Vec::new());
        for row in &self.rows {
            writer.write_record(row)?;
        }
        let text = String::from_utf8(writer.into_inner()?)?;
        let marked = format!("{BOM}{text}");
        // encoding_rs reads UTF-16, and does not write it.
        if self.encoding == UTF_16LE || self.encoding == UTF_16BE {
            let unit = if self.encoding == UTF_16LE { u16::to_le_bytes } else { u16::to_be_bytes };
            return Ok(marked.encode_utf16().flat_map(unit).collect());
        }
        let (bytes, _, has_losses) = self.encoding.encode(&text);
        Ok(if has_losses || self.has_bom { marked.into_bytes() } else { bytes.into_owned() })
    }
}

fn filled(cells: &[String]) -> usize {
    cells.iter().filter(|cell| !cell.trim().is_empty()).count()
}

/// A header in the form in which headers are compared.
pub fn header_key(header: &str) -> String {
    let composed: String = if header.is_ascii() { header.into() } else { header.nfc().collect() };
    composed.replace(|c: char| c.is_whitespace() || c == '_' || c == '-', "").to_lowercase()
}

/// The delimiter that most of the first lines use outside quotes, or else that they use most often.
fn delimiter_of(text: &str) -> u8 {
    let named = text.trim_start().strip_prefix("sep=").and_then(|rest| rest.bytes().next());
    let unquoted: String = text.split('"').step_by(2).collect();
    let lines: Vec<_> = unquoted.lines().filter(|line| !line.is_empty()).take(8).collect();
    let uses = |mark: &u8| {
        let counts = lines.iter().map(|line| line.matches(char::from(*mark)).count());
        (counts.clone().filter(|count| *count > 0).count(), counts.sum::<usize>())
    };
    named.or([b'\t', b';', b','].into_iter().max_by_key(uses)).unwrap_or(b',')
}

/// Whether a cell labels a row of sums that someone added in a spreadsheet.
pub fn is_summary_label(cell: &str) -> bool {
    let labels = "total totals grandtotal sum subtotal average avg mean median classaverage count min max summe gesamt \
                  mittelwert durchschnitt moyenne somme suma promedio media totale";
    labels.split(' ').any(|label| header_key(cell).trim_end_matches(':') == label)
}

/// A number of points, with a decimal point or comma. `1,000` could be either, and is refused.
pub fn points(cell: &str) -> Result<f64, String> {
    let cell = &cell.trim().replace('\u{2212}', "-");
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
    fn a_sheet_goes_back_in_its_own_encoding_unless_that_would_lose_letters() {
        let folder = tempfile::tempdir().unwrap();
        let (path, bytes) =
            (folder.path().join("a.csv"), b"id;name\r\n1;Zo\xeb O\x92Neil\r\n2;Jos\xe9 N\xfa\xf1ez\r\n");
        std::fs::write(&path, bytes).unwrap();
        let mut sheet = Sheet::read(&path).unwrap();
        assert_eq!((sheet.cell(1, 1), sheet.to_bytes().unwrap()), ("Zoë O’Neil", bytes.to_vec()));
        sheet.rows[2][1] = "李伟".into();
        assert_eq!(sheet.to_bytes().unwrap(), "\u{feff}id;name\r\n1;Zoë O’Neil\r\n2;李伟\r\n".as_bytes());
    }

    #[test]
    fn a_name_is_never_a_formula() {
        assert_eq!(text_cell("=1+1\x1b"), "'=1+1\u{fffd}");
    }
}
