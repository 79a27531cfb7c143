//! Turns data into pages, through templates that escape it. The pages hold no script and load nothing from the network.

mod highlight;
mod plot;

use std::sync::LazyLock;

use anyhow::{Context, Result};
use minijinja::syntax::SyntaxConfig;
use minijinja::value::{Serde, Value};
use minijinja::{Environment, Error, HtmlEscape, Output, State};
pub use plot::{Figure, Plot};
use serde::Serialize;

const TEMPLATES: [(&str, &str); 8] = [
    ("style.css", include_str!("templates/style.css")),
    ("page.html", include_str!("templates/page.html")),
    ("plot.html", include_str!("templates/plot.html")),
    ("student.html", include_str!("templates/student.html")),
    ("mark.html", include_str!("templates/mark.html")),
    ("marking.html", include_str!("templates/marking.html")),
    ("gallery.html", include_str!("templates/gallery.html")),
    ("class.html", include_str!("templates/class.html")),
];

static ENGINE: LazyLock<Environment> = LazyLock::new(|| {
    let mut engine = Environment::new();
    engine.set_syntax(SyntaxConfig::builder().trim_blocks(true).build().expect("the delimiters are the usual ones"));
    engine.set_formatter(write_value);
    engine.add_filter("prose", prose);
    engine.add_filter("highlight", highlight::highlight);
    engine.add_filter("line_numbers", |text: &str| {
        (1..=text.lines().count()).map(|n| format!("{n}\n")).collect::<String>()
    });
    engine.add_filter("points", |points: Option<f64>| points.map(|points| base::number(points, 6)).unwrap_or_default());
    for (name, source) in TEMPLATES {
        engine.add_template(name, source).expect("the kit's own templates are valid");
    }
    engine
});

/// Fills in the template called `name`.
pub fn render(name: &str, data: &impl Serialize) -> Result<String> {
    ENGINE.get_template(name)?.render(Serde(data)).with_context(|| format!("cannot fill in {name}"))
}

/// Text as HTML, without control characters. A slash is harmless, and stays readable in marks and paths.
pub fn escape(text: &str) -> String {
    HtmlEscape(&base::text::printable(text)).to_string().replace("&#x2f;", "/")
}

fn write_value(out: &mut Output, state: &mut State, value: &Value) -> Result<(), Error> {
    match value.as_str() {
        Some(text) if !value.is_safe() => Ok(out.write_str(&escape(text))?),
        _ => minijinja::escape_formatter(out, state, value),
    }
}

/// Sets what lies between backticks as code.
fn prose(text: &str) -> Value {
    let mut html = String::new();
    for (index, part) in text.split('`').map(escape).enumerate() {
        let is_code = index % 2 == 1;
        html += &if is_code { format!("<code>{part}</code>") } else { part };
    }
    Value::from_safe_string(html)
}
