//! Chooses the statements of a file that tobj is given, and keeps count of their lines.

use std::borrow::Cow;
use std::collections::{BTreeMap, VecDeque};
use std::io::{self, Read, Write};

use base::text::{self, quoted};

use crate::MAX_FACE_CORNERS;

/// Statements that are valid OBJ but add nothing to a triangle mesh.
const IGNORED: &str = "vt vn vp p l g o s mg usemtl mtllib maplib usemap cstype deg bmat step curv curv2 surf parm trim \
    hole scrv sp end con bevel c_interp d_interp lod shadow_obj trace_obj ctech stech";

/// A statement, with the text after its keyword still unread.
pub enum Statement<'a> {
    /// A vertex's three coordinates. A weight or a colour after them is left out, since tobj would apply it.
    Vertex(&'a str),
    Face(&'a str),
    /// Another statement of the standard. tobj would split the mesh at a group, and refuse it for a missing normal.
    Ignored,
    /// The keyword of an exporter's own extension, such as `vc` for a colour.
    Unknown(&'a str),
}

impl<'a> Statement<'a> {
    /// Checks the keyword and the number of words, where tobj would accept anything. The error is the cause.
    pub fn classify(statement: &'a str) -> Result<Self, String> {
        let (keyword, rest) = split_words(statement, 1);
        let count = rest.split_whitespace().count();
        if keyword.eq_ignore_ascii_case("v") {
            if count < 3 {
                // Commas between the numbers are the likelier mistake.
                check_numbers(rest)?;
                return Err(format!("`v` takes 3 coordinates, found {count}"));
            }
            Ok(Self::Vertex(split_words(rest, 3).0))
        } else if keyword.eq_ignore_ascii_case("f") {
            // Older exporters write a loose edge as a face of two corners.
            if count == 2 {
                return Ok(Self::Ignored);
            }
            if !(3..=MAX_FACE_CORNERS).contains(&count) {
                return Err(format!("`f` takes 3 to {MAX_FACE_CORNERS} corners, found {count}"));
            }
            Ok(Self::Face(rest))
        } else if keyword.is_empty() || IGNORED.split(' ').any(|known| known.eq_ignore_ascii_case(keyword)) {
            Ok(Self::Ignored)
        } else if is_broken_geometry(keyword) {
            Err(format!("{} is not an OBJ statement", quoted(keyword)))
        } else {
            Ok(Self::Unknown(keyword))
        }
    }
}

pub fn is_vertex(statement: &str) -> bool {
    matches!(Statement::classify(statement), Ok(Statement::Vertex(_)))
}

/// Whether a line is a vertex or a face that has lost its keyword or a space. To skip it would renumber the vertices.
fn is_broken_geometry(keyword: &str) -> bool {
    let rest = keyword.strip_prefix(['v', 'V', 'f', 'F']).unwrap_or(keyword);
    rest.starts_with(|c: char| c.is_ascii_digit() || "+-.,;".contains(c))
}

/// The number of a corner's vertex, without those of its texture coordinate and its normal.
pub fn vertex_of(corner: &str) -> &str {
    corner.split('/').next().filter(|number| !number.is_empty()).unwrap_or(corner)
}

pub fn check_numbers(words: &str) -> Result<(), String> {
    for word in words.split_whitespace() {
        text::number(word)?;
    }
    Ok(())
}

/// Splits a text after its first `count` words.
fn split_words(text: &str, count: usize) -> (&str, &str) {
    let text = text.trim_start();
    let mut rest = text;
    for _ in 0..count {
        rest = rest.trim_start().trim_start_matches(|c: char| !c.is_whitespace());
    }
    text.split_at(text.len() - rest.len())
}

/// Each statement with the line on which it starts. A trailing backslash continues one.
pub fn statements(source: &str) -> impl Iterator<Item = (usize, Cow<'_, str>)> {
    let mut lines = text::content_lines(source);
    std::iter::from_fn(move || {
        let (number, first) = lines.next()?;
        let mut statement = Cow::from(first);
        while statement.ends_with('\\') {
            let joined = statement.to_mut();
            joined.pop();
            joined.push(' ');
            joined.push_str(lines.next().map_or("", |(_, line)| line));
        }
        Some((number, statement))
    })
}

/// Passes a file's vertices and faces to tobj, one statement at a time.
///
/// tobj numbers vertices by first use and drops unused ones, so each is followed by a marker: a face of that one corner.
pub struct GeometryReader<'a> {
    statements: Box<dyn Iterator<Item = (usize, Cow<'a, str>)> + 'a>,
    unread: VecDeque<u8>,
    line: usize,
    /// The keywords of the unknown statements so far, each with the line of its first use.
    pub unknown: BTreeMap<String, usize>,
}

impl<'a> GeometryReader<'a> {
    pub fn new(source: &'a str) -> Self {
        Self { statements: Box::new(statements(source)), unread: VecDeque::new(), line: 1, unknown: BTreeMap::new() }
    }

    /// The line of the statement that was passed on last.
    pub fn line(&self) -> usize {
        self.line
    }
}

impl Read for GeometryReader<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while self.unread.is_empty() {
            let Some((line, statement)) = self.statements.next() else { return Ok(0) };
            self.line = line;
            match Statement::classify(&statement).map_err(io::Error::other)? {
                Statement::Vertex(coordinates) => write!(self.unread, "v {coordinates}\nf -1\n")?,
                Statement::Face(corners) => {
                    let vertices: Vec<_> = corners.split_whitespace().map(vertex_of).collect();
                    writeln!(self.unread, "f {}", vertices.join(" "))?;
                }
                Statement::Unknown(keyword) => {
                    self.unknown.entry(keyword.into()).or_insert(line);
                }
                Statement::Ignored => {}
            }
        }
        self.unread.read(buffer)
    }
}
