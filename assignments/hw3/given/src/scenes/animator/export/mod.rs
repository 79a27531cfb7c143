//! The film as glTF: the model, its camera, its sun, its ground and its sparks, each sampled at every frame.

mod glb;
mod parts;
mod scenery;

use std::collections::BTreeMap;
use std::rc::Rc;

use authoring::prelude::*;
use glb::{Builder, flat};
use numerics::nalgebra::Quaternion;
use serde_json::{Value, json};

use super::Animator;
use crate::model::{Binding, Bone, Model, Part};
use crate::motion::{MotionCache, OnFault};

/// The most poses of joints that are written, over all frames.
const MAX_SAMPLES: u64 = 3_000_000;

/// A file in the making, with the one animation that it holds.
struct Export {
    file: Builder,
    /// The times of the frames in the project. In the file, the first is at 0.
    times: Vec<f64>,
    time_accessor: Option<usize>,
    samplers: Vec<Value>,
    channels: Vec<Value>,
    node_count: usize,
}

pub fn to_glb(cx: &Context<Animator>, first: u64, last: u64) -> Result<Vec<u8>> {
    let (rig, last) = (cx.document.rig(), last.min(cx.document.0.last_frame(cx.params.fps)));
    ensure!(first <= last, "the film ends at frame {last}");
    let most = MAX_SAMPLES / (rig.model.joints.len() as u64 + 1);
    ensure!(
        last - first < most,
        "at most {most} frames of this model can be exported at once; choose some with --frames"
    );
    let motion = MotionCache::default().get(&cx.document.0, &cx.rules, OnFault::Stop);
    let times = (first..=last).map(|frame| frame as f64 / cx.params.fps).collect();
    let (file, samplers, channels) = Default::default();
    let mut export = Export { file, times, time_accessor: None, samplers, channels, node_count: 0 };

    let pose = |&time: &f64| rig.model.bones(&rig.values(&motion, &cx.rules, time, &BTreeMap::new()));
    let mut roots = export.model(&rig.model, &Vec::from_iter(export.times.iter().map(pose)));
    roots.push(export.scenery(cx, &motion));
    let Export { mut file, samplers, channels, .. } = export;
    if !channels.is_empty() {
        file.add("animations", json!({"name": "film", "samplers": samplers, "channels": channels}));
    }
    file.add("scenes", json!({"nodes": roots}));
    file.finish(json!({
        "asset": {"version": "2.0", "generator": "Noether Animator"},
        "scene": 0,
        "extensionsUsed": ["KHR_lights_punctual"],
        "extensions": {"KHR_lights_punctual": {"lights": [scenery::sun(&cx.document.1)]}},
    }))
}

impl Export {
    /// Adds a node for each joint, with the joint's own index, and then one for each skin. Returns those with no parent.
    fn model(&mut self, model: &Model, poses: &[Vec<Bone>]) -> Vec<usize> {
        let mut images = parts::Images::new();
        let mut mesh = |file: &mut Builder, is_in: &dyn Fn(&Part) -> bool| {
            let chosen = model.parts.iter().filter(|part| is_in(part));
            let primitives: Vec<_> = chosen.map(|part| parts::primitive(file, &mut images, part)).collect();
            (!primitives.is_empty()).then(|| file.add("meshes", json!({"primitives": primitives})))
        };
        let children_of =
            |parent| Vec::from_iter((0..model.joints.len()).filter(|&at| model.joints[at].bone.parent == parent));
        for (index, joint) in model.joints.iter().enumerate() {
            let mut node = json!({"name": joint.name});
            if let Some(mesh) = mesh(&mut self.file, &|part| part.joint == index && part.skin.is_none()) {
                node["mesh"] = mesh.into();
            }
            if !children_of(Some(index)).is_empty() {
                node["children"] = children_of(Some(index)).into();
            }
            let bones = || poses.iter().map(|bones| &bones[index]);
            self.track(&mut node, "translation", &flat(bones().map(|bone| &bone.translation)), "LINEAR");
            self.rotations(&mut node, bones().map(|bone| bone.rotation).collect());
            self.track(&mut node, "scale", &flat(bones().map(|bone| &bone.scale)), "LINEAR");
            self.node(node);
        }
        let (mut roots, mut done) = (children_of(None), Vec::<&Rc<Binding>>::new());
        for binding in model.parts.iter().flat_map(|part| &part.skin).map(|skin| &skin.binding) {
            if !done.iter().any(|other| Rc::ptr_eq(other, binding)) {
                done.push(binding);
                let mesh = mesh(&mut self.file, &|part| {
                    part.skin.as_ref().is_some_and(|skin| Rc::ptr_eq(&skin.binding, binding))
                });
                let skin = parts::skin(&mut self.file, binding);
                roots.push(self.node(json!({"name": "skin", "mesh": mesh, "skin": skin})));
            }
        }
        roots
    }

    fn node(&mut self, node: Value) -> usize {
        self.node_count += 1;
        self.file.add("nodes", node)
    }

    /// Gives a property of the next `node` its value at each frame. One that never changes needs no keys.
    fn track(&mut self, node: &mut Value, property: &str, numbers: &[f64], interpolation: &str) {
        let width = numbers.len() / self.times.len();
        node[property] = numbers[..width].into();
        if numbers.chunks(width).all(|value| value == &numbers[..width]) {
            return;
        }
        let input = *self.time_accessor.get_or_insert_with(|| {
            self.file.floats(&Vec::from_iter(self.times.iter().map(|time| time - self.times[0])), 1)
        });
        self.channels
            .push(json!({"sampler": self.samplers.len(), "target": {"node": self.node_count, "path": property}}));
        let output = self.file.floats(numbers, width);
        self.samplers.push(json!({"input": input, "output": output, "interpolation": interpolation}));
    }

    /// Each quaternion takes the sign that is nearer to the last, for programs that blend their parts one by one.
    fn rotations(&mut self, node: &mut Value, mut rotations: Vec<Quaternion<f64>>) {
        for index in 0..rotations.len() {
            let sign = rotations[index].dot(&rotations[index.saturating_sub(1)]).signum();
            rotations[index] = rotations[index].normalize() * sign;
        }
        self.track(node, "rotation", &flat(rotations.iter().map(|rotation| &rotation.coords)), "LINEAR");
    }
}
