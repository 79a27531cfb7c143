//! The class's pictures and films on one page.

use anyhow::Result;
use base::report::Status;
use serde::Serialize;
use serde_json::json;

use super::Heading;
use crate::class::clips::Clip;
use crate::class::record::Attempt;
use crate::class::rows::Row;
use crate::html;

/// How a page can show a file.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Medium {
    Picture,
    Film,
    Text,
    Other,
}

impl Medium {
    pub fn of(name: &str) -> Self {
        match name.rsplit('.').next().unwrap_or_default() {
            "png" | "jpg" | "jpeg" | "gif" => Self::Picture,
            "mp4" | "webm" | "mov" => Self::Film,
            "md" | "txt" | "tex" => Self::Text,
            _ => Self::Other,
        }
    }
}

/// One student's or team's pictures and films. It carries no mark, so the page can be shown to the class.
#[derive(Serialize)]
pub struct Exhibit {
    name: String,
    /// Each file's path within the marks.
    files: Vec<(String, Medium)>,
    /// Each of a project's scenes, with its clip's path.
    clips: Vec<(String, String)>,
    /// Whether it is a project, which is shown under its own heading.
    is_project: bool,
    /// Whether it does not compile, or has a scene that fails.
    has_fault: bool,
}

impl Exhibit {
    pub fn of(row: &Row, attempt: &Attempt) -> Self {
        let files =
            attempt.written.values().map(|path| (format!("students/{}/{path}", row.record_id), Medium::of(path)));
        let files = files.filter(|(_, medium)| matches!(medium, Medium::Picture | Medium::Film));
        let clip =
            |clip: &Clip| Some((clip.scene.clone(), format!("students/{}/{}", row.record_id, clip.path.as_ref()?)));
        let project = attempt.report().filter(|report| report.is_unscored());
        // With no roster, a row is named after its file.
        let own_name = attempt.names.first().filter(|_| row.person.is_none() && row.team.is_none());
        Self {
            name: own_name.unwrap_or(&row.name).clone(),
            files: files.collect(),
            clips: attempt.clips().iter().filter_map(clip).collect(),
            is_project: project.is_some(),
            has_fault: project.is_some_and(|report| report.checks.iter().any(|check| check.status != Status::Pass)),
        }
    }
}

pub fn gallery(heading: &Heading, exhibits: &[Exhibit]) -> Result<String> {
    html::render("gallery.html", &json!({"heading": heading, "exhibits": exhibits}))
}
