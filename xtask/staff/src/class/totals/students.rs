//! Follows each student from one homework to the next: by their login, or else by a name that only they have.

use std::collections::BTreeMap;

use super::homework::{Entry, HomeworkMarks, Mark};
use crate::identity::{is_same_name, plain_words};

pub struct Student {
    pub name: String,
    pub login: String,
    /// Their marks, by the homework's index.
    marks: BTreeMap<usize, Mark>,
    /// Why some of their marks may be in another row.
    pub doubt: Option<String>,
}

impl Student {
    pub fn mark(&self, homework: usize) -> Mark {
        self.marks.get(&homework).copied().unwrap_or(Mark::Missing)
    }
}

pub fn join(homeworks: &[HomeworkMarks]) -> Vec<Student> {
    let numbered = homeworks.iter().enumerate();
    let mut entries: Vec<_> =
        numbered.flat_map(|(index, own)| own.entries.iter().map(move |entry| (index, entry))).collect();
    // Those with logins go first, so that namesakes are known by the time that a name must serve.
    entries.sort_by_key(|(_, entry)| (entry.login.is_empty(), entry.mark == Mark::Missing));
    let mut students: Vec<Student> = Vec::new();
    for (homework, entry) in entries {
        let found = candidates(&students, entry);
        if let [index] = found[..]
            && (entry.mark == Mark::Missing || students[index].mark(homework) == Mark::Missing)
        {
            if entry.mark != Mark::Missing {
                students[index].marks.insert(homework, entry.mark);
            }
            continue;
        }
        let doubt = (!found.is_empty()).then(|| {
            format!(
                "{} has a mark that fits several rows; grade it with a roster, and give `login`",
                homeworks[homework].name
            )
        });
        for index in found {
            students[index].doubt.clone_from(&doubt);
        }
        let marks = BTreeMap::from([(homework, entry.mark)]);
        students.push(Student { name: entry.name.clone(), login: entry.login.clone(), marks, doubt });
    }
    students.sort_by_cached_key(|student| (plain_words(&student.name), student.login.clone()));
    students
}

fn candidates(students: &[Student], entry: &Entry) -> Vec<usize> {
    let is_theirs = |student: &Student| {
        if entry.login.is_empty() {
            let user_name = student.login.split('@').next().unwrap_or_default();
            is_same_name(&student.name, &entry.name) || user_name.eq_ignore_ascii_case(&entry.name)
        } else {
            student.login.eq_ignore_ascii_case(&entry.login)
        }
    };
    (0..students.len()).filter(|index| is_theirs(&students[*index])).collect()
}
