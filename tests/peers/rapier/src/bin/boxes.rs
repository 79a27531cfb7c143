//! Lets boxes fall from rest, as the scenes of `stacks` do, with rapier's default solver and no sleeping.
//!
//! The first line of input holds gravity, friction, restitution, the time step, and the length in steps of each stage.
//! Each later line is a box: 1 if it is fixed, its centre, its half sizes, and its quaternion with w last.
//!
//! Each stage prints a line: the seconds that it took, the furthest that a box moved in it, and the deepest and the mean
//! overlap at its end. So a stage of no steps measures the boxes that were given, whoever placed them.

use std::error::Error;
use std::time::Instant;

use rapier3d_f64::parry::query::sat;
use rapier3d_f64::prelude::*;

fn main() -> Result<(), Box<dyn Error>> {
    let input = std::io::read_to_string(std::io::stdin())?;
    let numbers = |line: &str| line.split_whitespace().map(str::parse).collect::<Result<Vec<f64>, _>>();
    let lines = input.lines().map(numbers).collect::<Result<Vec<_>, _>>()?;
    let (settings, boxes) = lines.split_first().ok_or("the input is empty")?;
    let (&[gravity, friction, restitution, dt], stages) = settings.split_first_chunk().ok_or("too few settings")?;

    let mut world = PhysicsWorld::new();
    world.gravity = Vector::NEG_Y * gravity;
    world.integration_parameters.dt = dt;
    let mut handles = Vec::new();
    for line in boxes {
        let &[fixed, x, y, z, half_x, half_y, half_z, i, j, k, w] = line.as_slice() else {
            return Err("a box takes 11 numbers".into());
        };
        let body = if fixed == 1.0 { RigidBodyBuilder::fixed() } else { RigidBodyBuilder::dynamic() };
        let pose = Pose::from_parts(Vector::new(x, y, z), Rotation::from_xyzw(i, j, k, w));
        let shape = ColliderBuilder::cuboid(half_x, half_y, half_z).friction(friction).restitution(restitution);
        handles.push(world.insert(body.pose(pose).can_sleep(false), shape));
    }

    for &steps in stages {
        let centres = |world: &PhysicsWorld| -> Vec<Vector> {
            handles.iter().map(|&(body, _)| world.bodies[body].translation()).collect()
        };
        let (before, began) = (centres(&world), Instant::now());
        (0..steps as u64).for_each(|_| world.step());
        let seconds = began.elapsed().as_secs_f64();
        let drift = centres(&world).iter().zip(before).map(|(now, then)| now.distance(then)).fold(0.0, f64::max);
        let overlaps = overlaps(&world, &handles);
        let deepest = overlaps.iter().copied().fold(0.0, f64::max);
        println!("{seconds} {drift} {deepest} {}", overlaps.iter().sum::<f64>() / overlaps.len().max(1) as f64);
    }
    Ok(())
}

/// The depth of each pair of boxes that overlap, from their poses alone.
fn overlaps(world: &PhysicsWorld, handles: &[(RigidBodyHandle, ColliderHandle)]) -> Vec<f64> {
    let mut boxes = Vec::new();
    for &(body, collider) in handles {
        let (body, shape) = (&world.bodies[body], world.colliders[collider].shape());
        boxes.push((body, shape.as_cuboid().expect("every body is a box"), shape.compute_aabb(body.position())));
    }
    let mut depths = Vec::new();
    for (index, (a, shape_a, bounds_a)) in boxes.iter().enumerate() {
        for (b, shape_b, bounds_b) in &boxes[..index] {
            if (a.is_dynamic() || b.is_dynamic()) && bounds_a.intersects(bounds_b) {
                let b_from_a = a.position().inverse() * *b.position();
                let gaps = [
                    sat::cuboid_cuboid_find_local_separating_normal_oneway(shape_a, shape_b, &b_from_a),
                    sat::cuboid_cuboid_find_local_separating_normal_oneway(shape_b, shape_a, &b_from_a.inverse()),
                    sat::cuboid_cuboid_find_local_separating_edge_twoway(shape_a, shape_b, &b_from_a),
                ];
                depths.push(-gaps.map(|(gap, _)| gap).into_iter().fold(f64::MIN, f64::max));
            }
        }
    }
    depths.retain(|&depth| depth > 0.0);
    depths
}
