//! Gets an OpenGL 3.3 core context, with a window or without.

use std::num::NonZeroU32;
use std::rc::Rc;

use anyhow::{Context as _, Result, anyhow};
use glutin::config::{Config, ConfigTemplateBuilder};
use glutin::context::{
    ContextApi, ContextAttributes, ContextAttributesBuilder, GlProfile, PossiblyCurrentContext, Version,
};
use glutin::display::GetGlDisplay;
use glutin::prelude::*;
use glutin::surface::{Surface, SwapInterval, WindowSurface};
use glutin_winit::{DisplayBuilder, GlWindow};
use raw_window_handle::{HasWindowHandle, RawWindowHandle};
use winit::event_loop::EventLoop;
use winit::window::{Window, WindowAttributes};

use super::Gl;

const NO_GL: &str = "OpenGL 3.3 is not available; `cargo xtask doctor` says what this machine lacks";

fn attributes(window: Option<RawWindowHandle>) -> ContextAttributes {
    ContextAttributesBuilder::new()
        .with_context_api(ContextApi::OpenGl(Some(Version::new(3, 3))))
        .with_profile(GlProfile::Core)
        .build(window)
}

fn load(display: &impl GlDisplay) -> Gl {
    // SAFETY: the caller has just made a context of this display current.
    Rc::new(unsafe { glow::Context::from_loader_function_cstr(|name| display.get_proc_address(name)) })
}

pub struct Windowed {
    pub gl: Gl,
    context: PossiblyCurrentContext,
    surface: Surface<WindowSurface>,
    /// Last, so that it outlives its surface.
    pub window: Window,
}

impl Windowed {
    pub fn new<T>(event_loop: &EventLoop<T>, window: WindowAttributes) -> Result<Self> {
        let open = || -> Result<Self> {
            // All but drafts go to framebuffers of our own, so the plainest configuration is the best.
            let plainest = |configs: Box<dyn Iterator<Item = Config> + '_>| {
                configs
                    .min_by_key(|config| (config.num_samples(), config.supports_transparency()))
                    .expect("glutin offers a configuration")
            };
            let template = ConfigTemplateBuilder::new().with_alpha_size(0).with_depth_size(24).with_stencil_size(0);
            let builder = DisplayBuilder::new().with_window_attributes(Some(window));
            let (window, config) = builder.build(event_loop, template, plainest).map_err(|error| anyhow!("{error}"))?;
            let (window, display) = (window.context("no window was made")?, config.display());
            // SAFETY: the window is stored beside the context and the surface, and is dropped after them.
            let (context, surface) = unsafe {
                let context = display.create_context(&config, &attributes(Some(window.window_handle()?.as_raw())))?;
                (
                    context,
                    display.create_window_surface(&config, &window.build_surface_attributes(Default::default())?)?,
                )
            };
            let context = context.make_current(&surface)?;
            let _ = surface.set_swap_interval(&context, SwapInterval::Wait(NonZeroU32::MIN));
            Ok(Self { gl: load(&display), context, surface, window })
        };
        open().context(NO_GL)
    }

    pub fn fit_to_window(&self) {
        self.window.resize_surface(&self.surface, &self.context);
    }

    pub fn swap(&self) -> Result<()> {
        Ok(self.surface.swap_buffers(&self.context)?)
    }
}

pub struct Headless {
    pub gl: Gl,
    _keep_alive: Box<dyn std::any::Any>,
}

impl Headless {
    pub fn new() -> Result<Self> {
        Self::on_a_device().or_else(|device_error| Self::in_a_hidden_window().map_err(|_| device_error)).context(NO_GL)
    }

    #[cfg(not(target_vendor = "apple"))]
    fn on_a_device() -> Result<Self> {
        use glutin::api::egl::{device::Device, display::Display};

        let open = |device: &Device| -> Result<Self> {
            let template =
                ConfigTemplateBuilder::new().with_surface_type(glutin::config::ConfigSurfaceTypes::empty()).build();
            // SAFETY: no native handles are involved.
            unsafe {
                let display = Display::with_device(device, None)?;
                let config = display.find_configs(template)?.next().context("the device has no configuration")?;
                let context = display.create_context(&config, &attributes(None))?.make_current_surfaceless()?;
                Ok(Self { gl: load(&display), _keep_alive: Box::new(context) })
            }
        };
        let mut attempts = Device::query_devices()?.map(|device| open(&device));
        let first = attempts.next().context("EGL lists no device")?;
        first.or_else(|error| attempts.find(Result::is_ok).unwrap_or(Err(error)))
    }

    #[cfg(target_vendor = "apple")]
    fn on_a_device() -> Result<Self> {
        Err(anyhow!("macOS has no EGL, and a hidden window could not be opened"))
    }

    fn in_a_hidden_window() -> Result<Self> {
        let event_loop = EventLoop::new()?;
        let hidden = Windowed::new(&event_loop, Window::default_attributes().with_visible(false))?;
        Ok(Self { gl: Rc::clone(&hidden.gl), _keep_alive: Box::new((hidden, event_loop)) })
    }
}
