//! Self-contained reports. They hold no script and load nothing.

mod class;
mod plot;
mod student;

pub use class::{Tally, class};
pub use plot::Plot;
pub use student::student;

pub fn escape(text: &str) -> String {
    let replacements = [('&', "&amp;"), ('<', "&lt;"), ('>', "&gt;"), ('"', "&quot;"), ('\'', "&#39;")];
    replacements.iter().fold(base::text::printable(text), |text, (mark, entity)| text.replace(*mark, entity))
}

/// Like [`escape`], with what lies between backticks set as code.
fn prose(text: &str) -> String {
    let parts = text.split('`').map(escape).enumerate();
    parts.map(|(index, part)| if index % 2 == 1 { format!("<code>{part}</code>") } else { part }).collect()
}

/// `body` is HTML already.
fn page(course: &str, title: &str, body: &str) -> String {
    let (course, title, style) = (escape(course), escape(title), include_str!("style.css"));
    format!(
        "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n\
         <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
         <meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; style-src 'unsafe-inline'\">\n\
         <title>{title}</title>\n<style>\n{style}</style>\n<p class=\"quiet\">{course}</p>\n<h1>{title}</h1>\n{body}</html>\n"
    )
}

/// A heading over `body`, or nothing if that is empty.
fn section(title: &str, body: String) -> String {
    if body.is_empty() { body } else { format!("<h2>{title}</h2>\n{body}\n") }
}

fn bullets(lines: impl IntoIterator<Item = String>) -> String {
    let items: String = lines.into_iter().map(|line| format!("<li>{line}</li>\n")).collect();
    if items.is_empty() { items } else { format!("<ul>\n{items}</ul>\n") }
}
