//! Gathers what each page shows. The templates in `html` lay it out.

mod gallery;
mod marking;
mod overview;
mod student;

pub use gallery::{Exhibit, gallery};
pub use marking::{MARKING_PAGE, marking};
pub use overview::{Tally, overview};
use serde::Serialize;
pub use student::student;

/// What stands at the top of every page.
#[derive(Serialize)]
pub struct Heading {
    pub course: String,
    /// The homework's name in this course.
    pub homework: String,
    pub title: String,
}
