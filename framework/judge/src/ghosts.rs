//! Holds a homework's recorded ghosts to what its solution does now.

use std::path::Path;
use std::time::Duration;

use anyhow::Result;
use authoring::ghost::Ghost;
use authoring::protocol::{Reply, Request};
use base::Program;
use base::outline::Outline;
use base::proof::GhostFindings;
use grading::{compare, snapshot};
use host::{Host, Limits};

/// The processor time that recording one ghost may take.
const RECORDING_LIMIT: Duration = Duration::from_secs(300);
/// With fewer samples than this, a ghost of a longer run cuts visibly across curved paths.
const FEW_SAMPLES: usize = 20;

pub(crate) fn inspect(outline: &Outline, snapshots: &Path, solution: Option<&Program>) -> Result<GhostFindings> {
    let mut findings = GhostFindings::default();
    let mut host = solution.map(|program| Host::start(program, Limits::default())).transpose()?;
    for scene in &outline.scenes {
        let (id, homework) = (&scene.id, &outline.id);
        let stored = match snapshot::load_ghost(snapshots, id) {
            Ok(ghost) => ghost,
            Err(error) => {
                findings.problems.push(format!("{error:#}"));
                continue;
            }
        };
        let (samples, frames) = (stored.samples.len(), stored.last_frame() + 1);
        if samples < FEW_SAMPLES && frames > samples as u64 {
            findings.notes.push(format!(
                "the ghost of `{id}` was thinned to {samples} of its {frames} frames; fewer numbers in its `ghost` would keep more"
            ));
        }
        if let Some(host) = &mut host
            && !is_same(&record(host, id)?, &stored)?
        {
            findings.problems.push(format!("the ghost of `{id}` is stale; run `cargo xtask record {homework}`"));
        }
    }
    Ok(findings)
}

fn record(host: &mut Host, scene: &str) -> Result<Ghost> {
    match host.ask(&Request::RecordGhost { scene: scene.into() }, RECORDING_LIMIT)? {
        Reply::Ghost(ghost) => Ok(ghost),
        _ => Err(host.garbled().into()),
    }
}

fn is_same(fresh: &Ghost, stored: &Ghost) -> Result<bool> {
    Ok(compare::matches(&[serde_json::to_value(fresh)?], &[serde_json::to_value(stored)?], snapshot::GHOST_TOLERANCE))
}
