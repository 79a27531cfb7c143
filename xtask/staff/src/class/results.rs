//! The marks of a whole class, from its records, roster and teams and the TA's cells. Nothing here builds any code.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::Result;
use base::text::quoted;

use super::Marks;
use super::choice::Doubt;
use super::decision::{Decider, Decision};
use super::parties::{Directory, Party};
use super::record::Record;
use super::roster::Roster;
use super::rows::Row;
use super::scheme::Scheme;
use super::ta_marks::{MEMBER_PREFIX, TaMarks};
use super::team_list::TeamList;
use crate::identity::name_words;
use crate::lms::Owners;

pub struct Results {
    pub decisions: Vec<Decision>,
    /// A row for each student, a team's members included.
    pub rows: Vec<Row>,
    /// What the TA should know that concerns no one row.
    pub remarks: Vec<String>,
}

impl Results {
    /// Also gives everyone who is new a row among the TA's marks.
    pub fn of(marks: &Marks, scheme: &Scheme, roster: Option<&Roster>, teams: &TeamList) -> Result<Self> {
        let records: Vec<_> = marks.records().map(|record| record.map(Record::summarised)).collect::<Result<_>>()?;
        let mut ta_marks = TaMarks::read(marks, scheme)?;
        let mut ids: BTreeSet<_> = records.iter().map(|record| record.id.clone()).collect();
        ta_marks.restore_ids(&ids);
        let parties = Directory { roster, teams, ta_marks: &ta_marks }.parties(&records);
        ids.extend(parties.iter().flat_map(|party| &party.members).map(|member| member.id.clone()));
        ta_marks.restore_ids(&ids);
        ta_marks.refuse_strangers(|id| ids.contains(id))?;

        let decider = Decider { scheme, roster, ta_marks: &ta_marks };
        let mut decisions = parties.iter().map(|party| decider.decide(party)).collect::<Result<Vec<_>>>()?;
        let mut remarks = ta_marks.remarks.clone();
        remarks.extend(check_extensions(&decider, &parties, &mut decisions));
        let outranked = settle_repeated_students(&mut decisions);
        let mut rows = Vec::new();
        for (index, row) in decisions.iter_mut().flat_map(students).enumerate() {
            if outranked.contains(&index) {
                remarks.push(format!("{}: {} is passed over, for the upload that you chose", row.name, row.record_id));
            } else {
                rows.push(row.clone());
            }
        }

        for decision in &decisions {
            decision.markable.iter().for_each(|(id, name)| ta_marks.add_row(id, name));
            decision.members.iter().for_each(|member| ta_marks.add_row(&member.id, &member.name));
        }
        ta_marks.save_additions()?;
        Ok(Self { decisions, rows, remarks })
    }

    /// Finds a slip in the TA's file now, rather than after the wait for grading.
    pub fn check_ta_marks(marks: &Marks, scheme: &Scheme) -> Result<()> {
        let may_be_known = |id: &str| {
            let needs_restoring = !id.is_ascii() || id.contains('?');
            needs_restoring || id.starts_with(MEMBER_PREFIX) || !id.is_empty() && marks.student(id).exists()
        };
        TaMarks::read(marks, scheme)?.refuse_strangers(may_be_known)
    }
}

fn students(decision: &mut Decision) -> &mut [Row] {
    if decision.members.is_empty() { std::slice::from_mut(&mut decision.row) } else { &mut decision.members }
}

/// An extension that fits nobody is a slip that costs someone points, and one that fits namesakes is a guess.
fn check_extensions(decider: &Decider, parties: &[Party], decisions: &mut [Decision]) -> Vec<String> {
    let mut remarks = Vec::new();
    for (who, _) in decider.scheme.deadline.iter().flat_map(|deadline| &deadline.extensions) {
        let named: Vec<_> = (0..parties.len()).filter(|index| decider.is_named(&parties[*index], who)).collect();
        if named.is_empty() && decider.roster.is_none_or(|roster| roster.find(who) == Owners::Absent) {
            remarks.push(format!("course.toml: the extension for {} matches nobody", quoted(who)));
        }
        for index in named.iter().filter(|_| named.len() > 1) {
            let text = format!("the extension for {} fits several students; give it by login", quoted(who));
            students(&mut decisions[*index]).iter_mut().for_each(|row| row.add_doubt(Doubt::new(&text, true)));
        }
    }
    remarks
}

/// Holds back a student who has several marks, unless the TA has chosen one. Returns the indices of those not chosen.
fn settle_repeated_students(decisions: &mut [Decision]) -> BTreeSet<usize> {
    let mut rows: Vec<_> = decisions.iter_mut().flat_map(students).collect();
    let mut by_student: BTreeMap<_, Vec<usize>> = BTreeMap::new();
    for (index, row) in rows.iter().enumerate() {
        by_student.entry(row.person.ok_or_else(|| name_words(&row.name))).or_default().push(index);
    }
    let mut outranked = BTreeSet::new();
    for (student, indices) in by_student.into_iter().filter(|(_, indices)| indices.len() > 1) {
        // Off the roster, two uploads under one name are namesakes whom the LMS has told apart, unless a team names one.
        if student.is_err() && indices.iter().all(|index| rows[*index].team.is_none()) {
            continue;
        }
        let chosen: Vec<_> = indices.iter().filter(|index| rows[**index].ta.attempt.is_some()).collect();
        if let [chosen] = chosen[..] {
            outranked.extend(indices.iter().filter(|index| *index != chosen));
            continue;
        }
        let uploads: Vec<_> = indices.iter().map(|index| rows[*index].record_id.clone()).collect();
        let text =
            format!("has a mark from each of {}; fill in `attempt` for the one that counts", uploads.join(" and "));
        indices.iter().for_each(|index| rows[*index].add_doubt(Doubt::new(&text, true)));
    }
    outranked
}
