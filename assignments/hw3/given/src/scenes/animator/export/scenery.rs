//! What an exported film holds besides its model.

use authoring::Lens;
use authoring::attempt;
use authoring::prelude::*;
use numerics::Mesh;
use numerics::nalgebra::UnitQuaternion;
use serde_json::{Value, json};

use super::super::camera::camera_channels;
use super::super::picture::spark_size;
use super::super::{Animator, world_of};
use super::glb::flat;
use super::{Export, parts};
use crate::Particle;
use crate::model::{Paint, Part, SCENERY, to_linear};
use crate::motion::Motion;
use crate::project::{Floor, Setup, camera_from};
use crate::sparks::{RADIUS, Sparks};

/// Each spark on show needs a node of its own, so a frame with more than this is thinned.
const MAX_SPARKS: usize = 2000;
/// So is a long film, to this many positions in all.
const MAX_SPARK_SAMPLES: usize = 2_000_000;

/// Blender takes 683 lux as a sun of strength 1, and its own default light is about three times that.
pub fn sun(setup: &Setup) -> Value {
    json!({"name": "sun", "type": "directional", "intensity": 2000.0 * setup.sun_strength})
}

impl Export {
    /// Returns the node that holds it all.
    pub(super) fn scenery(&mut self, cx: &Context<Animator>, motion: &Motion) -> usize {
        let setup = &cx.document.1;
        let facing = UnitQuaternion::rotation_between(&Vector3::z(), &setup.sun()).unwrap_or_default();
        let light = json!({"name": "sun", "rotation": facing.coords.as_slice(), "extensions": {"KHR_lights_punctual": {"light": 0}}});
        let mut children = vec![self.node(light), self.camera(cx, motion)];
        if setup.ground != Floor::Hidden {
            let reach = 50.0 * cx.document.rig().model.size();
            let vertices =
                [[-1.0, -1.0], [-1.0, 1.0], [1.0, 1.0], [1.0, -1.0]].map(|[x, z]| reach * Vector3::new(x, 0.0, z));
            let mesh = Mesh { vertices: vertices.into(), triangles: vec![[0, 1, 2], [0, 2, 3]] };
            let primitive = parts::primitive(
                &mut self.file,
                &mut Vec::new(),
                &Part { mesh, paint: Paint::plain(setup.ground_color), ..Part::default() },
            );
            let mesh = self.file.add("meshes", json!({"primitives": [primitive]}));
            children.push(self.node(json!({"name": "ground", "mesh": mesh})));
        }
        let frames = attempt(|| self.simulate(cx, motion)).unwrap_or_default();
        children.extend(self.sparks(&frames, cx.document.0.settings.lifespan, setup.spark_color));
        self.node(json!({"name": SCENERY, "children": children}))
    }

    fn camera(&mut self, cx: &Context<Animator>, motion: &Motion) -> usize {
        let view = |&time: &f64| match cx.document.0.has_camera_keys() {
            true => camera_from(camera_channels(motion, time)),
            false => Animator::camera(cx),
        };
        let views: Vec<_> = self.times.iter().map(view).collect();
        let Lens::Perspective { spread, near, .. } = views[0].lens else {
            unreachable!("the Animator's view is in 3D")
        };
        let nearest = views.iter().map(|view| view.distance).fold(f64::MAX, f64::min);
        let lens = json!({"yfov": 2.0 * spread.atan(), "aspectRatio": 16.0 / 9.0, "znear": near * nearest, "zfar": 1e5 * nearest});
        let camera = self.file.add("cameras", json!({"type": "perspective", "perspective": lens}));
        let mut node = json!({"name": "camera", "camera": camera});
        self.track(&mut node, "translation", &flat(&Vec::from_iter(views.iter().map(Camera::eye))), "LINEAR");
        let rotation = |[right, up, forward]: [Vector3<f64>; 3]| {
            UnitQuaternion::from_basis_unchecked(&[right, up, -forward]).into_inner()
        };
        self.rotations(&mut node, views.iter().map(Camera::axes).map(rotation).collect());
        self.node(node)
    }

    /// The particles of each frame.
    fn simulate(&self, cx: &Context<Animator>, motion: &Motion) -> Vec<Vec<Particle>> {
        let nozzles_at = |time| cx.document.rig().nozzles_at(motion, &cx.rules, time);
        let (world, mut sparks) = (world_of(cx, &nozzles_at), Sparks::none_at(0.0));
        let (most, mut was_thinned) = (MAX_SPARKS.min(MAX_SPARK_SAMPLES / self.times.len()).max(1), false);
        let frame = |&time: &f64| {
            sparks.advance_to(time, &world);
            let all = sparks.particles();
            was_thinned |= all.len() > most;
            all.iter().copied().step_by(all.len().div_ceil(most).max(1)).collect()
        };
        let frames = self.times.iter().map(frame).collect();
        if was_thinned {
            eprintln!("note: the glTF file has at most {most} sparks in a frame, so some are left out");
        }
        frames
    }

    /// glTF has no particles, so small bright balls jump to their places at each frame. One that is not needed has no size.
    fn sparks(&mut self, frames: &[Vec<Particle>], lifespan: f64, color: Color) -> Option<usize> {
        let count = frames.iter().map(Vec::len).max().filter(|&count| count > 0)?;
        let (mesh, normals) = Shape::Sphere.mesh(8);
        let mut material = parts::material(color);
        material["name"] = "spark".into();
        material["emissiveFactor"] = to_linear(color).as_slice().into();
        let primitive = json!({
            "attributes": {"POSITION": self.file.attribute(&flat(&mesh.vertices), 3), "NORMAL": self.file.attribute(&flat(&normals), 3)},
            "indices": self.file.indices(mesh.triangles.as_flattened()),
            "material": self.file.add("materials", material),
        });
        let mesh = self.file.add("meshes", json!({"name": "spark", "primitives": [primitive]}));
        let ball = |index: usize| {
            let place = |frame: &Vec<Particle>| match frame.get(index) {
                Some(spark) => (spark.position, Vector3::repeat(RADIUS * spark_size(spark.age / lifespan))),
                None => Default::default(),
            };
            let (positions, sizes): (Vec<_>, Vec<_>) = frames.iter().map(place).unzip();
            let mut node = json!({"name": format!("spark {index}"), "mesh": mesh});
            self.track(&mut node, "translation", &flat(&positions), "STEP");
            self.track(&mut node, "scale", &flat(&sizes), "STEP");
            self.node(node)
        };
        let children: Vec<_> = (0..count).map(ball).collect();
        Some(self.node(json!({"name": "sparks", "children": children})))
    }
}
