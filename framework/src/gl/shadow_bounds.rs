//! Finds the part of a view that shadows can reach. The rest of the ground is drawn without looking for any.

use authoring::draw::picture::{Batch, Instance};
use numerics::nalgebra::{Matrix4, Vector2, Vector4};

use super::Rect;

/// Room for the width of a line and the blur of an edge, in logical pixels.
const MARGIN: f64 = 16.0;

/// The part of `view` that holds the shadows of `casters`. `flattened` takes a point to its shadow's clip coordinates.
pub fn within<'a>(view: Rect, casters: impl Iterator<Item = &'a Batch>, flattened: &Matrix4<f64>, scale: f64) -> Rect {
    let (mut low, mut high) = (Vector2::repeat(f64::MAX), Vector2::repeat(f64::MIN));
    for (least, most) in casters.filter_map(bounding_box) {
        for bits in 0..8 {
            let along = |axis: usize| f64::from(if bits >> axis & 1 == 0 { least[axis] } else { most[axis] });
            let clip = flattened * Vector4::new(along(0), along(1), along(2), 1.0);
            if clip.w <= 0.0 || clip.w.is_nan() {
                return view;
            }
            let share = Vector2::new(1.0 + clip.x / clip.w, 1.0 - clip.y / clip.w) / 2.0;
            (low, high) = (low.inf(&share), high.sup(&share));
        }
    }
    let span = |axis: usize, side: u32| {
        let pixel = |share: f64, margin: f64| ((share * f64::from(side) + margin * scale) as u32).min(side);
        let first = pixel(low[axis], -MARGIN);
        (first, pixel(high[axis], MARGIN).saturating_sub(first))
    };
    let ((x, width), (y, height)) = (span(0, view.width), span(1, view.height));
    Rect { x: view.x + x, y: view.y + y, width, height }
}

/// The four strips of `view` that lie around `hole`.
pub fn around(view: Rect, hole: Rect) -> [Rect; 4] {
    let (right, bottom) = (hole.x + hole.width, hole.y + hole.height);
    [
        Rect { height: hole.y - view.y, ..view },
        Rect { y: bottom, height: view.y + view.height - bottom, ..view },
        Rect { x: view.x, width: hole.x - view.x, ..hole },
        Rect { x: right, width: view.x + view.width - right, ..hole },
    ]
}

/// The least and the greatest corner of a box around a batch, unless it is empty.
fn bounding_box(batch: &Batch) -> Option<([f32; 3], [f32; 3])> {
    let (mut least, mut most) = ([f32::MAX; 3], [f32::MIN; 3]);
    let mut hold = |centre: &[f32; 3], reach: [f32; 3]| {
        for axis in 0..3 {
            least[axis] = least[axis].min(centre[axis] - reach[axis]);
            most[axis] = most[axis].max(centre[axis] + reach[axis]);
        }
    };
    match batch {
        Batch::Segments(segments) => segments.iter().flat_map(|line| &line.ends).for_each(|end| hold(end, [0.0; 3])),
        Batch::Sprites(sprites) => sprites.iter().for_each(|sprite| hold(&sprite.centre, [sprite.radius; 3])),
        Batch::Triangles { vertices, .. } => vertices.iter().for_each(|vertex| hold(&vertex.position, [0.0; 3])),
        Batch::Solids { instances, .. } => {
            for Instance { columns: [x, y, z, centre], .. } in instances {
                hold(centre, [0, 1, 2].map(|axis| x[axis].abs() + y[axis].abs() + z[axis].abs()));
            }
        }
        Batch::Image(_) => {}
    }
    (least[0] <= most[0]).then_some((least, most))
}

#[cfg(test)]
mod tests {
    use authoring::Color;
    use authoring::draw::picture::Sprite;

    use super::*;

    const VIEW: Rect = Rect { x: 100, y: 50, width: 400, height: 200 };

    fn bounds(centres: &[[f32; 3]]) -> Rect {
        let sprites = centres.iter().map(|&centre| Sprite { centre, radius: 0.25, color: Color::SKY });
        within(VIEW, [Batch::Sprites(sprites.collect())].iter(), &Matrix4::identity(), 1.0)
    }

    #[test]
    fn the_bounds_hold_a_shadow_and_the_strips_hold_the_rest() {
        assert_eq!(bounds(&[[0.5, 0.5, 0.0]]), Rect { x: 334, y: 59, width: 132, height: 82 });
        for centres in [&[][..], &[[0.5, 0.5, 0.0]], &[[-9.0, 0.0, 0.0]], &[[-9.0, -9.0, 0.0], [9.0, 9.0, 0.0]]] {
            let hole = bounds(centres);
            let area: u32 = around(VIEW, hole).iter().chain([&hole]).map(|part| part.width * part.height).sum();
            assert_eq!(area, VIEW.width * VIEW.height, "{centres:?}");
        }
    }
}
