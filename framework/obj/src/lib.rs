//! Wavefront OBJ files. Vertices keep their order, so keyframes of one mesh correspond by index.

use std::fmt::Write;
use std::path::Path;

use base::InputError;
use base::text::{self, quoted};
use numerics::Mesh;
use numerics::nalgebra::Vector3;

/// The most corners that one face may have. Splitting a polygon takes quadratic time at worst.
pub const MAX_FACE_CORNERS: usize = 10_000;

/// Statements that are valid OBJ but add nothing to a triangle mesh.
const IGNORED: &str = "vt vn vp p l g o s mg usemtl mtllib maplib usemap cstype deg bmat step curv curv2 surf parm trim \
    hole scrv sp end con bevel c_interp d_interp lod shadow_obj trace_obj ctech stech";

pub fn load(path: &Path) -> Result<Mesh, InputError> {
    parse(&text::read(path)?, path)
}

/// Parses OBJ text and splits its polygons into triangles. `path` only names the source in errors.
pub fn parse(source: &str, path: &Path) -> Result<Mesh, InputError> {
    let (models, _) =
        tobj::load_obj_buf(&mut normalise(source, path)?.as_bytes(), &tobj::LoadOptions::default(), |_| {
            Err(tobj::LoadError::OpenFileFailed)
        })
        .map_err(|error| InputError::in_file(path, error.to_string()))?;
    let loaded = &models.first().ok_or_else(|| InputError::in_file(path, "holds no geometry"))?.mesh;

    let vertices: Vec<_> = loaded.positions.chunks_exact(3).map(Vector3::from_column_slice).collect();
    let mut indices = loaded.indices.iter().map(|&index| index as usize);
    let mut triangles = Vec::new();
    for &arity in &loaded.face_arities {
        let face: Vec<_> = indices.by_ref().take(arity as usize).collect();
        split_polygon(&face, &vertices, &mut triangles);
    }
    Ok(Mesh { vertices, triangles })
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

/// Rewrites a file as plain `v` and `f` lines, reporting errors by line, which tobj cannot do.
///
/// tobj numbers vertices by first use and drops unused ones, so each `v` is followed by a one-corner face that uses it.
fn normalise(source: &str, path: &Path) -> Result<String, InputError> {
    let (mut vertices, mut faces) = (String::new(), String::new());
    let mut vertex_count = 0;
    let mut highest_use = (0, 0);
    for (line, statement) in statements(source) {
        let fail = |cause: String| InputError::at_line(path, line, cause);
        let mut words = statement.split_whitespace();
        let Some(keyword) = words.next() else { continue };
        let words: Vec<_> = words.collect();
        match keyword.to_ascii_lowercase().as_str() {
            "v" => {
                words.iter().try_for_each(|word| text::number(word).map(drop)).map_err(fail)?;
                let [x, y, z, ..] = words[..] else {
                    return Err(fail(format!("`v` takes 3 coordinates, found {}", words.len())));
                };
                vertex_count += 1;
                let _ = writeln!(vertices, "v {x} {y} {z}\nf -1");
            }
            "f" if !(3..=MAX_FACE_CORNERS).contains(&words.len()) => {
                return Err(fail(format!("`f` takes 3 to {MAX_FACE_CORNERS} corners, found {}", words.len())));
            }
            "f" => {
                faces.push('f');
                for word in words {
                    let number = vertex_number(word, vertex_count).map_err(fail)?;
                    if number > highest_use.0 {
                        highest_use = (number, line);
                    }
                    let _ = write!(faces, " {number}");
                }
                faces.push('\n');
            }
            other if IGNORED.split(' ').any(|known| known == other) => {}
            _ => return Err(fail(format!("{} is not an OBJ statement", quoted(keyword)))),
        }
    }
    let (number, line) = highest_use;
    if number > vertex_count {
        return Err(InputError::at_line(
            path,
            line,
            format!("this face uses vertex {number}, but the file has {vertex_count}"),
        ));
    }
    if vertex_count == 0 {
        return Err(InputError::in_file(path, "has no vertices (`v` lines)"));
    }
    Ok(vertices + &faces)
}

/// Each statement with the line on which it starts. A trailing backslash continues one.
fn statements(source: &str) -> impl Iterator<Item = (usize, String)> {
    let mut lines = text::content_lines(source);
    std::iter::from_fn(move || {
        let (number, first) = lines.next()?;
        let mut statement = first.to_owned();
        while statement.ends_with('\\') {
            statement.pop();
            statement.push(' ');
            statement.push_str(lines.next().map_or("", |(_, line)| line));
        }
        Some((number, statement))
    })
}

/// The vertex, counted from 1, of a corner such as `7`, `7/2/3` or `-1//4`.
fn vertex_number(corner: &str, vertices_so_far: usize) -> Result<usize, String> {
    match corner.split('/').next().unwrap_or_default().parse::<isize>() {
        Ok(0) => Err("vertices are numbered from 1, but this face uses vertex 0".into()),
        Ok(number) if number > 0 => Ok(number.unsigned_abs()),
        Ok(back) => (vertices_so_far + 1)
            .checked_add_signed(back)
            .filter(|&number| number > 0)
            .ok_or_else(|| format!("this face uses vertex {back}, but only {vertices_so_far} come before it")),
        Err(_) => Err(format!("{} is not a vertex number", quoted(corner))),
    }
}

/// Splits a polygon of n corners, concave or not, into n − 2 triangles of the same winding.
fn split_polygon(face: &[usize], vertices: &[Vector3<f64>], triangles: &mut Vec<[usize; 3]>) {
    if face.len() < 3 {
        return;
    }
    let ears = if face.len() > 3 { clip_ears(face, vertices) } else { Vec::new() };
    if ears.is_empty() {
        triangles.extend(face[1..].windows(2).map(|pair| [face[0], pair[0], pair[1]]));
        return;
    }
    // Ear clipping skips corners that add no area. Flat triangles keep those corners joined to the mesh.
    let mut used = vec![false; face.len()];
    ears.iter().flatten().for_each(|&corner| used[corner] = true);
    let skipped = (0..face.len()).filter(|&corner| !used[corner]);
    let flat = skipped.map(|corner| [(corner + face.len() - 1) % face.len(), corner, (corner + 1) % face.len()]);
    let all = ears.iter().copied().chain(flat).chain(std::iter::repeat([0; 3]));
    triangles.extend(all.take(face.len() - 2).map(|corners| corners.map(|corner| face[corner])));
}

/// Triangles as positions within `face`; none if the polygon has no area, or no inside to speak of.
fn clip_ears(face: &[usize], vertices: &[Vector3<f64>]) -> Vec<[usize; 3]> {
    let points: Vec<_> = face.iter().map(|&index| vertices[index] - vertices[face[0]]).collect();
    let normal: Vector3<f64> = points.windows(2).map(|pair| pair[0].cross(&pair[1])).sum();
    if !normal.norm_squared().is_normal() {
        return Vec::new();
    }
    let dropped = normal.iamax();
    let flat: Vec<f64> = points.iter().flat_map(|point| [point[(dropped + 1) % 3], point[(dropped + 2) % 3]]).collect();
    if is_tangled(flat.as_chunks().0) {
        return Vec::new();
    }
    let corners = earcutr::earcut(&flat, &[], 2).unwrap_or_default();
    let wind = |[a, b, c]: [usize; 3]| {
        let backwards = (points[b] - points[a]).cross(&(points[c] - points[a])).dot(&normal) < 0.0;
        if backwards { [a, c, b] } else { [a, b, c] }
    };
    corners.chunks_exact(3).map(|ear| wind([ear[0], ear[1], ear[2]])).collect()
}

/// Whether a large polygon crosses or retraces itself often. Ear clipping takes cubic time on those.
fn is_tangled(points: &[[f64; 2]]) -> bool {
    const SMALL: usize = 64;
    const MAX_CROSSINGS: usize = 16;
    let side = |a: [f64; 2], b: [f64; 2], c: [f64; 2]| (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0]);
    let clash = |(first, second): &(&[[f64; 2]], &[[f64; 2]])| {
        let [a, b, c, d] = [first[0], first[1], second[0], second[1]];
        a != b && [a, b] == [c, d] || side(a, b, c) * side(a, b, d) < 0.0 && side(c, d, a) * side(c, d, b) < 0.0
    };
    let edges = || points.windows(2);
    let pairs = edges().enumerate().flat_map(|(index, edge)| edges().take(index).map(move |earlier| (edge, earlier)));
    points.len() > SMALL && pairs.filter(clash).nth(MAX_CROSSINGS).is_some()
}
