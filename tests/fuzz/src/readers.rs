//! Gives any bytes to the reader that `READER` names. It may refuse them, and must not panic, hang or swell.

#![no_main]

// The staff's program has no library to depend on.
#[allow(dead_code, reason = "only reading is fuzzed")]
#[path = "../../../xtask/staff/src/sheet.rs"]
mod sheet;

use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use authoring::protocol::{self, Answer, Request};
use authoring::{Document, Scene};
use session::playlist;

static READER: LazyLock<String> = LazyLock::new(|| std::env::var("READER").expect("set READER"));
static FOLDER: LazyLock<tempfile::TempDir> = LazyLock::new(|| tempfile::tempdir().expect("a temporary folder"));

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let (text, path) = (base::text::decode(bytes), Path::new("input"));
    let message = [&(bytes.len() as u64).to_le_bytes(), bytes].concat();
    match READER.as_str() {
        "obj" => drop(obj::parse(&text, path)),
        "flat" => open::<hw6::scenes::Elastic>(written("a.obj", bytes)),
        "cage" => open::<hw3::scenes::Subdivision>(written("a.obj", bytes)),
        "playlist" => drop(playlist::parse(&text, path)),
        "rs" => drop(xtask::markers::skeleton(&text, path)),
        "modules" => {
            drop(xtask::compile::Sources([("rule.rs".into(), text)].into()).linked_to("mod rules { mod rule; }"))
        }
        "run" => drop(session::Recording::load(&written("a.run", bytes))),
        "script" => open::<hw6::scenes::Keyframe>(written("a.script", bytes)),
        "toy" => open::<hw2::scenes::Tinkertoy>(written("a.toy", bytes)),
        "ani" | "anim" => open::<hw3::scenes::Curves>(written(&format!("a.{}", *READER), bytes)),
        "model" | "glb" => open::<hw3::scenes::Animator>(written(&format!("a.{}", *READER), bytes)),
        "cam" => {
            written("a.ani.cam", bytes);
            open::<hw3::scenes::Curves>(written("a.ani", b"20 1 0 1 0 0 20 0"));
        }
        "mesh" => open::<solids::scenes::Jelly>(written("a.mesh", bytes)),
        "closed" => open::<solids::scenes::Jelly>(written("a.obj", bytes)),
        "node" => {
            written("a.ele", b"1 4 0\n1 1 2 3 4");
            open::<solids::scenes::Jelly>(written("a.node", bytes));
        }
        "ele" => {
            written("a.node", b"5 3 0 0\n1 0 0 0\n2 1 0 0\n3 0 1 0\n4 0 0 1\n5 1 1 0");
            open::<solids::scenes::Jelly>(written("a.ele", bytes));
        }
        "csv" => drop(sheet::Sheet::read(&written("a.csv", bytes)).and_then(|sheet| sheet.to_bytes())),
        "toml" => {
            written(xtask::course::FILE, bytes);
            let root = FOLDER.path().to_owned();
            drop(xtask::course::Course::load(&xtask::kit::Kit { target: root.clone(), state: root.clone(), root }));
        }
        "answer" => drop(protocol::receive::<Answer>(&mut message.as_slice(), 16 << 20)),
        "request" => drop(protocol::receive::<Request>(&mut message.as_slice(), 16 << 20)),
        other => panic!("there is no reader {other}"),
    }
});

fn written(name: &str, bytes: &[u8]) -> PathBuf {
    let path = FOLDER.path().join(name);
    std::fs::write(&path, bytes).expect("the folder can be written to");
    path
}

fn open<S: Scene>(path: PathBuf) {
    let _ = S::Document::open(&[path]);
}
