//! The fluids, whose states are the largest that the timeline has to hold.

use session::{HistoryBudget, OpenOptions, Session};
use xtask::kit::Kit;

#[test]
fn a_fluids_timeline_stays_in_its_budget_and_replays_exactly() {
    let program = Kit::find().unwrap().homework("fluids").unwrap().solution().unwrap();
    let budget = HistoryBudget { checkpoints: 1 << 20, ..HistoryBudget::default() };
    for (scene, cells) in [("smoke", 32), ("dam-break", 8)] {
        let settings = vec![format!("cells={cells}")];
        let options = OpenOptions { scene: Some(scene.into()), settings, ..OpenOptions::default() };
        let mut session = Session::open(&program, &options, budget).unwrap();
        session.checkpoint_every(1);
        let mut readouts_at = |frame| {
            session.seek(frame).unwrap();
            session.status().readouts.clone()
        };
        let first = [77, 150].map(&mut readouts_at);
        assert_eq!([77, 150].map(readouts_at), first, "{scene}");
        assert!(session.checkpoint_bytes() <= budget.checkpoints, "{scene}");
        assert!((2..150).contains(&session.checkpoint_frames().count()), "{scene}");
    }
}
