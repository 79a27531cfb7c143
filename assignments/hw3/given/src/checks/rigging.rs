//! Forward kinematics and skinning.

use grading::prelude::*;
use numerics::nalgebra::{Matrix4, Quaternion, UnitQuaternion};

use super::shared::exact;
use crate::{Bone, Influence, Rules};

pub fn tasks() -> Vec<Task<Rules>> {
    vec![forward_kinematics(), skinning()]
}

/// A half turn about y, which reverses x and z.
const HALF_TURN: Quaternion<f64> = Quaternion::new(0.0, 0.0, 1.0, 0.0);

#[derive(Serialize, Deserialize)]
struct Skeleton {
    bones: Vec<Bone>,
}

#[derive(Serialize, Deserialize)]
struct Frame {
    rows: [[f64; 4]; 4],
}

/// Two roots, a chain of three, and a fork whose branches are not listed together.
fn skeleton(random: &mut Random, is_scaled: bool) -> Skeleton {
    let bone = |parent| Bone {
        parent,
        translation: Vector3::from_fn(|_, _| random.signed(0.5..2.0)),
        rotation: UnitQuaternion::new(random.direction() * random.range(0.8..2.2)).into_inner(),
        scale: if is_scaled { Vector3::new(0.6, 1.4, 2.0) * random.range(0.9..1.1) } else { Vector3::repeat(1.0) },
    };
    Skeleton { bones: [None, Some(0), Some(0), Some(1), None].map(bone).into() }
}

fn forward_kinematics() -> Task<Rules> {
    const HINTS: &[&str] = &[
        "Make one matrix for a bone by itself. The matrix that acts on a point first stands on the right.",
        "A parent comes before its children, so its matrix to the world is ready when they need it.",
    ];
    let probe = |rules: &Rules, case: &Skeleton| {
        let frames = rules.forward_kinematics(&case.bones).into_iter();
        frames.map(|matrix| Frame { rows: matrix.transpose().into() }).collect::<Vec<_>>()
    };
    let by_hand = |scale: Vector3<f64>| {
        let root = Bone { parent: None, translation: Vector3::new(1.0, 2.0, 0.0), rotation: HALF_TURN, scale };
        let child =
            Bone { parent: Some(0), translation: Vector3::new(3.0, 0.0, 0.0), rotation: Quaternion::identity(), scale };
        Skeleton { bones: vec![root, child] }
    };
    let cases = |is_scaled| move |random: &mut Random| vec![skeleton(random, is_scaled), skeleton(random, is_scaled)];
    let scaled = Check::new("scaled", 1, cases(true), probe).covers("when a bone is scaled");
    Task::extra_credit("forward-kinematics", HINTS)
        .check(exact(1, cases(false), probe).example(by_hand(Vector3::repeat(1.0))))
        .check(scaled.example(by_hand(Vector3::new(2.0, 1.0, 1.0))).snapshot(Tolerance::FIVE_DIGITS))
}

#[derive(Serialize, Deserialize)]
struct SkinCase {
    vertex: Vector3<f64>,
    influences: Vec<Influence>,
    posed: Vec<Matrix4<f64>>,
    inverse_binds: Vec<Matrix4<f64>>,
}

fn skinning() -> Task<Rules> {
    const HINTS: &[&str] = &[
        "Where would the vertex go if one joint alone carried it? Take it into that joint's frame, and out to the world.",
        "A point has 1 as its fourth coordinate. Blend the places that the joints give it, by their weights.",
    ];
    let inputs = |random: &mut Random| {
        let case = |shares: &[(usize, f64)]| {
            let mut matrix = |_| {
                let turn = UnitQuaternion::new(random.direction() * random.range(0.8..2.2)).to_homogeneous();
                turn.append_translation(&(random.direction() * random.range(1.0..2.0)))
            };
            let (posed, inverse_binds) = ((0..4).map(&mut matrix).collect(), (0..4).map(&mut matrix).collect());
            let influences = shares.iter().map(|&(joint, weight)| Influence { joint, weight }).collect();
            SkinCase { vertex: random.vector(-2.0..2.0), influences, posed, inverse_binds }
        };
        [&[(2, 0.7), (0, 0.3)][..], &[(1, 0.5), (3, 0.3), (2, 0.2)], &[(3, 1.0)]].map(case).into()
    };
    let shift = |x: f64, y: f64| Matrix4::new_translation(&Vector3::new(x, y, 0.0));
    let by_hand = SkinCase {
        vertex: Vector3::new(1.0, 2.0, 0.0),
        influences: vec![Influence { joint: 1, weight: 0.75 }, Influence { joint: 0, weight: 0.25 }],
        posed: vec![shift(0.0, 0.0), shift(4.0, 2.0)],
        inverse_binds: vec![shift(0.0, 0.0), shift(0.0, -2.0)],
    };
    let probe = |rules: &Rules, case: &SkinCase| {
        rules.skinning(case.vertex, &case.influences, &case.posed, &case.inverse_binds)
    };
    Task::extra_credit("skinning", HINTS).check(exact(2, inputs, probe).example(by_hand))
}
