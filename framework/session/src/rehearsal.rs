//! Runs a scene that nobody has seen, to learn how much of it can be shown.

use std::time::{Duration, Instant};

use authoring::Fault;
use authoring::draw::picture::View;
use base::Program;

use crate::{HistoryBudget, OpenOptions, Session};

/// How many of a worker's scenes are worth trying.
pub const MAX_REHEARSED_SCENES: usize = 20;
/// How much of a scene is run, in real seconds at its own pace.
const SECONDS: f64 = 5.0;
/// How often it is drawn on the way.
const PICTURES: u64 = 10;

#[derive(Debug, Default)]
pub struct Rehearsal {
    /// The last frame that was reached and drawn, if any was.
    pub last_frame: Option<u64>,
    pub ran_out_of_time: bool,
    pub fault: Option<Fault>,
}

/// Runs the first seconds of `scene` with its defaults, and gives up on a slow one after about `budget`.
pub fn rehearse(program: &Program, scene: &str, budget: Duration) -> Rehearsal {
    let mut rehearsal = Rehearsal::default();
    rehearsal.fault = run(program, scene, budget, &mut rehearsal).err();
    rehearsal
}

fn run(program: &Program, scene: &str, budget: Duration, rehearsal: &mut Rehearsal) -> Result<(), Fault> {
    let opening = OpenOptions { scene: Some(scene.into()), ..OpenOptions::default() };
    let mut session = Session::open(program, &opening, HistoryBudget::default())?;
    let (timing, began) = (session.status().timing, Instant::now());
    let end = ((SECONDS * timing.pace / timing.dt).round() as u64).min(timing.last_frame.unwrap_or(u64::MAX));
    for picture in 0..=PICTURES {
        let goal = (end as f64 * picture as f64 / PICTURES as f64) as u64;
        let has_arrived = session.seek_for(goal, budget.saturating_sub(began.elapsed()));
        let stopped = session.fault().cloned();
        let drawn = session.draw(&View::new(session.status().camera, [640.0, 360.0].into()));
        if let Some(fault) = drawn.fault.or(session.fault().cloned()).filter(|_| stopped.is_none()) {
            return Err(fault);
        }
        if picture > 0 || stopped.is_none() {
            rehearsal.last_frame = Some(session.status().frame);
        }
        stopped.map_or(Ok(()), Err)?;
        if !has_arrived || picture < PICTURES && began.elapsed() >= budget {
            rehearsal.ran_out_of_time = true;
            break;
        }
    }
    Ok(())
}
