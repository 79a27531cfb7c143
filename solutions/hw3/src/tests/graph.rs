//! Finds the keys in the curve editor's graph, and moves its time cursor.

use authoring::draw::picture::Batch;
use authoring::{Run, Scene};
use testing::{Pixel, WINDOW, picture};

/// Where the graph draws its keys.
pub fn keys<S: Scene>(run: &mut Run<S>) -> Vec<Pixel> {
    let batches = picture(run, None).layers.pop().unwrap().batches.into_iter();
    let segments = batches.flat_map(|batch| if let Batch::Segments(segments) = batch { segments } else { Vec::new() });
    let dots = segments.filter(|segment| segment.widths == [9.0; 2]).map(|segment| segment.ends[0]);
    dots.map(|[x, y, _]| Pixel::new(x.into(), WINDOW.y - f64::from(y))).collect()
}

/// Shows any frame of an animation, as the timeline does.
pub fn jump<S: Scene>(run: &mut Run<S>, frame: u64) {
    run.cx.frame = frame - 1;
    run.advance_to(frame).unwrap();
}
