//! Gets an OpenGL 3.3 core context, with a window or without.

use std::ffi::{CStr, c_char, c_void};
use std::num::NonZeroU32;
use std::rc::Rc;

use anyhow::{Context as _, Result, anyhow, ensure};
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

/// The caller has just made a context of this display current.
fn load(display: &impl GlDisplay) -> Result<Gl> {
    // Windows without a driver gives OpenGL 1.1 whatever is asked for, and glow would panic on that.
    require_3_3(&version(display).context("the driver does not give its version")?)?;
    // SAFETY: a context is current.
    Ok(Rc::new(unsafe { glow::Context::from_loader_function_cstr(|name| display.get_proc_address(name)) }))
}

fn version(display: &impl GlDisplay) -> Option<String> {
    type GetString = Option<unsafe extern "system" fn(u32) -> *const c_char>;
    // SAFETY: this is the function's signature in every version, a context is current, and the text ends with a zero.
    unsafe {
        let get_string = std::mem::transmute::<*const c_void, GetString>(display.get_proc_address(c"glGetString"))?;
        let text = get_string(glow::VERSION);
        (!text.is_null()).then(|| CStr::from_ptr(text).to_string_lossy().into_owned())
    }
}

fn require_3_3(version: &str) -> Result<()> {
    let mut numbers = version.split(['.', ' ']).map(|number| number.parse::<u32>().ok());
    let found = (numbers.next().flatten(), numbers.next().flatten());
    ensure!(found >= (Some(3), Some(3)), "this machine has OpenGL {version}; install its graphics driver");
    Ok(())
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
            Ok(Self { gl: load(&display)?, context, surface, window })
        };
        open().context(NO_GL)
    }

    /// The system's clipboard, if it has one. Drop it before the window.
    pub fn clipboard(&self) -> Option<window_clipboard::Clipboard> {
        // SAFETY: the window's display stays open for as long as the window, which outlives the clipboard.
        unsafe { window_clipboard::Clipboard::connect(&self.window) }.ok()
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
                Ok(Self { gl: load(&display)?, _keep_alive: Box::new(context) })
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

#[cfg(test)]
mod tests {
    use super::require_3_3;

    #[test]
    fn the_context_of_windows_without_a_driver_is_refused() {
        for version in ["1.1.0", "2.1 Mesa 22.3.6", "3.2.0 NVIDIA", "OpenGL ES 3.2", ""] {
            assert!(require_3_3(version).is_err(), "{version}");
        }
        for version in ["3.3.0 - Build 31.0", "4.1 Metal - 88", "4.5 (Core Profile) Mesa 22.3.6"] {
            assert!(require_3_3(version).is_ok(), "{version}");
        }
    }
}
