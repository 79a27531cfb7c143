//! Composes one frame: the scene's layers, then the overlays.

use anyhow::{Context, Result, anyhow};
use image::RgbImage;
use imgui_glow_renderer::SimpleTextureMap;

use crate::app::App;
use crate::gl::{Gl, Look, Rect, Renderer};
use crate::ui::{Overlays, Theme};

pub struct Screen {
    pub imgui: imgui::Context,
    pub overlays: Overlays,
    /// The part of the last frame that a recording takes.
    pub clip: Rect,
    gl: Gl,
    renderer: Renderer,
    /// Made again whenever the theme changes, because fonts are built at their real size.
    overlay_renderer: Option<(Theme, imgui_glow_renderer::Renderer)>,
    textures: SimpleTextureMap,
}

impl Screen {
    pub fn new(gl: &Gl) -> Result<Self> {
        let mut imgui = imgui::Context::create();
        imgui.set_ini_filename(None);
        let (renderer, textures) = (Renderer::new(gl)?, SimpleTextureMap::default());
        Ok(Self {
            imgui,
            overlays: Overlays::default(),
            clip: Rect::default(),
            gl: gl.clone(),
            renderer,
            overlay_renderer: None,
            textures,
        })
    }

    /// `size` is in physical pixels, and so is everything that imgui sees: fractional scales then stay sharp.
    pub fn draw(&mut self, app: &mut App, size: [u32; 2], scale: f64, in_motion: bool) -> Result<()> {
        let theme = Theme::new(size, scale, app.lecture);
        let scale = f64::from(theme.scale);
        if self.overlay_renderer.as_ref().is_none_or(|(current, _)| *current != theme) {
            if let Some((_, old)) = &mut self.overlay_renderer {
                old.destroy(&self.gl);
            }
            theme.apply(&mut self.imgui);
            let renderer = imgui_glow_renderer::Renderer::new(&self.gl, &mut self.imgui, &mut self.textures, true)?;
            self.overlay_renderer = Some((theme, renderer));
        }
        let io = self.imgui.io_mut();
        (io.display_size, io.display_framebuffer_scale) = (size.map(|side| side as f32), [1.0; 2]);

        let [surround @ .., _] = self.imgui.style()[imgui::StyleColor::WindowBg];
        let look = Look { scale, lecture: theme.lecture, in_motion, surround };
        if app.blank {
            // imgui still takes in its events, or they would all arrive afterwards.
            self.imgui.new_frame();
            self.overlays.show_nothing();
            self.renderer.draw(size, &[], Look { surround: [0.0; 3], ..look })?;
        } else {
            let layout = self.overlays.panels.layout(app, size, theme);
            self.clip = layout.clip;
            app.redraw(layout.scene, scale);
            self.overlays.show(self.imgui.new_frame(), app, &layout, theme);
            self.overlays.is_settled &= layout == self.overlays.panels.layout(app, size, theme);
            self.renderer.draw(size, &app.layers(), look)?;
        }

        let overlays = self.imgui.render();
        // An empty list aborts inside imgui.
        if let Some((_, renderer)) = self.overlay_renderer.as_mut().filter(|_| overlays.draw_lists_count() > 0) {
            renderer.render(&self.gl, &self.textures, overlays).map_err(|error| anyhow!(error))?;
        }
        Ok(())
    }

    pub fn is_software(&self) -> bool {
        self.renderer.is_software
    }

    pub fn show_in_window(&self) {
        self.renderer.show_in_window();
    }

    pub fn read(&self, rect: Rect) -> Result<RgbImage> {
        RgbImage::from_raw(rect.width, rect.height, self.renderer.read(rect)).context("nothing has been drawn")
    }
}
