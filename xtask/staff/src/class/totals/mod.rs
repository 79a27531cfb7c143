//! `totals`: one row for each student, over several homeworks.

mod homework;
mod students;

use std::cmp::Ordering;

use anyhow::{Context, Result, ensure};
use base::text::{printable, quoted};
use homework::{HomeworkMarks, Mark};
use students::Student;
use xtask::cli::Totals;
use xtask::course::Course;
use xtask::kit::Kit;
use xtask::{Outcome, emit};

use crate::sheet::{Sheet, text_cell};

pub fn run(kit: &Kit, args: &Totals) -> Result<Outcome> {
    let course = Course::load(kit)?;
    let mut homeworks: Vec<HomeworkMarks> = Vec::new();
    for folder in &args.marks {
        let marks = HomeworkMarks::read(folder, &course)?;
        match homeworks.iter_mut().find(|known| known.name == marks.name) {
            // Two TAs may each have graded a section.
            Some(known) => known.entries.extend(marks.entries),
            None => homeworks.push(marks),
        }
    }
    for setting in &args.weights {
        set_weight(&mut homeworks, setting).with_context(|| format!("--weights {}", quoted(setting)))?;
    }
    let drop_count = args.drop_lowest.unwrap_or(course.drop_lowest);
    let weighted = homeworks.iter().filter(|homework| homework.weight > 0.0).count();
    ensure!(drop_count < weighted, "nothing is left of {weighted} weighted homeworks when {drop_count} are dropped");

    let names = homeworks.iter().map(|homework| homework.name.as_str());
    let ending = ["total", "status", "dropped", "missing", "pending", "notes"];
    let mut sheet =
        Sheet::new(&args.out, &["student", "login"].into_iter().chain(names).chain(ending).collect::<Vec<_>>());
    let (students, mut unfinished) = (students::join(&homeworks), 0);
    for student in &students {
        let total = Total::of(student, &homeworks, drop_count);
        unfinished += usize::from(total.percent.is_none());
        sheet.rows.push(cells(student, &total, &homeworks));
    }
    base::file::write_keeping_old(&args.out, sheet.to_bytes()?)?;

    let weights: Vec<_> = homeworks.iter().map(|homework| format!("{} × {}", homework.name, homework.weight)).collect();
    emit(printable(&format!(
        "Wrote {}: {} students, in percent, from {}, with the lowest {drop_count} dropped. Without a total: {unfinished}.\n",
        args.out.display(),
        students.len(),
        weights.join(", ")
    )))?;
    Ok(Outcome::Done)
}

fn set_weight(homeworks: &mut [HomeworkMarks], setting: &str) -> Result<()> {
    let (name, weight) = setting.split_once('=').context("write it as in hw1=2")?;
    let homework = homeworks.iter_mut().find(|homework| homework.name.eq_ignore_ascii_case(name.trim()));
    let homework = homework.context("none of the folders holds that homework")?;
    homework.weight = base::text::number(weight.trim()).map_err(anyhow::Error::msg)?;
    ensure!(homework.weight >= 0.0, "a weight cannot be negative");
    Ok(())
}

#[derive(Debug, Default, PartialEq)]
struct Total {
    /// `None` while any mark is pending, or the student is in doubt.
    percent: Option<f64>,
    /// The indices of the homeworks that were left out.
    dropped: Vec<usize>,
}

impl Total {
    fn of(student: &Student, homeworks: &[HomeworkMarks], drop_count: usize) -> Self {
        let mut counted = Vec::new();
        for (index, homework) in homeworks.iter().enumerate().filter(|(_, homework)| homework.weight > 0.0) {
            match student.mark(index) {
                Mark::Percent { value, .. } => counted.push((value, homework.weight, index)),
                Mark::Missing => counted.push((0.0, homework.weight, index)),
                Mark::Excused => {}
                Mark::Pending(_) => return Self::default(),
            }
        }
        if counted.is_empty() || student.doubt.is_some() {
            return Self::default();
        }
        // When two marks are equal, dropping the heavier helps the student more.
        let lowest_first = |a: &(f64, f64, usize), b: &(f64, f64, usize)| -> Ordering {
            a.0.total_cmp(&b.0).then(b.1.total_cmp(&a.1))
        };
        counted.sort_by(lowest_first);
        let (dropped, kept) = counted.split_at(drop_count.min(counted.len() - 1));
        let sum: f64 = kept.iter().map(|(percent, weight, _)| percent * weight).sum();
        let weights: f64 = kept.iter().map(|(_, weight, _)| weight).sum();
        Self { percent: Some(sum / weights), dropped: dropped.iter().map(|(_, _, index)| *index).collect() }
    }
}

fn cells(student: &Student, total: &Total, homeworks: &[HomeworkMarks]) -> Vec<String> {
    let percent = |value: f64| base::number((value * 100.0).round() / 100.0, 8);
    let mut cells = vec![text_cell(&student.name), text_cell(&student.login)];
    let (mut missing, mut pending, mut notes) = (Vec::new(), Vec::new(), Vec::from_iter(student.doubt.clone()));
    for (index, HomeworkMarks { name, .. }) in homeworks.iter().enumerate() {
        match student.mark(index) {
            Mark::Percent { value, needs_a_look } => {
                cells.push(percent(value));
                notes.extend(needs_a_look.then(|| format!("{name} needs a look")));
            }
            Mark::Missing => {
                cells.push("missing".into());
                missing.push(name.as_str());
            }
            Mark::Excused => cells.push("excused".into()),
            Mark::Pending(word) => {
                cells.push(word.into());
                pending.push(name.as_str());
            }
        }
    }
    let status = match total.percent {
        None if !pending.is_empty() => "pending",
        _ if !notes.is_empty() => "review",
        None => "excused",
        Some(_) => "complete",
    };
    let dropped: Vec<_> = total.dropped.iter().map(|index| homeworks[*index].name.as_str()).collect();
    cells.extend([total.percent.map(percent).unwrap_or_default(), status.into()]);
    cells.extend([dropped.join(" "), missing.join(" "), pending.join(" "), text_cell(&notes.join("; "))]);
    cells
}
