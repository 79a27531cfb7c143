//! Seeded sequences of a TA's actions, after which each student has the mark of their newest attempt, or is flagged.
//!
//! Everything runs as it does for a class but the compiler: a rule file here holds only the number that it earns.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::atomic::{AtomicIsize, Ordering};
use std::time::{Duration, UNIX_EPOCH};

use anyhow::{Result, ensure};
use base::report::{CheckResult, Report, Status};
use fastrand::Rng;
use unicode_normalization::UnicodeNormalization;
use xtask::compile::Sources;

use super::intake::Intake;
use super::marking::{Grader, mark};
use super::outputs::Outputs;
use super::pages::Heading;
use super::record::{Attempt, Graded};
use super::results::Results;
use super::roster::Roster;
use super::scheme::Scheme;
use super::{Marks, plan, ta_marks};
use crate::lms::Wanted;
use crate::sheet::Sheet;
use crate::upload::{self, Expected, Unpacker};

const SEEDS: u64 = 32;
const STUDENTS: [(&str, &str); 3] = [("Zoë", "Núñez"), ("Jo", "Kim"), ("Šárka", "O’Neil")];
const EXTRA_CREDIT: f64 = 5.0;
const START_OF_TERM: u64 = 1_772_000_000;

/// Reads the mark from the file, and fails once it has graded as many as it was allowed.
struct NumberReader(AtomicIsize);

impl Grader for NumberReader {
    fn fingerprint(&self) -> &str {
        "numbers"
    }

    fn grade(&self, sources: &Sources, _: &Attempt, _: &std::path::Path) -> Result<Graded> {
        ensure!(self.0.fetch_sub(1, Ordering::Relaxed) > 0, "interrupted");
        let required =
            CheckResult { score: sources.0["a.rs"].parse()?, ..CheckResult::new("a/x", "a", false, 100, Status::Fail) };
        let extra = CheckResult::new("b/x", "b", true, EXTRA_CREDIT as u32, Status::Pass);
        let report = Report::new("hw1", "", vec![required, extra]);
        Ok(Graded {
            clips: Vec::new(),
            kit_version: "0".into(),
            fingerprint: "numbers".into(),
            report,
            plots: [].into(),
            doubts: Vec::new(),
        })
    }
}

#[derive(Debug, Clone, Copy)]
enum System {
    Moodle,
    Canvas,
    Brightspace,
    Blackboard,
}

#[derive(Clone, Copy)]
struct Upload {
    student: usize,
    hour: u64,
    points: u32,
    is_stamped: bool,
}

struct Term {
    folder: tempfile::TempDir,
    rng: Rng,
    system: System,
    /// The downloads and e-mails.
    batches: Vec<PathBuf>,
    newest: BTreeMap<usize, u32>,
    /// What the TA has typed, by student and column.
    cells: BTreeMap<(usize, &'static str), f64>,
}

fn name(student: usize) -> String {
    format!("{} {}", STUDENTS[student].0, STUDENTS[student].1)
}

impl System {
    fn entry(self, upload: Upload) -> String {
        let (Upload { student, hour, .. }, (first, last)) = (upload, STUDENTS[upload.student]);
        match self {
            Self::Moodle => format!("{first} {last}_{student}_assignsubmission_file"),
            Self::Canvas => format!("{}_{student}_{hour}_work", format!("{last}{first}").to_lowercase()),
            Self::Brightspace => format!("{student}-9 - {first} {last} - Mar {hour}, 2026 900 AM"),
            Self::Blackboard => format!("HW 1_u{student}_attempt_2026-03-{hour:02}-09-00-00_work"),
        }
    }

    fn roster(self) -> String {
        let row = |(id, (first, last)): (usize, &(&str, &str))| match self {
            Self::Moodle => format!("Participant {id},{first} {last},,200\n"),
            Self::Canvas => format!("{first} {last},{id},\n"),
            Self::Brightspace => format!("#u{id},{last},{first},,#\n"),
            Self::Blackboard => format!("{last},{first},u{id},\n"),
        };
        let header = match self {
            Self::Moodle => "Identifier,Full name,Grade,Maximum Grade\n",
            Self::Canvas => "Student,ID,HW1 (7)\nPoints Possible,,200\n",
            Self::Brightspace => {
                "Username,Last Name,First Name,HW1 Points Grade <MaxPoints:200>,End-of-Line Indicator\n"
            }
            Self::Blackboard => "Last Name,First Name,Username,HW1 [Total Pts: 200 Score] |7\n",
        };
        header.to_owned() + &STUDENTS.iter().enumerate().map(row).collect::<String>()
    }
}

impl Term {
    /// Students hand in at random. The TA downloads after each upload, and gets the latest of everyone's.
    fn new(seed: u64) -> Self {
        let system = [System::Moodle, System::Canvas, System::Brightspace, System::Blackboard][seed as usize % 4];
        let (folder, rng) = (tempfile::tempdir().unwrap(), Rng::with_seed(seed));
        let mut term = Self { folder, rng, system, batches: Vec::new(), newest: [].into(), cells: [].into() };
        std::fs::write(term.path("roster.csv"), system.roster()).unwrap();
        let (mut in_lms, stamps_downloads) = (BTreeMap::new(), term.rng.bool());
        for hour in 1..=7 {
            let student = if hour <= 3 { hour as usize - 1 } else { term.rng.usize(..STUDENTS.len()) };
            let points = 12 * hour as u32 - if term.rng.u8(..5) == 0 { 11 } else { 0 };
            let upload =
                Upload { student, hour, points: term.rng.u32(points / 2..=points).max(1), is_stamped: term.rng.bool() };
            term.newest.insert(student, upload.points);
            let batch = term.path(&format!("batch{hour}"));
            if hour > 3 && term.rng.u8(..3) == 0 {
                let own = batch.join(format!("{}_{}_hw1", STUDENTS[student].1, STUDENTS[student].0));
                write_upload(&own, upload, hour);
                term.batches.push(own);
                continue;
            }
            in_lms.insert(student, upload);
            for upload in in_lms.values() {
                write_upload(
                    &batch.join(system.entry(*upload)),
                    *upload,
                    if stamps_downloads { hour } else { upload.hour },
                );
            }
            term.batches.push(batch);
        }
        term
    }

    fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    /// Returns the results and the sheet to upload, unless it is interrupted after `allowed` builds.
    fn grade(&self, batches: &[PathBuf], allowed: isize) -> Result<(Results, Sheet)> {
        let skeleton = Sources([("a.rs".into(), "0".into())].into());
        let expected = Expected::new("hw1", [("hw1".into(), skeleton.clone())].into());
        let heading = Heading { course: String::new(), homework: "hw1".into(), title: String::new() };
        let (rubric, solution) = (Vec::new(), Sources::default());
        let scheme =
            Scheme { heading, max_automatic: 100.0, max_written: 0.0, rubric, deadline: None, skeleton, solution };
        let marks = Marks::open(&self.path("marks"), "hw1")?;
        Results::check_ta_marks(&marks, &scheme)?;
        let (mut unpacker, mut uploads) = (Unpacker::for_class(&marks.scratch())?, Vec::new());
        for batch in batches {
            uploads.extend(upload::split(batch, expected.spellings(), batches.len() > 1, &mut unpacker)?);
        }
        let (intake, grader) = (Intake { marks: &marks, expected: &expected }, NumberReader(allowed.into()));
        for job in plan::plan(&marks, uploads, false)? {
            mark(&job, &intake, &grader)?;
        }
        let roster = Roster::read(&self.path("roster.csv"), &Wanted { homework: "hw1", column: None })?;
        let results = Results::of(&marks, &scheme, Some(&roster), &Default::default())?;
        Outputs { marks: &marks, scheme: &scheme, results: &results, threads: 1 }.write(&Default::default(), &[])?;
        let sheet = roster.fill(&results.rows).sheet;
        Ok((results, sheet))
    }

    fn act(&mut self) {
        let batches: Vec<_> =
            (0..self.rng.usize(1..3)).map(|_| self.rng.choice(&self.batches).unwrap().clone()).collect();
        match self.rng.u8(..5) {
            0 | 1 => drop(self.grade(&batches, isize::MAX).unwrap()),
            2 => {
                let allowed = self.rng.isize(0..2);
                if let Err(error) = self.grade(&batches, allowed) {
                    assert_eq!(error.root_cause().to_string(), "interrupted");
                }
            }
            3 => self.mark_by_hand(),
            _ => self.save_from_spreadsheet(),
        }
    }

    fn ta_sheet(&self) -> Option<Sheet> {
        let path = self.path("marks").join(ta_marks::FILE);
        path.exists().then(|| Sheet::read(&path).unwrap())
    }

    fn mark_by_hand(&mut self) {
        let Some(mut sheet) = self.ta_sheet() else { return };
        let (student, header) = (self.rng.usize(..STUDENTS.len()), ["score", "adjustment"][self.rng.usize(..2)]);
        let is_theirs = |row: &usize| sheet.cell(*row, sheet.column("student")).nfc().eq(name(student).chars());
        let Some(row) = (1..sheet.rows.len()).find(is_theirs) else { return };
        let (column, points) = (sheet.column(header).unwrap(), f64::from(self.rng.u8(..4)) * 2.5);
        sheet.rows[row][column] = points.to_string();
        std::fs::write(&sheet.path, sheet.to_bytes().unwrap()).unwrap();
        self.cells.insert((student, header), points);
    }

    /// Moves a column, sorts the rows, adds totals, and saves with semicolons as a German Excel or a Mac would.
    fn save_from_spreadsheet(&mut self) {
        let Some(mut sheet) = self.ta_sheet() else { return };
        let mut totals = vec![String::new(); sheet.rows[0].len()];
        totals[sheet.column("id").unwrap()] = "Total".into();
        totals[sheet.column("score").unwrap()] = "17.5".into();
        self.rng.shuffle(&mut sheet.rows[1..]);
        sheet.rows.push(totals);
        let shift = self.rng.usize(..sheet.rows[0].len());
        sheet.rows.iter_mut().for_each(|row| row.rotate_left(shift));
        let text: String = sheet.rows.iter().map(|row| row.join(";").replace('.', ",") + "\r\n").collect();
        let bytes = if self.rng.bool() {
            let encode = |letter: char| match encoding_rs::WINDOWS_1252.encode(&letter.to_string()) {
                (bytes, _, false) => bytes[0],
                _ => b'?',
            };
            text.nfc().map(encode).collect()
        } else {
            text.nfd().collect::<String>().into_bytes()
        };
        std::fs::write(&sheet.path, bytes).unwrap();
    }
}

fn write_upload(folder: &std::path::Path, upload: Upload, file_hour: u64) {
    let mut files = vec![("a.rs", upload.points.to_string())];
    if upload.is_stamped {
        let packed = START_OF_TERM + 3600 * upload.hour - 60;
        let manifest =
            serde_json::json!({"version": 1, "homework": "hw1", "name": name(upload.student), "packed": packed});
        files.push(("submission.json", manifest.to_string()));
    }
    for (name, text) in files {
        let path = folder.join("rules").join(name);
        base::file::write_whole(&path, text).unwrap();
        let time = UNIX_EPOCH + Duration::from_secs(START_OF_TERM + 3600 * file_hour);
        std::fs::File::options().write(true).open(path).unwrap().set_modified(time).unwrap();
    }
}

#[test]
fn each_student_ends_with_their_newest_attempt_and_the_tas_cells_or_is_flagged() {
    let mut unflagged = 0;
    for seed in 0..SEEDS {
        let mut term = Term::new(seed);
        (0..8).for_each(|_| term.act());
        let mut batches = term.batches.clone();
        term.rng.shuffle(&mut batches);
        let (results, sheet) = term.grade(&batches, isize::MAX).unwrap();
        for (student, points) in &term.newest {
            let cell = |header| term.cells.get(&(*student, header)).copied();
            let by_checks = f64::from(*points) + EXTRA_CREDIT + cell("adjustment").unwrap_or(0.0);
            let expected = cell("score").unwrap_or(by_checks);
            let rows: Vec<_> = results.rows.iter().filter(|row| row.name == name(*student)).collect();
            let context = format!("seed {seed}, {:?}: {rows:#?}", term.system);
            assert!(!rows.is_empty(), "{context}");
            if rows.iter().all(|row| !row.doubts.is_empty()) {
                continue;
            }
            unflagged += 1;
            assert_eq!(rows[0].score.unwrap() + rows[0].extra_credit.unwrap(), expected, "{context}");
            let uploaded = &sheet.rows[sheet.rows.len() - STUDENTS.len() + student];
            assert!(uploaded.contains(&format!("{:.2}", 2.0 * expected)), "{uploaded:?}, {context}");
        }
    }
    // Flagging everyone would pass the test above, and be of no use.
    assert!(2 * unflagged > SEEDS as usize * STUDENTS.len(), "only {unflagged} marks were not flagged");
}
