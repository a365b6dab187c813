//! Marching squares.

use std::collections::BTreeMap;

use glam::{UVec2, Vec2};
use orogen_core::Heights;

/// The side between two samples, by their indices: the negative one first.
type Side = [usize; 2];

/// The longest closed line around negative values, in samples. None may lie on the border.
pub(super) fn longest_contour(field: &Heights) -> Vec<Vec2> {
    let mut links = links(field);
    let mut longest = Vec::new();
    while let Some((first, mut next)) = links.pop_first() {
        let mut line = vec![crossing(field, first)];
        while let Some(after) = links.remove(&next) {
            line.push(crossing(field, next));
            next = after;
        }
        if line.len() > longest.len() {
            longest = line;
        }
    }
    longest
}

/// For each side that a contour crosses, the next that it crosses.
fn links(field: &Heights) -> BTreeMap<Side, Side> {
    let window = field.window();
    let is_inside = |index: usize| field.values()[index] < 0.0;
    let mut links = BTreeMap::new();
    for cell in window.samples().filter(|&cell| window.contains(cell + 1)) {
        let corners = [UVec2::ZERO, UVec2::X, UVec2::ONE, UVec2::Y];
        let corner = |turn: usize| window.index(cell + corners[turn % 4]);
        for turn in 0..4 {
            if is_inside(corner(turn)) && !is_inside(corner(turn + 1)) {
                let mut back = turn + 2;
                while !is_inside(corner(back)) {
                    back += 1;
                }
                let leaving = [corner(turn), corner(turn + 1)];
                links.insert(leaving, [corner(back), corner(back - 1)]);
            }
        }
    }
    links
}

fn crossing(field: &Heights, side: Side) -> Vec2 {
    let width = field.window().width();
    let [from, to] = side.map(|index| Vec2::new((index % width) as f32, (index / width) as f32));
    let [inside, outside] = side.map(|index| field.values()[index]);
    from.lerp(to, inside / (inside - outside))
}

#[cfg(test)]
mod tests {
    use orogen_core::Window;

    use super::*;

    #[test]
    fn it_goes_once_around_the_larger_of_two_circles() {
        let center = Vec2::new(25.0, 20.0);
        let field = Heights::from_fn(Window::whole(UVec2::splat(41)), |at| {
            let small = at.as_vec2().distance(Vec2::splat(5.0)) - 2.5;
            small.min(at.as_vec2().distance(center) - 10.3)
        });
        let line = longest_contour(&field);
        assert!(
            line.iter()
                .all(|at| (at.distance(center) - 10.3).abs() < 0.02)
        );
        let ends = line.iter().zip(line.iter().cycle().skip(1));
        let length: f32 = ends.map(|(start, &end)| start.distance(end)).sum();
        assert!((length - std::f32::consts::TAU * 10.3).abs() < 0.2);
    }
}
