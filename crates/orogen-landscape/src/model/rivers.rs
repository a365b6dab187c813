//! The valleys of a coarse tier, which need the drainage of the whole terrain.
//!
//! Real land slopes less the more it drains: steepness / (1 + area / hillslope²)^concavity. Each
//! step routes water, moves the ground towards that slope from the outlets upwards, and gives back
//! what the design has lost at the scale of the largest landform.

use orogen_work::{Cancel, Cancelled};

use super::geology::Site;
use super::grid::Grid;
use super::guides::Guides;
use super::land::Land;
use super::maths::{exp2, lerp, max, min, power, saturate};
use super::scaling::blurred;
use super::tune;

/// The mean slope of a mountain range whose valleys are filled in.
const RANGE_TILT: f32 = 0.155;
/// Even a level design counts as sloping so much.
const LEAST_TILT: f32 = 0.012;

/// Carves the valleys of a whole tier.
pub(crate) fn carve(
    land: &mut Land,
    site: &Site,
    guides: &Guides,
    cancel: Cancel,
) -> Result<(), Cancelled> {
    let cell = site.tier.cell();
    let grade = hillside_grades(land, site, guides.landform);
    let vigour = site.field(|character| character.vigour(cell));
    let bump = site
        .field(|character| character.vigour(cell) * cell)
        .zip(&grade, |a, b| a * b);
    let roughness = site.field(|character| character.roughness);
    let stir = 1.0 + tune("coarse", 6.0) * cell / guides.landform;
    let noise = site.noise("roughness", tune("roughlen", 2.0));
    land.heights = bump.compute(
        [
            land.heights.here(),
            bump.here(),
            roughness.here(),
            noise.here(),
        ],
        |[height, bump, roughness, noise]| height + stir * bump * roughness * noise,
    );

    let per_hillslope = site.field(|character| 1.0 / (character.hillslope * character.hillslope));
    let concavity = site.field(|character| character.concavity);
    // The share of a hillside's slope that is left to a sample that drains only itself.
    let own = per_hillslope.zip(&concavity, |per, concavity| {
        power(1.0 + cell * cell * per, -concavity)
    });
    let ruffle = tune("ruffle", 0.25);
    let ruffle = bump.zip(&own, |bump, own| ruffle * bump * own);
    let pace = tune("pace", 1.0);
    let pace = vigour.zip(&own, |vigour, own| pace * vigour * own);
    let creep = tune("diffuse", 0.23);

    let lasting = site.noise("lasting", tune("lastlen", 5.0));
    let last = tune("last", 0.7);
    let tilt = site.tier.grades(&land.design.clone().sloping());
    let lasting = tilt.zip(&lasting, |tilt, noise| last * tilt * cell * noise);
    for step in 0..steps(cell, guides.landform) {
        let noise = site.noise(&format!("ruffle {step}"), tune("rufflelen", 1.7));
        let ruffled = ruffle.compute(
            [
                land.heights.here(),
                ruffle.here(),
                noise.here(),
                lasting.here(),
            ],
            |[height, ruffle, noise, lasting]| height + ruffle * noise + lasting,
        );
        let drainage = guides.drainage(guides.with_outlets(ruffled, land, &grade), cancel)?;
        land.area =
            Grid::from_padded(site.window, drainage.areas.clone()).map(|cells| cells * cell * cell);
        let easing = own.compute(
            [land.area.here(), per_hillslope.here(), concavity.here()],
            |[area, per, concavity]| power(1.0 + area * per, concavity),
        );

        let mut heights = guides.with_outlets(land.heights.clone(), land, &grade);
        let values = heights.cells_mut();
        let steepest = tune("steepest", 1.3);
        drainage.upstream(cancel, |at, outflow| {
            if outflow.main() != at {
                let easing = easing.cells()[at];
                let below = outflow.level(values);
                let settled = below + outflow.distance * grade.cells()[at] / easing;
                let pull = pace.cells()[at] * easing * cell / outflow.distance;
                let height = lerp(values[at], settled, pull / (1.0 + pull));
                let cliff = below + outflow.distance * steepest * grade.cells()[at];
                values[at] = lerp(height, min(height, cliff), 0.5 * vigour.cells()[at]);
            }
        })?;
        let heights = heights.sloping();
        land.heights = heights.zip(&heights.smoothed(1), |height, smooth| {
            lerp(height, smooth, creep)
        });
        guides.restore(land);
    }
    land.creep(site);
    let noise = site.noise("grit", tune("rgritlen", 2.2));
    let grit = tune("rgrit", 0.4);
    let inputs = [
        &land.heights,
        &bump,
        &roughness,
        &noise,
        &land.area,
        &per_hillslope,
    ]
    .map(Grid::here);
    land.heights = bump.compute(inputs, |[height, bump, roughness, noise, area, per]| {
        height + grit * bump * roughness * noise / (1.0 + area * per).sqrt()
    });
    Ok(())
}

/// Coarse tiers are cheap and have most to do.
fn steps(cell: f32, landform: f32) -> u32 {
    (tune("steps", 40.0) * cell / landform).clamp(tune("minsteps", 2.0), tune("maxsteps", 24.0))
        as u32
}

/// The slope that a hillside takes at each sample: gentle where the design is, and uneven as rock is.
fn hillside_grades(land: &Land, site: &Site, landform: f32) -> Grid {
    let spread = landform / site.tier.lattice.spacing();
    let slopes = site.tier.grades(&land.design.clone().sloping());
    let tilt = blurred(&slopes, tune("tiltblur", 0.5) * spread);
    let steepness = site.field(|character| character.steepness);
    let follow = site.field(|character| character.follow);
    let octaves = orogen_displace::Octaves {
        wavelength: tune("hardlen", 1.5) * landform,
        count: 4,
        gain: 0.7,
    };
    let rock = site.tier.fractal(site.window, "rock", octaves);
    let (limit, hard) = (tune("limit", 1.27), tune("hard", 0.35));
    tilt.compute(
        [tilt.here(), steepness.here(), follow.here(), rock.here()],
        |[tilt, steepness, follow, rock]| {
            let share = power(max(tilt, LEAST_TILT) / RANGE_TILT, follow) * exp2(hard * rock);
            steepness * saturate(share, limit)
        },
    )
}
