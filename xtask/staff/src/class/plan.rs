//! Decides whose record each upload belongs in.

use anyhow::{Result, ensure};
use base::text::quoted;

use super::Marks;
use super::record::Route;
use crate::files;
use crate::identity::Identity;
use crate::upload::Submission;

/// One student, with what they have just handed in. With nothing new, their kept files are graded again if need be.
pub struct Job {
    pub id: String,
    pub identity: Identity,
    /// Those that came through the LMS are first.
    pub uploads: Vec<Upload>,
}

pub struct Upload {
    pub submission: Submission,
    pub route: Route,
    /// Whether its files are laid over the attempt that counts.
    pub is_patch: bool,
}

/// A job for everyone who has a record or an upload. A patch needs a record to go onto.
pub fn plan(marks: &Marks, mut uploads: Vec<Submission>, are_patches: bool) -> Result<Vec<Job>> {
    let mut jobs = Vec::new();
    for record in marks.records() {
        let record = record?;
        jobs.push(Job { id: record.id, identity: record.identity, uploads: Vec::new() });
    }
    // What came by e-mail is matched by name to what came through the LMS, so that goes first.
    uploads.sort_by_key(|upload| upload.identity.lms.is_none());
    let uploaders: Vec<_> = uploads.iter().map(|upload| upload.identity.clone()).collect();
    for upload in uploads {
        let identity = &upload.identity;
        // A class's download is never a patch, even if it is named beside one.
        let is_patch = are_patches && (identity.lms.is_none() || uploaders.len() == 1);
        let found = find(&jobs, identity, &uploaders);
        ensure!(
            found.is_some() || !is_patch,
            "{} is no student's id, so there is nothing to patch; name the folder as theirs is under `students`",
            quoted(&identity.name)
        );
        let (index, mut route) = found.unwrap_or_else(|| {
            jobs.push(Job { id: unused_id(identity, &jobs), identity: identity.clone(), uploads: Vec::new() });
            (jobs.len() - 1, Route::Name)
        });
        let job = &mut jobs[index];
        if identity.lms.is_some() {
            job.identity = identity.clone();
            route = Route::Lms;
        }
        job.uploads.push(Upload { submission: upload, route, is_patch });
    }
    Ok(jobs)
}

/// The job of the student with this identity, and how it was matched. `uploaders` are all those of this run.
fn find(jobs: &[Job], identity: &Identity, uploaders: &[Identity]) -> Option<(usize, Route)> {
    let key = identity.key();
    if let Some(index) = jobs.iter().position(|job| job.identity.key() == key) {
        return Some((index, Route::Name));
    }
    let only = |is_theirs: &dyn Fn(&Job) -> bool| {
        let mut found = (0..jobs.len()).filter(|index| is_theirs(&jobs[*index]));
        found.next().filter(|_| found.next().is_none())
    };
    let is_id_of = |owner: &Identity, name: &str| id_of(owner).to_lowercase() == name.to_lowercase();
    if identity.lms.is_none() {
        let name = &identity.name;
        let by_id = only(&|job| job.id == *name || is_id_of(&job.identity, name));
        let by_name = || only(&|job| job.identity.lms.is_some() && job.identity.is_called(name));
        return by_id.map(|index| (index, Route::Id)).or_else(|| Some((by_name()?, Route::Name)));
    }
    // An e-mail may have been graded before the download. It joins only a student who has no namesake.
    let has_namesake = |name: &str| {
        let mut everyone = uploaders.iter().chain(jobs.iter().map(|job| &job.identity));
        everyone.any(|other| other.lms.is_some() && other.key() != key && other.is_called(name))
    };
    let is_theirs = |name: &str| is_id_of(identity, name) || identity.is_called(name) && !has_namesake(name);
    only(&|job| job.identity.lms.is_none() && is_theirs(&job.identity.name)).map(|index| (index, Route::Lms))
}

fn id_of(identity: &Identity) -> String {
    let name = files::safe_name(&identity.name);
    match identity.lms_id() {
        Some(id) if id != name => format!("{name}_{}", files::safe_name(id)),
        // A spreadsheet would read digits alone as a number.
        _ if name == identity.name && name.contains(char::is_alphabetic) => name,
        _ => format!("{name}_{}", &files::hash(identity.key())[..6]),
    }
}

/// An id names a folder, so it must differ from the others by more than its case.
fn unused_id(identity: &Identity, jobs: &[Job]) -> String {
    let id = id_of(identity);
    let is_taken = jobs.iter().any(|job| job.id.to_lowercase() == id.to_lowercase());
    if is_taken { format!("{id}_{}", &files::hash(identity.key())[..8]) } else { id }
}
