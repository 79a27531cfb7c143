//! Reads the first release's records, each of which held one attempt.

use std::collections::BTreeMap;

use anyhow::Result;
use serde::Deserialize;
use xtask::compile::Sources;

use super::record::{Arrival, Attempt, Graded, Record, Route};
use crate::identity::Identity;

#[derive(Deserialize)]
struct FirstRecord {
    id: String,
    identity: Identity,
    late: bool,
    upload: Upload,
    replaced: Vec<Upload>,
    notes: Vec<String>,
    doubts: Vec<String>,
    hashes: BTreeMap<String, String>,
    sources: Option<Sources>,
    graded: Option<Graded>,
}

#[derive(Deserialize)]
struct Upload {
    /// The uploader's [`Identity::key`].
    name: String,
    hash: String,
}

pub fn read_record(bytes: &[u8]) -> Result<Record> {
    let FirstRecord { id, identity, late, upload, replaced, notes, doubts, hashes, sources, graded } =
        serde_json::from_slice(bytes)?;
    let route = match (upload.name.starts_with("name "), &identity.lms) {
        (false, _) => Route::Lms,
        // A match by name has left its doubt among the others already.
        (true, Some(_)) => Route::Id,
        (true, None) => Route::Name,
    };
    let written =
        hashes.keys().filter_map(|path| Some((path.strip_prefix("written/")?.into(), path.clone()))).collect();
    let arrival = Arrival { route, late, ..Arrival::default() };
    let attempt =
        Attempt { hash: upload.hash, arrival, notes, doubts, hashes, written, sources, graded, ..Attempt::default() };
    let replaced = replaced.into_iter().map(|upload| upload.hash).collect();
    Ok(Record { attempts: vec![attempt], replaced, ..Record::new(id, identity) })
}
