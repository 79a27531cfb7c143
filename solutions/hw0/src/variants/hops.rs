use authoring::{Variant, variants};
use given::{Hop, Rules, Vector3};

use crate::rules::hops::{arc, hang_time, next_hop};

pub fn variants() -> Vec<Variant<Rules>> {
    let mut all = variants! { "hang-time", hang_time:
        ("half of the time", "A hop goes up and comes down. If you have both, look at the 2 under your root.") =>
            |height, gravity| hang_time(height, gravity) / 2.0;
        ("the root of gravity alone", "A method binds tighter than `*` and `/`. Add brackets.") =>
            |height, gravity| 2.0 * 2.0 * height / gravity.sqrt();
        ("from the take-off speed") => |height, gravity| 2.0 * (2.0 * gravity * height).powf(0.5) / gravity;
        ("the square root left out", "Check the units: a height over gravity is in seconds squared.") =>
            |height, gravity| hang_time(height, gravity).powi(2) / 2.0;
    };
    all.extend(variants! { "arc", arc:
        ("z is up", "In this course the vertical axis is y.") =>
            |hop, u| hop.start.lerp(&hop.end, u) + arc(hop, u).y * Vector3::z();
        ("starting at the origin", "Where should the ball be when u is 0?") => |hop, u| arc(hop, u) - hop.start;
        ("a quarter of the height", "How high is your ball when u is ½?") =>
            |hop, u| arc(Hop { height: hop.height / 4.0, ..hop }, u);
        ("down from the top") => |hop, u| {
            let below = hop.start.lerp(&hop.end, u);
            Vector3::new(below.x, hop.height * (1.0 - (2.0 * u - 1.0).powi(2)), below.z)
        };
    });
    all.extend(variants! { "next-hop", next_hop:
        ("restitution not squared", "Height goes as the square of the take-off speed.") =>
            |hop, e, lowest| next_hop(Hop { height: hop.height / e, ..hop }, e, lowest);
        ("an offset for the end", "`end` is a place. The hop's length is measured from its start.") =>
            |hop, e, lowest| next_hop(hop, e, lowest).map(|next| Hop { end: next.end - next.start, ..next });
        ("testing the old height", "It is the new hop that may be too low.") =>
            |hop, e, lowest| next_hop(hop, e, 0.0).filter(|_| hop.height >= lowest);
        ("with `then_some`") => |Hop { start, end, height }, e, lowest| {
            let next = Hop { start: end, end: (1.0 + e) * end - e * start, height: height * e * e };
            (next.height >= lowest).then_some(next)
        };
        ("stopping at a hop of exactly the lowest height", "Only a hop that is less than `lowest` high is refused.") =>
            |hop, e, lowest| next_hop(hop, e, lowest).filter(|next| next.height > lowest);
        ("a ball that never stops", "When the new hop would be too low, there is none.") =>
            |hop, e, _| next_hop(hop, e, 0.0);
        ("testing a height that is scaled only once", "Compare `lowest` with the very height that you return.") =>
            |hop, e, lowest| next_hop(hop, e, 0.0).filter(|_| e * hop.height >= lowest);
        ("the old end scaled, not the displacement", "The hop's length is the vector from its start to its end.") =>
            |hop, e, lowest| next_hop(hop, e, lowest).map(|next| Hop { end: (1.0 + e) * hop.end, ..next });
    });
    all
}
