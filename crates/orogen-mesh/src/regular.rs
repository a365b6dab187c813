//! Meshes of every n-th sample. Each cell is cut from north-east to south-west, and the triangles
//! along the border are divided further to take in its other vertices.

use glam::UVec2;

use crate::Triangulation;
use crate::border::Border;

/// `border` must hold every `step`-th sample of each side.
pub(crate) fn mesh(samples: UVec2, step: u32, border: &Border) -> Triangulation {
    let last = samples - 1;
    let stops = |last: u32| {
        (0..last)
            .step_by(step as usize)
            .chain([last])
            .collect::<Vec<_>>()
    };
    let (xs, zs) = (stops(last.x), stops(last.y));
    let (columns, rows) = (xs.len() as u32, zs.len() as u32);

    let mut vertices = Vec::with_capacity(xs.len() * zs.len());

    for &z in &zs {
        vertices.extend(xs.iter().map(|&x| UVec2::new(x, z)));
    }
    // Each triangle starts at its right angle.
    let halves = |at| {
        [
            [at, at + columns, at + 1],
            [at + columns + 1, at + 1, at + columns],
        ]
    };
    let first_row: Vec<[u32; 3]> = (0..columns - 1).flat_map(halves).collect();
    let mut triangles = Vec::with_capacity(first_row.len() * zs.len());
    for row in 0..rows - 1 {
        let start = triangles.len();
        triangles.extend_from_slice(&first_row);
        triangles[start..]
            .as_flattened_mut()
            .iter_mut()
            .for_each(|at| *at += row * columns);
    }
    let mut mesh = Triangulation {
        vertices,
        triangles,
        is_complete: step == 1,
    };
    if border.len() as u32 > 2 * (columns + rows) - 4 {
        for [corner, first, second] in std::mem::take(&mut mesh.triangles) {
            let legs = [first, second].map(|end| leg(&mut mesh, border, last, corner, end));
            zip(&mut mesh.triangles, corner, legs);
        }
    }
    mesh
}

/// The vertices after `from` on the way to `to`. Those of the border in between are added to the mesh.
fn leg(mesh: &mut Triangulation, border: &Border, last: UVec2, from: u32, to: u32) -> Vec<u32> {
    let [a, b] = [from, to].map(|vertex| mesh.vertices[vertex as usize]);
    let axis = usize::from(a.x == b.x);
    let side = match a[1 - axis] {
        0 => &border.0[2 * axis].stops,
        line if line == last[1 - axis] => &border.0[2 * axis + 1].stops,
        _ => return vec![to],
    };
    let [low, high] =
        [a.min(b), a.max(b)].map(|end| side.partition_point(|&stop| stop < end[axis]));
    let place = |stop| {
        if axis == 0 {
            a.with_x(stop)
        } else {
            a.with_y(stop)
        }
    };
    let mut vertices: Vec<u32> = side[low + 1..high]
        .iter()
        .map(|&stop| mesh.add(place(stop)))
        .collect();
    if a[axis] > b[axis] {
        vertices.reverse();
    }
    vertices.push(to);
    vertices
}

/// Fills the angle between two legs, advancing along each at the same pace.
fn zip(triangles: &mut Vec<[u32; 3]>, corner: u32, [first, second]: [Vec<u32>; 2]) {
    triangles.push([corner, first[0], second[0]]);
    let (mut i, mut j) = (1, 1);
    while i < first.len() || j < second.len() {
        if i * second.len() <= j * first.len() && i < first.len() {
            triangles.push([first[i - 1], first[i], second[j - 1]]);
            i += 1;
        } else {
            triangles.push([first[i - 1], second[j], second[j - 1]]);
            j += 1;
        }
    }
}
