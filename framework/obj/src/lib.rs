//! Wavefront OBJ files. Vertices keep their order, so keyframes of one mesh correspond by index.
//!
//! tobj reads the coordinates and the faces. This crate adds what it lacks: the file's own order of vertices, continued
//! lines, concave polygons, and errors that name a line. [`repair`] makes a connected surface of what an exporter wrote.

mod diagnosis;
mod extent;
mod polygon;
pub mod repair;
mod statements;

use std::io::BufReader;
use std::path::Path;

use base::{InputError, text};
pub use extent::Extent;
use numerics::Mesh;
use numerics::nalgebra::Vector3;
pub use polygon::{Diagonals, Polygons};
use statements::{GeometryReader, is_vertex, statements};

/// The most corners that one face may have. Splitting a polygon takes quadratic time at worst.
pub const MAX_FACE_CORNERS: usize = 10_000;

/// How many unknown keywords a note names.
const MAX_NAMED: usize = 5;

/// Reads a file and splits its polygons into triangles. It says on standard error which statements it did not know.
pub fn load(path: &Path) -> Result<Mesh, InputError> {
    load_polygons(path).map(|polygons| polygons.split(Diagonals::default()))
}

/// Reads a file as [`load`] does, and leaves its polygons whole.
pub fn load_polygons(path: &Path) -> Result<Polygons, InputError> {
    let (polygons, unknown) = read_statements(&text::read(path)?, path)?;
    if !unknown.is_empty() {
        let mut named: Vec<_> = unknown.iter().take(MAX_NAMED).map(|keyword| text::quoted(keyword)).collect();
        named.extend((unknown.len() > MAX_NAMED).then(|| format!("and {} more", unknown.len() - MAX_NAMED)));
        eprintln!("note: {}: passed over statements that are not standard OBJ: {}", path.display(), named.join(", "));
    }
    Ok(polygons)
}

/// Parses OBJ text and splits its polygons into triangles. `path` only names the source in errors.
pub fn parse(source: &str, path: &Path) -> Result<Mesh, InputError> {
    read_statements(source, path).map(|(polygons, _)| polygons.split(Diagonals::default()))
}

/// The polygons, and the keywords that were not known.
fn read_statements(source: &str, path: &Path) -> Result<(Polygons, Vec<String>), InputError> {
    let mut reader = BufReader::new(GeometryReader::new(source));
    let no_materials = |_: &Path| Err(tobj::LoadError::OpenFileFailed);
    let loaded = tobj::load_obj_buf(&mut reader, &tobj::LoadOptions::default(), no_materials);
    let reader = reader.into_inner();
    // In a file with no vertex, an unknown word is the mark of another format, such as STL or PLY.
    if let Some((keyword, line)) = reader.unknown.iter().min_by_key(|(_, line)| **line)
        && !statements(source).any(|(_, statement)| is_vertex(&statement))
    {
        return Err(InputError::at_line(path, *line, format!("{} is not an OBJ statement", text::quoted(keyword))));
    }
    let explain = |cause: String| {
        diagnosis::first_fault(source, path).unwrap_or_else(|| InputError::at_line(path, reader.line(), cause))
    };
    let (models, _) = loaded.map_err(|error| explain(error.to_string()))?;
    let Some(model) = models.first().filter(|model| !model.mesh.positions.is_empty()) else {
        return Err(InputError::in_file(path, "has no vertices (`v` lines)"));
    };
    if !model.mesh.positions.iter().all(|coordinate| coordinate.is_finite()) {
        return Err(explain("a coordinate is not finite".into()));
    }
    Ok((in_file_order(&model.mesh), reader.unknown.into_keys().collect()))
}

/// Undoes tobj's numbering by first use. The faces of one corner are the markers that [`GeometryReader`] adds.
fn in_file_order(loaded: &tobj::Mesh) -> Polygons {
    let (positions, _) = loaded.positions.as_chunks::<3>();
    let (mut vertices, mut faces) = (Vec::new(), Vec::new());
    let mut file_index = vec![0; positions.len()];
    let mut remaining = &loaded.indices[..];
    for &arity in &loaded.face_arities {
        let (face, rest) = remaining.split_at(arity as usize);
        remaining = rest;
        if let &[marked] = face {
            file_index[marked as usize] = vertices.len();
            vertices.push(Vector3::from(positions[marked as usize]));
        } else {
            faces.push(face);
        }
    }
    let renumbered = |face: &[u32]| face.iter().map(|&corner| file_index[corner as usize]).collect();
    Polygons { vertices, faces: faces.into_iter().map(renumbered).collect() }
}

/// OBJ text with every coordinate at full precision.
pub fn to_text(mesh: &Mesh) -> String {
    let vertices = mesh.vertices.iter().map(|v| format!("v {} {} {}\n", v.x, v.y, v.z));
    let faces = mesh.triangles.iter().map(|[a, b, c]| format!("f {} {} {}\n", a + 1, b + 1, c + 1));
    vertices.chain(faces).collect()
}

pub fn save(mesh: &Mesh, path: &Path) -> std::io::Result<()> {
    base::file::write_whole(path, to_text(mesh))
}
