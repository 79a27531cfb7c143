//! The statements of a `.model` file that give a joint something to carry.

use std::f64::consts::PI;
use std::path::Path;

use authoring::{Shape, WatchedFile};
use base::InputError;
use base::text::quoted;
use numerics::Mesh;
use numerics::nalgebra::{Matrix4, UnitQuaternion, Vector3};
use obj::repair::{keep_vertices, used_vertices, wind_alike};

use super::{Clauses, NUMBERS, Reader, turned};
use crate::model::{Capsule, MAX_PARTS, MAX_TRIANGLES, Paint, Part, carry_point, normal_matrix};

/// How many sides a round shape has when it is exported.
const SIDES: usize = 24;
const MAX_SOLIDS: usize = 100;

impl Reader<'_> {
    pub(super) fn shape(&mut self, joint: usize, keyword: &str, clauses: &Clauses) -> Result<(), String> {
        if !clauses.head().is_empty() {
            let first = match keyword {
                "ball" => "radius",
                "box" => "size",
                _ => "to",
            };
            return Err(format!("`{keyword}` goes on with a word such as `{first}`, not {}", quoted(&clauses.head())));
        }
        let (shape, matrix) = match keyword {
            "ball" => (Shape::Sphere, placed(clauses, clauses.needed("radius", Clauses::size)?)?),
            "box" => (Shape::Cube, placed(clauses, clauses.needed("size", Clauses::size)? / 2.0)?),
            _ => {
                let ends = [clauses.vector("from")?.unwrap_or_default(), clauses.needed("to", Clauses::vector)?];
                let radius = clauses.needed("radius", |clauses, clause| clauses.number(clause, 1e-6..=1e6))?;
                if keyword == "solid" {
                    return self.solid(joint, Capsule { ends, radius });
                }
                (if keyword == "tube" { Shape::Cylinder } else { Shape::Cone }, spanning(ends, radius)?)
            }
        };
        let (mesh, normals) = shape.mesh(SIDES);
        self.add_part(Part { joint, mesh, normals, shape: Some((shape, matrix)), ..Part::default() }, &matrix)
    }

    pub(super) fn mesh(&mut self, joint: usize, clauses: &Clauses) -> Result<(), String> {
        if clauses.head().is_empty() {
            return Err("`mesh` needs the name of an OBJ file".into());
        }
        let matrix = placed(clauses, clauses.size("size")?.unwrap_or(Vector3::repeat(1.0)))?;
        let path = base::file::beside(self.path, Path::new(&clauses.head().replace('\\', "/")));
        self.files.push(WatchedFile::new(&path));
        let mesh = faces_of(&path, &matrix).map_err(|error| error.to_string())?;
        let normals = if clauses.has("faceted") { Vec::new() } else { smooth_normals(&mesh) };
        self.add_part(Part { joint, mesh, normals, ..Part::default() }, &matrix)
    }

    fn solid(&mut self, joint: usize, capsule: Capsule) -> Result<(), String> {
        if self.model.capsules.len() == MAX_SOLIDS {
            return Err(format!("a model may have at most {MAX_SOLIDS} `solid` statements"));
        }
        self.model.capsules.push((joint, capsule));
        Ok(())
    }

    /// `matrix` takes the part's mesh into its joint's frame.
    fn add_part(&mut self, mut part: Part, matrix: &Matrix4<f64>) -> Result<(), String> {
        self.triangles += part.mesh.triangles.len();
        if self.model.parts.len() == MAX_PARTS || self.triangles > MAX_TRIANGLES {
            return Err(format!("a model may have at most {MAX_PARTS} parts and {MAX_TRIANGLES} triangles"));
        }
        let for_normals = normal_matrix(matrix);
        part.mesh.vertices.iter_mut().for_each(|vertex| *vertex = carry_point(matrix, *vertex));
        part.normals.iter_mut().for_each(|normal| *normal = for_normals * *normal);
        self.model.parts.push(Part { paint: Paint::plain(self.color), ..part });
        Ok(())
    }
}

/// The mesh in a file, without the vertices that no face uses. They would count in the model's size and its capsules.
fn faces_of(path: &Path, matrix: &Matrix4<f64>) -> Result<Mesh, InputError> {
    let whole = obj::load(path)?;
    let mut mesh = keep_vertices(&whole, &used_vertices(&whole));
    if mesh.triangles.is_empty() {
        return Err(InputError::in_file(path, "has no faces"));
    }
    if !mesh.vertices.iter().all(|&vertex| carry_point(matrix, vertex).iter().all(|along| NUMBERS.contains(along))) {
        let cause = format!("reaches beyond ±{:e} from its joint; give it a smaller `size`", NUMBERS.end());
        return Err(InputError::in_file(path, cause));
    }
    // Smooth shading needs neighbours to agree.
    wind_alike(&mut mesh.triangles);
    Ok(mesh)
}

fn placed(clauses: &Clauses, scale: Vector3<f64>) -> Result<Matrix4<f64>, String> {
    let at = clauses.vector("at")?.unwrap_or_default();
    Ok(turned(clauses)?.to_homogeneous().prepend_nonuniform_scaling(&scale).append_translation(&at))
}

/// Takes a round unit shape to one of `radius` that runs between two ends.
fn spanning([from, to]: [Vector3<f64>; 2], radius: f64) -> Result<Matrix4<f64>, String> {
    if from == to {
        return Err("`from` and `to` are the same point".into());
    }
    let turn = UnitQuaternion::rotation_between(&Vector3::y(), &(to - from));
    let turn = turn.unwrap_or(UnitQuaternion::new(PI * Vector3::x())).to_homogeneous();
    let size = Vector3::new(radius, (to - from).norm() / 2.0, radius);
    Ok(turn.prepend_nonuniform_scaling(&size).append_translation(&((from + to) / 2.0)))
}

/// For each vertex, the sum of its triangles' normals, weighted by their areas.
fn smooth_normals(mesh: &Mesh) -> Vec<Vector3<f64>> {
    let mut normals = vec![Vector3::zeros(); mesh.vertices.len()];
    for (triangle, [a, b, c]) in mesh.triangles.iter().zip(mesh.corners()) {
        triangle.iter().for_each(|&corner| normals[corner] += (b - a).cross(&(c - a)));
    }
    normals
}
