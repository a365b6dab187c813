//! The `Road` layer.

use std::sync::Arc;

use glam::Vec2;
use orogen_core::Lattice;
use orogen_mask::{Centreline, CentrelineKind, Context, LineParams, Mask, Scene, Waters};
use orogen_schema::Describe;
use orogen_stage::{Feature, Fit, FitError, Site, Stage, Structure, Transect};
use orogen_texture::TextureSource;
use orogen_validate::{Place, Problem, SHORTEST, Validator};
use orogen_work::{Cancelled, Purpose};
use serde::{Deserialize, Serialize};

use crate::banks::{Banks, least_shoulder, shoulder};
use crate::blend::Blend;
use crate::crossings::{crossings, waters};
use crate::faults;
use crate::formation::{Formation, Verge};
use crate::inspection::RoadInspector;
use crate::joins::joins;
use crate::levelling::Levelling;
use crate::look::RoadLook;
use crate::measures::{length, steepest_grade, tangent, tightest_bend};
use crate::passages::carried;
use crate::pins::Pin;
use crate::profile::STEEPEST;
use crate::ribbon::locked_edges;
use crate::roadway::{CLEAR_HEIGHT, RoadReport, Roadway, Span, SpanKind};
use crate::route::{BankParams, RouteParams, Waypoint, route};
use crate::spans::Thresholds;
use crate::tunnels::bores;
use crate::volume::earth_moved;

const MOST_PINS: usize = 4096;
/// A pin that lies more widths than this from its road is probably a mistake.
const STRAY_WIDTHS: f32 = 4.0;
/// Degrees.
const STEEPEST_CAMBER: f32 = 45.0;
/// The share of `min_radius` that a bend may have, since it is measured on straight segments.
const RADIUS_TOLERANCE: f32 = 0.98;
/// That of a road which is textured itself.
static DEFAULT_MASONRY: TextureSource = TextureSource::Cobbles;

/// Cuts and fills a road.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Describe)]
#[serde(deny_unknown_fields)]
pub struct Road {
    /// What masks, rows and the manifest call it.
    #[schema(declares(Namespace::Road))]
    name: Option<String>,
    /// The places that its spline passes.
    #[schema(position(), fewest(2))]
    points: Vec<(f32, f32)>,
    /// From edge to edge.
    #[schema(length(), example(&[6.0]))]
    width: f32,
    /// The width of each bank.
    #[serde(default = "LineParams::default_blend")]
    #[schema(distance(), replaces(&["banks"]))]
    blend: f32,
    /// Its steepest grade.
    #[serde(default = "default_max_slope")]
    #[schema(degrees(0.0..=STEEPEST))]
    max_slope: f32,
    /// Whether it runs on from its last point to its first.
    #[serde(default)]
    closed: bool,
    /// The metres over which its grade changes.
    #[serde(default)]
    #[schema(distance())]
    ease: f32,
    /// The most degrees that it leans into a bend.
    #[serde(default)]
    #[schema(degrees(0.0..=STEEPEST_CAMBER))]
    camber: f32,
    /// The steepest that its cuttings and embankments are. It replaces `blend`.
    #[schema(degrees(1.0..=89.0), unset("by `blend`"), example(&[35.0]), replaces(&["blend"]))]
    banks: Option<f32>,
    /// Heights that it must have.
    #[serde(default)]
    pins: Vec<Pin>,
    /// It bridges where it would lie more metres than this over the ground.
    #[schema(distance(), unset("never"), example(&[4.0]), suggested())]
    bridge_above: Option<f32>,
    /// It tunnels where it would lie more metres than this under the ground.
    #[schema(distance(), unset("never"), example(&[12.0]))]
    tunnel_below: Option<f32>,
    /// Whether it finds its own way between its points.
    #[serde(default)]
    route: bool,
    /// The radius of its tightest bend.
    #[schema(distance(), unset("twice the width of a route"))]
    min_radius: Option<f32>,
    /// Whether all of its surface is written as a mesh, and not only its spans.
    #[serde(default)]
    mesh: bool,
    /// What it is paved with.
    #[serde(skip_serializing)]
    #[schema(unset("a plain colour"), suggested())]
    surface: Option<TextureSource>,
    /// The mean colour of its paving.
    #[serde(skip_serializing)]
    #[schema(color(), unset("that of its surface"))]
    color: Option<(u8, u8, u8)>,
    /// What its bridges and tunnels are built of.
    #[serde(skip_serializing)]
    #[schema(unset("`Cobbles` with a surface, or concrete"))]
    masonry: Option<TextureSource>,
    /// Where it applies.
    #[schema(unset("everywhere"))]
    mask: Option<Mask>,
}

fn default_max_slope() -> f32 {
    10.0
}

impl Stage for Road {
    fn validate(&self, validator: &mut Validator, at: &Place, context: Context) {
        self.line().validate(validator, at, context);
        validator.at_most(&at.field("pins"), self.pins.len(), MOST_PINS);
        validator.require(
            !self.closed || self.corners().len() >= 3,
            &at.field("points"),
            "a closed road needs at least 3 different points",
            "add a point, or remove `closed`",
        );
    }

    fn mask(&self) -> Option<&Mask> {
        self.mask.as_ref()
    }

    fn fit(&self, site: Site) -> Result<Fit, FitError> {
        let centreline = if self.route {
            self.routed(site)?
        } else {
            self.spline()
        };
        let centreline = Arc::new(centreline);
        let waters = waters(&centreline, site);
        let mut warnings = Vec::from_iter(self.line().gaps(site.at, site.ground.lattice()));
        let road = self.roadway(centreline, &waters, site, &mut warnings)?;
        let verge = self.verge(&road, site, &mut warnings)?;
        let mut formation = Formation {
            spared: verge.spared(&road, site)?,
            verge,
            road,
            waters: self.bridge_above.is_some().then_some(waters),
            spacing: site.ground.lattice().spacing(),
        };
        if site.evaluation.purpose() == Purpose::Build {
            let volumes = earth_moved(&formation, self.mask(), site)?;
            formation.road.report = report(&formation.road, volumes);
        }
        let road = &formation.road;
        warnings.extend(self.stray_pin(&road.centreline, site.at));
        warnings.extend(self.tight_bend(&road.centreline, site.at));
        Ok(Fit {
            feature: Some(Feature::Way {
                centreline: Arc::clone(&road.centreline),
                levels: Arc::clone(&road.levels),
            }),
            structure: Arc::new(self.structure(road, site.ground.lattice())),
            warnings,
            fitted: Arc::new(formation),
        })
    }

    fn centreline_label(&self) -> Option<(CentrelineKind, Option<&str>)> {
        Some((CentrelineKind::Road, self.name.as_deref()))
    }

    fn centreline(&self) -> Option<Centreline> {
        (!self.route).then(|| self.spline())
    }

    fn add_to_scene(&self, fit: &Fit, scene: &mut Scene) {
        let Some(road) = Roadway::of(fit) else {
            return;
        };
        let spanned = || {
            let segments = |span: &Span| span.from..span.to;
            let spans = road.spans.iter().map(segments).collect();
            let tunnels = road.spans.iter().filter(|it| it.kind == SpanKind::Tunnel);
            let tunnels = tunnels.map(segments).collect();
            Arc::new(Centreline::clone(&road.centreline).with_spans(spans, tunnels))
        };
        if self.route {
            Arc::make_mut(&mut scene.centrelines).add(spanned());
        } else if !road.spans.is_empty() {
            Arc::make_mut(&mut scene.centrelines).replace(spanned());
        }
    }
}

impl Road {
    /// About how many triangles its mesh has. Spans, and the detours of a route, are not known yet.
    pub fn mesh_triangles(&self) -> u64 {
        if !self.has_mesh() {
            return 0;
        }
        2 * (self.spline().points().len() as u64 - 1)
    }

    /// What it is made of.
    pub fn look(&self) -> RoadLook {
        RoadLook {
            surface: self.surface.clone(),
            color: self.color.map(Into::into),
            masonry: self.masonry().cloned(),
        }
    }

    /// The surfaces that it is made of, each with the field that gives it.
    pub fn surfaces(&self) -> impl Iterator<Item = (&'static str, &TextureSource)> {
        let masonry_field = self.masonry.as_ref().map_or("surface", |_| "masonry");
        let fields = [
            ("surface", self.surface.as_ref()),
            (masonry_field, self.masonry()),
        ];
        fields
            .into_iter()
            .filter_map(|(field, it)| Some((field, it?)))
    }

    fn masonry(&self) -> Option<&TextureSource> {
        let has_spans = self.bridge_above.is_some() || self.tunnel_below.is_some();
        let default = (has_spans && self.surface.is_some()).then_some(&DEFAULT_MASONRY);
        self.masonry.as_ref().or(default)
    }

    /// A surface or a colour would not show without a mesh.
    fn has_mesh(&self) -> bool {
        self.mesh || self.surface.is_some() || self.color.is_some()
    }

    fn line(&self) -> LineParams<'_> {
        LineParams {
            points: &self.points,
            width: self.width,
            blend: self.blend,
        }
    }

    /// Its points, without a last one that only repeats the first of a loop.
    fn corners(&self) -> &[(f32, f32)] {
        match self.points[..] {
            [first, .., last]
                if self.closed && Vec2::from(first).distance(last.into()) < SHORTEST =>
            {
                &self.points[..self.points.len() - 1]
            }
            _ => &self.points,
        }
    }

    fn routed(&self, site: Site) -> Result<Centreline, FitError> {
        let mut waypoints: Vec<Waypoint> = self
            .corners()
            .iter()
            .map(|&at| self.waypoint(at.into()))
            .collect();
        if self.closed {
            waypoints.push(waypoints[0]);
        }
        let params = RouteParams {
            waypoints,
            is_closed: self.closed,
            width: self.width,
            max_grade: tangent(self.max_slope),
            min_radius: self.min_radius.unwrap_or(2.0 * self.width),
            sides: match self.banks {
                Some(degrees) => BankParams::Sloped(tangent(degrees)),
                None => BankParams::Blended(self.blend),
            },
            shoulder: self.banks.map_or(0.0, |_| shoulder(site.ground.lattice())),
            least_gap: 2.0 * least_shoulder(site.ground.lattice(), self.width),
            bridge_above: self.bridge_above,
            tunnel_below: self.tunnel_below,
        };
        let Some(points) = route(&params, site)? else {
            return Ok(self.spline());
        };
        Ok(Centreline::along(
            CentrelineKind::Road,
            self.name.clone(),
            self.width,
            points,
            self.closed,
        ))
    }

    /// One of its points, with the height of any pin that lies on the road there.
    fn waypoint(&self, at: Vec2) -> Waypoint {
        let is_here = |pin: &&Pin| at.distance(pin.at.into()) <= self.width;
        Waypoint {
            at,
            height: self.pins.iter().find(is_here).map(|pin| pin.height),
        }
    }

    fn spline(&self) -> Centreline {
        let draw = if self.closed {
            Centreline::closed
        } else {
            Centreline::new
        };
        draw(
            CentrelineKind::Road,
            self.name.clone(),
            self.width,
            self.corners(),
        )
    }

    /// Its surface and its spans, with no report yet.
    fn roadway(
        &self,
        centreline: Arc<Centreline>,
        waters: &Waters,
        site: Site,
        warnings: &mut Vec<Problem>,
    ) -> Result<Roadway, FitError> {
        let crossings = crossings(&centreline, waters, site)?;
        let levelling = Levelling {
            centreline: &centreline,
            ground: Transect::new(site.ground, centreline.points()),
            max_slope: self.max_slope,
            ease: self.ease,
            camber: self.camber,
            pins: &self.pins,
            thresholds: Thresholds {
                bridge_above: self.bridge_above,
                tunnel_below: self.tunnel_below,
            },
            joins: &joins(site.ground, &centreline),
            crossings: &crossings,
            sea_level: waters.sea_level(),
            spacing: site.ground.lattice().spacing().max_element(),
            shoulder: least_shoulder(site.ground.lattice(), self.width),
        };
        let levelled = site.evaluation.query(&levelling)?;
        if let Some(shortfall) = &levelled.shortfall {
            warnings.push(shortfall.warning(site.at)?);
        }
        Ok(Roadway {
            is_carried: carried(&centreline, &levelled.spans, site.ground.lattice()).into(),
            centreline,
            levels: levelled.levels[..].into(),
            cross_falls: levelled.cross_falls[..].into(),
            spans: levelled.spans.clone(),
            flyovers: levelled.flyovers.clone(),
            clear_height: CLEAR_HEIGHT,
            has_mesh: self.has_mesh(),
            look: Arc::new(self.look()),
            report: RoadReport::default(),
        })
    }

    fn verge(
        &self,
        road: &Roadway,
        site: Site,
        warnings: &mut Vec<Problem>,
    ) -> Result<Verge, Cancelled> {
        let Some(degrees) = self.banks else {
            return Ok(Verge::Blend(Blend {
                metres: self.blend,
                shoulder: least_shoulder(site.ground.lattice(), self.width),
            }));
        };
        let banks = Banks::fit(road, tangent(degrees), site)?;
        if let Some(excess) = banks.excess {
            warnings.push(faults::steep_banks(excess, site.at));
        }
        Ok(banks.into())
    }

    fn structure(&self, road: &Roadway, lattice: Lattice) -> Structure {
        let inspector = RoadInspector {
            road: road.clone(),
            levels_ground: self.mask.is_none() && shoulder(lattice) <= self.width,
        };
        Structure {
            bores: bores(road, lattice),
            locked_edges: locked_edges(road),
            paved: road.paved(),
            inspector: Some(Box::new(inspector)),
            ..Structure::default()
        }
    }

    /// A warning for the first pin that lies well off the road.
    fn stray_pin(&self, centreline: &Centreline, at: &Place) -> Option<Problem> {
        for (number, pin) in self.pins.iter().enumerate() {
            let place = pin.place_on(centreline);
            let metres = place.distance(pin.at.into());
            if metres > STRAY_WIDTHS * self.width {
                let at = at.field("pins").item(number);
                return Some(faults::stray_pin(&at, metres, place));
            }
        }
        None
    }

    fn tight_bend(&self, centreline: &Centreline, at: &Place) -> Option<Problem> {
        let least = RADIUS_TOLERANCE * self.min_radius?;
        let (radius, place) = tightest_bend(centreline)?;
        (radius < least && !self.route).then(|| faults::tight_bend(radius, place, at))
    }
}

fn report(road: &Roadway, [cut, fill]: [f64; 2]) -> RoadReport {
    RoadReport {
        length: length(&road.centreline, &road.levels),
        steepest_grade: steepest_grade(&road.centreline, &road.levels),
        tightest_bend: tightest_bend(&road.centreline).map(|(radius, _)| radius),
        cut: cut as f32,
        fill: fill as f32,
    }
}

#[cfg(test)]
mod tests {
    use orogen_work::{Cancel, Evaluation, Store};

    use crate::levelling::Levelled;
    use crate::testing::{LATTICE, hillside};

    #[test]
    fn a_road_is_level_across_and_joins_an_earlier_one_at_its_height() {
        let layers = "Road(points: [(64, 0), (64, 128)], width: 8),
            Road(points: [(0, 64), (128, 64)], width: 4, max_slope: 5)";
        let (stack, _) = hillside(0.5, layers, &Evaluation::default()).unwrap();
        let heights = stack.heights(LATTICE.whole(), Cancel::NEVER).unwrap();
        let samples = [[31, 5], [33, 5], [31, 32], [33, 32]];
        assert_eq!(samples.map(|at| heights.at(at.into())), [32.0; 4]);
    }

    #[test]
    fn an_edit_refits_only_the_roads_that_it_can_affect() {
        let store = Store::default();
        let fits_after = |x: u32| {
            let layers = format!(
                "Road(points: [({x}, 0), ({x}, 60)], width: 4),
                Road(points: [(0, 30), (50, 30)], width: 4, max_slope: 60),
                Road(points: [(110, 0), (110, 128)], width: 4)"
            );
            hillside(0.5, &layers, &Evaluation::new(&store, Cancel::NEVER)).unwrap();
            [store.count::<Levelled>(), store.count::<[f64; 2]>()]
        };
        assert_eq!(
            fits_after(20),
            [3, 3],
            "the heights and the volumes of each"
        );
        assert_eq!(
            fits_after(25),
            [5, 5],
            "the moved road, and the one that crosses it"
        );
    }
}
