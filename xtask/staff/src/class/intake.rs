//! Adds a student's uploads to their record as attempts. No attempt is ever dropped.

use std::collections::BTreeMap;

use anyhow::{Context, Result};
use xtask::project::ASSETS;

use super::Marks;
use super::newest::newest;
use super::plan::{Job, Upload};
use super::record::{Arrival, Attempt, Record, Route};
use crate::files;
use crate::upload::{Contents, Expected, HandIn, Unpacker, Work};

/// The start of 1981. An archive that records no times gives 1980 or 1970.
const EARLIEST_REAL_TIME: u64 = 347_155_200;

pub struct Intake<'a> {
    pub marks: &'a Marks,
    pub expected: &'a Expected,
}

impl Intake<'_> {
    pub fn add_uploads(&self, job: &Job, record: &mut Record) -> Result<()> {
        record.identity = job.identity.clone();
        let shares_name = job.uploads.iter().filter(|upload| upload.route == Route::Name).count() > 1;
        for Upload { submission, route, is_patch } in &job.uploads {
            for hand_in in submission.hand_ins() {
                let shares_name = shares_name && *route == Route::Name;
                let arrival =
                    Arrival { route: *route, place: submission.place.clone(), shares_name, ..times_of(&hand_in) };
                self.add(record, &hand_in, arrival, *is_patch)?;
            }
        }
        Ok(())
    }

    fn add(&self, record: &mut Record, hand_in: &HandIn, arrival: Arrival, is_patch: bool) -> Result<()> {
        let mut unpacker = Unpacker::for_student(&self.marks.scratch())?;
        let work = self.expected.work_in(&hand_in.files, &mut unpacker);
        let mut attempt = attempt_of(&work, arrival)?;
        let known = record.attempts.iter().rposition(|known| is_same_upload(known, &attempt));
        if let Some(index) = known {
            merge(&mut record.attempts[index].arrival, attempt.arrival.clone());
            if !is_patch || record.attempts[index].patch_of.is_some() {
                return Ok(());
            }
        }
        // The first attempt's written work lies at the top, and each later one's in a folder beside it.
        let number = record.attempts.len() + 1;
        let folder = if number == 1 { "written".into() } else { format!("written/attempt-{number}") };
        for (name, source) in &work.written {
            let path = format!("{folder}/{name}");
            base::file::write_keeping_old(&self.marks.student(&record.id).join(&path), files::read(source)?)?;
            attempt.written.insert(name.clone(), path);
        }
        // An asset is kept under its hash, so that attempts share those that have not changed.
        for (name, source) in &work.assets.0 {
            let path = format!("{ASSETS}/{}", attempt.hashes[&format!("{ASSETS}/{name}")]);
            base::file::copy(source, &self.marks.student(&record.id).join(&path))?;
            attempt.assets.insert(name.clone(), path);
        }
        if is_patch {
            let base = patch_base(record, known).with_context(|| format!("{} has no attempt to patch", record.id))?;
            attempt = patched(record, base, attempt)?;
            if let Some(index) = known {
                // The TA first gave these files as a whole attempt by mistake, and that must not count any longer.
                record.replaced.push(record.attempts[index].hash.clone());
            }
        }
        record.attempts.push(attempt);
        record.counted = newest(record, 0..record.attempts.len()).unwrap_or(0);
        Ok(())
    }
}

fn times_of(hand_in: &HandIn) -> Arrival {
    let files = hand_in.files.iter().filter(|(_, entry)| matches!(entry.contents, Contents::At(_)));
    let modified = files.map(|(_, entry)| entry.modified).max().filter(|time| *time > EARLIEST_REAL_TIME).unwrap_or(0);
    Arrival {
        order: hand_in.files.iter().map(|(order, _)| *order).max().unwrap_or(0),
        first_modified: modified,
        last_modified: modified,
        late: hand_in.late,
        submitted: hand_in.submitted,
        ..Arrival::default()
    }
}

fn attempt_of(work: &Work, mut arrival: Arrival) -> Result<Attempt> {
    let mut hashes = BTreeMap::new();
    for (name, text) in work.sources.iter().flat_map(|sources| &sources.0) {
        hashes.insert(format!("rules/{name}"), files::hash(text));
    }
    for (name, path) in &work.written {
        hashes.insert(format!("written/{name}"), files::hash(files::read(path)?));
    }
    for (name, path) in &work.assets.0 {
        hashes.insert(format!("{ASSETS}/{name}"), files::hash(files::read(path)?));
    }
    // A loose file came after the archive, so the archive's stamp is not the attempt's.
    arrival.packed = work.manifest.as_ref().filter(|_| !work.has_loose_files).map_or(0, |manifest| manifest.packed);
    Ok(Attempt {
        hash: files::hash(serde_json::to_vec(&(&hashes, &work.doubts))?),
        arrival,
        names: work.manifest.iter().flat_map(|manifest| manifest.names()).cloned().collect(),
        notes: work.notes.clone(),
        doubts: work.doubts.clone(),
        hashes,
        sources: work.sources.clone(),
        ..Attempt::default()
    })
}

/// The same files are another attempt if they were packed or handed in at another time.
fn is_same_upload(known: &Attempt, new: &Attempt) -> bool {
    let (old, arrival) = (&known.arrival, &new.arrival);
    // The first release kept neither the place nor the times.
    let has_same_times = old.place.is_empty() || (old.order, old.packed) == (arrival.order, arrival.packed);
    known.hash == new.hash && has_same_times && (old.route == Route::Lms) == (arrival.route == Route::Lms)
}

fn merge(known: &mut Arrival, new: Arrival) {
    if known.place.is_empty() {
        *known = Arrival { route: known.route, submitted: new.submitted.or(known.submitted), ..new };
        return;
    }
    if known.first_modified == 0 || (1..known.first_modified).contains(&new.first_modified) {
        known.first_modified = new.first_modified;
    }
    known.last_modified = known.last_modified.max(new.last_modified);
    known.shares_name |= new.shares_name;
    // The LMS withdraws its word when the student is given an extension there.
    known.late = new.late;
}

/// The attempt that counts or, if that is the patch itself given earlier as a whole, the newest other one.
fn patch_base(record: &Record, itself: Option<usize>) -> Option<usize> {
    let others = (0..record.attempts.len()).filter(|index| Some(*index) != itself);
    others.clone().find(|index| *index == record.counted).or_else(|| newest(record, others))
}

fn patched(record: &Record, base_index: usize, patch: Attempt) -> Result<Attempt> {
    let base = &record.attempts[base_index];
    let is_usable = patch.sources.is_some() || !patch.written.is_empty();
    anyhow::ensure!(is_usable, "the patch for {} cannot be used: {}", record.id, patch.doubts.join("; "));
    let names: Vec<_> = patch.hashes.keys().filter_map(|path| Some(path.split_once('/')?.1)).collect();
    let note = format!("staff laid {} over attempt {}", names.join(", "), base_index + 1);
    let mut whole = Attempt {
        hash: patch.hash.clone(),
        arrival: patch.arrival.clone(),
        patch_of: Some(base_index),
        notes: vec![note],
        graded: None,
        ..base.clone()
    };
    whole.hashes.extend(patch.hashes);
    whole.written.extend(patch.written);
    whole.assets.extend(patch.assets);
    if let Some(files) = patch.sources {
        whole.sources.get_or_insert_default().0.extend(files.0);
    }
    Ok(whole)
}
