//! All that a download holds from one student, and the separate times at which they handed something in.

use std::collections::BTreeSet;

use jiff::civil::DateTime;

use super::archive::archive_stem;
use super::{Contents, Entry, without_copy_number};
use crate::identity::Identity;
use crate::lms::Label;

#[derive(Debug, Clone)]
pub struct Submission {
    pub identity: Identity,
    /// The path of its download, or of its own file or folder, which tells a replaced file from a namesake's.
    pub place: String,
    files: Vec<UploadedFile>,
}

#[derive(Debug, Clone)]
struct UploadedFile {
    entry: Entry,
    order: u64,
    late: bool,
    submitted: Option<DateTime>,
}

/// What a student had handed in by one moment.
#[derive(Debug, Clone, Default)]
pub struct HandIn {
    /// Each file, with a number that is higher for a later upload where the LMS tells.
    pub files: Vec<(u64, Entry)>,
    pub late: bool,
    pub submitted: Option<DateTime>,
}

impl Submission {
    pub(super) fn new(identity: Identity, place: String) -> Self {
        Self { identity, place, files: Vec::new() }
    }

    pub(super) fn add(&mut self, label: Label, entry: Entry) {
        // Brightspace has a folder for each attempt, and feedback belongs in the newest.
        if label.identity.feedback_folder().is_some() && self.files.iter().all(|file| file.order < label.order) {
            self.identity = label.identity;
        }
        self.files.push(UploadedFile { entry, order: label.order, late: label.late, submitted: label.submitted });
    }

    pub(super) fn include(&mut self, other: &Self) {
        self.files.extend(other.files.iter().cloned());
    }

    pub(super) fn entries(&self) -> impl Iterator<Item = &Entry> {
        self.files.iter().map(|file| &file.entry)
    }

    /// Everything, as the newest attempt sees it.
    pub fn whole(&self) -> HandIn {
        self.up_to(u64::MAX)
    }

    /// The attempts, oldest first. Each includes the earlier ones, so that a PDF sent afterwards joins the code.
    pub fn hand_ins(&self) -> Vec<HandIn> {
        let mut files: Vec<_> =
            self.files.iter().filter(|file| matches!(file.entry.contents, Contents::At(_))).collect();
        files.sort_by_key(|file| file.order);
        let (mut hand_ins, mut seen) = (Vec::new(), BTreeSet::new());
        for (index, file) in files.iter().enumerate() {
            // Canvas numbers each file and not each attempt, so there a repeated file is what begins a new one.
            let is_repeat = !seen.insert(kind_of(&file.entry.name));
            let follows_another = index > 0 && files[index - 1].order < file.order;
            if follows_another && (is_repeat || file.submitted.is_some()) {
                hand_ins.push(self.up_to(files[index - 1].order));
                seen = BTreeSet::from([kind_of(&file.entry.name)]);
            }
        }
        hand_ins.push(self.whole());
        hand_ins
    }

    fn up_to(&self, order: u64) -> HandIn {
        let mut hand_in = HandIn::default();
        for file in self.files.iter().filter(|file| file.order <= order) {
            hand_in.files.push((file.order, file.entry.clone()));
            hand_in.late |= file.late;
            hand_in.submitted = hand_in.submitted.max(file.submitted);
        }
        hand_in
    }
}

/// A text that is the same for a file and its resubmission. Any archive replaces any other.
fn kind_of(name: &str) -> String {
    if archive_stem(name).is_some() {
        return String::new();
    }
    let (stem, extension) = name.rsplit_once('.').unwrap_or((name, ""));
    format!("{}.{extension}", without_copy_number(stem).0)
}
