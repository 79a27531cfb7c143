//! What a second thread gains a scene.

use anyhow::{Result, ensure};
use session::Session;

use crate::bench::{median, seconds};

const ROUNDS: usize = 15;

/// Opens a scene on one thread and on two, and lets them take turns of so many `steps`. Prints their medians.
///
/// Later sessions get one thread, as the other benchmarks want.
pub fn print(name: &str, steps: u64, open: impl Fn() -> Result<Session>) -> Result<()> {
    let open_on = |threads| {
        base::threads::choose(Some(threads));
        open()
    };
    let (mut two, mut one) = (open_on(2)?, open_on(1)?);
    let turn = |session: &mut Session| seconds(|| Ok(session.seek(session.status().frame + steps)?));
    let rounds = (0..ROUNDS).map(|_| Ok([turn(&mut one)?, turn(&mut two)?])).collect::<Result<Vec<_>>>()?;
    ensure!(one.status().readouts == two.status().readouts, "{name} has other numbers on two threads than on one");
    let milliseconds = |which: usize| median(rounds.iter().map(|round| 1e3 * round[which] / steps as f64).collect());
    let gain = median(rounds.iter().map(|[one, two]| one / two).collect());
    println!(
        "{name}: {:.3} ms a step on one thread, {:.3} on two, which is {gain:.2} times as fast (target: 1.6)",
        milliseconds(0),
        milliseconds(1)
    );
    Ok(())
}
