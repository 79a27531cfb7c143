//! The scene behind `cargo xtask view`.

use std::path::PathBuf;

use anyhow::Context as _;
use authoring::prelude::*;
use base::InputError;
use numerics::Mesh;
use obj::Extent;

authoring::params! {
    pub struct Params {
        /// Blend the shading across edges.
        View smooth as "Smooth shading": bool = false;
        /// Draw the edges.
        View edges as "Show the edges": bool = false;
    }
}

#[derive(Serialize, Deserialize)]
pub struct Model(Mesh);

impl Document for Model {
    fn open(files: &[PathBuf]) -> Result<Self> {
        let path = authoring::at_most_one(files)?.context("name an OBJ file to view")?;
        let mut mesh = obj::load(path)?;
        Extent::of(&mesh).check_size().map_err(|cause| InputError::in_file(path, cause))?;
        // Smooth shading needs neighbours to agree.
        obj::repair::wind_alike(&mut mesh.triangles);
        Ok(Self(mesh))
    }
}

#[derive(Serialize, Deserialize)]
pub struct MeshView;

impl Scene for MeshView {
    type Rules = ();
    type Params = Params;
    type Document = Model;

    const ABOUT: About = About::new("mesh", "Mesh", "Drag to turn it.").files("a mesh (.obj)").paused();

    const READOUTS: &'static [(&'static str, &'static str)] =
        &[("vertices", "Vertices"), ("triangles", "Triangles"), ("area", "Surface area")];

    fn timing(_: &Context<Self>) -> Timing {
        Timing::animation(1.0, 0)
    }

    fn camera(cx: &Context<Self>) -> Camera {
        Camera::framing(Extent::of(&cx.document.0).drawn())
    }

    fn start(_: &Context<Self>) -> Result<Self> {
        Ok(Self)
    }

    fn step(&mut self, _: &Context<Self>) -> Result<()> {
        Ok(())
    }

    fn draw(&self, cx: &Context<Self>, canvas: &mut Canvas) {
        let extent = Extent::of(&cx.document.0);
        let (low, high) = extent.drawn();
        canvas.ground(low.y, authoring::draw::tick_spacing((high - low).max().max(1e-9) / 8.0));
        canvas.transformed(extent.to_drawn(), |canvas| draw_mesh(&cx.document.0, &cx.params, canvas));
    }

    fn readouts(&self, cx: &Context<Self>, out: &mut Readouts) {
        let mesh = &cx.document.0;
        out.add_all("vertices triangles area", &[mesh.vertices.len() as f64, mesh.triangles.len() as f64, mesh.area()]);
    }
}

fn draw_mesh(mesh: &Mesh, params: &Params, canvas: &mut Canvas) {
    let surface = if params.smooth { Surface::Smooth } else { Surface::Faceted };
    canvas.mesh(&mesh.vertices, &mesh.triangles, surface, Color::hex(0xe8c9a0));
    if params.edges {
        mesh.edges()
            .iter()
            .for_each(|&[a, b]| canvas.line(mesh.vertices[a], mesh.vertices[b], Color::hex(0x3a2c1c), 1.0));
    }
    if mesh.triangles.is_empty() {
        for &vertex in &mesh.vertices {
            canvas.dot(vertex, 6.0, Color::SKY);
        }
    }
}
