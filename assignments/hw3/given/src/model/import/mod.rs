//! A glTF file as a model. Every node becomes a joint, and those that an animator would turn get controls.

mod images;
mod parts;
mod sources;

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use authoring::{Result, WatchedFile, ensure};
use base::InputError;
use gltf::{Document, Gltf, Node};
use numerics::nalgebra::{Quaternion, UnitQuaternion, Vector3};
use sources::Sources;

use super::{Action, Control, Drive, Joint, MAX_CONTROLS, MAX_JOINTS, Model, carry_vector};

/// The name of the node under which an exported film keeps what is no part of its model.
pub const SCENERY: &str = "Noether scenery";

/// Adds to `files` each buffer and image that lies outside the file.
pub fn read(path: &Path, files: &mut Vec<WatchedFile>) -> Result<Model, InputError> {
    // The gltf crate panics on some malformed files.
    match authoring::catch(&[], || model_in(path, files)) {
        Ok(read) => read.map_err(|error| InputError::in_file(path, format!("{error:#}"))),
        Err(fault) => Err(InputError::in_file(path, format!("is not valid glTF ({})", fault.detail))),
    }
}

fn model_in(path: &Path, files: &mut Vec<WatchedFile>) -> Result<Model> {
    let Gltf { document, blob } = sources::parse(path)?;
    let mut sources = Sources::new(&document, blob, path, files)?;
    let mut model = Model::default();
    let nodes = add_joints(&document, &mut model)?;
    parts::add_all(&nodes, &mut sources, &mut model)?;
    ensure!(!model.parts.is_empty(), "there are no triangles to show");
    model.measure();
    add_controls(&nodes, &mut model);

    let has_morphs = document.meshes().flat_map(|mesh| mesh.primitives()).any(|part| part.morph_targets().len() > 0);
    if has_morphs {
        model.notices.push("Morph targets (shape keys) are not supported, so the base shape is shown.".into());
    }
    if document.animations().len() > 0 {
        model.notices.push("The model's own animations are not imported.".into());
    }
    let unused: Vec<_> = document.extensions_used().filter(|name| *name != "KHR_lights_punctual").collect();
    if !unused.is_empty() {
        let names = base::text::printable(&unused.join(", "));
        model.notices.push(format!("These glTF extensions are not supported, and are ignored: {names}."));
    }
    Ok(model)
}

/// Joint 0 carries the whole model. Returns the nodes of the others, in order.
fn add_joints<'a>(document: &'a Document, model: &mut Model) -> Result<Vec<Node<'a>>> {
    model.joints.push(Joint::new("whole model".into(), None, Vector3::zeros(), UnitQuaternion::identity()));
    let children: BTreeSet<_> = document.nodes().flat_map(|node| node.children()).map(|node| node.index()).collect();
    let roots: Vec<_> = match document.default_scene().or(document.scenes().next()) {
        Some(scene) => scene.nodes().collect(),
        None => document.nodes().filter(|node| !children.contains(&node.index())).collect(),
    };
    let mut waiting: Vec<_> = roots.into_iter().rev().map(|node| (node, 0)).collect();
    let (mut nodes, mut seen, mut names) = (Vec::new(), BTreeSet::new(), BTreeSet::from(["whole model".to_owned()]));
    while let Some((node, parent)) = waiting.pop() {
        if node.name() == Some(SCENERY) {
            continue;
        }
        ensure!(seen.insert(node.index()), "node {} has two parents, or is its own ancestor", node.index());
        ensure!(model.joints.len() < MAX_JOINTS, "a model may have at most {} nodes", MAX_JOINTS - 1);
        let (translation, rotation, scale) = node.transform().decomposed();
        let is_finite = translation.iter().chain(&rotation).chain(&scale).all(|number| number.is_finite());
        ensure!(is_finite, "the transform of node {} is not a translation, a rotation and a scale", node.index());
        let rotation = UnitQuaternion::try_new(Quaternion::from(rotation.map(f64::from)), 1e-9).unwrap_or_default();
        let name = unused_name(&node, &mut names);
        let mut joint = Joint::new(name, Some(parent), translation.map(f64::from).into(), rotation);
        joint.bone.scale = scale.map(f64::from).into();
        waiting.extend(Vec::from_iter(node.children()).into_iter().rev().map(|child| (child, model.joints.len())));
        model.joints.push(joint);
        nodes.push(node);
    }
    Ok(nodes)
}

/// A name that a project can store, and that no earlier node has.
fn unused_name(node: &Node, names: &mut BTreeSet<String>) -> String {
    let is_gap = |letter: char| letter.is_whitespace() || letter.is_control() || "#\"“”".contains(letter);
    let short: String = node.name().unwrap_or_default().chars().take(64).collect();
    let mut name = short.split(is_gap).filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ");
    if name.is_empty() {
        name = format!("node {}", node.index());
    }
    while !names.insert(name.to_ascii_lowercase()) {
        name = format!("{name}-{}", node.index());
    }
    name
}

/// The index of each node's joint.
fn joints_of(nodes: &[Node]) -> BTreeMap<usize, usize> {
    nodes.iter().enumerate().map(|(index, node)| (node.index(), index + 1)).collect()
}

fn add_controls(nodes: &[Node], model: &mut Model) {
    let (reach, frames) = ((5.0 * model.size()).ceil(), model.plain_frames(&[]));
    let in_skins: BTreeSet<_> =
        model.parts.iter().flat_map(|part| &part.skin).flat_map(|skin| skin.binding.joints.clone()).collect();
    let carriers = model.parts.iter().filter(|part| part.skin.is_none()).map(|part| part.joint);
    let chosen: BTreeSet<_> = match in_skins.is_empty() {
        true => (1..=nodes.len()).filter(|joint| nodes[joint - 1].camera().is_none()).collect(),
        false => carriers.chain(in_skins.iter().copied()).collect(),
    };
    model.joint_count = if in_skins.is_empty() { chosen.len() } else { in_skins.len() };
    let add = |model: &mut Model, joint: usize, control: Control, action: Action| {
        model.joints[joint].drives.push(Drive { control: model.controls.len(), action, is_own: true });
        model.controls.push(control);
    };
    let axes = [("x", Vector3::x()), ("y", Vector3::y()), ("z", Vector3::z())];
    for (name, axis) in axes {
        add(model, 0, Control::new(name, 0.0, -reach..=reach), Action::Move(axis));
    }
    for (name, axis) in [("turn", Vector3::y()), ("lean", Vector3::x()), ("roll", Vector3::z())] {
        add(model, 0, Control::new(name, 0.0, -1080.0..=1080.0), Action::Turn(axis));
    }
    add(model, 0, Control::new("size", 1.0, 0.01..=100.0), Action::Scale(Vector3::repeat(1.0)));
    let is_loose =
        |model: &Model, joint: usize| model.joints[joint].bone.parent == Some(0) && !in_skins.contains(&joint);
    let has_several = chosen.iter().filter(|&&joint| is_loose(model, joint)).count() > 1;
    for &joint in &chosen {
        if model.controls.len() + 6 > MAX_CONTROLS {
            let name = &model.joints[joint].name;
            return model
                .notices
                .push(format!("A model has at most {MAX_CONTROLS} controls, so joints from {name} on have none."));
        }
        let name = model.joints[joint].name.clone();
        // Separate objects can be moved apart.
        for (letter, axis) in axes.iter().filter(|_| has_several && is_loose(model, joint)).collect::<Vec<_>>() {
            add(model, joint, Control::new(format!("{name} along-{letter}"), 0.0, -reach..=reach), Action::Move(*axis));
        }
        // A bone's own axes may point anywhere, so at rest the controls turn about the model's.
        let [x, y] = [Vector3::x(), Vector3::y()].map(|axis| carry_vector(&frames[joint].transpose(), axis));
        let x = x.try_normalize(0.0).unwrap_or(Vector3::x());
        let z = x.cross(&y).try_normalize(0.0).unwrap_or(Vector3::z());
        for (letter, axis) in [("x", x), ("z", z), ("y", z.cross(&x))] {
            add(model, joint, Control::new(format!("{name} {letter}"), 0.0, -180.0..=180.0), Action::Turn(axis));
        }
    }
}
