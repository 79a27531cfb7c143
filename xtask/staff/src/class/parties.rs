//! Who each upload earns marks for: one student, or a team that is marked once.

use std::collections::BTreeMap;

use base::text::quoted;

use super::newest::newest;
use super::record::Record;
use super::roster::Roster;
use super::ta_marks::{MEMBER_PREFIX, TaMarks};
use super::team_list::TeamList;
use crate::files::safe_name;
use crate::identity::name_words;
use crate::lms::Owners;

/// A student or a team, with all that was uploaded for them.
pub struct Party<'a> {
    pub team: Option<String>,
    pub members: Vec<Member>,
    /// There are several where more than one member of a team uploaded.
    pub records: Vec<&'a Record>,
    /// Why it is not certain who they are.
    pub doubts: Vec<String>,
}

pub struct Member {
    /// The id of their row among the TA's marks.
    pub id: String,
    /// The roster's name for them, if it has one.
    pub name: String,
    /// Their index among the roster's people.
    pub person: Option<usize>,
}

/// Everything that says who is who.
pub struct Directory<'a> {
    pub roster: Option<&'a Roster>,
    pub teams: &'a TeamList,
    pub ta_marks: &'a TaMarks,
}

impl Directory<'_> {
    pub fn parties<'a>(&self, records: &'a [Record]) -> Vec<Party<'a>> {
        let (mut parties, mut index_of) = (Vec::<Party>::new(), BTreeMap::new());
        for record in records {
            let party = self.party_of(record);
            if party.team.is_some() {
                let mut members: Vec<_> = party.members.iter().map(|member| name_words(&member.id)).collect();
                members.sort();
                let index = *index_of.entry(members).or_insert(parties.len());
                if let Some(known) = parties.get_mut(index) {
                    known.records.push(record);
                    known.doubts.extend(party.doubts);
                    continue;
                }
            }
            parties.push(party);
        }
        parties
    }

    /// The LMS's groups come first, then the team list, and last the students' own word.
    fn party_of<'a>(&self, record: &'a Record) -> Party<'a> {
        let mut party = Party { team: None, members: Vec::new(), records: vec![record], doubts: Vec::new() };
        let person = match self.owners(record) {
            Owners::Group(name, people) => {
                let everyone = self.roster.map_or(&[][..], Roster::people);
                let member = |index: usize| {
                    let person = &everyone[index];
                    self.member(format!("{MEMBER_PREFIX}{}_{}", safe_name(&person.name), person.id), "", Some(index))
                };
                return Party { team: Some(name), members: people.into_iter().map(member).collect(), ..party };
            }
            Owners::One(index) => Some(index),
            Owners::Absent => None,
            Owners::Ambiguous(cause) => {
                party.doubts.push(format!("{cause}; give their `login`"));
                None
            }
        };
        let is_uploader = |listed: &String| match (person, self.find(listed)) {
            (Some(uploader), Some(listed)) => uploader == listed,
            _ => record.identity.is_called(listed) || record.id == *listed,
        };

        let named_team = self.teams.0.iter().find(|(team, _)| record.identity.is_called(team));
        if named_team.is_some() {
            party.doubts.clear();
        }
        let listed_team =
            named_team.or_else(|| self.teams.0.iter().find(|(_, members)| members.iter().any(is_uploader)));
        let latest = newest(record, 0..record.attempts.len()).unwrap_or(0);
        let names = &record.attempts[latest].names;
        if let Some((team, members)) = listed_team {
            party.team = Some(team.clone());
            party.members = members.iter().map(|listed| self.listed_member(listed)).collect();
        } else if names.len() > 1 {
            party.members = names.iter().map(|name| self.listed_member(name)).collect();
            party.team = Some(names.join(" & "));
            if !names.iter().any(is_uploader) && person.is_some() {
                party.doubts.push(format!("{} uploaded it, and is not named in it", quoted(&record.identity.name)));
            }
        } else {
            party.members.push(self.member(record.id.clone(), &record.identity.name, person));
        }
        party
    }

    fn owners(&self, record: &Record) -> Owners {
        let Some(roster) = self.roster else { return Owners::Absent };
        let login = &self.ta_marks.of(&record.id).login;
        if login.is_empty() {
            return roster.owners(&record.identity);
        }
        match roster.find(login) {
            Owners::Absent => Owners::Ambiguous(format!("nobody on the roster has the login {}", quoted(login))),
            found => found,
        }
    }

    fn find(&self, text: &str) -> Option<usize> {
        match self.roster?.find(text) {
            Owners::One(index) => Some(index),
            _ => None,
        }
    }

    fn listed_member(&self, listed: &str) -> Member {
        let id = format!("{MEMBER_PREFIX}{}", safe_name(listed));
        let login = &self.ta_marks.of(&id).login;
        let person = self.find(if login.is_empty() { listed } else { login });
        self.member(id, listed, person)
    }

    fn member(&self, id: String, own_name: &str, person: Option<usize>) -> Member {
        let name = self.roster.zip(person).map_or(own_name, |(roster, index)| &roster.people()[index].name);
        Member { id, name: name.into(), person }
    }
}
