//! Thins a curve to the corners that can be seen. imgui makes six triangles of each segment, however short.

/// How far a point may be from the thinned curve, in pixels.
const TOLERANCE: f32 = 0.15;

/// Douglas and Peucker's method: a stretch is split at its farthest point until every point is near enough.
pub fn thinned(points: &[[f32; 2]]) -> Vec<[f32; 2]> {
    let mut kept = Vec::from_iter(points.first().copied());
    let (mut first, mut ends) = (0, Vec::from_iter((points.len() > 1).then(|| points.len() - 1)));
    while let Some(&last) = ends.last() {
        let gaps = (first + 1..last).map(|index| (gap([points[first], points[last]], points[index]), index));
        match gaps.filter(|(gap, _)| *gap > TOLERANCE).max_by(|one, other| one.0.total_cmp(&other.0)) {
            Some((_, farthest)) => ends.push(farthest),
            None => {
                kept.push(points[last]);
                ends.pop();
                first = last;
            }
        }
    }
    kept
}

/// The distance from a segment to a point.
fn gap([from, to]: [[f32; 2]; 2], point: [f32; 2]) -> f32 {
    let (x, y) = (point[0] - from[0], point[1] - from[1]);
    let (along_x, along_y) = (to[0] - from[0], to[1] - from[1]);
    let share = ((x * along_x + y * along_y) / (along_x * along_x + along_y * along_y + 1e-12)).clamp(0.0, 1.0);
    ((x - share * along_x).powi(2) + (y - share * along_y).powi(2)).sqrt()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_circle_loses_most_of_its_points_and_none_of_its_shape() {
        let angles = (0..=700).map(|step| step as f32 * std::f32::consts::TAU / 700.0);
        let circle = Vec::from_iter(angles.map(|angle| [100.0 * angle.cos(), 100.0 * angle.sin()]));
        let kept = thinned(&circle);
        assert!(kept.len() < 100, "{}", kept.len());
        assert!(circle.iter().all(|&point| kept.windows(2).any(|ends| gap([ends[0], ends[1]], point) <= TOLERANCE)));
    }

    #[test]
    fn a_spike_and_a_way_back_are_kept() {
        let corners = [[0.0, 0.0], [9.0, 0.0], [9.0, 5.0], [9.0, 0.0], [20.0, 0.0], [15.0, 0.0]];
        for count in 0..=corners.len() {
            assert_eq!(thinned(&corners[..count]), corners[..count]);
        }
    }
}
