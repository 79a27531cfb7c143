//! Opening glTF models, and reading an exported film back as another program would.

use std::path::{Path, PathBuf};

use authoring::draw::picture::Batch;
use authoring::{Run, Scene};
use given::nalgebra::{Point3, UnitQuaternion};
use given::scenes::Animator;
use given::{Matrix4, Quaternion, Rules, Vector3};
use gltf::animation::util::ReadOutputs;
use gltf::{Gltf, Node};
use serde_json::{Value, json};
use testing::{Open, assert_readouts, picture};

use super::graph::jump;
use super::models::{files, vertices};
use super::{SOLUTION, root};

/// An upright triangle on two joints, whose image is red on the left and blue on the right. Its tip has half of each joint.
fn flag(folder: &Path, change: impl Fn(&mut Value)) -> PathBuf {
    let shift = |y: f32| Matrix4::new_translation(&Vector3::new(0.0, f64::from(y), 0.0)).cast::<f32>();
    let floats: [&[f32]; 3] = [
        &[-1.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 2.0, 0.0],
        &[0.0, 0.5, 1.0, 0.5, 0.5, 0.0],
        &[1.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 0.5, 0.5, 0.0, 0.0],
    ];
    let numbers = [&floats.concat(), shift(0.0).as_slice(), shift(-1.0).as_slice()].concat();
    let bytes: Vec<u8> =
        numbers.into_iter().flat_map(f32::to_le_bytes).chain([0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0]).collect();
    std::fs::write(folder.join("the flag.bin"), &bytes).unwrap();
    let mut image = png::Encoder::new(std::fs::File::create(folder.join("flag.png")).unwrap(), 64, 1);
    image.set_color(png::ColorType::Rgb);
    image.write_header().unwrap().write_image_data(&[[255, 0, 0].repeat(32), [0, 0, 255].repeat(32)].concat()).unwrap();
    let accessor = |offset: u32, component: u32, count: u32, kind: &str| json!({"bufferView": 0, "byteOffset": offset, "componentType": component, "count": count, "type": kind});
    let mut file = json!({
        "asset": {"version": "2.0"}, "scenes": [{"nodes": [2, 1]}],
        "nodes": [{"name": "top", "translation": [0, 1, 0]}, {"name": "foot", "children": [0]}, {"mesh": 0, "skin": 0, "translation": [9, 9, 9]}],
        "skins": [{"joints": [1, 0], "inverseBindMatrices": 3}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0, "TEXCOORD_0": 1, "WEIGHTS_0": 2, "JOINTS_0": 4}, "material": 0}]}],
        "materials": [{"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}}],
        "textures": [{"source": 0, "sampler": 0}], "samplers": [{"wrapS": 33071}], "images": [{"uri": "flag.png"}],
        "accessors": [accessor(0, 5126, 3, "VEC3"), accessor(36, 5126, 3, "VEC2"), accessor(60, 5126, 3, "VEC4"),
            accessor(108, 5126, 2, "MAT4"), accessor(236, 5121, 3, "VEC4")],
        "bufferViews": [{"buffer": 0, "byteLength": bytes.len()}], "buffers": [{"uri": "the%20flag.bin", "byteLength": bytes.len()}],
    });
    (file["accessors"][0]["min"], file["accessors"][0]["max"]) = (json!([-1, 0, 0]), json!([1, 2, 0]));
    change(&mut file);
    std::fs::write(folder.join("flag.gltf"), file.to_string()).unwrap();
    folder.join("flag.gltf")
}

/// The model's vertices at a frame of an exported file, worked out as the glTF specification says.
fn played(bytes: &[u8], frame: usize) -> Vec<Vector3<f64>> {
    let file = Gltf::from_slice(bytes).unwrap();
    let data = |_: gltf::Buffer| file.blob.as_deref();
    let mut poses: Vec<_> = file.nodes().map(|node| node.transform().decomposed()).collect();
    for channel in file
        .animations()
        .filter(|animation| animation.name() == Some("film"))
        .flat_map(|animation| animation.channels())
    {
        let (pose, reader) = (&mut poses[channel.target().node().index()], channel.reader(data));
        assert_eq!(reader.read_inputs().unwrap().nth(frame), Some((frame as f64 / 30.0) as f32));
        match reader.read_outputs().unwrap() {
            ReadOutputs::Translations(mut keys) => pose.0 = keys.nth(frame).unwrap(),
            ReadOutputs::Rotations(keys) => pose.1 = keys.into_f32().nth(frame).unwrap(),
            ReadOutputs::Scales(mut keys) => pose.2 = keys.nth(frame).unwrap(),
            ReadOutputs::MorphTargetWeights(_) => panic!("a film has no morph targets"),
        }
    }
    let parent = |node: &Node| file.nodes().find(|other| other.children().any(|child| child.index() == node.index()));
    let lineage = |node| std::iter::successors(Some(node), parent);
    let world = |node| {
        lineage(node).fold(Matrix4::identity(), |below, at: Node| {
            let (shift, turn, stretch) = poses[at.index()];
            let turn = UnitQuaternion::from_quaternion(Quaternion::from(turn)).to_homogeneous();
            (Matrix4::new_translation(&shift.into()) * turn * Matrix4::new_nonuniform_scaling(&stretch.into()))
                .cast::<f64>()
                * below
        })
    };
    let mut all = Vec::new();
    for node in file.nodes().take_while(|node| node.name() != Some("sun")) {
        for primitive in node.mesh().iter().flat_map(|mesh| mesh.primitives()) {
            let reader = primitive.reader(data);
            let points = reader.read_positions().unwrap().map(|point| Point3::from(point).cast::<f64>());
            let Some(skin) = node.skin() else {
                let matrix = world(node.clone());
                all.extend(points.map(|point| matrix.transform_point(&point).coords));
                continue;
            };
            let binds = skin.reader(data).read_inverse_bind_matrices().unwrap();
            let joints: Vec<_> = skin
                .joints()
                .zip(binds)
                .map(|(joint, bind)| world(joint) * Matrix4::from(bind).cast::<f64>())
                .collect();
            let shares = reader.read_joints(0).unwrap().into_u16().zip(reader.read_weights(0).unwrap().into_f32());
            all.extend(points.zip(shares).map(|(point, (four, weights))| {
                (0..4)
                    .map(|at| joints[usize::from(four[at])].transform_point(&point).coords * f64::from(weights[at]))
                    .sum::<Vector3<f64>>()
            }));
        }
    }
    all
}

#[track_caller]
fn assert_same(actual: &[Vector3<f64>], expected: &[Vector3<f64>]) {
    let worst = actual.iter().zip(expected).map(|(a, b)| (a - b).norm()).fold(0.0, f64::max);
    assert!(
        actual.len() == expected.len() && worst < 2e-5,
        "{} and {} vertices, {worst} apart",
        actual.len(),
        expected.len()
    );
}

/// Returns the file.
#[track_caller]
fn assert_exports(run: &mut Run<Animator>, last: u64) -> Vec<u8> {
    let bytes = Animator::gltf(&run.cx, 0, last).unwrap().unwrap();
    for frame in [last / 2, last] {
        jump(run, frame);
        assert_same(&played(&bytes, frame as usize), &vertices(run));
    }
    bytes
}

#[test]
fn a_skin_blends_its_joints_and_still_moves_without_the_rule() {
    let (folder, [_, film]) = files("", "curve top z; key 0 90");
    let paths = [film, flag(folder.path(), |_| {})];
    let mut run = SOLUTION.open_files::<Animator>(&paths, &[]);
    assert_readouts(&run, "joints model_vertices", &[2.0, 3.0], 0.0);
    // The foot leaves the tip at (0, 2), and the top joint swings it to (−1, 1).
    assert_same(&vertices(&run), &[-Vector3::x(), Vector3::x(), Vector3::new(-0.5, 1.5, 0.0)]);
    assert_exports(&mut run, 2);

    std::fs::write(&paths[0], "noether-animation 2\nlength 1\ncurve foot z\nkey 0 90").unwrap();
    let unwritten = Rules::default();
    assert_same(&vertices(&unwritten.open_files(&paths, &[])), &[-Vector3::y(), Vector3::y(), -2.0 * Vector3::x()]);
}

#[test]
fn an_index_may_be_written_with_a_point_and_the_first_version_is_named() {
    let folder = tempfile::tempdir().unwrap();
    let open = |change: fn(&mut Value)| SOLUTION.open_files::<Animator>(&[flag(folder.path(), change)], &[]);
    let pointed = open(|file| file["skins"][0]["joints"] = json!([1.0, 0.0]));
    assert_eq!(vertices(&pointed), vertices(&open(|_| {})));
    let error = SOLUTION.open_text::<Animator>("old.glb", "glTF\x01\0\0\0", &[]).err().unwrap();
    assert!(error.to_string().contains("is glTF 1.0"), "{error}");
}

#[test]
fn a_model_reads_alike_in_any_encoding() {
    let folder = tempfile::tempdir().unwrap();
    let path = flag(folder.path(), |file| file["asset"]["copyright"] = json!("Université de Montréal"));
    let text = std::fs::read_to_string(&path).unwrap();
    let read = |bytes: Vec<u8>| {
        std::fs::write(&path, bytes).unwrap();
        vertices(&SOLUTION.open_files::<Animator>(std::slice::from_ref(&path), &[]))
    };
    let plain = read(text.clone().into());
    let windows_1252 = text.chars().map(|letter| letter as u8).collect();
    let marked = format!("\u{feff}{text}");
    for bytes in [windows_1252, marked.encode_utf16().flat_map(u16::to_le_bytes).collect(), marked.into()] {
        assert_eq!(read(bytes), plain);
    }
}

#[test]
fn a_texture_keeps_its_sharp_edge() {
    let folder = tempfile::tempdir().unwrap();
    let run = &mut SOLUTION.open_files::<Animator>(&[flag(folder.path(), |_| {})], &[]);
    let Batch::Triangles { vertices, indices, .. } = &picture(run, None).layers[0].batches[0] else { panic!() };
    for corners in indices.chunks(3).map(|three| three.iter().map(|&index| vertices[index as usize])) {
        for (side, color) in [(-1.0, [255, 0, 0, 255]), (1.0, [0, 0, 255, 255])] {
            let is_well_inside = corners.clone().any(|corner| corner.position[0] * side > 0.15);
            assert!(!is_well_inside || corners.clone().all(|corner| corner.color.0 == color));
        }
    }
}

#[test]
fn what_is_not_supported_is_named() {
    let folder = tempfile::tempdir().unwrap();
    let outcome = |place: &[&str], value: Value| {
        let set = |file: &mut Value| {
            *place.iter().fold(file, |at, step| match step.parse::<usize>() {
                Ok(index) => &mut at[index],
                Err(_) => &mut at[*step],
            }) = value.clone();
        };
        let run = Run::<Animator>::open(SOLUTION, &[flag(folder.path(), set)], &[]);
        run.map_or_else(|error| format!("error: {error}"), |run| run.cx.document.notices().concat())
    };
    for (place, value, words) in [
        ("extensionsRequired", json!(["KHR_draco_mesh_compression"]), "needs Draco compression"),
        ("meshes 0 primitives 0 targets", json!([{"POSITION": 0}]), "Morph targets"),
        ("images 0 uri", json!("gone.png"), "gone.png: no such file"),
        ("buffers 0 uri", json!("data:application/octet-stream;base64,AAAA"), "shorter than the file says"),
        ("nodes 0 children", json!([1]), "its own ancestor"),
        ("accessors 0 byteOffset", json!(4000), "outside their buffer"),
        ("accessors 0 count", json!(4_000_000_000u32), "at most 1000000 triangles"),
        ("skins 0 joints", json!([1]), "a joint that its skin lacks"),
    ] {
        let said = outcome(&Vec::from_iter(place.split(' ')), value);
        assert!(said.contains(words), "{place}: {said}");
    }
}

#[test]
fn an_exported_film_plays_as_the_scene_does_and_opens_as_a_model() {
    let folder = tempfile::tempdir().unwrap();
    for files in [vec![], vec![root().join("assets/animations/dragon.anim")]] {
        let mut run = SOLUTION.open_files::<Animator>(&files, &[]);
        let bytes = assert_exports(&mut run, 110);
        let file = Gltf::from_slice(&bytes).unwrap();
        let sparks = file.nodes().filter(|node| node.name().is_some_and(|name| name.starts_with("spark ")));
        assert!(
            run.readout("alive") > 0.0 && sparks.count() as f64 >= run.readout("alive") && file.cameras().len() == 1
        );
        std::fs::write(folder.path().join("film.glb"), &bytes).unwrap();
        assert_same(&vertices(&SOLUTION.open_files(&[folder.path().join("film.glb")], &[])), &played(&bytes, 0));
    }
}

#[test]
#[ignore = "needs NOETHER_REAL_DATA"]
fn real_data_skinned_models_bend_as_the_specification_says() {
    for (name, counts, joint) in
        [("CesiumMan", [19.0, 3273.0], "leg_joint_R_2"), ("RiggedSimple", [4.0, 960.0], "Root.002")]
    {
        let (model, (_folder, [_, film])) = (
            testing::real_data(&format!("gltf/{name}.glb")),
            files("", &format!("curve {joint} x; key 0 0; key 1 80")),
        );
        let mut run = SOLUTION.open_files::<Animator>(&[model.clone(), film], &[]);
        assert_readouts(&run, "joints model_vertices", &counts, 0.0);
        let rest = vertices(&run);
        assert_same(&rest, &played(&std::fs::read(model).unwrap(), 0));
        assert_exports(&mut run, 30);
        let moved = vertices(&run).iter().zip(&rest).filter(|(now, before)| (*now - *before).norm() > 0.01).count();
        assert!((20..rest.len() * 3 / 4).contains(&moved), "{moved}");
    }
}
