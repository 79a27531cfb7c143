//! Moodle: a download with a folder for each student or group, and the offline grading worksheet.

mod worksheet;

use anyhow::Result;
use base::text::quoted;

use super::{Gradebook, Label, Owners, Person, System, Wanted, is_number};
use crate::identity::{Identity, Lms, is_same_name, plain_words};
use crate::sheet::Sheet;

pub struct Moodle;

impl System for Moodle {
    fn name(&self) -> &'static str {
        "Moodle"
    }

    /// Reads `<Full Name>_<id>_assignsubmission_file[_<file>]`.
    fn label(&self, name: &str) -> Option<Label> {
        let (owner, rest) = name.split_once("_assignsubmission_")?;
        let (student, id) = owner.rsplit_once('_').filter(|(_, id)| is_number(id))?;
        let file = rest.split_once('_').map_or("", |(_, file)| file);
        let folder = format!("{owner}_assignsubmission_file{}", if rest == "file" { "" } else { "_" });
        Some(Label::new(Identity { name: student.into(), lms: Some(Lms::Moodle { id: id.into(), folder }) }, file))
    }

    fn gradebook(&self, sheet: &Sheet, wanted: &Wanted) -> Result<Option<Gradebook>> {
        worksheet::read(sheet, wanted)
    }

    /// A group's folder has the group's id where a student's has theirs, so an id alone proves nothing.
    fn owners(&self, uploader: &Identity, people: &[Person]) -> Option<Owners> {
        let Some(Lms::Moodle { id, .. }) = &uploader.lms else { return None };
        let words = plain_words(&uploader.name);
        if let Some(group) = group_called(&words, people) {
            return Some(group);
        }
        let Some(index) = people.iter().position(|person| person.id == *id) else { return Some(Owners::Absent) };
        let Person { name, group, .. } = &people[index];
        // Older versions repeat a group's upload for each member, as `<group>-<Full Name>`.
        let group_words = plain_words(group);
        if !group.is_empty() && words.starts_with(&group_words) && is_theirs(&words[group_words.len()..], name) {
            return group_called(&group_words, people);
        }
        let is_anothers = !is_same_name(name, &uploader.name)
            && people.iter().any(|person| is_same_name(&person.name, &uploader.name));
        if is_theirs(&words, name) && !is_anothers {
            return Some(Owners::One(index));
        }
        Some(Owners::Ambiguous(format!(
            "the worksheet gives the id {id} to {}; it may be another assignment's, or lack the column of groups",
            quoted(name)
        )))
    }

    fn advice_on_reuse(&self) -> &'static str {
        "Moodle skips every row that has changed there since the worksheet was downloaded, and your own first upload is \
         such a change. For a regrade, give a fresh worksheet with --roster, or tick \"Allow updating records that have \
         been modified more recently in Moodle than in the spreadsheet\" when you upload."
    }
}

fn group_called(words: &[String], people: &[Person]) -> Option<Owners> {
    // Moodle drops some punctuation from a folder's name.
    let is_member = |person: &Person| !words.is_empty() && plain_words(&person.group).concat() == words.concat();
    let members: Vec<_> = (0..people.len()).filter(|index| is_member(&people[*index])).collect();
    let name = &people[*members.first()?].group;
    if members.iter().any(|index| people[*index].group != *name) {
        return Some(Owners::Ambiguous(format!("several groups have a name like {}", quoted(name))));
    }
    Some(Owners::Group(name.clone(), members))
}

/// Whether a folder's name agrees with the worksheet's. One word is enough, as blind marking gives only "Participant".
fn is_theirs(folder_words: &[String], name: &str) -> bool {
    let ascii = |word: &String| word.chars().filter(char::is_ascii_alphabetic).collect::<String>();
    // Excel writes a question mark for each letter that its encoding lacks.
    name.contains('?')
        || plain_words(name).iter().any(|word| {
            folder_words.iter().any(|other| other == word || !ascii(word).is_empty() && ascii(other) == ascii(word))
        })
}
