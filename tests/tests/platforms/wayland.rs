//! The window under Weston, with no X display in sight.

use std::process::Stdio;
use std::rc::Rc;
use std::time::Duration;

use image::RgbaImage;
use tests::display::Display;
use tests::test_dir::{Ran, TestDir};
use tests::window::Window;

const WIDTH: u32 = 800;
/// The colour of the window's panels.
const PANEL: [u8; 3] = [0x11, 0x14, 0x19];

#[test]
fn the_window_plays_and_shows_its_title() {
    let (dir, display) = (TestDir::default(), Rc::<Display>::default());
    let sockets = tempfile::tempdir().unwrap();
    let session = [("XDG_RUNTIME_DIR", sockets.path().as_os_str()), ("WAYLAND_DISPLAY", "noether".as_ref())];
    let mut weston = display.program("weston");
    weston.args(
        "--backend=x11-backend.so --use-pixman --no-config --debug --socket=noether --width=1200 --height=800"
            .split(' '),
    );
    let mut weston = weston.envs([session[0]]).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
    while !sockets.path().join("noether").exists() {
        assert!(weston.try_wait().unwrap().is_none(), "Weston did not start");
        std::thread::sleep(Duration::from_millis(20));
    }

    let mut run = dir.command(&format!("run hw6 --solution --size {WIDTH}x500"));
    run.envs(session);
    let mut window = Window::follow(display, &dir, run);
    window.until("the motion", |state| state["frame"].as_u64() > Some(200));
    Ran::of(dir.program("weston-screenshooter").envs(session)).exits(0);
    drop(window);
    weston.kill().and_then(|()| weston.wait()).unwrap();

    let mut files = std::fs::read_dir(dir.path("")).unwrap().map(|entry| entry.unwrap().path());
    let shot = files.find(|path| path.extension().is_some_and(|extension| extension == "png")).unwrap();
    let ink = ink_in_title_bar(&image::open(shot).unwrap().into_rgba8());
    assert!(ink > 200, "the title bar has {ink} pixels of text");
}

/// Counts the pixels that stand out in the middle of the bar above the window.
fn ink_in_title_bar(screen: &RgbaImage) -> usize {
    // Weston's screenshot may leave a window that has no alpha channel transparent.
    let is_panel = |(.., pixel): &(u32, u32, &image::Rgba<u8>)| pixel.0[..3] == PANEL || pixel.0[3] == 0;
    let (left, top, _) = screen.enumerate_pixels().find(is_panel).expect("the window is on the screen");
    let bar = screen.get_pixel(left + 20, top - 8).0[1];
    let middle = (left + WIDTH / 4..left + 3 * WIDTH / 4).flat_map(|x| (top - 26..top - 6).map(move |y| (x, y)));
    middle.filter(|&(x, y)| screen.get_pixel(x, y).0[1].abs_diff(bar) > 60).count()
}
