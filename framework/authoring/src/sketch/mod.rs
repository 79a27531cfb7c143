//! What a student's rule draws and plots: [`draw_point!`](crate::draw_point!), [`draw_arrow!`](crate::draw_arrow!),
//! [`draw_line!`](crate::draw_line!) and [`plot!`](crate::plot!).
//!
//! [`rules!`](crate::rules!) exports these macros from a homework's `given`, so a homework needs no code for them. They
//! evaluate their arguments only while a scene is loaded, and so never during grading.

mod book;
mod paint;
mod record;
mod values;

pub(crate) use book::Sketchbook;
pub use record::of_row;
pub(crate) use record::switch;
#[doc(hidden)]
pub use record::{Site, is_on};
#[doc(hidden)]
pub use values::{Coordinates, Figure, Number};

/// Marks a place in the scene: `draw_point!("contact", point)`.
///
/// The label may name variables, as in `"vertex {i}"`. Without one, the expression is the label.
#[macro_export]
macro_rules! draw_point {
    ($label:expr, $at:expr $(,)?) => {
        $crate::sketch_figure!($label, format!($label), point(&$at))
    };
    ($at:expr $(,)?) => {
        $crate::sketch_figure!(stringify!($at), stringify!($at).into(), point(&$at))
    };
}

/// Draws a vector from a place: `draw_arrow!("force", position, 0.1 * force)`.
///
/// The label may name variables, as in `"spring {i}"`. Without one, the vector's expression is the label.
#[macro_export]
macro_rules! draw_arrow {
    ($label:expr, $from:expr, $vector:expr $(,)?) => {
        $crate::sketch_figure!($label, format!($label), arrow(&$from, &$vector))
    };
    ($from:expr, $vector:expr $(,)?) => {
        $crate::sketch_figure!(stringify!($vector), stringify!($vector).into(), arrow(&$from, &$vector))
    };
}

/// Joins two places: `draw_line!("rod", a, b)`.
///
/// The label may name variables, as in `"edge {i}"`. Without one, the expressions are the label.
#[macro_export]
macro_rules! draw_line {
    ($label:expr, $from:expr, $to:expr $(,)?) => {
        $crate::sketch_figure!($label, format!($label), line(&$from, &$to))
    };
    ($from:expr, $to:expr $(,)?) => {
        $crate::sketch_figure!(stringify!($from to $to), stringify!($from to $to).into(), line(&$from, &$to))
    };
}

/// Adds a number to a live plot: `plot!("depth", depth)`. The name is fixed text, or else the expression.
///
/// If this runs several times in a frame, the plot shows the least and the greatest.
#[macro_export]
macro_rules! plot {
    ($name:expr, $value:expr $(,)?) => {
        if $crate::sketch::is_on() {
            static SITE: $crate::sketch::Site = $crate::sketch_site!($name);
            SITE.plot($crate::sketch::Number::to_f64(&$value));
        }
    };
    ($value:expr $(,)?) => {
        $crate::plot!(stringify!($value), $value)
    };
}

#[doc(hidden)]
#[macro_export]
macro_rules! sketch_figure {
    ($name:expr, $label:expr, $kind:ident($($argument:expr),+)) => {
        if $crate::sketch::is_on() {
            static SITE: $crate::sketch::Site = $crate::sketch_site!($name);
            if let Some(call) = SITE.count_call() {
                SITE.keep(call, $label, $crate::sketch::Figure::$kind($($argument),+));
            }
        }
    };
}

#[doc(hidden)]
#[macro_export]
macro_rules! sketch_site {
    ($name:expr) => {
        $crate::sketch::Site::new(concat!(file!(), ":", line!(), ":", column!()), $name)
    };
}
