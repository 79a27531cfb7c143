//! Settles one student's or team's mark: whose upload, which attempt, how late, and with which of the TA's cells.

use anyhow::Result;
use jiff::ZonedDateTime;
use jiff::civil::DateTime;

use super::choice::{Candidates, Doubt};
use super::lateness::{self, Lateness};
use super::newest::{compare_arrivals, newest};
use super::parties::{Member, Party};
use super::record::{Record, Route};
use super::roster::{Roster, has_login};
use super::rows::Row;
use super::scheme::Scheme;
use super::ta_marks::{TaMark, TaMarks};
use crate::identity::{Lms, is_same_name};
use crate::lms::Person;

pub struct Decision {
    /// The mark of the student, or of the team as a whole.
    pub row: Row,
    /// Each member's mark, if it is a team.
    pub members: Vec<Row>,
    /// Where the feedback goes in the LMS's zip file, for each upload.
    pub feedback_folders: Vec<String>,
    /// The records among which the TA may choose, so that each needs a row among their marks.
    pub markable: Vec<(String, String)>,
    /// An attempt's index, and the time that the roster gives it. Later rosters will tell only of later attempts.
    pub roster_time: Option<(usize, DateTime)>,
}

pub struct Decider<'a> {
    pub scheme: &'a Scheme,
    pub roster: Option<&'a Roster>,
    pub ta_marks: &'a TaMarks,
}

/// What counts of one record.
struct Counted<'a> {
    record: &'a Record,
    attempt: usize,
    lateness: Lateness,
    doubts: Vec<Doubt>,
    roster_time: Option<(usize, DateTime)>,
}

impl Decider<'_> {
    pub fn decide(&self, party: &Party) -> Result<Decision> {
        let mut uploads = party.records.iter().map(|record| self.count(party, record)).collect::<Result<Vec<_>>>()?;
        let are_alike = uploads.iter().all(|upload| upload.attempt().has_same_rules(uploads[0].attempt()));
        let lead = uploads.swap_remove(self.lead(&uploads, are_alike));
        let Counted { record, attempt, lateness, mut doubts, roster_time } = lead;

        // A team is marked once, in whichever of its rows the TA used.
        let mut filled: Vec<_> = party.records.iter().map(|record| self.ta_marks.of(&record.id)).collect();
        filled.retain(|mark| !mark.is_blank());
        let ta = filled.first().copied().unwrap_or(self.ta_marks.of(&record.id));
        let mut identity_doubts: Vec<_> = party.doubts.iter().map(|text| Doubt::new(text, true)).collect();
        if filled.iter().any(|other| *other != ta) {
            identity_doubts.push(Doubt::new("you have marked the team in several rows; keep one", true));
        }
        if !are_alike && ta.attempt.is_none() {
            let text =
                format!("the members uploaded different work; {} counts, unless `attempt` names another", record.id);
            doubts.push(Doubt::new(text, false));
        }

        let row_for = |id: &str, name: &str, person: Option<usize>, ta: TaMark| {
            let mut row = Row::new(&record.attempts[attempt], ta, &lateness, doubts.clone(), self.scheme);
            identity_doubts.iter().for_each(|doubt| row.add_doubt(doubt.clone()));
            if record.attempts.len() > 1 {
                let which = if row.ta.attempt.is_some() { "chosen by staff" } else { "the newest accepted" };
                row.notes.push(format!("attempt {} of {} counts, {which}", attempt + 1, record.attempts.len()));
            }
            let login = match (self.person(person), &record.identity.lms) {
                (Some(person), _) => person.account.clone(),
                // Moodle's ids change with each assignment, and Brightspace's are in no gradebook.
                (None, Some(Lms::Canvas { .. } | Lms::Blackboard { .. })) if party.team.is_none() => {
                    record.identity.lms_id().unwrap_or_default().into()
                }
                (None, _) => String::new(),
            };
            Row { id: id.into(), name: name.into(), record_id: record.id.clone(), attempt, person, login, ..row }
        };
        let member_row = |member: &Member| {
            let own = ta.with_member(self.ta_marks.of(&member.id));
            Row { team: party.team.clone(), ..row_for(&member.id, &member.name, member.person, own) }
        };
        let (row, members) = match &party.team {
            Some(team) => (row_for(&record.id, team, None, ta.clone()), party.members.iter().map(member_row).collect()),
            None => (row_for(&record.id, &party.members[0].name, party.members[0].person, ta.clone()), Vec::new()),
        };
        let label = if party.team.is_some() { format!("{} (team)", row.name) } else { row.name.clone() };
        let markable = party.records.iter().filter(|other| other.id == record.id || !are_alike);
        let markable = markable.map(|record| (record.id.clone(), label.clone())).collect();
        let folder_of = |record: &&Record| record.identity.feedback_folder().unwrap_or(&record.id).to_owned();
        let feedback_folders = party.records.iter().map(folder_of).collect();
        Ok(Decision { row, members, feedback_folders, markable, roster_time })
    }

    /// Which member's upload stands for a team: the TA's choice, the least late of equal ones, or else the newest.
    fn lead(&self, uploads: &[Counted], are_alike: bool) -> usize {
        if let Some(chosen) = uploads.iter().position(|upload| self.ta_marks.of(&upload.record.id).attempt.is_some()) {
            return chosen;
        }
        let is_better = |a: &Counted, b: &Counted| {
            if are_alike {
                let rank =
                    |upload: &Counted| (upload.attempt().written.is_empty(), upload.lateness.days.unwrap_or(u32::MAX));
                return rank(a) < rank(b);
            }
            let by_age = compare_arrivals(&a.attempt().arrival, &b.attempt().arrival);
            a.attempt().graded.is_some()
                && (b.attempt().graded.is_none() || by_age.is_some_and(|age| age.ordering.is_gt()))
        };
        (0..uploads.len()).fold(0, |best, next| if is_better(&uploads[next], &uploads[best]) { next } else { best })
    }

    fn count<'a>(&self, party: &Party, record: &'a Record) -> Result<Counted<'a>> {
        let person = self.person(party.members.iter().find_map(|member| member.person));
        let (lateness, roster_time) = self.lateness(party, record, person);
        let came_by_name = record.attempts.iter().any(|attempt| attempt.arrival.route == Route::Name);
        let has_no_namesake = person.filter(|_| came_by_name).is_some_and(|person| {
            let everyone = self.roster.map_or(&[][..], Roster::people);
            everyone.iter().filter(|other| is_same_name(&other.name, &person.name)).count() == 1
        });
        let candidates = Candidates { record, scheme: self.scheme, lateness: &lateness, has_no_namesake };
        let count = record.attempts.len();
        let (attempt, doubts) = match self.ta_marks.of(&record.id).attempt.map(|number| number as usize) {
            Some(number) if (1..=count).contains(&number) => (number - 1, Vec::new()),
            Some(number) => {
                let cause = format!("{} has attempts 1 to {count}, and no attempt {number}", record.id);
                return Err(self.ta_marks.error(&record.id, cause));
            }
            None => {
                let attempt = candidates.default_choice();
                (attempt, candidates.doubts(attempt))
            }
        };
        Ok(Counted { record, attempt, lateness: lateness[attempt].clone(), doubts, roster_time })
    }

    /// How late each attempt is. A roster speaks only of the student's latest upload through the LMS.
    fn lateness(
        &self,
        party: &Party,
        record: &Record,
        person: Option<&Person>,
    ) -> (Vec<Lateness>, Option<(usize, DateTime)>) {
        let all = 0..record.attempts.len();
        let uploads = all.clone().filter(|index| record.attempts[*index].arrival.route == Route::Lms);
        let latest = newest(record, uploads).map(|index| record.unpatched(index));
        let is_known = |time: &DateTime| record.attempts.iter().any(|attempt| attempt.arrival.submitted == Some(*time));
        let new_time = person.and_then(|person| person.submitted).filter(|time| !is_known(time));

        let judge = |index: usize| {
            let mut arrival = record.attempts[index].arrival.clone();
            let kept_time = arrival.submitted;
            if Some(index) == latest {
                arrival.late |= person.is_some_and(|person| person.late);
                arrival.submitted = new_time.or(kept_time);
            }
            let Some(deadline) = &self.scheme.deadline else {
                // Without a policy, the word is only passed on.
                let is_late = arrival.late || person.is_some_and(|person| person.late);
                return Lateness { is_late, ..Lateness::default() };
            };
            let gives_late_flags = matches!(record.identity.lms, Some(Lms::Canvas { .. }));
            let mut lateness =
                deadline.judge(&arrival, gives_late_flags, self.extension(party).unwrap_or(&deadline.due));
            if let Some(kept) = kept_time.filter(|_| arrival.submitted != kept_time) {
                let kept = lateness::shown(kept);
                lateness.doubt =
                    Some(format!("these files were there on {kept}; grade a new download, or give `days_late`"));
            }
            lateness
        };
        let is_untimed = |index: &usize| record.attempts[*index].arrival.submitted.is_none();
        (all.map(|index| judge(record.unpatched(index))).collect(), latest.filter(is_untimed).zip(new_time))
    }

    /// A team hands in together, so it has the longest extension that any member has.
    fn extension(&self, party: &Party) -> Option<&ZonedDateTime> {
        let extensions = self.scheme.deadline.as_ref()?.extensions.iter();
        extensions.filter(|(who, _)| self.is_named(party, who)).map(|(_, due)| due).max()
    }

    /// Whether `who` is the party, or one of its members, by name, login or id.
    pub fn is_named(&self, party: &Party, who: &str) -> bool {
        let is_member = |member: &Member| {
            member.id == who
                || is_same_name(&member.name, who)
                || self.person(member.person).is_some_and(|person| has_login(person, who))
        };
        let is_uploader = |record: &&Record| {
            record.id == who || record.identity.lms_id() == Some(who) || record.identity.is_called(who)
        };
        party.team.as_ref().is_some_and(|team| is_same_name(team, who))
            || party.members.iter().any(is_member)
            || party.records.iter().any(is_uploader)
    }

    fn person(&self, index: Option<usize>) -> Option<&Person> {
        Some(&self.roster?.people()[index?])
    }
}

impl Counted<'_> {
    fn attempt(&self) -> &super::record::Attempt {
        &self.record.attempts[self.attempt]
    }
}
