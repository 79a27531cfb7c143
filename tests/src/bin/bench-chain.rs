//! hw2's chain: how its cost grows with its links, and whether a fine one runs in real time.

use anyhow::Result;
use session::Session;
use tests::bench::{greatest, seconds, solved_scene};
use tests::growth::Growth;

/// How long the fine chain swings: more than one whole period.
const SECONDS: f64 = 6.0;

fn main() -> Result<()> {
    print_growth()?;

    let mut session = solved_scene("hw2", "chain", &["links=1000", "length=10", "angle=20"])?;
    let last = (SECONDS / session.status().timing.dt).round() as u64;
    let taken = seconds(|| Ok(session.seek(last)?))?;
    println!(
        "1,000 links, 10 m, from 20°, for {SECONDS} s: {:.2} times real time (target: at least 1), worst stretch of a \
         link {:.1e}% (target: under 0.1%)",
        SECONDS / taken,
        100.0 * greatest(&session, "stretch")?,
    );
    Ok(())
}

fn print_growth() -> Result<()> {
    const LINKS: [usize; 2] = [200, 2000];
    let mut chains = [chain(LINKS[0])?, chain(LINKS[1])?];
    let growth = Growth::of(&mut chains, [130, 130])?;
    for ((links, chain), cost) in LINKS.iter().zip(&chains).zip(&growth.costs) {
        println!("{links} links of 5 cm, a step in at most {} part(s): {cost}", greatest(chain, "parts")?);
    }
    growth.print("links");
    Ok(())
}

/// Opens a chain whose links are 5 cm long.
fn chain(links: usize) -> Result<Session> {
    let settings = [format!("links={links}"), format!("length={}", links / 20), format!("mass={}", links / 20)];
    solved_scene("hw2", "chain", &settings.each_ref().map(String::as_str))
}
