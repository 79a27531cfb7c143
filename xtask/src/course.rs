//! `course.toml`: what an instructor changes without touching a homework.

use std::collections::BTreeMap;

use anyhow::{Context, Result, bail, ensure};
use base::outline::Outline;
use base::report::Report;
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
    /// Those that are offered. All of them if `None`.
    pub homeworks: Option<Vec<String>>,
    extra_credit_cap: Option<Points>,
    #[serde(default)]
    homework: BTreeMap<String, GradingPolicy>,
}

/// How one homework is marked.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct GradingPolicy {
    /// For derivations, which a TA marks.
    #[serde(default)]
    pub written: Points,
    pub extra_credit_cap: Option<Points>,
    /// By rule, where they differ from the handout's.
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
        toml::from_str(text).map_err(|error: toml::de::Error| {
            let line = text[..error.span().map_or(0, |span| span.start)].matches('\n').count() + 1;
            anyhow::anyhow!("{FILE}:{line}: {}", error.message())
        })
    }

    /// Every homework that the file names must exist. A students' copy lacks those still to come, so only staff ask.
    pub fn check_names(&self, kit: &Kit) -> Result<()> {
        let mut names = self.homeworks.iter().flatten().chain(self.homework.keys());
        names.try_for_each(|id| kit.homework(id).map(drop)).context(FILE)
    }

    pub fn offers(&self, id: &str) -> bool {
        self.homeworks.as_ref().is_none_or(|ids| ids.iter().any(|offered| offered.eq_ignore_ascii_case(id)))
    }

    pub fn terms(&self, id: &str) -> GradingPolicy {
        let own = self.homework.iter().find(|(name, _)| name.eq_ignore_ascii_case(id)).map(|(_, terms)| terms.clone());
        let own = own.unwrap_or_default();
        GradingPolicy { extra_credit_cap: own.extra_credit_cap.or(self.extra_credit_cap), ..own }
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
    fn mistakes_get_their_line() {
        let error = |text| Course::parse(text).unwrap_err().to_string();
        assert!(error("version = 1\n\n[homework.a]\nwriten = 5").starts_with("course.toml:4: unknown field `writen`"));
        assert_eq!(error("version = 1\nextra_credit_cap = -1"), "course.toml:2: points run from 0 to 1000000");
        assert_eq!(error("version = 2\nnew = 1"), "course.toml is version 2, and this kit reads version 1");
    }
}
