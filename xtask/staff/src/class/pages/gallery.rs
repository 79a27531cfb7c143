//! The class's pictures and films on one page.

use anyhow::Result;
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
}

impl Exhibit {
    pub fn of(row: &Row, attempt: &Attempt) -> Self {
        let files =
            attempt.written.values().map(|path| (format!("students/{}/{path}", row.record_id), Medium::of(path)));
        let files = files.filter(|(_, medium)| matches!(medium, Medium::Picture | Medium::Film));
        let clip =
            |clip: &Clip| Some((clip.scene.clone(), format!("students/{}/{}", row.record_id, clip.path.as_ref()?)));
        Self {
            name: row.name.clone(),
            files: files.collect(),
            clips: attempt.clips().iter().filter_map(clip).collect(),
        }
    }
}

pub fn gallery(heading: &Heading, exhibits: &[Exhibit]) -> Result<String> {
    html::render("gallery.html", &json!({"heading": heading, "exhibits": exhibits}))
}
