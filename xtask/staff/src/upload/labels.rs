//! The names that Moodle and Canvas give to what they download.

use super::{Identity, Lms};

/// What the name of a download's file or folder says.
#[derive(Debug, PartialEq)]
pub struct Label {
    pub identity: Identity,
    pub late: bool,
    pub order: u64,
    /// The name that the student gave it.
    pub file: String,
}

pub fn from_lms(name: &str) -> Option<Label> {
    from_moodle(name).or_else(|| from_canvas(name))
}

fn is_number(word: &str) -> bool {
    !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_digit())
}

fn from_moodle(name: &str) -> Option<Label> {
    let (owner, rest) = name.split_once("_assignsubmission_")?;
    let (student, id) = owner.rsplit_once('_').filter(|(_, id)| is_number(id))?;
    let file = rest.split_once('_').map_or("", |(_, file)| file);
    let folder = format!("{owner}_assignsubmission_file{}", if rest == "file" { "" } else { "_" });
    let identity = Identity { name: student.into(), lms: Some(Lms::Moodle { id: id.into(), folder }) };
    Some(Label { identity, late: false, order: 0, file: file.into() })
}

fn from_canvas(name: &str) -> Option<Label> {
    let words: Vec<_> = name.split('_').collect();
    let is_entry = |rest: &[&str]| matches!(rest, ["text.html" | "link.html"]);
    let (student, late, rest) = match &words[..] {
        ["LATE", "anon", rest @ ..] => ("anon", true, rest),
        [student, "LATE", rest @ ..] => (*student, true, rest),
        [student, rest @ ..] => (*student, false, rest),
        [] => return None,
    };
    let (id, order, file) = match rest {
        [id, rest @ ..] if is_entry(rest) => (*id, 0, rest),
        [id, attachment, file @ ..] if !file.is_empty() => (*id, attachment.parse().ok()?, file),
        _ => return None,
    };
    let name = if student == "anon" { format!("anon {id}") } else { student.into() };
    let identity = Identity { name, lms: Some(Lms::Canvas { id: id.into() }) };
    (is_number(id) || student == "anon").then(|| Label { identity, late, order, file: file.join("_") })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(name: &str) -> Option<String> {
        let Label { identity, late, order, file } = from_lms(name)?;
        Some(format!("{}|{}|{late}|{order}|{file}", identity.name, identity.lms_id()?))
    }

    #[test]
    fn download_names_give_the_student() {
        for (name, expected) in [
            ("Zoë_Li_12_assignsubmission_file", "Zoë_Li|12|false|0|"),
            ("Participant_12_assignsubmission_file_", "Participant|12|false|0|"),
            ("A B_12_assignsubmission_file_b_a_hw6.zip", "A B|12|false|0|b_a_hw6.zip"),
            ("lizoe_LATE_7_901_a_b-1.rs", "lizoe|7|true|901|a_b-1.rs"),
            ("LATE_anon_xY3z_901_a.zip", "anon xY3z|xY3z|true|901|a.zip"),
            ("lizoe_7_link.html", "lizoe|7|false|0|link.html"),
        ] {
            assert_eq!(read(name).as_deref(), Some(expected));
        }
        assert_eq!((read("li_zoe_hw6.zip"), read("student_12_hw6.zip")), (None, None));
    }
}
