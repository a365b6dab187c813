//! What glaciers leave: troughs, cirques, and scree under the rock faces.

use glam::{UVec2, Vec2};
use orogen_core::Window;
use orogen_work::{Cancel, Cancelled};

use super::geology::Site;
use super::grid::Grid;
use super::land::Land;
use super::maths::{ease, lerp, max, min, power};
use super::tune;

/// Widens the valleys of a whole tier. Each sample of a glacier's bed scoops out a paraboloid, so a
/// valley becomes a U, its head a cirque, and the ridge between two an arête.
pub(crate) fn scour(
    land: &mut Land,
    site: &Site,
    landform: f32,
    cancel: Cancel,
) -> Result<(), Cancelled> {
    let ice = site.field(|character| character.ice);
    let spacing = site.tier.lattice.spacing();
    let head = (tune("icehead", 0.33) * landform).powi(2);
    let mut troughs = Grid::filled(site.window, f32::MAX);
    for at in site.window.samples() {
        let size = land.area.at(at) / head;
        if size < 1.0 || ice.at(at) == 0.0 {
            continue;
        }
        cancel.check()?;
        let width =
            tune("icewidth", 0.22) * landform * power(min(size, 200.0), tune("icegrow", 0.15));
        let bed = land.heights.at(at) - tune("icedeep", 0.1) * width;
        scoop(&mut troughs, at, bed, width, spacing);
    }
    let cuts = land
        .heights
        .zip(&troughs, |height, trough| max(height - trough, 0.0));
    let kept = tune("icekeep", 0.12);
    let inputs = [land.heights.here(), cuts.here(), ice.here()];
    land.heights = cuts.compute(inputs, |[height, cut, ice]| {
        height - (1.0 - kept) * ice * cut
    });
    Ok(())
}

/// Lowers `troughs` to a paraboloid whose sides reach a slope of 2 at `width` metres.
fn scoop(troughs: &mut Grid, middle: UVec2, bed: f32, width: f32, spacing: Vec2) {
    let reach = (1.3 * width / spacing).as_uvec2() + 1;
    let around = Window {
        start: middle.saturating_sub(reach),
        end: (middle + reach + 1).min(troughs.window().end),
    };
    for row in around.rows() {
        let south = (row as f32 - middle.y as f32) * spacing.y;
        let first = troughs.index(around.start.with_y(row));
        for (trough, column) in troughs.cells_mut()[first..]
            .iter_mut()
            .zip(around.columns())
        {
            let east = (column as f32 - middle.x as f32) * spacing.x;
            *trough = min(*trough, bed + (east * east + south * south) / width);
        }
    }
}

/// Heaps scree at the foot of the rock faces of a whole tier, in cones under their gullies.
pub(crate) fn heap_scree(land: &mut Land, site: &Site, cancel: Cancel) -> Result<(), Cancelled> {
    let cell = site.tier.cell();
    let heights = land.heights.clone().sloping();
    let grades = site.tier.grades(&heights);
    let ice = site.field(|character| character.ice);
    let noise = site.tier.fractal(
        site.window,
        "scree",
        orogen_displace::Octaves {
            wavelength: 90.0,
            count: 2,
            gain: 0.6,
        },
    );
    let (low, high, rep) = (
        tune("screelow", 0.8),
        tune("screehigh", 1.0),
        tune("repose", 0.66),
    );
    let mut scree = grades.compute(
        [heights.here(), grades.here(), ice.here(), noise.here()],
        |[height, grade, ice, noise]| {
            let is_fed = grade > low && grade < high + 0.2 * noise;
            if is_fed {
                height - 30.0 * (1.0 - ice)
            } else {
                f32::MIN
            }
        },
    );
    let drops = site.tier.nearness().map(|nearness| rep / nearness);
    for _ in 0..(tune("screelen", 100.0) / cell).min(40.0) as u32 {
        cancel.check()?;
        scree = scree.compute_around(
            [scree.here()],
            [&scree],
            #[inline(always)]
            |[own], [ring]| (0..8).fold(own, |highest, way| max(highest, ring[way] - drops[way])),
        );
    }
    let depths = scree.zip(&heights, |scree, height| max(scree - height, 0.0));
    let depths = depths.map(|depth| super::maths::saturate(depth, 15.0));
    land.heights = heights.zip(&depths, |height, depth| height + depth);
    let cover = depths.map(|depth| ease(0.0, 2.0, depth));
    let smooth = land.heights.clone().sloping().smoothed(1);
    land.heights = cover.compute(
        [land.heights.here(), smooth.here(), cover.here()],
        |[h, s, c]| lerp(h, s, c),
    );
    land.sediment = land.sediment.zip(&cover, max);
    Ok(())
}
