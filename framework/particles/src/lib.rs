//! Particle systems. A new kind of simulation is a state type, some forces and an update hook.
//!
//! A [`System`] is plain data, so a scene can store it. What acts on it is gathered afresh in each [`Step`], and so may
//! borrow parameters or call a student's rule.
//!
//! ```
//! use numerics::nalgebra::Vector3;
//! use noether_particles::forces::{Drag, Gravity};
//! use noether_particles::{Element, Emitter, Environment, Obstacle, Shape, Step, System};
//!
//! // Sparks that count their bounces, and go out on the third.
//! #[derive(Default)]
//! struct Spark {
//!     bounces: u32,
//! }
//!
//! let floor = Environment::new([Obstacle::new(Shape::floor(0.0), 0.5, 0.2)]);
//! let (mut sparks, mut emitter, dt) = (System::default(), Emitter::new(1), 0.01);
//! for _ in 0..300 {
//!     emitter.emit(&mut sparks, 100.0, dt, |random| {
//!         Element::new(Vector3::y(), 3.0 * random.direction(), Spark::default()).lasting(5.0)
//!     });
//!     Step::<Spark>::new(dt)
//!         .force(Gravity::down(9.8))
//!         .force(Drag::linear(0.1))
//!         .environment(&floor)
//!         .update(|spark| {
//!             spark.state.extra.bounces += u32::from(spark.state.hit.is_some());
//!             if spark.state.extra.bounces == 3 {
//!                 spark.state.lifespan = 0.0;
//!             }
//!         })
//!         .run(&mut sparks);
//! }
//! assert!((50..200).contains(&sparks.elements.len()));
//! assert!(sparks.elements.iter().all(|spark| spark.state.position.y > 0.0));
//! ```

mod emitter;
mod environment;
pub mod forces;
mod grid;
mod neighbourhoods;
mod piece;
mod shape;
mod step;
mod system;
mod triangles;

pub use emitter::Emitter;
pub use environment::{Contact, Environment, Hit, Obstacle};
pub use forces::{Force, Interaction, Spring};
pub use grid::Grid;
pub use neighbourhoods::Neighbourhoods;
pub use piece::{Deaths, Piece};
pub use shape::Shape;
pub use step::{Step, Visitor};
pub use system::{Element, Fixed, Motion, State, System};
pub use triangles::TriangleMesh;
