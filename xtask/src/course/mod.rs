//! `course.toml`: what an instructor changes without touching a homework.

mod deadlines;
mod public;

use std::collections::BTreeMap;

use anyhow::{Context, Result, bail, ensure};
use base::outline::Outline;
use base::report::Report;
use base::text::quoted;
pub use deadlines::{DateText, Extension, LatePolicy};
pub use public::for_students;
use serde::{Deserialize, Serialize};

use crate::kit::Kit;
#[doc(hidden)]
pub use crate::released::Terms;

pub const FILE: &str = "course.toml";
const VERSION: u32 = 1;

#[derive(Debug, Clone, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Course {
    pub version: u32,
    pub name: Option<String>,
    /// The homeworks that are offered, or `None` for all of them.
    pub homeworks: Option<Vec<String>>,
    extra_credit_cap: Option<Points>,
    time_zone: Option<String>,
    late: Option<LatePolicy>,
    /// How many of each student's lowest marks `totals` leaves out.
    #[serde(default)]
    pub drop_lowest: usize,
    #[serde(default)]
    homework: BTreeMap<String, Section>,
}

/// What the file says about one homework.
#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Section {
    /// What the course calls it, where that is not the kit's id.
    pub name: Option<String>,
    /// The points for written work that is marked as a whole, outside the rubric.
    pub written: Points,
    rubric: BTreeMap<String, toml::Spanned<Points>>,
    pub extra_credit_cap: Option<Points>,
    points: BTreeMap<String, Points>,
    /// Its weight in `totals`.
    pub weight: Option<Points>,
    pub due: Option<DateText>,
    /// The zone of the dates that give none, and of the LMS's clock.
    pub time_zone: Option<String>,
    pub late: Option<LatePolicy>,
    /// The extensions, by the name, login or id of a student or team.
    pub extensions: BTreeMap<String, Extension>,
}

/// How one homework is marked.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct GradingPolicy {
    /// What reports call the homework, where that is not the kit's id.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    /// The points that a TA gives by hand, the rubric's included.
    #[serde(default)]
    pub written: Points,
    pub extra_credit_cap: Option<Points>,
    /// Each rule's points, where they differ from the handout's.
    #[serde(default)]
    pub points: BTreeMap<String, Points>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "f64")]
pub struct Points(pub f64);

impl TryFrom<f64> for Points {
    type Error = &'static str;

    fn try_from(points: f64) -> Result<Self, Self::Error> {
        if (0.0..=1e6).contains(&points) { Ok(Self(points)) } else { Err("points run from 0 to 1000000") }
    }
}

impl Course {
    pub fn load(kit: &Kit) -> Result<Self> {
        let path = kit.root.join(FILE);
        if !path.exists() {
            return Ok(Self::default());
        }
        Self::parse(&base::text::read(&path)?)
    }

    fn parse(text: &str) -> Result<Self> {
        #[derive(Deserialize)]
        struct Versioned {
            version: u32,
        }
        // A later version may have keys that this one would call mistakes.
        if let Ok(Versioned { version }) = toml::from_str(text) {
            ensure!(version == VERSION, "{FILE} is version {version}, and this kit reads version {VERSION}");
        }
        let course: Self = toml::from_str(text).map_err(|error: toml::de::Error| {
            let line = text[..error.span().map_or(0, |span| span.start)].matches('\n').count() + 1;
            anyhow::anyhow!("{FILE}:{line}: {}", error.message())
        })?;
        course.check_own_names()?;
        Ok(course)
    }

    /// Names become parts of file names and commands, so they are kept plain and distinct.
    fn check_own_names(&self) -> Result<()> {
        let mut taken = BTreeMap::new();
        for (id, name) in self.homework.iter().filter_map(|(id, section)| Some((id, section.name.as_ref()?))) {
            let is_plain = name.starts_with(|c: char| c.is_ascii_lowercase())
                && name.chars().all(|c| c.is_ascii_lowercase() || c.is_ascii_digit());
            ensure!(is_plain, "{FILE}: a homework's name is small letters and digits, as in hw2, not {}", quoted(name));
            if let Some(other) = taken.insert(name, id) {
                bail!("{FILE}: {other} and {id} are both named {name}");
            }
        }
        Ok(())
    }

    /// Every homework that the file names must exist. A students' copy lacks those still to come, so only staff ask.
    pub fn check_names(&self, kit: &Kit) -> Result<()> {
        for id in self.homeworks.iter().flatten().chain(self.homework.keys()) {
            if let Some(owner) = self.id_named(id).filter(|_| self.is_hidden(id)) {
                bail!(
                    "{FILE}: {id} is this course's name for {owner}. This file goes by the kit's ids, so write {owner}"
                );
            }
            kit.homework_by_id(id).context(FILE)?;
        }
        Ok(())
    }

    pub fn offers(&self, id: &str) -> bool {
        let is_listed = |ids: &Vec<String>| ids.iter().any(|offered| offered.eq_ignore_ascii_case(id));
        self.homeworks.as_ref().is_none_or(is_listed) && !self.is_hidden(id)
    }

    /// Whether another homework has taken this one's id as its name, and left it with none.
    fn is_hidden(&self, id: &str) -> bool {
        self.id_named(id).is_some() && self.section(id).name.is_none()
    }

    /// The kit's id for the homework to which this course has given `name`.
    pub fn id_named(&self, name: &str) -> Option<&str> {
        let has_name = |section: &Section| section.name.as_ref().is_some_and(|own| own.eq_ignore_ascii_case(name));
        self.homework.iter().find(|(_, section)| has_name(section)).map(|(id, _)| id.as_str())
    }

    /// What this course calls a homework of the kit.
    pub fn name_of(&self, id: &str) -> String {
        self.section(id).name.unwrap_or_else(|| id.into())
    }

    /// A homework's settings, with the course's wherever it has none of its own.
    pub fn section(&self, id: &str) -> Section {
        let own = self.homework.iter().find(|(name, _)| name.eq_ignore_ascii_case(id));
        let own = own.map(|(_, section)| section.clone()).unwrap_or_default();
        Section {
            extra_credit_cap: own.extra_credit_cap.or(self.extra_credit_cap),
            late: own.late.or(self.late),
            time_zone: own.time_zone.clone().or(self.time_zone.clone()),
            ..own
        }
    }

    pub fn terms(&self, id: &str) -> GradingPolicy {
        let section = self.section(id);
        let by_hand = section.rubric().into_iter().map(|(_, points)| points).chain([section.written.0]);
        let Section { name, extra_credit_cap, points, .. } = section;
        GradingPolicy { name, written: Points(base::report::total(by_hand)), extra_credit_cap, points }
    }
}

impl Section {
    /// The items that a TA marks, each with its points, in the order of the file.
    pub fn rubric(&self) -> Vec<(String, f64)> {
        let mut items: Vec<_> = self.rubric.iter().collect();
        items.sort_by_key(|(_, points)| points.span().start);
        items.into_iter().map(|(name, points)| (name.clone(), points.get_ref().0)).collect()
    }
}

impl GradingPolicy {
    /// Shares each rule's points among its checks in the handout's proportions, and caps the extra credit.
    pub fn apply(&self, mut report: Report, outline: impl FnOnce() -> Result<Outline>) -> Result<Report> {
        if !self.points.is_empty() {
            let outline = outline()?;
            for (rule, points) in &self.points {
                let Some(task) = outline.tasks.iter().find(|task| task.rule == *rule) else {
                    outline.rule(rule).context(FILE)?;
                    bail!("{FILE}: `{rule}` has no checks");
                };
                let factor = points.0 / f64::from(task.points);
                for check in report.checks.iter_mut().filter(|check| check.rule == *rule) {
                    (check.score, check.max_score) = (check.score * factor, check.max_score * factor);
                }
            }
            report = Report::new(&report.assignment, &report.title, report.checks);
        }
        let cap = self.extra_credit_cap.map_or(f64::MAX, |cap| cap.0);
        Ok(Report {
            assignment: self.name.clone().unwrap_or(report.assignment),
            extra_credit: report.extra_credit.min(cap),
            max_extra_credit: report.max_extra_credit.min(cap),
            ..report
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_homeworks_own_cap_wins() {
        let course =
            Course::parse("version = 1\nextra_credit_cap = 10\n[homework.a]\nwritten = 2.5\nextra_credit_cap = 0")
                .unwrap();
        assert_eq!((course.terms("a").written, course.terms("a").extra_credit_cap), (Points(2.5), Some(Points(0.0))));
        assert_eq!((course.terms("b").written, course.terms("b").extra_credit_cap), (Points(0.0), Some(Points(10.0))));
    }

    #[test]
    fn a_homework_takes_over_the_id_that_it_is_named_after() {
        let course =
            Course::parse("version = 1\n[homework.hw5]\nname = 'hw2'\nrubric = { proof = 4, film = 1 }").unwrap();
        assert_eq!((course.id_named("HW2"), course.name_of("hw5").as_str()), (Some("hw5"), "hw2"));
        assert!(course.offers("hw5") && !course.offers("hw2"));
        assert_eq!(course.section("hw5").rubric(), [("proof".into(), 4.0), ("film".into(), 1.0)]);
        assert_eq!(course.terms("hw5").written, Points(5.0));
        assert!(Course::parse("version = 1\nhomework.a.name = 'x'\nhomework.b.name = 'x'").is_err());
    }

    #[test]
    fn mistakes_get_their_line() {
        let error = |text| Course::parse(text).unwrap_err().to_string();
        assert!(error("version = 1\n\n[homework.a]\nwriten = 5").starts_with("course.toml:4: unknown field `writen`"));
        assert_eq!(error("version = 1\nextra_credit_cap = -1"), "course.toml:2: points run from 0 to 1000000");
        assert_eq!(error("version = 2\nnew = 1"), "course.toml is version 2, and this kit reads version 1");
    }
}
