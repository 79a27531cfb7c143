//! What TetGen's and MEDIT's files share: a line for each vertex and each tetrahedron, and what can be wrong with one.

use std::ops::RangeInclusive;
use std::path::Path;

use base::InputError;
use base::text::{self, quoted};

use super::{TetFile, TetMesh, signed_volume};
use crate::Vector3;

pub const MAX_VERTICES: usize = 200_000;
pub const MAX_TETRAHEDRA: usize = 100_000;
/// The sizes that a mesh may have. Beyond them its volume is lost to rounding.
pub const SIZES: RangeInclusive<f64> = 1e-30..=1e30;
/// A tetrahedron is flat if its volume is under this share of the cube of its longest edge.
const FLAT: f64 = 1e-10;
/// No record needs more words than this, so a line of millions costs nothing.
const MAX_WORDS: usize = 16;

/// One line of a file that is neither blank nor a comment.
pub struct Record<'a> {
    path: &'a Path,
    line: usize,
    pub words: Vec<&'a str>,
}

pub fn records<'a>(source: &'a str, path: &'a Path) -> impl Iterator<Item = Record<'a>> {
    let words = |content: &'a str| content.split_whitespace().take(MAX_WORDS).collect();
    text::content_lines(source).map(move |(line, content)| Record { path, line, words: words(content) })
}

impl Record<'_> {
    pub fn error(&self, cause: impl Into<String>) -> InputError {
        InputError::at_line(self.path, self.line, cause)
    }

    /// `shape` says what the line should hold, as in "a vertex is x, y and z".
    pub fn expect_words(&self, counts: RangeInclusive<usize>, shape: &str) -> Result<(), InputError> {
        if counts.contains(&self.words.len()) {
            return Ok(());
        }
        // A wrong separator is a likelier cause than a wrong count.
        self.words.iter().try_for_each(|word| text::number(word).map(drop)).map_err(|cause| self.error(cause))?;
        let found = if self.words.len() < MAX_WORDS { self.words.len().to_string() } else { "many more".into() };
        Err(self.error(format!("{shape}, but this line has {found}")))
    }

    pub fn whole(&self, place: usize, what: &str) -> Result<usize, InputError> {
        let word = self.words.get(place).ok_or_else(|| self.error(format!("{what} is missing")))?;
        word.parse().map_err(|_| self.error(format!("{what} must be a whole number from 0 up, not {}", quoted(word))))
    }

    /// Reads how many `things` follow.
    pub fn count(&self, place: usize, things: &str, limit: usize) -> Result<usize, InputError> {
        match self.whole(place, &format!("the number of {things}"))? {
            0 => Err(self.error(format!("there are no {things}"))),
            count if count > limit => Err(self.error(format!("there are {count} {things}, and the limit is {limit}"))),
            count => Ok(count),
        }
    }

    /// Reads three coordinates, from the word at `first` on.
    pub fn point(&self, first: usize) -> Result<Vector3<f64>, InputError> {
        let mut point = Vector3::zeros();
        for (coordinate, word) in point.iter_mut().zip(&self.words[first..]) {
            *coordinate = text::number(word).map_err(|cause| self.error(cause))?;
            if coordinate.abs() > *SIZES.end() {
                return Err(self.error(format!("{} is beyond the limit of ±{:e}", quoted(word), SIZES.end())));
            }
        }
        Ok(point)
    }

    /// Reads four vertices' numbers, from the word at `first` on.
    pub fn corners(&self, first: usize) -> Result<[usize; 4], InputError> {
        let corner = |offset: usize| self.whole(first + offset, "a vertex's number");
        Ok([corner(0)?, corner(1)?, corner(2)?, corner(3)?])
    }

    /// The error for a heading whose `count` is not the number of lines that were `found` under it.
    pub fn miscount(&self, count: usize, found: usize, things: &str) -> InputError {
        let found = if found > count { "more".into() } else { format!("only {found}") };
        self.error(format!("this announces {count} {things}, but there are {found}"))
    }
}

/// Checks the tetrahedra, whose vertices are numbered from `first`, and makes the mesh.
pub fn assemble(
    vertices: &[Vector3<f64>],
    listed: &[(Record, [usize; 4])],
    first: usize,
) -> Result<TetFile, InputError> {
    let numbers = first..=first + vertices.len() - 1;
    let mut tetrahedra = Vec::new();
    for (record, corners) in listed {
        if let Some(bad) = corners.iter().find(|corner| !numbers.contains(corner)) {
            let last = numbers.end();
            return Err(record.error(format!("there is no vertex {bad}: they are numbered from {first} to {last}")));
        }
        let tetrahedron = corners.map(|corner| corner - first);
        let points = tetrahedron.map(|vertex| vertices[vertex]);
        let longest = points.iter().flat_map(|a| points.iter().map(move |b| (a - b).norm())).fold(0.0, f64::max);
        if longest > 0.0 && longest < *SIZES.start() {
            return Err(record.error(format!("this tetrahedron is smaller than the limit of {:e}", SIZES.start())));
        }
        if signed_volume(&points).abs() <= FLAT * longest.powi(3) {
            let [a, b, c, d] = corners;
            return Err(
                record.error(format!("this tetrahedron is flat: vertices {a}, {b}, {c} and {d} lie in one plane"))
            );
        }
        tetrahedra.push(tetrahedron);
    }
    Ok(TetFile { mesh: TetMesh::new(vertices, tetrahedra), listed_vertices: vertices.len() })
}
