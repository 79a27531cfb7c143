//! `driver HOMEWORK SCENE READOUT [SETTING…]` opens a scene of the first release's solution. For each frame that it
//! reads, it goes there, and prints the seconds that this took and the readout.
//!
//! This is no module of `tests`. It is compiled in the release's checkout, and so uses that release's names.

use std::time::Instant;

use anyhow::{Context, Result, bail};
use scene::session::{Memory, Opening, Session};
use xtask::kit::Kit;

fn main() -> Result<()> {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    let [homework, scene, readout, settings @ ..] = &arguments[..] else {
        bail!("expected a homework, a scene and a readout")
    };
    let opening = Opening { scene: Some(scene.clone()), settings: settings.to_vec(), ..Opening::default() };
    let memory = Memory { checkpoints: 0, ..Memory::default() };
    let mut session = Session::open(&Kit::find()?.homework(homework)?.solution()?, &opening, memory)?;
    for line in std::io::stdin().lines() {
        let (frame, began) = (line?.parse()?, Instant::now());
        session.seek(frame)?;
        let (seconds, status) = (began.elapsed().as_secs_f64(), session.status());
        let column = status.columns.iter().position(|column| column == readout);
        let column = column.with_context(|| format!("the scene has no readout `{readout}`"))?;
        println!("{seconds} {}", status.readouts[column]);
    }
    Ok(())
}
