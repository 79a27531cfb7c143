//! Files read alike however they were saved, and a damaged one is refused rather than crashing the worker.

use std::path::Path;

use proptest::prelude::*;
use session::playlist::{self, Bookmark};
use session::{HistoryBudget, OpenOptions, Session};
use tests::test_dir::TestDir;

/// A homework, a scene, and a file that it opens.
const SAMPLES: [(&str, &str, &str); 5] = [
    ("hw6", "keyframe", "scripts/tumble.script"),
    ("hw5", "drop", "meshes/t-handle.obj"),
    ("hw2", "tinkertoy", "toys/engine.toy"),
    ("hw3", "curves", "animations/four-types.anim"),
    ("hw3", "animator", "models/robot.model"),
];

/// The scene's readouts a few frames in, with its file changed.
fn readouts(sample: usize, change: impl Fn(String) -> Vec<u8>) -> Result<Vec<f64>, authoring::Fault> {
    let (dir, (homework, scene, name)) = (TestDir::default(), SAMPLES[sample]);
    dir.write(name, change(base::text::read(&dir.kit.root.join("assets").join(name)).unwrap()));
    let opening = OpenOptions { scene: Some(scene.into()), files: vec![dir.path(name)], ..OpenOptions::default() };
    let mut session =
        Session::open(&dir.kit.homework(homework).unwrap().solution().unwrap(), &opening, HistoryBudget::default())?;
    session.seek(5).map(|()| session.status().readouts.clone())
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 96,
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn the_way_a_file_was_saved_changes_nothing(sample in 0..SAMPLES.len(), habits in any::<[bool; 8]>()) {
        let resave = |mut text: String| {
            let edits = [(" ", "\t"), ("\n", "  \n"), ("\n", "\n\n"), ("\n", "\n# a note\n"), ("\n", "\r\n")];
            for ((from, to), _) in edits.iter().zip(habits).filter(|(_, habit)| *habit) {
                text = text.replace(from, to);
            }
            let text = if habits[5] { text.trim_end().to_uppercase() } else { text };
            let text = if habits[6] || habits[7] { format!("\u{feff}{text}") } else { text };
            if habits[7] { text.encode_utf16().flat_map(u16::to_le_bytes).collect() } else { text.into_bytes() }
        };
        prop_assert_eq!(readouts(sample, resave).unwrap(), readouts(sample, String::into_bytes).unwrap());
    }

    #[test]
    fn one_wrong_word_never_crashes_a_scene(
        sample in 0..SAMPLES.len(),
        place in any::<prop::sample::Index>(),
        word in prop::sample::select(&["", "-1", "0", "1e12", "1e308", "nan", "1,5", "x", "\n"][..]),
    ) {
        let damage = |text: String| {
            let mut words: Vec<_> = text.split(' ').collect();
            *place.get_mut(&mut words) = word;
            words.join(" ").into_bytes()
        };
        let fault = readouts(sample, damage).err();
        prop_assert!(!fault.as_ref().is_some_and(|fault| fault.is_fatal() || fault.kind == authoring::FaultKind::Panic), "{:?}", fault);
    }

    #[test]
    fn a_bookmark_reads_back_as_it_was_written(
        caption in "[^\\pC\\s]([^\\pC]{0,20}[^\\pC\\s])?",
        view in prop::array::uniform6(1e-3..1e6f64),
        frame in 0..100_000_000u64,
        [mine, paused] in any::<[bool; 2]>(),
    ) {
        let (path, bookmark) = (Path::new("a.playlist"), Bookmark { caption, line: 3, view: Some(view), frame, mine, paused, ..Bookmark::default() });
        let text = playlist::to_text(std::slice::from_ref(&bookmark), path);
        prop_assert_eq!(playlist::parse(&text, path), Ok(vec![bookmark]));
    }
}
