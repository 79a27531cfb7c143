//! Lays out a scene, its ghost and its pane as the layers of one picture.

use base::Fault;
use base::blame::{catch, catch_dyn};
use base::rules::Rule;
use numerics::nalgebra::Vector2;

use super::Canvas;
use super::picture::{Layer, Picture, View};
use crate::{Camera, Panel};

/// How opaque a ghost is.
const GHOST_OPACITY: f64 = 0.38;

type Paint<'a> = &'a dyn Fn(&mut Canvas);

/// A scene's ways of drawing itself, without its type.
pub struct Painter<'a> {
    pub rules: &'a [Rule],
    pub pane_share: f64,
    pub directed_camera: &'a dyn Fn() -> Option<Camera>,
    pub scene: Paint<'a>,
    pub ghost: &'a dyn Fn(&[f64], &mut Canvas),
    pub pane: Paint<'a>,
}

impl Painter<'_> {
    pub fn paint(&self, view: &View) -> Picture {
        let share = self.pane_share.clamp(0.0, 1.0);
        let pane_height = if view.interactive || share == 1.0 { (view.size.y * share).round() } else { 0.0 };
        let scene_size = view.size - Vector2::new(0.0, pane_height);
        let pane_size = Vector2::new(view.size.x, pane_height);
        let camera = catch(self.rules, self.directed_camera).unwrap_or_default().unwrap_or(view.camera);
        let ghost = |canvas: &mut Canvas| {
            if let Some(ghost) = &view.ghost {
                canvas.is_ghost = true;
                canvas.faded(GHOST_OPACITY, |faint| (self.ghost)(ghost, faint));
            }
        };

        let mut picture = Picture::default();
        let scene = empty_layer(scene_size, camera);
        self.add_layer(&mut picture, scene, view, &[self.scene, &ghost]);
        let pane = empty_layer(pane_size, Camera::flat(pane_size / 2.0, pane_height));
        self.add_layer(&mut picture, Layer { is_pane: true, top: scene_size.y, ..pane }, view, &[self.pane]);
        picture
    }

    /// What was drawn before a rule failed is kept, and the later `passes` are drawn either way.
    fn add_layer(&self, picture: &mut Picture, layer: Layer, view: &View, passes: &[Paint]) {
        if layer.size.y < 1.0 {
            return;
        }
        let mut canvas = Canvas::new(layer, view.interactive, view.cursor);
        for pass in passes {
            let fault = catch_dyn(self.rules, &mut || pass(&mut canvas)).err();
            picture.fault = picture.fault.take().or(fault);
            canvas.leave_scopes();
        }
        picture.hovered = picture.hovered.or(canvas.hovered.map(|(_, pick)| pick));
        picture.marks.append(&mut canvas.marks);
        picture.layers.push(canvas.layer);
    }
}

impl Picture {
    pub(crate) fn add_panel(&mut self, panel: Panel, fault: Option<Fault>) {
        self.fault = self.fault.take().or(fault);
        self.widgets = panel.widgets;
    }
}

fn empty_layer(size: Vector2<f64>, camera: Camera) -> Layer {
    Layer {
        is_pane: false,
        top: 0.0,
        size,
        camera,
        scenery: None,
        ground: None,
        batches: Vec::new(),
        ghost: Vec::new(),
        ghost_curves: Vec::new(),
        labels: Vec::new(),
        legends: Vec::new(),
    }
}
