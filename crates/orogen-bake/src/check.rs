//! Measures a built terrain against its recipe's checks.

mod route;

use glam::{UVec2, Vec2, Vec3};
use orogen_core::{Heights, Rect, Window};
use orogen_displace::mask::Area;
use orogen_recipe::Check;

use crate::description::{Description, FailedCheck, MeshFile, Tile};
use crate::{Cancel, Cancelled, Field};

/// Degrees and metres by which rounding may pass a limit.
const SLACK: f32 = 1e-3;

/// What checks are measured on.
pub(crate) struct Subject<'a> {
    pub(crate) field: Option<&'a Field>,
    pub(crate) description: &'a Description,
    /// The length of an output, or 0.
    pub(crate) bytes: &'a dyn Fn(&str) -> u64,
    pub(crate) cancel: Cancel<'a>,
}

impl Subject<'_> {
    pub(crate) fn failures(&self, checks: &[Check]) -> Result<Vec<FailedCheck>, Cancelled> {
        let failure = |(index, check)| {
            self.measure(check)
                .map(|found| {
                    found.map(|(message, at)| FailedCheck {
                        index,
                        message,
                        at: at.into(),
                    })
                })
                .transpose()
        };
        checks.iter().enumerate().filter_map(failure).collect()
    }

    fn measure(&self, check: &Check) -> Result<Option<(String, Vec3)>, Cancelled> {
        let place = |at: Vec3| format!("({:.1}, {:.1})", at.x, at.z);
        Ok(match (check, self.field) {
            (Check::Gentle { area, max_slope }, Some(field)) => {
                let (slope, at) = self.greatest(field, area.as_ref(), 1, |heights, at| cell_slope(heights, at, field.lattice().spacing()))?;
                (slope > max_slope + SLACK).then(|| (format!("the ground at {} slopes {slope:.1}°, and the limit is {max_slope}°", place(at)), at))
            }
            (&Check::Reachable { from, to, max_slope }, Some(field)) => route::crux(field, [from, to].map(Vec2::from), max_slope + SLACK, self.cancel)?.map(|(slope, at)| {
                (format!("the easiest way from {from:?} to {to:?} crosses {slope:.1}° at {}, and the limit is {max_slope}°", place(at)), at)
            }),
            (&Check::Heights { ref area, range: (low, high) }, field) => {
                let excess = |height: f32| (low - height).max(height - high);
                let (min, max) = (Vec3::from(self.description.bounds.min), Vec3::from(self.description.bounds.max));
                let (excess, at) = match field {
                    Some(field) => self.greatest(field, area.as_ref(), 0, |heights, at| excess(heights.at(at)))?,
                    None => [min.y, max.y].map(|y| (excess(y), min.midpoint(max).with_y(y))).into_iter().fold((0.0, min), greater),
                };
                let place = field.map_or(String::new(), |_| format!(" at {}", place(at)));
                (excess > SLACK).then(|| (format!("the ground{place} is {:.2} m high, outside {low} to {high}", at.y), at))
            }
            (&Check::TileTriangles(budget), _) => self.over_budget(budget, "triangles", |tile| meshes(tile).map(|mesh| mesh.triangles).max().unwrap_or(0)),
            (&Check::TileBytes(budget), _) => self.over_budget(budget, "bytes", |tile| {
                let with_buffer = |file: &str| (self.bytes)(file) + file.strip_suffix("gltf").map_or(0, |stem| (self.bytes)(&format!("{stem}bin")));
                meshes(tile).map(|mesh| with_buffer(&mesh.file)).sum()
            }),
            (_, None) => None,
        })
    }

    fn over_budget(
        &self,
        budget: u64,
        unit: &str,
        cost: impl Fn(&Tile) -> u64,
    ) -> Option<(String, Vec3)> {
        let over = self
            .description
            .tiles
            .iter()
            .filter(|tile| cost(tile) > budget);
        let (count, tile) = (over.clone().count(), over.max_by_key(|tile| cost(tile))?);
        let others = if count > 1 {
            format!("; {count} tiles are over it")
        } else {
            String::new()
        };
        let message = format!(
            "the tile of `{}` has {} {unit}, and the budget is {budget}{others}",
            meshes(tile).next()?.file,
            cost(tile)
        );
        Some((
            message,
            Vec3::from(tile.bounds.min)
                .midpoint(tile.bounds.max.into())
                .with_y(tile.bounds.max[1]),
        ))
    }

    /// The greatest score, and its place, among the squares of `side` cells that lie wholly in `area`.
    /// An area too small to hold one is judged by the square in its middle.
    fn greatest(
        &self,
        field: &Field,
        area: Option<&Area>,
        side: u32,
        score: impl Fn(&Heights, UVec2) -> f32,
    ) -> Result<(f32, Vec3), Cancelled> {
        let lattice = field.lattice();
        let rect = area.map_or(lattice.rect(lattice.whole()), |area| {
            Rect::around(area.outline())
        });
        let (window, middle) = (
            lattice.window(rect),
            route::cell_at(lattice, rect.min.midpoint(rect.max)),
        );
        let mut found = [(f32::NEG_INFINITY, Vec3::ZERO); 2];
        for band in (Window {
            end: window.end - side,
            ..window
        })
        .bands(Field::BAND_ROWS)
        {
            self.cancel.check()?;
            let corners = Window {
                end: band.end + side,
                ..band
            };
            let heights = field.heights(corners);
            let weights = area
                .map(|area| area.weights(corners.samples().map(|at| lattice.position(at)), 0.0));
            let is_inside = |at: UVec2| {
                weights
                    .as_ref()
                    .is_none_or(|weights| weights[corners.index(at)] == 1.0)
            };
            for at in band.samples() {
                let rank = if (Window {
                    start: at,
                    end: at + side + 1,
                })
                .samples()
                .all(is_inside)
                {
                    0
                } else if at == middle {
                    1
                } else {
                    continue;
                };
                found[rank] = greater(
                    found[rank],
                    (
                        score(&heights, at),
                        Vec3::new(lattice.x(at.x), heights.at(at), lattice.z(at.y)),
                    ),
                );
            }
        }
        Ok(found[usize::from(found[0].0 == f32::NEG_INFINITY)])
    }
}

fn greater(a: (f32, Vec3), b: (f32, Vec3)) -> (f32, Vec3) {
    if b.0 > a.0 { b } else { a }
}

fn meshes(tile: &Tile) -> impl Iterator<Item = &MeshFile> {
    tile.lods.iter().chain(&tile.collider).chain(&tile.strip)
}

/// The degrees of the steeper of a cell's two triangles.
fn cell_slope(heights: &Heights, cell: UVec2, spacing: Vec2) -> f32 {
    let [east, south] = [UVec2::X, UVec2::Y].map(|step| heights.at(cell + step));
    let steepness = |corner: f32| ((Vec2::new(east, south) - corner) / spacing).length();
    let far = ((Vec2::new(south, east) - heights.at(cell + 1)) / spacing).length();
    libm::atanf(steepness(heights.at(cell)).max(far)).to_degrees()
}
