//! The checks that `grade` runs, and the hints that `hint` gives.

mod baking;
mod beziers;
mod cloth;
mod curves;
mod particles;
mod posing;
mod rotations;
mod shapes;
mod splines;

use grading::prelude::*;

use crate::{Point, Rules};

pub fn tasks() -> Vec<Task<Rules>> {
    vec![
        curves::bezier(),
        curves::b_spline(),
        curves::catmull_rom(),
        curves::forward_only(),
        particles::gravity(),
        particles::drag(),
        particles::step(),
        baking::bake(),
        baking::look_up(),
        cloth::springs(),
        cloth::forces(),
        cloth::runge_kutta(),
        splines::tension(),
        splines::handles(),
        curves::raw_shape(),
        beziers::de_casteljau(),
        beziers::smooth_joints(),
        beziers::adaptive(),
        beziers::dummy_key(),
        splines::c2(),
        splines::four_point(),
        splines::averaging_mask(),
        particles::collide(),
        rotations::euler_angles(),
        rotations::slerp(),
        posing::warp(),
        posing::inverse_kinematics(),
        posing::solid_parts(),
        shapes::subdivision(),
        shapes::patch(),
        shapes::free_form(),
    ]
}

/// The usual check of an extra-credit rule: a few cases, whose results must be the solution's.
fn exact<I: Serialize + for<'a> Deserialize<'a>, O: Serialize + for<'a> Deserialize<'a>>(
    points: u32,
    inputs: impl Fn(&mut Random) -> Vec<I> + 'static,
    probe: impl Fn(&Rules, &I) -> O + 'static,
) -> Check<Rules, I, O> {
    Check::new("values", points, inputs, probe).snapshot(Tolerance::ROUNDING)
}

/// Keys that zigzag at uneven times, so that no two ways of joining them look alike, and a length that holds them.
fn zigzag(random: &mut Random, count: usize) -> (Vec<Point>, f64) {
    const GAPS: [f64; 3] = [0.6, 1.0, 1.5];
    let (level, sign) = (random.signed(0.5..2.0), random.signed(1.0..1.0));
    let (mut keys, mut time) = (Vec::new(), random.range(0.2..0.35));
    for index in 0..count {
        let side = if index % 2 == 0 { sign } else { -sign };
        keys.push(Point::new(time, level + side * (random.range(0.6..0.8) + 0.3 * (index % 3) as f64)));
        time += GAPS[index % 3] * random.range(0.9..1.1);
    }
    let length = time - keys[0].x;
    (keys, length)
}

fn graph_camera(keys: &[Point]) -> Camera {
    let (low, high) = numerics::mesh::bounds(keys.iter().map(|key| key.push(0.0)));
    Camera::flat(((low + high) / 2.0).xy(), (high - low).max() + 3.0)
}

fn draw_graph(canvas: &mut Canvas, keys: &[Point], curve: &[Point]) -> Vec<Vector3<f64>> {
    canvas.grid();
    canvas.polyline(curve.iter().copied(), Color::SKY, 2.5);
    keys.iter().for_each(|&key| canvas.dot(key, 10.0, Color::ORANGE));
    curve.iter().map(|point| point.push(0.0)).collect()
}
