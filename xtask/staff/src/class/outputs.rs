//! Writes everything that follows from the records: grades, reports, the roster, the feedback zip and the code.

use std::collections::BTreeMap;
use std::io::BufWriter;
use std::path::Path;

use anyhow::Result;
use xtask::compile::Sources;
use xtask::course::Course;
use xtask::judge::Judge;
use xtask::kit::Homework;

use super::pages::{self, Heading, Tally};
use super::roster::Roster;
use super::ta_marks::{self, TaMarks};
use super::{Marks, Row, Standing};
use crate::files::{self, Zip};
use crate::sheet::Sheet;
use crate::upload::Lms;

/// How many lines of each list the terminal shows. The class's report has them all.
const SHOWN: usize = 20;

/// Returns a summary for the terminal.
pub fn write(homework: &Homework, marks: &Marks, mut roster: Option<Roster>) -> Result<String> {
    let (judge, course) = (Judge::of(homework)?, Course::load(&homework.kit)?.name.unwrap_or_default());
    let outline = judge.outline()?;
    let heading = Heading { course, homework: outline.id.clone(), title: outline.title.clone() };
    let required = outline.tasks.iter().filter(|task| !task.extra);
    let most = base::report::total(
        required.map(|task| judge.terms.points.get(&task.rule).map_or(task.points.into(), |points| points.0)),
    );
    let skeleton = Sources::read(&homework.skeleton())?;
    write_code(&marks.folder.join("code-base"), &skeleton)?;

    let (mut own_marks, mut tally, mut rows) = (TaMarks::read(marks)?, Tally::default(), Vec::new());
    let feedback_file = tempfile::Builder::new().make_in(marks.scratch(), |path| std::fs::File::create_new(path))?;
    let mut feedback = Zip::new(BufWriter::new(feedback_file));
    for record in marks.records() {
        let record = record?;
        let own = own_marks.of(&record.id, &record.identity.name, judge.terms.written.0)?;
        let mut row = Row::new(&record, own, most, judge.terms.written.0);
        row.late |= roster.as_ref().is_some_and(|roster| roster.says_late(&row.identity));

        let page = pages::student(&heading, &record, &row)?;
        base::file::write_whole(&marks.student(&record.id).join("report.html"), &page)?;
        let folder = if let Some(Lms::Moodle { folder, .. }) = &record.identity.lms { folder } else { &record.id };
        feedback.add(&format!("{folder}/{}-report.html", homework.id), &page)?;
        let mut code = record.sources.clone().unwrap_or_default();
        code.0.retain(|name, text| skeleton.0.get(name) != Some(text));
        write_code(&marks.folder.join("code").join(&record.id), &code)?;
        record.report().into_iter().for_each(|report| tally.add(report));
        rows.push(row);
    }
    base::file::rename(&feedback.finish()?.into_inner()?.into_temp_path(), &marks.folder.join("feedback.zip"))?;
    own_marks.save_new_rows()?;

    let mut grades = Sheet::new(&marks.folder.join("grades.csv"), &Row::HEADERS);
    grades.rows.extend(rows.iter().map(Row::cells));
    base::file::write_keeping_old(&grades.path, grades.to_bytes()?)?;
    let mut made =
        BTreeMap::from([("grades.csv".to_owned(), "every mark"), ("class.html".into(), "the class at a glance")]);
    made.extend([
        ("feedback.zip".into(), "a report for each student"),
        (ta_marks::FILE.into(), "for your own marks and comments"),
    ]);
    let mut remarks = Vec::new();
    if let Some(roster) = &mut roster {
        remarks = roster.fill(&rows)?;
        let stem = roster.sheet.path.file_stem().unwrap_or_default().to_string_lossy();
        let name = format!("{}-filled.csv", stem.trim_end_matches("-filled"));
        base::file::write_keeping_old(&marks.folder.join(&name), roster.sheet.to_bytes()?)?;
        made.insert(name, "upload this");
    }
    base::file::write_whole(&marks.folder.join("class.html"), pages::overview(&heading, &rows, &tally, &remarks)?)?;

    let looks = rows
        .iter()
        .filter(|row| row.needs_a_look())
        .map(|row| format!("{}: {}", row.identity.name, row.doubts.join("; ")));
    let mut text = list("Need a look", &looks.collect::<Vec<_>>()) + &list("On the roster", &remarks);
    let pending = rows.iter().filter(|row| row.standing == Standing::Pending).count();
    if pending > 0 {
        text += &format!("\nWritten work to mark, in {}: {pending}\n", ta_marks::FILE);
    }
    let made: Vec<_> = made.iter().map(|(name, purpose)| format!("{name:<24} {purpose}")).collect();
    Ok(text + &list(&format!("In {}", marks.folder.display()), &made))
}

fn write_code(folder: &Path, code: &Sources) -> Result<()> {
    if Sources::read(folder).unwrap_or_default() != *code {
        files::remove_folder(folder)?;
        code.write(folder)?;
    }
    Ok(())
}

fn list(title: &str, lines: &[String]) -> String {
    let shown: String = lines.iter().take(SHOWN).map(|line| format!("  {}\n", line.replace('\n', " "))).collect();
    match lines.len() {
        0 => String::new(),
        1..=SHOWN => format!("\n{title}:\n{shown}"),
        count => format!("\n{title}:\n{shown}  … and {} more, in class.html\n", count - SHOWN),
    }
}
