//! Makes submissions and LMS downloads.

use std::io::{Cursor, Write};

use xtask::compile::Sources;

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
