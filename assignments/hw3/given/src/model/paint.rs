//! A part's colours. The renderer colours vertices, so a texture is baked into a mesh that is finer where it changes.

use std::collections::BTreeMap;
use std::ops::{Add, Mul};
use std::rc::Rc;

use authoring::Color;
use gltf::texture::WrappingMode;
use numerics::Mesh;
use numerics::nalgebra::{Vector2, Vector3};

/// A triangle is cut if its corners' colours miss the texture by more than this, out of 255.
const COLOR_TOLERANCE: f64 = 10.0;

pub struct Paint {
    /// The part's colour. Vertex colours and a texture multiply it.
    pub color: Color,
    /// A colour for each vertex in linear light, or none.
    pub vertex_colors: Vec<Vector3<f64>>,
    /// An image, and each vertex's place on it.
    pub texture: Option<(Texture, Vec<Vector2<f64>>)>,
    /// The two earlier vertices that each added vertex lies midway between.
    midpoints: Vec<[usize; 2]>,
    refined: Vec<[usize; 3]>,
    /// The final colour of every vertex, added ones too, or none if they are all alike.
    baked: Vec<Color>,
}

#[derive(Clone)]
pub struct Texture {
    /// A PNG or JPEG file.
    pub file: Rc<[u8]>,
    pub wrap: [WrappingMode; 2],
}

impl Default for Paint {
    fn default() -> Self {
        Self::plain(Color::hex(0xd5dbe3))
    }
}

impl Paint {
    pub fn plain(color: Color) -> Self {
        let (midpoints, refined, baked) = Default::default();
        Self { color, vertex_colors: Vec::new(), texture: None, midpoints, refined, baked }
    }

    pub fn color_of(&self, vertex: usize) -> Color {
        self.baked.get(vertex).copied().unwrap_or(self.color)
    }

    pub fn triangles<'a>(&'a self, mesh: &'a Mesh) -> &'a [[usize; 3]] {
        if self.refined.is_empty() { &mesh.triangles } else { &self.refined }
    }

    /// Extends a value at each of the mesh's own vertices to the added ones.
    pub fn spread<T: Copy + Add<Output = T> + Mul<f64, Output = T>>(&self, mut values: Vec<T>) -> Vec<T> {
        values.reserve(self.midpoints.len());
        for &[a, b] in &self.midpoints {
            values.push((values[a] + values[b]) * 0.5);
        }
        values
    }

    /// Cuts triangles until their corners' colours show the texture, or there are about `budget` of them.
    ///
    /// `sample` gives the texture's sRGB colour, from 0 to 255, and `size` is its width and height in texels.
    pub fn refine(
        &mut self,
        mesh: &Mesh,
        sample: &dyn Fn(Vector2<f64>) -> Vector3<f64>,
        size: [f64; 2],
        budget: usize,
    ) {
        let Some((_, places)) = &self.texture else { return };
        let (mut places, mut triangles) = (places.clone(), mesh.triangles.clone());
        // Those before this index have been found good enough.
        let mut settled = 0;
        while settled < triangles.len() && triangles.len() < budget {
            let texels = |[a, b]: [usize; 2]| (places[a] - places[b]).component_mul(&Vector2::from(size)).norm();
            let longest = |triangle: [usize; 3]| sides(triangle).map(texels).into_iter().fold(0.0, f64::max);
            let mut poor = Vec::new();
            for triangle in triangles.split_off(settled) {
                match miss(triangle.map(|corner| places[corner]), sample) {
                    miss if miss > COLOR_TOLERANCE && longest(triangle) > 2.0 => {
                        poor.push((miss * longest(triangle), triangle));
                    }
                    _ => triangles.push(triangle),
                }
            }
            // When the budget is short, the most glaring go first. Cutting one adds about four.
            poor.sort_by(|a, b| b.0.total_cmp(&a.0));
            let room = (budget - triangles.len() - poor.len()).div_ceil(4);
            let long_sides = |&(_, triangle): &(f64, [usize; 3])| {
                sides(triangle).into_iter().filter(move |&side| texels(side) > 0.6 * longest(triangle))
            };
            let cut: Vec<_> = poor.iter().take(room).flat_map(long_sides).collect();
            let mut middles = BTreeMap::new();
            for side @ [a, b] in cut {
                middles.entry(side).or_insert_with(|| {
                    self.midpoints.push(side);
                    places.push((places[a] + places[b]) * 0.5);
                    places.len() - 1
                });
            }
            // A good neighbour is cut too, so that no crack opens.
            let mut good = Vec::new();
            triangles.iter().for_each(|&triangle| split(triangle, &middles, &mut good));
            settled = good.len();
            poor.iter().for_each(|&(_, triangle)| split(triangle, &middles, &mut good));
            triangles = good;
        }
        self.refined = triangles;
        self.baked =
            places.iter().map(|&place| sample(place) / 255.0).map(|rgb| Color::rgb(rgb.x, rgb.y, rgb.z)).collect();
    }

    /// Multiplies the part's colour and its vertex colours into what has been baked of its texture.
    pub fn finish(&mut self) {
        let shades = if self.vertex_colors.is_empty() { Vec::new() } else { self.spread(self.vertex_colors.clone()) };
        let base = to_linear(self.color);
        let color = |vertex: usize| {
            let factors =
                self.baked.get(vertex).map(|&texel| to_linear(texel)).into_iter().chain(shades.get(vertex).copied());
            from_linear(factors.fold(base, |color, factor| color.component_mul(&factor)), self.color.0[3])
        };
        self.baked = (0..self.baked.len().max(shades.len())).map(color).collect();
    }
}

/// How far a blend of the corners' colours strays from the texture, on a grid over the triangle.
fn miss(corners: [Vector2<f64>; 3], sample: &dyn Fn(Vector2<f64>) -> Vector3<f64>) -> f64 {
    const SHARES: [[f64; 2]; 7] =
        [[0.5, 0.0], [0.0, 0.5], [0.5, 0.5], [0.33, 0.33], [0.67, 0.17], [0.17, 0.67], [0.17, 0.17]];
    let ([a, b, c], [at_a, at_b, at_c]) = (corners, corners.map(sample));
    let miss = |[u, v]: [f64; 2]| {
        (sample(a + u * (b - a) + v * (c - a)) - (at_a + u * (at_b - at_a) + v * (at_c - at_a))).amax()
    };
    SHARES.map(miss).into_iter().fold(0.0, f64::max)
}

/// Each side has its lower index first.
fn sides([a, b, c]: [usize; 3]) -> [[usize; 2]; 3] {
    [[a, b], [b, c], [c, a]].map(|[from, to]| [from.min(to), from.max(to)])
}

/// Cuts a triangle at each of its sides that has a middle.
fn split(triangle: [usize; 3], middles: &BTreeMap<[usize; 2], usize>, pieces: &mut Vec<[usize; 3]>) {
    let found = sides(triangle).map(|side| middles.get(&side).copied());
    if let ([a, b, c], [Some(ab), Some(bc), Some(ca)]) = (triangle, found) {
        return pieces.extend([[a, ab, ca], [ab, b, bc], [ca, bc, c], [ab, bc, ca]]);
    }
    let Some((side, middle)) = (0..3).find_map(|side| Some((side, found[side]?))) else { return pieces.push(triangle) };
    let [a, b, c] = [0, 1, 2].map(|ahead| triangle[(side + ahead) % 3]);
    split([a, middle, c], middles, pieces);
    split([middle, b, c], middles, pieces);
}

/// Red, green and blue in linear light, as glTF gives them.
pub fn to_linear(color: Color) -> Vector3<f64> {
    let decode = |part: f64| if part <= 0.04045 { part / 12.92 } else { ((part + 0.055) / 1.055).powf(2.4) };
    Vector3::from_fn(|part, _| decode(f64::from(color.0[part]) / 255.0))
}

pub fn from_linear(linear: Vector3<f64>, opacity: u8) -> Color {
    let rgb = linear.map(|part| if part <= 0.0031308 { part * 12.92 } else { 1.055 * part.powf(1.0 / 2.4) - 0.055 });
    Color::rgb(rgb.x, rgb.y, rgb.z).faded(f64::from(opacity) / 255.0)
}
