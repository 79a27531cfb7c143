//! How one homework is marked in this course.

use anyhow::{Context, Result, ensure};
use base::report::total;
use base::text::quoted;
use xtask::compile::Sources;
use xtask::course::{self, Course};
use xtask::judge::Judge;
use xtask::kit::Homework;

use super::lateness::Deadline;
use super::pages::Heading;
use super::{rows, ta_marks};
use crate::sheet::header_key;

/// How an open assignment is marked where the course file does not say. Its handout gives the same.
const PROJECT_RUBRIC: [(&str, f64); 4] = [("simulation", 40.0), ("validation", 25.0), ("film", 15.0), ("report", 20.0)];

pub struct Scheme {
    pub heading: Heading,
    /// The points of the required checks.
    pub max_automatic: f64,
    /// The points for written work that is marked as a whole.
    pub max_written: f64,
    /// The items that a TA marks, each with its points.
    pub rubric: Vec<(String, f64)>,
    pub deadline: Option<Deadline>,
    pub skeleton: Sources,
    pub solution: Sources,
}

impl Scheme {
    pub fn of(homework: &Homework) -> Result<Self> {
        let course = Course::load(&homework.kit)?;
        course.check_names(&homework.kit)?;
        let section = course.section(&homework.id);
        let place = || format!("{}, [homework.{}]", course::FILE, homework.id);
        let deadline = Deadline::of(&section).with_context(place)?;
        let mut rubric = section.rubric();
        if homework.is_open() && rubric.is_empty() && section.written.0 == 0.0 {
            rubric = PROJECT_RUBRIC.map(|(item, points)| (item.into(), points)).into();
        }
        check_rubric(&rubric).with_context(place)?;

        let judge = Judge::of(homework)?;
        let outline = judge.outline()?;
        let required = outline.tasks.iter().filter(|task| !task.extra);
        let points = required.map(|task| judge.terms.points.get(&task.rule).map_or(task.points.into(), |own| own.0));
        Ok(Self {
            max_automatic: total(points),
            heading: Heading {
                course: course.name.unwrap_or_default(),
                homework: homework.name(),
                title: outline.title,
            },
            max_written: section.written.0,
            rubric,
            deadline,
            skeleton: Sources::read(&homework.skeleton())?,
            solution: if homework.is_open() { Sources::default() } else { Sources::read(&homework.solution_rules())? },
        })
    }

    pub fn max_score(&self) -> f64 {
        total(self.rubric.iter().map(|(_, points)| *points).chain([self.max_automatic, self.max_written]))
    }

    /// The files of `sources` that are not the skeleton's.
    pub fn own_files(&self, sources: Option<&Sources>) -> Sources {
        let mut own = sources.cloned().unwrap_or_default();
        own.0.retain(|name, text| self.skeleton.0.get(name) != Some(text));
        own
    }
}

/// Each item becomes a column, so it needs a name of its own that a spreadsheet leaves alone.
fn check_rubric(rubric: &[(String, f64)]) -> Result<()> {
    let mut taken: Vec<_> = rows::HEADERS.iter().chain(&ta_marks::HEADERS).map(|header| header_key(header)).collect();
    for (item, _) in rubric {
        ensure!(item.starts_with(char::is_alphabetic), "the rubric's item {} must begin with a letter", quoted(item));
        ensure!(!taken.contains(&header_key(item)), "the rubric's item {} has another column's name", quoted(item));
        taken.push(header_key(item));
    }
    Ok(())
}
