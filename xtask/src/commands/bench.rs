//! `bench`: runs the programs in `tests/src/bin` whose names begin with `bench-`.

use anyhow::{Context, Result, ensure};

use super::test::{NEEDS, passes};
use crate::kit::Kit;
use crate::{Outcome, cargo, system};

pub fn run(kit: &Kit, name: Option<&str>) -> Result<Outcome> {
    let files = std::fs::read_dir(kit.root.join("tests/src/bin")).context("this copy has no benchmarks")?.flatten();
    let mut names: Vec<_> =
        files.filter_map(|file| Some(file.path().file_stem()?.to_str()?.strip_prefix("bench-")?.to_owned())).collect();
    names.sort();
    if let Some(name) = name {
        ensure!(
            names.iter().any(|known| known == name),
            "there is no benchmark {}; choose one of {}",
            base::text::quoted(name),
            names.join(", ")
        );
        names = vec![name.into()];
    }
    system::ensure(&NEEDS)?;
    let mut finished = true;
    for name in names {
        finished &= passes(
            &name,
            cargo::command(kit, "run").args(["--quiet", "--package", "tests", "--bin", &format!("bench-{name}")]),
        )?;
    }
    Ok(Outcome::done_if(finished))
}
