//! The meshes, skins and materials of a glTF file.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::rc::Rc;

use anyhow::Context;
use authoring::{Result, ensure};
use gltf::accessor::{DataType, Dimensions};
use gltf::material::AlphaMode;
use gltf::mesh::Mode;
use gltf::{Node, Primitive, Semantic};
use numerics::Mesh;
use numerics::nalgebra::{Matrix4, Vector2, Vector3};

use super::images::Pixels;
use super::{Sources, joints_of};
use crate::model::paint::from_linear;
use crate::model::{Binding, Influence, MAX_PARTS, MAX_TRIANGLES, Model, Paint, Part, Skin, Texture};

/// About how many triangles may be added to a model to show its textures.
const TEXTURE_BUDGET: usize = 70_000;

pub fn add_all(nodes: &[Node], sources: &mut Sources, model: &mut Model) -> Result<()> {
    let (joints, mut bindings, mut triangles, mut vertices) = (joints_of(nodes), BTreeMap::new(), 0, 0);
    // Each image, with the parts that use it.
    let mut textured = BTreeMap::<usize, (gltf::Image, Vec<_>)>::new();
    for node in nodes {
        for primitive in node.mesh().iter().flat_map(|mesh| mesh.primitives()) {
            if !matches!(primitive.mode(), Mode::Triangles | Mode::TriangleStrip | Mode::TriangleFan) {
                model.notices.push("Points and lines are not supported, and are left out.".into());
                continue;
            }
            let which = || format!("the mesh of {}", model.joints[joints[&node.index()]].name);
            let mut part = Part { joint: joints[&node.index()], ..read_part(&primitive, sources).with_context(which)? };
            if let Some(skin) = node.skin().filter(|_| primitive.get(&Semantic::Joints(0)).is_some()) {
                let binding = match bindings.entry(skin.index()) {
                    Entry::Occupied(known) => Rc::clone(known.get()),
                    Entry::Vacant(new) => {
                        new.insert(Rc::new(read_binding(&skin, &joints, sources).with_context(which)?)).clone()
                    }
                };
                part.skin =
                    Some(read_skin(&primitive, binding, part.mesh.vertices.len(), sources).with_context(which)?);
            }
            (triangles, vertices) = (triangles + part.mesh.triangles.len(), vertices + part.mesh.vertices.len());
            let fits = model.parts.len() < MAX_PARTS && triangles <= MAX_TRIANGLES && vertices <= 3 * MAX_TRIANGLES;
            ensure!(
                fits,
                "a model may have at most {MAX_PARTS} parts, {MAX_TRIANGLES} triangles and 3 times as many vertices"
            );
            if primitive.material().alpha_mode() == AlphaMode::Mask {
                model.notices.push("Cut-outs (alpha masks) are not supported, and are drawn opaque.".into());
            }
            if let Some(info) = primitive.material().pbr_metallic_roughness().base_color_texture()
                && let Some(places) =
                    primitive.reader(|buffer| sources.buffer(buffer)).read_tex_coords(info.tex_coord())
            {
                let places: Vec<Vector2<f64>> = places.into_f32().map(|place| place.map(f64::from).into()).collect();
                ensure!(
                    places.iter().all(|place| place.sum().is_finite()),
                    "{} has an infinite texture coordinate",
                    which()
                );
                let (image, sampler) = (info.texture().source(), info.texture().sampler());
                let user = (model.parts.len(), places, [sampler.wrap_s(), sampler.wrap_t()]);
                textured.entry(image.index()).or_insert((image, Vec::new())).1.push(user);
            }
            model.parts.push(part);
        }
    }
    let users = textured.values().flat_map(|(_, users)| users);
    let to_refine: usize = users.map(|user| model.parts[user.0].mesh.triangles.len()).sum();
    for (image, users) in textured.into_values() {
        let read = sources.image(&image).and_then(|file| Ok((Pixels::decode(&file)?, Rc::<[u8]>::from(file))));
        let notice = |error: &anyhow::Error| format!("The texture in image {} is left out: {error:#}.", image.index());
        let Ok((pixels, file)) = read.inspect_err(|error| model.notices.push(notice(error))) else { continue };
        for (index, places, wrap) in users {
            let Part { mesh, paint, .. } = &mut model.parts[index];
            let budget = mesh.triangles.len() + TEXTURE_BUDGET * mesh.triangles.len() / to_refine;
            paint.texture = Some((Texture { file: file.clone(), wrap }, places));
            paint.refine(mesh, &|place| pixels.sample(place, wrap), pixels.size.map(|side| side as f64), budget);
        }
    }
    model.parts.iter_mut().for_each(|part| part.paint.finish());
    model.notices.sort();
    model.notices.dedup();
    Ok(())
}

fn read_part(primitive: &Primitive, sources: &Sources) -> Result<Part> {
    let count = primitive.get(&Semantic::Positions).context("it has no positions")?.count();
    let corner_count = primitive.indices().map_or(count, |indices| indices.count());
    ensure!(count.max(corner_count) <= 3 * MAX_TRIANGLES, "a model may have at most {MAX_TRIANGLES} triangles");
    for (semantic, accessor) in primitive.attributes() {
        ensure!(accessor.count() == count, "its attributes have different counts");
        let is_vector = (accessor.data_type(), accessor.dimensions()) == (DataType::F32, Dimensions::Vec3);
        ensure!(
            is_vector || !matches!(semantic, Semantic::Positions | Semantic::Normals),
            "its vectors are not 3 floats"
        );
    }
    let reader = primitive.reader(|buffer| sources.buffer(buffer));
    let wide = |vector: [f32; 3]| Vector3::from(vector.map(f64::from));
    let vertices: Vec<_> =
        reader.read_positions().context("its positions lie outside their buffer")?.map(wide).collect();
    let normals: Vec<_> = reader.read_normals().into_iter().flatten().map(wide).collect();
    ensure!(vertices.iter().chain(&normals).all(|vector| vector.sum().is_finite()), "a vertex is not finite");
    let corners: Vec<usize> = match primitive.indices() {
        None => (0..count).collect(),
        Some(_) => {
            let indices = reader.read_indices().context("its indices lie outside their buffer")?;
            indices.into_u32().map(|index| index as usize).collect()
        }
    };
    ensure!(corners.iter().all(|&corner| corner < vertices.len()), "a triangle names a vertex that is not there");
    let rest = 2..corners.len();
    let triangles: Vec<_> = match primitive.mode() {
        Mode::TriangleStrip => rest.map(|at| [at - 2 + at % 2, at - 1 - at % 2, at].map(|at| corners[at])).collect(),
        Mode::TriangleFan => rest.map(|at| [corners[0], corners[at - 1], corners[at]]).collect(),
        _ => corners.chunks_exact(3).map(|three| [three[0], three[1], three[2]]).collect(),
    };
    ensure!(!triangles.is_empty(), "it has no triangles");
    let material = primitive.material();
    let [red, green, blue, alpha] = material.pbr_metallic_roughness().base_color_factor();
    let opacity = if material.alpha_mode() == AlphaMode::Blend { (alpha * 255.0) as u8 } else { 255 };
    let mut paint = Paint::plain(from_linear(wide([red, green, blue]), opacity));
    paint.vertex_colors =
        reader.read_colors(0).into_iter().flat_map(|colors| colors.into_rgb_f32()).map(wide).collect();
    Ok(Part { mesh: Mesh { vertices, triangles }, normals, paint, ..Part::default() })
}

fn read_binding(skin: &gltf::Skin, joints: &BTreeMap<usize, usize>, sources: &Sources) -> Result<Binding> {
    let joint = |node: Node| joints.get(&node.index()).copied().context("a joint of its skin is not in the scene");
    let joints: Vec<_> = skin.joints().map(joint).collect::<Result<_>>()?;
    let inverse_binds: Vec<Matrix4<f64>> = match skin.inverse_bind_matrices() {
        None => vec![Matrix4::identity(); joints.len()],
        Some(_) => {
            let matrices = skin.reader(|buffer| sources.buffer(buffer)).read_inverse_bind_matrices();
            let wide = |columns: [[f32; 4]; 4]| columns.map(|column| column.map(f64::from)).into();
            matrices.into_iter().flatten().take(joints.len()).map(wide).collect()
        }
    };
    let is_whole = inverse_binds.len() == joints.len() && inverse_binds.iter().all(|matrix| matrix.sum().is_finite());
    ensure!(is_whole && !joints.is_empty(), "its skin needs joints, and a finite inverse bind matrix for each");
    Ok(Binding { joints, inverse_binds })
}

fn read_skin(primitive: &Primitive, binding: Rc<Binding>, count: usize, sources: &Sources) -> Result<Skin> {
    let reader = primitive.reader(|buffer| sources.buffer(buffer));
    let mut influences = vec![Vec::<Influence>::new(); count];
    for (joints, weights) in (0..).map_while(|set| reader.read_joints(set).zip(reader.read_weights(set))) {
        for (shares, (joints, weights)) in influences.iter_mut().zip(joints.into_u16().zip(weights.into_f32())) {
            let used = joints.into_iter().zip(weights).filter(|(_, weight)| weight.is_finite() && *weight > 0.0);
            shares.extend(used.map(|(joint, weight)| Influence { joint: joint.into(), weight: weight.into() }));
        }
    }
    for shares in &mut influences {
        ensure!(
            shares.iter().all(|share| share.joint < binding.joints.len()),
            "a vertex names a joint that its skin lacks"
        );
        if shares.is_empty() {
            shares.push(Influence { joint: 0, weight: 1.0 });
        }
        let total: f64 = shares.iter().map(|share| share.weight).sum();
        shares.iter_mut().for_each(|share| share.weight /= total);
        shares.sort_by(|a, b| b.weight.total_cmp(&a.weight));
    }
    Ok(Skin { binding, influences })
}
