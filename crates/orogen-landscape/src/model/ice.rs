//! What glaciers leave: troughs, cirques, and scree under the rock faces.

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
    let head = (tune("icehead", 0.38) * landform).powi(2);
    let mut troughs = Grid::filled(site.window, f32::MAX);
    for at in site.window.samples() {
        let size = land.area.at(at) / head;
        if size < 1.0 || ice.at(at) == 0.0 {
            continue;
        }
        cancel.check()?;
        let width =
            tune("icewidth", 0.3) * landform * power(min(size, 200.0), tune("icegrow", 0.15));
        let bed = land.heights.at(at) - tune("icedeep", 0.1) * width;
        let wall = tune("icewall", 0.8);
site.tier.scoop(&mut troughs, at, 1.6 * width, |distance| { let across = distance / width; bed + wall * width * across * across * across.sqrt() });
    }
    let cuts = land
        .heights
        .zip(&troughs, |height, trough| max(height - trough, 0.0));
    let kept = tune("icekeep", 0.2);
    let inputs = [land.heights.here(), cuts.here(), ice.here()];
    land.heights = cuts.compute(inputs, |[height, cut, ice]| {
        height - (1.0 - kept) * ice * cut
    });
    Ok(())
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
    let rep = tune("repose", 0.66);
    let around = super::scaling::blurred(&heights, 50.0 / site.tier.lattice.spacing());
    let (low, conc, tall) = (tune("screelow", 0.7), tune("screeconc", 1.5), tune("screetall", 10.0));
    let inputs = [&heights, &grades, &ice, &noise, &around].map(Grid::here);
    let mut scree = grades.compute(inputs, |[height, grade, ice, noise, around]| {
        let is_fed = grade > low && grade < low + 0.2 && around - height > conc;
        if is_fed { height + tall * noise - 30.0 * (1.0 - ice) } else { f32::MIN }
    });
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
    let cover = depths.map(|depth| ease(0.0, 3.0, depth));
    let smooth = land.heights.clone().sloping().smoothed(1);
    land.heights = cover.compute(
        [land.heights.here(), smooth.here(), cover.here()],
        |[h, s, c]| lerp(h, s, c),
    );
    land.sediment = land.sediment.zip(&cover, max);
    Ok(())
}
