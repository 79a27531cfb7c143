//! A model's parts as glTF meshes, materials and skins.

use std::rc::Rc;

use authoring::Color;
use numerics::nalgebra::Vector3;
use serde_json::{Value, json};

use super::glb::{Builder, flat};
use crate::model::{Binding, Part, Texture, to_linear};

/// The images that have been written, each with its index.
pub type Images = Vec<(Rc<[u8]>, usize)>;

pub fn material(color: Color) -> Value {
    let (rgb, opacity) = (to_linear(color), f64::from(color.0[3]) / 255.0);
    json!({
        "pbrMetallicRoughness": {"baseColorFactor": [rgb.x, rgb.y, rgb.z, opacity], "metallicFactor": 0, "roughnessFactor": 0.6},
        "alphaMode": if color.is_opaque() { "OPAQUE" } else { "BLEND" },
        "doubleSided": true,
    })
}

/// A texture goes out as the image that it came in as, not as the colours that were baked from it.
pub fn primitive(file: &mut Builder, images: &mut Images, part: &Part) -> Value {
    let mut attributes = json!({"POSITION": file.attribute(&flat(&part.mesh.vertices), 3)});
    let mut material = material(part.paint.color);
    if !part.normals.is_empty() {
        let units: Vec<_> =
            part.normals.iter().map(|normal| normal.try_normalize(0.0).unwrap_or(Vector3::y())).collect();
        attributes["NORMAL"] = file.attribute(&flat(&units), 3).into();
    }
    if !part.paint.vertex_colors.is_empty() {
        attributes["COLOR_0"] = file.attribute(&flat(&part.paint.vertex_colors), 3).into();
    }
    if let Some((texture, places)) = &part.paint.texture {
        attributes["TEXCOORD_0"] = file.attribute(&flat(places), 2).into();
        material["pbrMetallicRoughness"]["baseColorTexture"] = json!({"index": add_texture(file, images, texture)});
    }
    if let Some(skin) = &part.skin {
        for set in 0..skin.influences.iter().map(Vec::len).max().unwrap_or(0).div_ceil(4) {
            let four = skin.influences.iter().flat_map(|shares| (4 * set..4 * set + 4).map(|index| shares.get(index)));
            let (joints, weights): (Vec<_>, Vec<_>) =
                four.map(|share| share.map_or((0, 0.0), |share| (share.joint, share.weight))).unzip();
            attributes[format!("JOINTS_{set}")] = file.joints(&joints).into();
            attributes[format!("WEIGHTS_{set}")] = file.attribute(&weights, 4).into();
        }
    }
    let (indices, material) = (file.indices(part.mesh.triangles.as_flattened()), file.share("materials", material));
    json!({"attributes": attributes, "indices": indices, "material": material})
}

/// The nodes of the joints must have the joints' own indices.
pub fn skin(file: &mut Builder, binding: &Binding) -> usize {
    let matrices = file.floats(&flat(&binding.inverse_binds), 16);
    file.add("skins", json!({"joints": binding.joints, "inverseBindMatrices": matrices}))
}

fn add_texture(file: &mut Builder, images: &mut Images, texture: &Texture) -> usize {
    let written = images.iter().find(|(bytes, _)| Rc::ptr_eq(bytes, &texture.file)).map(|(_, index)| *index);
    let image = written.unwrap_or_else(|| {
        let kind = if texture.file.starts_with(b"\x89PNG") { "image/png" } else { "image/jpeg" };
        let view = file.view(texture.file.iter().copied(), None);
        let index = file.add("images", json!({"bufferView": view, "mimeType": kind}));
        images.push((texture.file.clone(), index));
        index
    });
    let [across, down] = texture.wrap.map(|mode| mode.as_gl_enum());
    let sampler = file.share("samplers", json!({"wrapS": across, "wrapT": down}));
    file.share("textures", json!({"source": image, "sampler": sampler}))
}
