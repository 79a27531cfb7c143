//! TetGen's pair of files: vertices in a `.node`, and tetrahedra in the `.ele` beside it.

use std::path::Path;

use base::{InputError, text};

use super::TetFile;
use super::records::{MAX_TETRAHEDRA, MAX_VERTICES, Record, assemble, records};

pub fn load(node: &Path, ele: &Path) -> Result<TetFile, InputError> {
    let read = |path: &Path| {
        text::read(path).map_err(|error| {
            let cause = format!("{}; a TetGen mesh is a .node file and an .ele file of the same name", error.cause);
            InputError { cause, ..error }
        })
    };
    let (node_text, ele_text) = (read(node)?, read(ele)?);

    let (heading, lines) = table(&node_text, node, "vertices", MAX_VERTICES)?;
    if heading.words.len() > 1 && heading.whole(1, "the dimension")? != 3 {
        return Err(heading.error(format!("the dimension is {}, and must be 3", heading.words[1])));
    }
    let (mut vertices, mut first) = (Vec::new(), 0);
    for (index, line) in lines.iter().enumerate() {
        line.expect_words(4..=usize::MAX, "a vertex is its number, x, y and z: 4 numbers")?;
        let number = line.whole(0, "a vertex's number")?;
        if index == 0 {
            first = number.min(1);
        }
        if number != first + index {
            return Err(line.error(format!("this vertex is number {number}, but they must count up from 0 or 1")));
        }
        vertices.push(line.point(1)?);
    }

    let (heading, lines) = table(&ele_text, ele, "tetrahedra", MAX_TETRAHEDRA)?;
    // A tetrahedron of second order lists its corners first, and then the middles of its edges.
    let nodes = if heading.words.len() > 1 { heading.whole(1, "the number of vertices in each")? } else { 4 };
    if nodes != 4 && nodes != 10 {
        return Err(heading.error(format!("a tetrahedron has 4 vertices, or 10, but these elements have {nodes}")));
    }
    let mut tetrahedra = Vec::new();
    for line in lines {
        line.expect_words(5..=usize::MAX, "a tetrahedron is its number and its 4 vertices: 5 numbers")?;
        line.whole(0, "a tetrahedron's number")?;
        let corners = line.corners(1)?;
        tetrahedra.push((line, corners));
    }
    assemble(&vertices, &tetrahedra, first)
}

/// A file's heading, and exactly as many lines as that announces.
fn table<'a>(
    source: &'a str,
    path: &'a Path,
    things: &str,
    limit: usize,
) -> Result<(Record<'a>, Vec<Record<'a>>), InputError> {
    let mut lines = records(source, path);
    let heading = lines.next().ok_or_else(|| InputError::in_file(path, "is empty"))?;
    let count = heading.count(0, things, limit)?;
    let lines: Vec<_> = lines.take(count + 1).collect();
    if lines.len() != count {
        return Err(heading.miscount(count, lines.len(), things));
    }
    Ok((heading, lines))
}
