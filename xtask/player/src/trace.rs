//! `trace`: a scene's readouts as CSV.

use std::time::Duration;

use anyhow::Result;
use authoring::protocol::Row;
use session::{HistoryBudget, Session};

use xtask::cli::SceneArgs;
use xtask::kit::Kit;
use xtask::{Outcome, emit};

pub fn run(kit: &Kit, args: &SceneArgs, steps: u64, every: u64) -> Result<Outcome> {
    base::threads::choose(args.threads);
    let program = args.program(&kit.homework(&args.homework)?)?;
    let mut session =
        Session::open(&program, &args.opening(), HistoryBudget { checkpoints: 0, history: usize::MAX, stride: every })?;
    session.seek(0)?;
    // What a rule plots is for the window alone.
    let width = session.status().columns.len() - session.status().sketched;
    let line = |row: Row| line(row, width);
    let names = session.status().columns[..width].iter().map(|name| format!(",{}", field(name)));
    emit(format!("step,t{}\n", names.collect::<String>()))?;
    let mut written = None;
    loop {
        // After a fault the session replays its way back to the last good frame, which gives earlier rows again.
        let rows: Vec<_> = session.history_mut().take().filter(|row| Some(row.frame) > written).collect();
        written = rows.last().map(|row| row.frame).or(written);
        emit(rows.into_iter().map(line).collect::<String>())?;
        if let Some(fault) = session.fault() {
            return Err(fault.clone().into());
        }
        let status = session.status();
        if status.frame == steps {
            break;
        }
        let next = if status.timing.is_animation { status.frame + 1 } else { steps };
        session.seek_for(next, Duration::from_millis(50));
    }
    if !steps.is_multiple_of(every) {
        emit(line(Row { frame: steps, time: session.status().time, values: session.status().readouts.clone() }))?;
    }
    super::report_skipped(&session);
    Ok(Outcome::Done)
}

fn line(row: Row, width: usize) -> String {
    // Both forms give the fewest digits that read back as the same number.
    let cell = |value: &f64| {
        if *value == 0.0 || (1e-5..1e16).contains(&value.abs()) { format!(",{value}") } else { format!(",{value:e}") }
    };
    format!("{}{}\n", row.frame, [row.time].iter().chain(row.values.iter().take(width)).map(cell).collect::<String>())
}

fn field(name: &str) -> String {
    if name.contains([',', '"', '\n']) { format!("\"{}\"", name.replace('"', "\"\"")) } else { name.into() }
}
