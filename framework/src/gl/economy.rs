//! What a frame can leave out. A draft, which a software renderer makes while things move, leaves out more.

use authoring::draw::picture::{Batch, Instance, Layer, Vertex};
use numerics::nalgebra::{Matrix3, Vector3};

use super::buffers::Detail;

const MAX_FINE_SOLIDS: usize = 2000;
const MAX_SMOOTH_DRAFT_SOLIDS: usize = 60;
/// Up to these radii in pixels, a coarse and a medium outline stray from a circle by less than half a pixel.
const WIDEST_COARSE: f64 = 14.0;
const WIDEST_MEDIUM: f64 = 40.0;
/// A sprite's shadow costs 3, and a line's 10.
const MAX_DRAFT_SHADOWS: usize = 15_000;

/// Says how finely to draw each solid of a batch. `scale` is the physical pixels to a logical one.
pub fn detail(batch: &Batch, layer: &Layer, scale: f64, draft: bool) -> impl Fn(&Instance) -> Detail {
    let count = if let Batch::Solids { instances, .. } = batch { instances.len() } else { 0 };
    let is_crowd = count > if draft { MAX_SMOOTH_DRAFT_SOLIDS } else { MAX_FINE_SOLIDS };
    move |instance| match (is_crowd, draft) {
        (true, _) => Detail::Coarse,
        (false, true) => enough_for(instance, layer, scale),
        (false, false) => Detail::Fine,
    }
}

/// A shadow shows only its outline, so it never needs more sides than make that round.
pub fn shadow_detail(batch: &Batch, layer: &Layer) -> impl Fn(&Instance) -> Detail {
    let is_crowd = matches!(batch, Batch::Solids { instances, .. } if instances.len() > MAX_FINE_SOLIDS);
    move |instance| if is_crowd { Detail::Coarse } else { enough_for(instance, layer, 1.0) }
}

fn enough_for(Instance { columns: [x, _, z, centre], .. }: &Instance, layer: &Layer, scale: f64) -> Detail {
    let radius = scale * f64::from(Vector3::from(*x).norm().max(Vector3::from(*z).norm()));
    let pixel = layer.camera.pixel_at(Vector3::from(*centre).cast(), layer.size);
    if radius <= WIDEST_COARSE * pixel {
        Detail::Coarse
    } else if radius <= WIDEST_MEDIUM * pixel {
        Detail::Medium
    } else {
        Detail::Fine
    }
}

pub fn casts_shadow(batch: &Batch, draft: bool) -> bool {
    match batch {
        Batch::Segments(segments) => !draft || 10 * segments.len() <= MAX_DRAFT_SHADOWS,
        Batch::Sprites(sprites) => !draft || 3 * sprites.len() <= MAX_DRAFT_SHADOWS,
        Batch::Solids { .. } | Batch::Triangles { lit: true, .. } => true,
        Batch::Triangles { lit: false, .. } | Batch::Image(_) => false,
    }
}

/// Whether the faces that are turned away can be skipped.
pub fn hides_its_back(batch: &Batch, draft: bool) -> bool {
    // A mirrored solid has its faces the other way round.
    let is_mirrored =
        |Instance { columns: [x, y, z, _], .. }: &Instance| Matrix3::from([*x, *y, *z]).determinant() < 0.0;
    match batch {
        Batch::Solids { instances, opaque, .. } => !opaque || !instances.iter().any(is_mirrored),
        Batch::Triangles { lit: true, opaque: true, vertices, indices } => draft && is_solid(vertices, indices),
        _ => false,
    }
}

/// Whether the triangles close up, and face outward. Then those that face the eye cover all the others.
fn is_solid(vertices: &[Vertex], indices: &[u32]) -> bool {
    // In a closed surface each edge is walked once each way, so any function of the edges cancels.
    let mix = |from: u32, to: u32| {
        let scattered = (u64::from(from) << 32 | u64::from(to)).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        (scattered ^ scattered >> 29).wrapping_mul(scattered)
    };
    let (mut edges, mut volume) = (0_u64, 0.0);
    for &[a, b, c] in indices.as_chunks().0 {
        for (from, to) in [(a, b), (b, c), (c, a)] {
            edges = edges.wrapping_add(mix(from, to)).wrapping_sub(mix(to, from));
        }
        let corner = |index: u32| vertices.get(index as usize).map_or([0.0; 3], |vertex| vertex.position);
        let (a, b, c) = (corner(a), corner(b), corner(c));
        volume += f64::from((a[1] + b[1] + c[1]) * ((b[2] - a[2]) * (c[0] - a[0]) - (b[0] - a[0]) * (c[2] - a[2])));
    }
    edges == 0 && volume > 0.0
}

#[cfg(test)]
mod tests {
    use authoring::prelude::Color;

    use super::*;

    #[test]
    fn only_a_closed_surface_that_faces_outward_is_solid() {
        let corners = [[0.0, 5.0, 0.0], [1.0, 5.0, 0.0], [0.0, 6.0, 0.0], [0.0, 5.0, 1.0]];
        let vertices = corners.map(|position| Vertex { position, normal: [0.0; 3], color: Color::SKY });
        let mut tetrahedron = [0, 2, 1, 0, 3, 2, 1, 2, 3, 0, 1, 3];
        assert!(is_solid(&vertices, &tetrahedron));
        assert!(!is_solid(&vertices, &tetrahedron[..9]), "it has no floor");
        tetrahedron.reverse();
        assert!(!is_solid(&vertices, &tetrahedron), "it is inside out");
    }
}
