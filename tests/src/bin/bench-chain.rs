//! hw2's chains and nets: how their costs grow with their rods, and whether a fine chain runs in real time.

use anyhow::Result;
use session::{OpenOptions, Session};
use tests::bench::{greatest, seconds, solved, solved_scene};
use tests::growth::Growth;
use tests::net::net;

/// How long the fine chain swings: more than one whole period.
const SECONDS: f64 = 6.0;

fn main() -> Result<()> {
    print_growth()?;
    print_growth_of_nets()?;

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

fn print_growth_of_nets() -> Result<()> {
    const SIDES: [usize; 2] = [20, 63];
    let folder = tempfile::tempdir()?;
    let open = |side: usize| {
        let file = folder.path().join(format!("{side}.toy"));
        std::fs::write(&file, format!("noether-toy 1\n{}", net(side, 20.0)))?;
        solved("hw2", &OpenOptions { scene: Some("tinkertoy".into()), files: vec![file], ..OpenOptions::default() })
    };
    let mut nets = [open(SIDES[0])?, open(SIDES[1])?];
    let growth = Growth::of(&mut nets, [60, 6])?;
    for ((side, net), cost) in SIDES.iter().zip(&nets).zip(&growth.costs) {
        let (parts, violation) = (greatest(net, "parts")?, greatest(net, "violation")?);
        println!("a {side}x{side} net, a step in at most {parts} part(s), worst violation {violation:.1e} m: {cost}");
    }
    growth.print("particles of a net");
    Ok(())
}
