//! MEDIT's `.mesh`, in its text form: sections, each a keyword, a count, and that many lines.

use std::iter::Peekable;
use std::path::Path;

use base::{InputError, text};

use super::TetFile;
use super::records::{MAX_TETRAHEDRA, MAX_VERTICES, Record, assemble, records};

pub fn load(path: &Path) -> Result<TetFile, InputError> {
    let source = text::read(path)?;
    let mut lines = records(&source, path).peekable();
    let (mut vertices, mut tetrahedra) = (Vec::new(), Vec::new());
    while let Some(heading) = lines.next() {
        match heading.words[0].to_lowercase().as_str() {
            "dimension" => {
                let (line, place) = value_of(heading, &mut lines);
                if line.whole(place, "the dimension")? != 3 {
                    return Err(line.error(format!("the dimension is {}, and must be 3", line.words[place])));
                }
            }
            "vertices" if !vertices.is_empty() => return Err(heading.error("there is a second list of vertices")),
            "vertices" => {
                for line in section(heading, &mut lines, "vertices", MAX_VERTICES)? {
                    line.expect_words(3..=4, "a vertex is x, y, z and a label: 4 numbers")?;
                    vertices.push(line.point(0)?);
                }
            }
            "tetrahedra" if !tetrahedra.is_empty() => return Err(heading.error("there is a second list of tetrahedra")),
            "tetrahedra" => {
                for line in section(heading, &mut lines, "tetrahedra", MAX_TETRAHEDRA)? {
                    line.expect_words(4..=5, "a tetrahedron is 4 vertices and a label: 5 numbers")?;
                    let corners = line.corners(0)?;
                    tetrahedra.push((line, corners));
                }
            }
            solids @ ("hexahedra" | "prisms" | "pyramids") => {
                let (line, place) = value_of(heading, &mut lines);
                if line.whole(place, &format!("the number of {solids}"))? > 0 {
                    return Err(line.error(format!("this mesh has {solids}, and only tetrahedra can be used")));
                }
            }
            "end" => break,
            _ => {}
        }
    }
    if vertices.is_empty() || tetrahedra.is_empty() {
        let section = if vertices.is_empty() { "Vertices" } else { "Tetrahedra" };
        return Err(InputError::in_file(
            path,
            format!("has no `{section}` section, so it is no solid in MEDIT's format"),
        ));
    }
    // The format counts from 1, but some programs count from 0. They then use 0, and stop one short.
    let numbers = || tetrahedra.iter().flat_map(|(_, corners)| *corners);
    let counts_from_zero = numbers().any(|number| number == 0) && numbers().all(|number| number != vertices.len());
    assemble(&vertices, &tetrahedra, if counts_from_zero { 0 } else { 1 })
}

/// The line that holds a keyword's value, and its place there: after the keyword, or on the next line.
fn value_of<'a>(heading: Record<'a>, lines: &mut impl Iterator<Item = Record<'a>>) -> (Record<'a>, usize) {
    if heading.words.len() == 1
        && let Some(next) = lines.next()
    {
        return (next, 0);
    }
    (heading, 1)
}

/// The lines of a section, which must be as many as it announces.
fn section<'a>(
    heading: Record<'a>,
    lines: &mut Peekable<impl Iterator<Item = Record<'a>>>,
    things: &str,
    limit: usize,
) -> Result<Vec<Record<'a>>, InputError> {
    let (counted, place) = value_of(heading, lines);
    let count = counted.count(place, things, limit)?;
    // A keyword is a word that is alone or has one value. A longer line is a damaged record, and is reported as one.
    let is_record = |line: &Record| line.words.len() > 2 || !line.words[0].starts_with(char::is_alphabetic);
    let found: Vec<_> = std::iter::from_fn(|| lines.next_if(is_record)).take(count + 1).collect();
    if found.len() != count {
        return Err(counted.miscount(count, found.len(), things));
    }
    Ok(found)
}
