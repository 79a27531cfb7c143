//! Tetrahedra made by cutting boxes into six, and the lattice of them that carries a closed surface.

use std::collections::HashMap;

use numerics::Mesh;
use numerics::mesh::bounds;

use super::{Anchor, TetMesh};
use crate::Vector3;

/// A box's six tetrahedra each follow its edges from one corner to the opposite, with the axes in one order.
///
/// Each box mirrors its neighbours. Were all alike, the mesh would be stiffer, and a beam would bend to one side.
const AXIS_ORDERS: [[usize; 3]; 6] = [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]];
/// The most cubes along the longest side of a surface's lattice.
const MAX_CUBES: f64 = 64.0;
/// Splitting a surface's edges stops here, however long some still are.
const MAX_SPLIT_TRIANGLES: usize = 200_000;

type Place = [usize; 3];

/// Some boxes of a grid.
pub struct Lattice {
    pub origin: Vector3<f64>,
    pub spacing: Vector3<f64>,
    pub boxes: Vec<Place>,
}

impl Lattice {
    /// Cubes that hold all of a closed surface and its inside, in about `wanted` tetrahedra.
    pub fn around(surface: &Mesh, wanted: usize) -> Self {
        let filled = |across: f64| Self::filling(surface, across);
        let miss = |lattice: &Self| (AXIS_ORDERS.len() * lattice.boxes.len()).abs_diff(wanted);
        let mut across = 8.0;
        let mut tried = vec![filled(across)];
        for round in 0..4 {
            let shortfall = wanted as f64 / (AXIS_ORDERS.len() * tried[round].boxes.len()) as f64;
            // Rounding to eighths of a cube makes the choice the same on every machine.
            across = ((8.0 * across * shortfall.powf(0.4)).round() / 8.0).clamp(1.5, MAX_CUBES);
            tried.push(filled(across));
        }
        tried.into_iter().min_by_key(miss).expect("some were tried")
    }

    /// The cubes that the surface meets or shuts in, where its longest side is `across` cubes long.
    fn filling(surface: &Mesh, across: f64) -> Self {
        let (low, high) = surface.bounds();
        let side = (high - low).max() / across;
        // A layer of empty cubes all round lets the outside be flooded from one corner.
        let counts: Place = ((high - low) / side).map(|length| (length + 1e-6).ceil() as usize + 2).into();
        let origin = (low + high - side * Vector3::from(counts).cast::<f64>()) / 2.0;
        let mut lattice = Self { origin, spacing: Vector3::repeat(side), boxes: Vec::new() };

        let index = |[i, j, k]: Place| (i * counts[1] + j) * counts[2] + k;
        let mut is_met = vec![false; counts.iter().product()];
        for corners in split_long_edges(surface, side / 2.0).corners() {
            let (low, high) = bounds(corners);
            for place in places(lattice.locate(low).0, lattice.locate(high).0.map(|last| last + 1)) {
                is_met[index(place)] = true;
            }
        }
        let (mut is_outside, mut waiting) = (vec![false; is_met.len()], vec![[0; 3]]);
        while let Some(place) = waiting.pop() {
            if (0..3).any(|axis| place[axis] >= counts[axis]) || is_met[index(place)] || is_outside[index(place)] {
                continue;
            }
            is_outside[index(place)] = true;
            waiting.extend((0..3).flat_map(|axis| [stepped(place, axis, 1), stepped(place, axis, -1)]));
        }
        lattice.boxes = places([0; 3], counts).filter(|&place| !is_outside[index(place)]).collect();
        lattice
    }

    /// The mesh, with its vertices in order of x, then y, then z, and where each of `points` rides in it.
    pub fn carrying(&self, points: &[Vector3<f64>]) -> (TetMesh, Vec<Anchor>) {
        let walks: Vec<_> = self.boxes.iter().flat_map(|&place| AXIS_ORDERS.map(|order| walk(place, order))).collect();
        let mut nodes = walks.concat();
        nodes.sort_unstable();
        nodes.dedup();
        let number = |node: Place| nodes.binary_search(&node).expect("a carried point lies in one of the boxes");
        let position = |&node: &Place| self.origin + Vector3::from(node).cast().component_mul(&self.spacing);
        let anchor = |&point: &Vector3<f64>| {
            let (place, within) = self.locate(point);
            let within =
                Vector3::from_fn(|axis, _| if place[axis] % 2 == 0 { within[axis] } else { 1.0 - within[axis] });
            let is_falling = |&[a, b, c]: &[usize; 3]| within[a] >= within[b] && within[b] >= within[c];
            let order = AXIS_ORDERS.into_iter().find(is_falling).expect("three numbers have an order");
            let [a, b, c] = order.map(|axis| within[axis]);
            Anchor { corners: walk(place, order).map(number), weights: [1.0 - a, a - b, b - c, c] }
        };
        let vertices: Vec<_> = nodes.iter().map(position).collect();
        let mesh = TetMesh::new(&vertices, walks.iter().map(|walk| walk.map(number)).collect());
        (mesh, points.iter().map(anchor).collect())
    }

    /// The box that holds a point, and how far through it the point is along each axis.
    pub fn locate(&self, point: Vector3<f64>) -> (Place, Vector3<f64>) {
        let scaled = (point - self.origin).component_div(&self.spacing);
        (scaled.map(|along| along as usize).into(), scaled.map(f64::fract))
    }
}

/// Every place from `low` up to, but without, `high`.
pub fn places(low: Place, high: Place) -> impl Iterator<Item = Place> {
    (low[0]..high[0]).flat_map(move |i| (low[1]..high[1]).flat_map(move |j| (low[2]..high[2]).map(move |k| [i, j, k])))
}

fn stepped(mut place: Place, axis: usize, step: isize) -> Place {
    place[axis] = place[axis].wrapping_add_signed(step);
    place
}

/// The corners of one of a box's tetrahedra. The walk starts from the corner whose numbers are all even.
fn walk(place: Place, order: [usize; 3]) -> [Place; 4] {
    let mut corners = [place.map(|along| along + along % 2); 4];
    for (step, axis) in order.into_iter().enumerate() {
        corners[step + 1] = stepped(corners[step], axis, if place[axis].is_multiple_of(2) { 1 } else { -1 });
    }
    corners
}

/// Halves edges until none is longer than `longest`, so that the surface can bend. New vertices follow the old.
pub fn split_long_edges(surface: &Mesh, longest: f64) -> Mesh {
    let (mut vertices, mut triangles) = (surface.vertices.clone(), Vec::new());
    let mut waiting = std::collections::VecDeque::from(surface.triangles.clone());
    let mut middles = HashMap::new();
    while let Some([a, b, c]) = waiting.pop_front() {
        let length = |&[from, to, _]: &[usize; 3]| (vertices[from] - vertices[to]).norm_squared();
        let turns = [[a, b, c], [b, c, a], [c, a, b]];
        let turn = turns.into_iter().max_by(|a, b| length(a).total_cmp(&length(b))).expect("there are three");
        if length(&turn) <= longest * longest || triangles.len() + waiting.len() > MAX_SPLIT_TRIANGLES {
            triangles.push([a, b, c]);
            continue;
        }
        let [from, to, opposite] = turn;
        let middle = *middles.entry([from.min(to), from.max(to)]).or_insert_with(|| {
            vertices.push((vertices[from] + vertices[to]) / 2.0);
            vertices.len() - 1
        });
        waiting.extend([[from, middle, opposite], [middle, to, opposite]]);
    }
    Mesh { vertices, triangles }
}
