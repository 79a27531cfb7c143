//! A student's final mark: the checks' points with the TA's, less any penalty.

use base::report::{Status, total};

use super::choice::Doubt;
use super::lateness::Lateness;
use super::record::Attempt;
use super::scheme::Scheme;
use super::ta_marks::TaMark;
use crate::sheet::text_cell;

pub const FILE: &str = "grades.csv";
/// The columns of `grades.csv`. One for each item of the rubric follows them.
pub const HEADERS: [&str; 18] = [
    "student",
    "id",
    "score",
    "max_score",
    "extra_credit",
    "status",
    "automatic",
    "written",
    "adjustment",
    "late",
    "notes",
    "comment",
    "days_late",
    "late_penalty",
    "attempt",
    "team",
    "login",
    "held",
];

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Standing {
    Graded,
    /// It has a score, but a person should look.
    Review,
    /// Written work has yet to be marked.
    Pending,
    #[default]
    Unreadable,
}

impl Standing {
    pub fn word(self) -> &'static str {
        match self {
            Self::Graded => "graded",
            Self::Review => "review",
            Self::Pending => "pending",
            Self::Unreadable => "unreadable",
        }
    }
}

#[derive(Debug, Clone, Default)]
pub struct Row {
    pub id: String,
    pub name: String,
    /// The id of the record whose attempt counts. It is not their own in a team.
    pub record_id: String,
    /// The index of that attempt.
    pub attempt: usize,
    pub team: Option<String>,
    /// Their index among the roster's people.
    pub person: Option<usize>,
    /// What identifies them all term, if anything does.
    pub login: String,
    pub standing: Standing,
    pub score: Option<f64>,
    pub max_score: f64,
    pub extra_credit: Option<f64>,
    pub automatic: Option<f64>,
    pub ta: TaMark,
    pub late: bool,
    pub days_late: Option<u32>,
    /// The points that lateness took from the score.
    pub late_penalty: Option<f64>,
    /// The reasons to look that the TA has not yet settled.
    pub doubts: Vec<Doubt>,
    pub notes: Vec<String>,
}

impl Row {
    /// Works out the mark. `doubts` are those about which attempt and which student it is.
    pub fn new(attempt: &Attempt, ta: TaMark, lateness: &Lateness, doubts: Vec<Doubt>, scheme: &Scheme) -> Self {
        let mut row = Self {
            max_score: scheme.max_score(),
            automatic: attempt.report().map(|report| report.score),
            late: lateness.is_late,
            notes: attempt.notes.iter().chain(&lateness.note).cloned().collect(),
            ..Self::default()
        };
        if scheme.deadline.is_some() {
            row.days_late = ta.days_late.or(lateness.days);
            row.late = row.days_late.map_or(row.late, |days| days > 0);
        }
        let is_work_settled = ta.score.is_some() || ta.adjustment.is_some() && row.automatic.is_some();
        if is_work_settled {
            row.notes.splice(0..0, doubts_about_work(attempt));
        } else {
            row.doubts.extend(doubts_about_work(attempt).into_iter().map(|text| Doubt::new(text, false)));
        }

        if let Some(score) = ta.score {
            // A score given by hand is final, so it neither gains the checks' extra credit nor loses a penalty.
            let extra_credit = ta.extra_credit.or(row.automatic.map(|_| 0.0));
            return Self { standing: Standing::Graded, score: Some(score), extra_credit, ta, ..row };
        }
        row.doubts.extend(doubts);
        if let Some(text) = lateness.doubt.as_ref().filter(|_| ta.days_late.is_none()) {
            // To upload it without a penalty would be a guess.
            row.doubts.push(Doubt::new(text, lateness.days.is_none_or(|days| days == 0)));
        }
        let late = scheme.deadline.as_ref().zip(row.days_late);
        if late.is_some_and(|(deadline, days)| deadline.is_past_cutoff(days)) && ta.days_late.is_none() {
            row.doubts.push(Doubt::new("it came after the cut-off; confirm that under `days_late`", false));
        }
        let penalty = late.map(|(deadline, days)| deadline.penalty(days));
        let kept = 1.0 - penalty.unwrap_or(0.0);
        row.extra_credit = ta.extra_credit.or(attempt.report().map(|report| total([report.extra_credit * kept])));

        let written = if scheme.max_written == 0.0 { Some(0.0) } else { ta.written };
        let parts: Option<Vec<f64>> = ta.rubric.iter().copied().chain([written, row.automatic]).collect();
        if let Some(earned) = parts.map(total) {
            row.late_penalty = penalty.map(|share| total([earned * share]));
            row.score = Some(total([earned * kept, ta.adjustment.unwrap_or(0.0)]).max(0.0));
            row.standing = if row.doubts.is_empty() { Standing::Graded } else { Standing::Review };
        } else if row.automatic.is_some() {
            row.standing = Standing::Pending;
        }
        Self { ta, ..row }
    }

    /// Their name, with their id if another row of the `class` has that name too.
    pub fn label(&self, class: &[Row]) -> String {
        let has_namesake = class.iter().filter(|other| other.name == self.name).count() > 1;
        if has_namesake { format!("{} ({})", self.name, self.id) } else { self.name.clone() }
    }

    pub fn add_doubt(&mut self, doubt: Doubt) {
        self.doubts.push(doubt);
        if self.standing == Standing::Graded {
            self.standing = Standing::Review;
        }
    }

    pub fn is_held(&self) -> bool {
        self.doubts.iter().any(|doubt| doubt.holds_back)
    }

    pub fn doubt_texts(&self) -> Vec<&str> {
        self.doubts.iter().map(|doubt| doubt.text.as_str()).collect()
    }

    /// The name of the student's report within the record's folder.
    pub fn report_name(&self) -> String {
        if self.team.is_some() { format!("report-{}.html", self.id) } else { "report.html".into() }
    }

    pub fn cells(&self) -> Vec<String> {
        let number = |points: Option<f64>| points.map(|points| base::number(points, 6)).unwrap_or_default();
        let word_if = |is_so: bool, word: &str| if is_so { word.to_owned() } else { String::new() };
        let mut notes = if self.doubts.is_empty() { Vec::new() } else { vec!["needs a look"] };
        notes.extend(self.doubt_texts());
        notes.extend(self.notes.iter().map(String::as_str));
        let mut cells = vec![
            text_cell(&self.name),
            self.id.clone(),
            number(self.score),
            number(Some(self.max_score)),
            number(self.extra_credit),
            self.standing.word().into(),
            number(self.automatic),
            number(self.ta.written),
            number(self.ta.adjustment),
            word_if(self.late, "late"),
            text_cell(&notes.join("; ")),
            text_cell(&self.ta.comment),
            number(self.days_late.map(f64::from)),
            number(self.late_penalty),
            (self.attempt + 1).to_string(),
            text_cell(self.team.as_deref().unwrap_or_default()),
            text_cell(&self.login),
            word_if(self.is_held(), "held"),
        ];
        cells.extend(self.ta.rubric.iter().copied().map(number));
        cells
    }
}

/// The reasons to look that lie in the work itself.
fn doubts_about_work(attempt: &Attempt) -> Vec<String> {
    let mut doubts = attempt.doubts.clone();
    let Some(graded) = &attempt.graded else { return doubts };
    doubts.extend(graded.doubts.clone());
    if graded.report.is_unscored() {
        return doubts;
    }
    let firsts = graded.report.by_rule().map(|checks| &checks[0]);
    let broken: Vec<_> = firsts.filter(|check| check.status == Status::BuildError).map(|check| &*check.rule).collect();
    if !broken.is_empty() {
        doubts.push(format!("does not compile: {}", broken.join(", ")));
    } else if graded.report.checks.iter().all(|check| check.status == Status::Todo) {
        doubts.push("no rule is written; is this the right upload?".into());
    } else if graded.report.score == 0.0 {
        doubts.push("no required check passes".into());
    }
    doubts
}
