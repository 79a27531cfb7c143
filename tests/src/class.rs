//! Makes submissions and LMS downloads.

use std::io::{Cursor, Write};

use xtask::compile::Sources;

use crate::test_dir::TestDir;

/// The flag that class grading needs here. It is confined only on Linux.
pub const TRUST: &str = if base::process::IS_LINUX { "" } else { "--unconfined" };

/// Files by name, ready to be packed.
pub type Files = Vec<(String, Vec<u8>)>;

pub fn under(folder: &str, sources: &Sources) -> Files {
    sources.0.iter().map(|(name, text)| (format!("{folder}{name}"), text.clone().into())).collect()
}

pub fn file(name: &str, contents: impl Into<Vec<u8>>) -> Files {
    vec![(name.into(), contents.into())]
}

pub fn zip(files: &Files) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, contents) in files {
        zip.start_file(name, zip::write::SimpleFileOptions::default()).expect("a new name");
        zip.write_all(contents).expect("memory can be written to");
    }
    zip.finish().expect("memory can be written to").into_inner()
}

pub fn tar_gz(files: &Files) -> Vec<u8> {
    let mut tar = tar::Builder::new(flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast()));
    for (name, contents) in files {
        let mut header = tar::Header::new_gnu();
        header.set_size(contents.len() as u64);
        tar.append_data(&mut header, name, contents.as_slice()).expect("a plain name");
    }
    tar.into_inner().and_then(|gzip| gzip.finish()).expect("memory can be written to")
}

/// A student's folder in a Moodle download.
pub fn moodle(name: &str, id: usize, files: Files) -> Files {
    files.into_iter().map(|(file, contents)| (format!("{name}_{id}_assignsubmission_file/{file}"), contents)).collect()
}

/// The rows of a CSV file, each by its headers.
pub fn rows(text: &str) -> Vec<std::collections::BTreeMap<String, String>> {
    csv::Reader::from_reader(text.as_bytes()).deserialize().collect::<Result<_, _>>().expect("it is CSV")
}

/// The named columns of a CSV file, with `|` between cells and `; ` between rows.
#[track_caller]
pub fn columns(dir: &TestDir, name: &str, headers: &str) -> String {
    let line = |row: &std::collections::BTreeMap<String, String>| {
        headers.split('|').map(|header| row[header].as_str()).collect::<Vec<_>>().join("|")
    };
    rows(&dir.read(name)).iter().map(line).collect::<Vec<_>>().join("; ")
}

/// Types into the TA's row for `id`.
#[track_caller]
pub fn mark_by_hand(dir: &TestDir, id: &str, cells: &[(&str, &str)]) {
    let mut rows = rows(&dir.read("marks/ta-marks.csv"));
    let row = rows.iter_mut().find(|row| row["id"] == id).unwrap_or_else(|| panic!("no row for {id}"));
    for (header, text) in cells {
        *row.get_mut(*header).expect("the column is there") = (*text).into();
    }
    let mut writer = csv::Writer::from_path(dir.path("marks/ta-marks.csv")).expect("the file can be written");
    writer.write_record(rows[0].keys()).expect("the file can be written");
    for row in &rows {
        writer.write_record(row.values()).expect("the file can be written");
    }
}

/// hw1's skeleton with the solution's files for some stems: `gravity` earns 10, `integrators` and `walls` 45 each, and
/// `extra_credit` 15 extra.
pub fn hw1_solving(dir: &TestDir, stems: &str) -> Sources {
    dir.solution("hw1").over(&dir.skeleton("hw1"), |name| stems.split(' ').any(|stem| name == format!("{stem}.rs")))
}

/// A zip file as `submit` packs it, at so many seconds since 1970.
pub fn packed(sources: &Sources, names: &[&str], seconds: u64) -> Vec<u8> {
    let manifest = serde_json::json!({"version": 2, "homework": "hw1", "name": names[0], "partners": names[1..], "packed": seconds});
    zip(&[under("rules/", sources), file("submission.json", manifest.to_string())].concat())
}
