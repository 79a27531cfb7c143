//! How a scene's cost grows with its size.

use anyhow::Result;
use session::Session;

use crate::bench::{median, seconds};
use crate::processes;

const ROUNDS: usize = 15;

/// What a scene costs from its present frame on.
pub struct Cost {
    /// The time that one step takes.
    pub seconds: f64,
    pub dt: f64,
    /// The worker's peak, where Linux's `/proc` tells it.
    pub megabytes: Option<f64>,
}

/// The costs of a scene, and of one ten times its size.
pub struct Growth {
    pub costs: [Cost; 2],
    time_ratio: f64,
}

impl Growth {
    /// The two take turns, each for its number of `steps`, so that a change in the machine's speed falls on both.
    /// They must be the only open sessions, and have been opened in this order.
    pub fn of(sessions: &mut [Session; 2], steps: [u64; 2]) -> Result<Self> {
        let mut rounds = [[0.0; 2]; ROUNDS];
        for round in &mut rounds {
            for ((session, steps), step) in sessions.iter_mut().zip(steps).zip(round) {
                *step = seconds(|| Ok(session.seek(session.status().frame + steps)?))? / steps as f64;
            }
        }
        let workers = processes::children(std::process::id());
        let costs = [0, 1].map(|which| Cost {
            seconds: median(rounds.iter().map(|round| round[which]).collect()),
            dt: sessions[which].status().timing.dt,
            megabytes: workers.get(which).and_then(|&worker| processes::peak_megabytes(worker)),
        });
        Ok(Self { costs, time_ratio: median(rounds.iter().map(|[small, large]| large / small).collect()) })
    }

    pub fn print(&self, things: &str) {
        self.print_against(things, 12);
    }

    /// Prints the ratios beside a `target` of their own.
    pub fn print_against(&self, things: &str, target: u32) {
        let print = |ratio: f64, what| {
            println!("ten times the {things}: {ratio:.1} times the {what} (target: at most {target})")
        };
        print(self.time_ratio, "time");
        let [small, large] = &self.costs;
        if let Some((small, large)) = small.megabytes.zip(large.megabytes) {
            print(large / small, "memory");
        }
    }
}

impl std::fmt::Display for Cost {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let Self { seconds, dt, megabytes } = self;
        write!(f, "{:.3} ms a step of {dt} s, {:.2} times real time", 1e3 * seconds, dt / seconds)?;
        megabytes.iter().try_for_each(|megabytes| write!(f, ", {megabytes:.1} MB"))
    }
}
