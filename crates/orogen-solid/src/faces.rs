//! The rock as vertical lines meet it, for those who need no mesh.

use glam::UVec2;
use orogen_core::{Heights, Window};
use smallvec::{SmallVec, smallvec};

use crate::field::{Field, ground_near};
use crate::solids::Solids;

/// Where a vertical line passes between rock and air.
#[derive(Clone, Debug, PartialEq)]
pub struct Faces {
    /// From the lowest, which looks up, as does every other one after it.
    heights: SmallVec<[f32; 3]>,
    /// Whether a solid made or moved any.
    pub is_rock: bool,
}

impl Faces {
    /// Those of ground without solids.
    pub fn of_ground(height: f32) -> Self {
        Self {
            heights: smallvec![height],
            is_rock: false,
        }
    }

    /// The metres of the line that are rock in one and air in the other.
    pub fn difference(&self, other: &Self) -> f32 {
        let mut all = [&self.heights[..], &other.heights[..]].concat();
        all.sort_by(f32::total_cmp);
        all.chunks_exact(2).map(|ends| ends[1] - ends[0]).sum()
    }

    /// Of those that look up, the nearest to a height.
    pub(crate) fn floor_near(&self, height: f32) -> f32 {
        let floors = self.heights.iter().copied().step_by(2);
        let nearest = floors.min_by(|a, b| (a - height).abs().total_cmp(&(b - height).abs()));
        nearest.unwrap_or(height)
    }
}

impl Solids {
    /// Those over each of `samples`, unless no solid is near. `heights` must reach their margin further.
    pub fn faces(&self, heights: &Heights, samples: Window) -> Option<Vec<Faces>> {
        let near = self.near(samples)?;
        let mut field = Field::new(&near, heights, samples);
        let mut all = Vec::with_capacity(samples.area());
        for row in samples.bands(1) {
            all.extend(row.samples().map(|sample| faces_over(&mut field, sample)));
            field.forget_before(row.end.y);
        }
        Some(all)
    }

    /// The heights at `samples` over which water must lie to reach all the rock that it touches: faces
    /// that crags have moved back, and floors under the sea. There are none if no solid is near.
    pub fn water_bed(
        &self,
        heights: &Heights,
        samples: Window,
        sea_level: Option<f32>,
    ) -> Option<Heights> {
        let near = self.near(samples)?;
        let mut field = Field::new(&near, heights, samples);
        let mut bed = heights.crop(samples);
        for (row, values) in bed.rows_mut() {
            for (column, height) in samples.columns().zip(values) {
                let sample = UVec2::new(column, row);
                *height = height.min(foot_of_crags(&field, sample));
                if let Some(sea) = sea_level.filter(|_| !near.pieces.is_empty()) {
                    let flooded = lowest_floor(&mut field, sample).filter(|&floor| floor < sea);
                    *height = flooded.map_or(*height, |floor| height.min(floor));
                }
            }
            field.forget_before(row + 1);
        }
        Some(bed)
    }
}

fn faces_over(field: &mut Field, sample: UVec2) -> Faces {
    let voxels = field.voxels;
    let ground = field.heights.at(sample);
    let column = sample * voxels.per_cell;
    let changed = field.column(column).changed_layers();
    let ends = changed.map(|layers| layers.into_inner());
    let Some((low, high)) = ends.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))) else {
        return Faces::of_ground(ground);
    };
    let surface = voxels.layer_under(ground);
    let layers = low.min(surface) - 1..=high.max(surface) + 1;
    let mut nodes = Vec::new();
    field.read(column, layers.clone(), &mut nodes);

    let mut heights = SmallVec::new();
    for (layer, ends) in layers.zip(nodes.windows(2)) {
        let [under, over] = [ends[0], ends[1]];
        if (under.value < 0.0) == (over.value < 0.0) {
            continue;
        }
        let share = under.value / (under.value - over.value);
        let is_ground = under.is_plain && over.is_plain;
        heights.push(if is_ground {
            ground
        } else {
            voxels.height(layer) + share * voxels.size
        });
    }
    Faces {
        is_rock: heights[..] != [ground],
        heights,
    }
}

/// The lowest ground that crags may have moved into a cell at a sample.
fn foot_of_crags(field: &Field, sample: UVec2) -> f32 {
    let around = Window::square(sample, 1).grown(1, field.voxels.lattice.samples);
    let outcrops = field.crag_depths.iter();
    let depths = outcrops.flat_map(|depths| around.samples().map(|it| depths.at(it)));
    let depth = depths.fold(0.0, f32::max);
    if depth == 0.0 {
        return field.heights.at(sample);
    }
    let spacing = field.voxels.lattice.spacing();
    let downhill = -field.heights.gradient(sample, spacing).normalize_or_zero();
    ground_near(field.heights, sample, (depth / spacing + 1.0) * downhill)
}

/// Of the flooded caves and hollows at a sample.
fn lowest_floor(field: &mut Field, sample: UVec2) -> Option<f32> {
    let column = field.column(sample * field.voxels.per_cell);
    let slices = column.slices.iter().map(|it| &it.slice);
    let hollows = slices.filter(|it| it.is_flooded());
    hollows.map(|it| it.span().0).reduce(f32::min)
}
