//! The beam, coloured by its strain, with the outline that theory gives it.

use authoring::draw::tick_spacing;
use authoring::prelude::*;
use authoring::{ColorMap, ColorScale};
use numerics::Mesh;

use super::{Params, theory};

/// A smaller drop than this share of the length would not be seen, and is magnified.
const VISIBLE_DROP: f64 = 0.1;
const THEORY_POINTS: usize = 40;

pub fn camera(params: &Params) -> Camera {
    let size = params.length.max(2.0 * params.thickness);
    let drop = theory::drop_at(params, params.length).min(0.8 * params.length);
    let target = params.turned(Vector3::new(if params.hang { 0.52 } else { 0.57 } * params.length, 0.0, 0.0))
        - 0.4 * drop * Vector3::y();
    Camera::orbit(target, 2.1 * size).seen_from(14.0, 8.0)
}

fn magnification(params: &Params) -> f64 {
    let drop = theory::drop_at(params, params.length);
    if drop > 0.0 { tick_spacing(VISIBLE_DROP * params.length / drop).max(1.0) } else { 1.0 }
}

pub fn draw(params: &Params, rest: &Mesh, positions: &[Vector3<f64>], canvas: &mut Canvas) {
    let (length, thickness, times) = (params.length, params.thickness, magnification(params));
    let shown: Vec<_> = rest.vertices.iter().zip(positions).map(|(rest, now)| rest + times * (now - rest)).collect();
    canvas.ground(
        -(if params.hang { 1.35 } else { 0.45 }) * length
            - thickness
            - times * theory::drop_at(params, length).min(length),
        length / 4.0,
    );
    let wall = params.turned(Vector3::new(0.5, 2.4, 1.8) * thickness).abs();
    canvas.cuboid(params.turned(Vector3::new(-0.25 * thickness, 0.0, 0.0)), wall, Color::MUTED);

    // By theory, the strain is greatest at the clamp.
    let weight = params.density * params.gravity * length / params.young;
    let greatest =
        tick_spacing((100.0 * weight * if params.hang { 1.0 } else { 1.5 * length / thickness }).clamp(1e-9, 50.0));
    let scale = ColorScale::new(ColorMap::Diverging, -greatest, greatest);
    let strain = |vertex: usize| {
        let (behind, ahead) = (vertex.checked_sub(params.slice()).unwrap_or(vertex), vertex + params.slice());
        let ahead = if ahead < positions.len() { ahead } else { vertex };
        (positions[ahead] - positions[behind]).norm() / (rest.vertices[ahead] - rest.vertices[behind]).norm() - 1.0
    };
    canvas.painted_mesh(&shown, &rest.triangles, Surface::Faceted, |vertex| scale.color_of(100.0 * strain(vertex)));
    for [a, b] in rest.edges() {
        canvas.line(shown[a], shown[b], Color::hex(0x30343c), 1.0);
    }
    // In the narrow view of a fork, the legend would cover the tip.
    if canvas.size().x > canvas.size().y {
        canvas.legend(scale, "Strain along the beam (%)");
    }

    let drop_at = |point: usize| theory::drop_at(params, length * point as f64 / THEORY_POINTS as f64);
    let drops: Vec<_> = (0..=THEORY_POINTS).map(drop_at).collect();
    // The theory is for small deflections, and says nothing of use about a beam that droops.
    if drops[THEORY_POINTS] < length / 2.0 {
        let end = draw_outline(params, &drops, Color::YELLOW, canvas);
        canvas.label(end, "beam theory", Color::YELLOW, Align::Below);
    }
    if times > 1.0 {
        let corner = params.turned(Vector3::new(length / 2.0, thickness, 0.0));
        let side = if params.hang { Align::Right } else { Align::Above };
        canvas.label(corner, format!("displacement × {times}"), Color::INK, side);
    }
}

/// Outlines the front face of a beam whose evenly spaced sections have sunk by `drops`. Returns a corner at its tip.
pub fn draw_outline(params: &Params, drops: &[f64], color: Color, canvas: &mut Canvas) -> Vector3<f64> {
    let (half, times, last) = (params.thickness / 2.0, magnification(params), drops.len() - 1);
    let spacing = params.length / last as f64;
    let corner = |section: usize, side: f64| {
        let (behind, ahead) = (section.saturating_sub(1), (section + 1).min(last));
        let slope = times * (drops[ahead] - drops[behind]) / (spacing * (ahead - behind) as f64);
        let tilt = if params.hang { 0.0 } else { side * half * slope };
        let rest = Vector3::new(spacing * section as f64 + tilt, side * half, 1.15 * half);
        params.turned(rest) - times * drops[section] * Vector3::y()
    };
    let (top, bottom) =
        ((0..=last).map(|section| corner(section, 1.0)), (0..=last).map(|section| corner(section, -1.0)));
    canvas.polyline(top.chain(bottom.rev()), color, 2.5);
    corner(last, -1.0)
}
