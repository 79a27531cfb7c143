//! Writes everything that follows from the marks: grades, pages, the roster, the feedback zip and the code.

use std::io::BufWriter;
use std::path::Path;

use anyhow::Result;
use base::file::{write_keeping_old, write_whole};
use base::report::Report;
use xtask::compile::Sources;

use super::decision::Decision;
use super::pages::{self, Exhibit, Tally};
use super::record::Record;
use super::results::Results;
use super::same_text::{self, Author, Earlier, Fingerprints};
use super::scheme::Scheme;
use super::{Marks, parallel, rows};
use crate::files::{self, Zip};
use crate::sheet::Sheet;

pub struct Outputs<'a> {
    pub marks: &'a Marks,
    pub scheme: &'a Scheme,
    pub results: &'a Results,
    pub threads: usize,
}

/// What the class's pages need to know about one student's or team's work.
struct Digest {
    report: Option<Report>,
    fingerprints: Fingerprints,
    exhibit: Exhibit,
}

impl Outputs<'_> {
    /// `remarks` go on the class's page.
    pub fn write(&self, earlier: &Earlier, remarks: &[String]) -> Result<()> {
        let (folder, Results { decisions, rows, .. }) = (&self.marks.folder, self.results);
        write_code(&folder.join("code-base"), &self.scheme.skeleton)?;
        let digests = parallel::map(decisions, self.threads, |decision| self.write_student(decision))?;
        self.write_feedback()?;
        self.write_grades()?;

        let (mut tally, mut authors, mut exhibits) = (Tally::default(), Vec::new(), Vec::new());
        for (Decision { row, .. }, digest) in decisions.iter().zip(digests) {
            digest.report.iter().for_each(|report| tally.add(report));
            authors.push((Author { name: row.name.clone(), id: Some(row.record_id.clone()) }, digest.fingerprints));
            exhibits.push(digest.exhibit);
        }
        let matches = same_text::matches(authors, earlier, self.scheme);
        let heading = &self.scheme.heading;
        write_whole(&folder.join("class.html"), pages::overview(heading, rows, &tally, &matches, remarks)?)?;
        Ok(write_whole(&folder.join("gallery.html"), pages::gallery(heading, &exhibits)?)?)
    }

    fn write_student(&self, decision: &Decision) -> Result<Digest> {
        let row = &decision.row;
        let folder = self.marks.student(&row.record_id);
        let mut record = Record::load(&folder)?;
        if record.counted != row.attempt || decision.roster_time.is_some() {
            record.counted = row.attempt;
            if let Some((index, time)) = decision.roster_time {
                record.attempts[index].arrival.submitted = Some(time);
            }
            record.save(&folder)?;
        }
        let attempt = &record.attempts[row.attempt];
        for row in std::iter::once(row).chain(&decision.members) {
            write_whole(&folder.join(row.report_name()), pages::student(self.scheme, attempt, row)?)?;
        }
        let code = self.scheme.own_files(attempt.sources.as_ref());
        write_whole(
            &folder.join(pages::MARKING_PAGE),
            pages::marking(self.scheme, &record, decision, &code, &folder)?,
        )?;
        write_code(&self.marks.folder.join("code").join(&record.id), &code)?;
        let (fingerprints, exhibit) =
            (same_text::fingerprints(&code, &self.scheme.skeleton), Exhibit::of(row, attempt));
        let report = record.summarised().attempts.swap_remove(row.attempt).graded.map(|graded| graded.report);
        Ok(Digest { report, fingerprints, exhibit })
    }

    /// A team's folders get the team's report, so that one member's adjustment stays private.
    fn write_feedback(&self) -> Result<()> {
        let path = self.marks.folder.join("feedback.zip");
        let mut zip = Zip::new(BufWriter::new(base::file::draft_beside(&path)?));
        for Decision { row, feedback_folders, .. } in &self.results.decisions {
            let page = files::read(&self.marks.student(&row.record_id).join(row.report_name()))?;
            for folder in feedback_folders {
                zip.add(&format!("{folder}/{}-report.html", self.scheme.heading.homework), &page)?;
            }
        }
        Ok(base::file::rename(&zip.finish()?.into_inner()?.into_temp_path(), &path)?)
    }

    fn write_grades(&self) -> Result<()> {
        let items = self.scheme.rubric.iter().map(|(item, _)| item.as_str());
        let headers: Vec<_> = rows::HEADERS.into_iter().chain(items).collect();
        let mut grades = Sheet::new(&self.marks.folder.join(rows::FILE), &headers);
        grades.rows.extend(self.results.rows.iter().map(rows::Row::cells));
        Ok(write_keeping_old(&grades.path, grades.to_bytes()?)?)
    }
}

fn write_code(folder: &Path, code: &Sources) -> Result<()> {
    if Sources::read(folder).unwrap_or_default() != *code {
        files::remove_folder(folder)?;
        code.write(folder)?;
    }
    Ok(())
}
