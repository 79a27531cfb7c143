//! The course file as students may see it.

use anyhow::Result;
use toml::{Table, Value};

/// The file without its extensions, which name students. Its comments go too, since they may give the reasons.
pub fn for_students(text: &str) -> Result<String> {
    let mut course: Table = toml::from_str(text)?;
    if let Some(Value::Table(homeworks)) = course.get_mut("homework") {
        for section in homeworks.iter_mut().filter_map(|(_, section)| section.as_table_mut()) {
            section.remove("extensions");
        }
    }
    Ok(course.iter().map(|(key, value)| format!("{key} = {}\n", inline(value))).collect())
}

/// A value on one line. JSON's strings are TOML's too, and toml's own writer would lengthen every first build.
fn inline(value: &Value) -> String {
    let string = |text: &str| serde_json::Value::from(text).to_string();
    match value {
        Value::String(text) => string(text),
        Value::Integer(number) => number.to_string(),
        Value::Float(number) => format!("{number:?}"),
        Value::Boolean(flag) => flag.to_string(),
        Value::Datetime(time) => time.to_string(),
        Value::Array(items) => format!("[{}]", items.iter().map(inline).collect::<Vec<_>>().join(", ")),
        Value::Table(table) => {
            let entries: Vec<_> =
                table.iter().map(|(key, value)| format!("{} = {}", string(key), inline(value))).collect();
            format!("{{ {} }}", entries.join(", "))
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::course::Course;

    #[test]
    fn students_see_the_policy_and_no_ones_extension() {
        let text = "version = 1\nlate = { per_day = 0.1 }\n[homework.a]\ndue = 2026-03-02T23:59:00Z\nwritten = 2\n\
                    [homework.a.extensions]\n\"Jo Kim\" = 2 # in hospital\n";
        let public = super::for_students(text).unwrap();
        assert!(!public.contains("Kim") && !public.contains("hospital"));
        let [before, after] = [text, &public].map(|text| Course::parse(text).unwrap());
        assert_eq!((after.terms("a"), after.section("a").due), (before.terms("a"), before.section("a").due));
        assert_eq!(after.section("a").late, before.section("a").late);
    }

    #[test]
    fn comments_go_even_where_there_is_no_extension() {
        assert_eq!(super::for_students("version = 1 # Jo Kim is ill\n").unwrap(), "version = 1\n");
    }
}
