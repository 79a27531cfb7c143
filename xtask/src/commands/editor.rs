//! `editor-check`: rustc's messages as JSON, for rust-analyzer. Its own `cargo check` would build every library again.

use anyhow::Result;

use crate::compile::{Rustc, Sources, rust_files};
use crate::kit::{Homework, Kit};
use crate::{Outcome, cargo, emit};

/// Checks the rules, and the tests among them, of the homework that was saved last.
pub fn check(kit: &Kit) -> Result<Outcome> {
    let last_saved = |homework: &Homework| {
        rust_files(&homework.rules()).unwrap_or_default().values().filter_map(|file| cargo::modified(file)).max()
    };
    let Some(homework) = kit.homeworks()?.into_iter().filter(Homework::is_edited).max_by_key(last_saved) else {
        return Ok(Outcome::Done);
    };
    let own = Sources::read_work(&homework.rules())?;
    let skeleton = Sources::read(&homework.skeleton())?.with_room_for_tests(&own)?;
    let mut rustc = Rustc::new(&homework, kit.cache().join(&homework.id).join("editor"))?.for_tests(&skeleton);
    let plain = rustc.runner;
    rustc.runner = Box::new(move |command| {
        let (succeeded, messages) = plain(command)?;
        emit(&messages)?;
        Ok((succeeded, messages))
    });
    Ok(Outcome::done_if(rustc.check(&own.over(&skeleton, |_| true))?.is_ok()))
}
