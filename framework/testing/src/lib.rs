//! What the tests of a homework's solution share.

mod assertions;
mod data;
mod in_process;
mod input;
mod open;
mod snapshots;
mod threads;

pub use assertions::{assert_near, assert_readouts};
pub use data::real_data;
pub use input::{
    Mouse, Pixel, WINDOW, click_button, double_click, drag, drag_in_plane, drag_with, picture, pixel_of,
    pointer_in_plane, press_key, set_control,
};
pub use open::Open;
pub use snapshots::{assert_first_release_snapshots, assert_snapshots};
pub use threads::assert_same_on_any_threads;
