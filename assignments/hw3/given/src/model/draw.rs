//! What a model looks like, and which joint a click on it means.

use authoring::{Canvas, Color, Pick};
use numerics::nalgebra::Matrix4;

use super::Model;
use crate::Rules;

impl Model {
    /// Each part is pickable under its index. Whatever goes with the `picked` joint is tinted.
    pub fn draw(&self, canvas: &mut Canvas, frames: &[Matrix4<f64>], rules: Option<&Rules>, picked: Option<usize>) {
        let tinted = |color: Color, share: f64| color.mix(Color::GREEN, 0.5 * share);
        for (id, part) in self.parts.iter().enumerate() {
            let whole = f64::from(picked == Some(part.joint));
            canvas.pickable(id, |canvas| {
                if let Some((shape, matrix)) = part.shape {
                    return canvas.solid(shape, frames[part.joint] * matrix, tinted(part.paint.color, whole));
                }
                let shares = match &part.skin {
                    None => vec![whole; part.mesh.vertices.len()],
                    Some(skin) => Vec::from_iter(skin.influences.iter().map(|shares| {
                        let own = shares.iter().filter(|share| picked == Some(skin.binding.joints[share.joint]));
                        own.map(|share| share.weight).sum()
                    })),
                };
                let paint = &part.paint;
                let (shares, vertices) = (paint.spread(shares), paint.spread(part.vertices(frames, rules)));
                let (normals, triangles) = (paint.spread(part.posed_normals(frames)), paint.triangles(&part.mesh));
                canvas.mesh_with_normals(&vertices, &normals, triangles, |at| tinted(paint.color_of(at), shares[at]));
            });
        }
    }

    /// The joint under a press on a part, and the part's vertex that is nearest to the press.
    pub fn pressed(&self, pick: Pick, frames: &[Matrix4<f64>], rules: &Rules) -> Option<(usize, usize)> {
        let part = self.parts.get(pick.id)?;
        let gaps = part.vertices(frames, Some(rules)).into_iter().map(|vertex| (vertex - pick.point).norm());
        let (vertex, _) = gaps.enumerate().min_by(|a, b| a.1.total_cmp(&b.1))?;
        Some((part.joint_of(vertex), vertex))
    }
}
