//! Drops balls from rest in a cube, as hw1's `snow-cube` does, with rapier's default solver.
//!
//! The first line of input holds the settings, and each later line a ball's position. The first line of output holds
//! the seconds that the steps took and the final energy, and each later line a ball's final position.

use std::error::Error;
use std::time::Instant;

use rapier3d_f64::prelude::*;

fn numbers<const N: usize>(line: &str) -> Result<[f64; N], Box<dyn Error>> {
    let numbers = line.split_whitespace().map(str::parse).collect::<Result<Vec<f64>, _>>()?;
    Ok(numbers.try_into().map_err(|_| format!("expected {N} numbers in `{line}`"))?)
}

fn main() -> Result<(), Box<dyn Error>> {
    let input = std::io::read_to_string(std::io::stdin())?;
    let mut lines = input.lines();
    let [size, radius, mass, gravity, drag, restitution, friction, dt, steps] = numbers(lines.next().unwrap_or(""))?;

    let mut world = PhysicsWorld::new();
    world.gravity = Vector::NEG_Y * gravity;
    world.integration_parameters.dt = dt;
    // Its contact margins suit bodies of about a metre. Left so, it would track many pairs that are far from touching.
    world.integration_parameters.length_unit = 2.0 * radius;
    for side in Vector::AXES.into_iter().flat_map(|axis| [axis, -axis]) {
        let wall = ColliderBuilder::cuboid(2.0 * size, 2.0 * size, 2.0 * size).translation(side * 3.0 * size);
        let rough = wall.friction(friction).friction_combine_rule(CoefficientCombineRule::Max);
        world.insert_collider(rough.restitution(restitution), None);
    }
    let mut flakes = Vec::new();
    for line in lines {
        // Flakes do not spin, and are smooth against each other.
        let body = RigidBodyBuilder::dynamic().translation(numbers::<3>(line)?.into()).linear_damping(drag);
        let ball = ColliderBuilder::ball(radius).mass(mass).restitution(restitution).friction(0.0);
        flakes.push(world.insert(body.lock_rotations(), ball).0);
    }

    let began = Instant::now();
    (0..steps as u64).for_each(|_| world.step());
    let seconds = began.elapsed().as_secs_f64();

    let bodies = || flakes.iter().map(|&flake| &world.bodies[flake]);
    let energy =
        |body: &RigidBody| mass * (body.linvel().length_squared() / 2.0 + gravity * (body.translation().y + size));
    println!("{seconds} {}", bodies().map(energy).sum::<f64>());
    for position in bodies().map(RigidBody::translation) {
        println!("{} {} {}", position.x, position.y, position.z);
    }
    Ok(())
}
