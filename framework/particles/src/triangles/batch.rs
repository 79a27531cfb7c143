//! Tests many paths against a mesh at once.
//!
//! A lone path waits for memory three times over: for its cells, for their lists of faces, and for each face. Here
//! every path finishes one stage before any begins the next, so the waits overlap.

use numerics::nalgebra::Vector3;

use super::TriangleMesh;
use crate::shape::Crossing;

/// A path, and a range that it has yet to search: first of cells, and then of their members.
#[derive(Clone, Copy)]
struct Row {
    path: u32,
    start: u32,
    end: u32,
}

impl TriangleMesh {
    /// Reports crossings with the index of their path. A path's earliest is the one that `crossing` finds.
    pub(crate) fn for_each_crossing(&self, paths: &[[Vector3<f64>; 2]], found: &mut dyn FnMut(usize, Crossing)) {
        let mut near: Vec<_> = (0..paths.len()).collect();
        retain_without_branches(&mut near, |path| !self.cells.are_clear_of(&paths[path]));

        let mut rows = Vec::with_capacity(4 * near.len());
        for path in near {
            let [from, to] = paths[path];
            if self.cells.is_short(to - from) {
                let add = |start: usize, end: usize| Row { path: path as u32, start: start as u32, end: end as u32 };
                self.cells.for_each_row([from, to], |cells| rows.push(add(cells.start, cells.end)));
            } else if let Some(crossing) = self.crossing(from, to) {
                found(path, crossing);
            }
        }
        for row in &mut rows {
            (row.start, row.end) = (self.starts[row.start as usize], self.starts[row.end as usize]);
        }
        retain_without_branches(&mut rows, |row| row.start < row.end);

        let mut pairs = Vec::with_capacity(8 * rows.len());
        for Row { path, start, end } in rows {
            pairs.extend(self.members[start as usize..end as usize].iter().map(|&face| [path, face]));
        }
        retain_without_branches(&mut pairs, |[path, face]| {
            !self.faces[face as usize].is_clear_of(&paths[path as usize])
        });
        for [path, face] in pairs {
            let [from, to] = paths[path as usize];
            if let Some(crossing) = self.faces[face as usize].crossing(from, to) {
                found(path as usize, crossing);
            }
        }
    }
}

/// Writing every item and keeping some avoids a branch that cannot be predicted.
#[inline]
fn retain_without_branches<T: Copy>(items: &mut Vec<T>, keep: impl Fn(T) -> bool) {
    let (list, mut kept) = (items.as_mut_slice(), 0);
    for index in 0..list.len() {
        let item = list[index];
        list[kept] = item;
        kept += usize::from(keep(item));
    }
    items.truncate(kept);
}
