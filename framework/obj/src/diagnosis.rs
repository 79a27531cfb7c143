//! Finds the line and the cause once a file has been refused. tobj's errors name neither a line nor a word.

use std::path::Path;

use base::InputError;
use base::text::quoted;

use crate::statements::{Statement, check_numbers, is_vertex, statements, vertex_of};

pub fn first_fault(source: &str, path: &Path) -> Option<InputError> {
    let mut vertices = 0;
    // A face may use a vertex that comes later, so the highest number is judged at the end.
    let (mut highest, mut highest_line) = (0, 0);
    for (line, statement) in statements(source) {
        match highest_vertex(&statement, vertices) {
            Err(cause) => return Some(InputError::at_line(path, line, cause)),
            Ok(number) if number > highest => (highest, highest_line) = (number, line),
            Ok(_) => {}
        }
        vertices += usize::from(is_vertex(&statement));
    }
    let cause = format!("this face uses vertex {highest}, but the file has {vertices}");
    (highest > vertices).then(|| InputError::at_line(path, highest_line, cause))
}

/// Checks a statement, and returns the highest vertex number that it uses, or 0.
fn highest_vertex(statement: &str, vertices_so_far: usize) -> Result<usize, String> {
    let mut highest = 0;
    match Statement::classify(statement)? {
        Statement::Vertex(coordinates) => check_numbers(coordinates)?,
        Statement::Face(corners) => {
            for corner in corners.split_whitespace() {
                match vertex_of(corner).parse::<isize>() {
                    Err(_) => return Err(format!("{} is not a vertex number", quoted(corner))),
                    Ok(0) => return Err("vertices are numbered from 1, but this face uses vertex 0".into()),
                    Ok(number) if number > 0 => highest = highest.max(number.unsigned_abs()),
                    Ok(back) if back.unsigned_abs() > vertices_so_far => {
                        return Err(format!("this face uses vertex {back}, but only {vertices_so_far} come before it"));
                    }
                    Ok(_) => {}
                }
            }
        }
        Statement::Ignored | Statement::Unknown(_) => {}
    }
    Ok(highest)
}
