//! The `Row` layer.

mod clearing;
mod joined;
mod layout;
mod line;
mod offset;
mod spaced;
mod trace;

use glam::Vec2;
use orogen_core::Rect;
use orogen_mask::{Centreline, CentrelineKind, Context, LineParams, Mask, Weights};
use orogen_model::ModelSource;
use orogen_schema::{Describe, FARTHEST};
use orogen_stage::{Fit, FitError, Site, Stage};
use orogen_validate::{Place, Problem, SHORTEST, Validator, closest};
use serde::{Deserialize, Serialize};

use crate::model_params::{ModelParams, check_width};
use crate::pending::Pending;
use crate::placer::{PlacementKind, Placer};
pub(crate) use layout::RowLayout;

/// The most metres of line that a row follows.
const LONGEST: f64 = 100_000.0;
/// The most pieces along one side of a row.
const MOST_PIECES: f64 = 100_000.0;
/// The greatest `offset`, in metres.
const FARTHEST_OFFSET: f32 = 1000.0;
/// A smooth line is drawn as a road of so many metres' width would be.
const SMOOTH_WIDTH: f32 = 2.0;

/// Lines a road, a river or drawn points with things that face it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Describe)]
#[serde(rename = "Row", deny_unknown_fields)]
pub struct PropRow {
    /// The game's name for its pieces.
    name: String,
    /// What stands there. Its front is +Z.
    #[schema(unset("markers"), suggested())]
    model: Option<ModelSource>,
    /// The name of the roads or rivers that it lines.
    #[schema(refers_to(&[Namespace::Road, Namespace::River]), replaces(&["points", "closed", "smooth"]))]
    along: Option<String>,
    /// The line itself, in place of `along`.
    #[schema(position(), fewest(2), suggested(), replaces(&["along"]))]
    points: Option<Vec<(f32, f32)>>,
    /// Whether that runs on from its last point to its first.
    #[serde(default)]
    closed: bool,
    /// Whether it is a spline through its points, and not straight between them.
    #[serde(default)]
    smooth: bool,
    /// From one piece to the next.
    #[schema(length(), unset("end to end"), suggested())]
    every: Option<f32>,
    /// From the centre line to each piece's origin.
    #[schema(metres(0.0..=FARTHEST_OFFSET), unset("just clear of a road or river"))]
    offset: Option<f32>,
    /// The sides of the line on which pieces stand.
    #[serde(default)]
    side: RowSide,
    /// Degrees from +X towards +Z, by which each piece is turned from facing the line.
    #[serde(default)]
    #[schema(angle())]
    turn: f32,
    /// The factor on their size.
    #[serde(default = "ModelParams::default_scale")]
    #[schema(within(SHORTEST..=FARTHEST))]
    scale: f32,
    /// Which of its model's variations all pieces are.
    #[schema(unset("they vary"))]
    variation: Option<u8>,
    /// The sides of a piece's footprint along its own X and Z.
    #[schema(length(), sides(), unset("its model's"), example(&[4.0, 4.0]))]
    size: Option<(f32, f32)>,
    /// Whether the ground under each piece is levelled.
    #[serde(default)]
    pub pad: bool,
    /// The metres by which each piece is raised.
    #[serde(default)]
    #[schema(offset())]
    lift: f32,
    /// How far pieces that stand apart lean with the ground.
    #[serde(default)]
    #[schema(share())]
    align: f32,
    /// Where pieces may stand.
    #[schema(unset("everywhere"))]
    mask: Option<Mask>,
}

/// A side of a line, as seen along it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, Describe)]
#[serde(rename = "Side")]
enum RowSide {
    Left,
    Right,
    #[default]
    Both,
}

/// A row that waits to be laid out.
#[derive(Debug)]
pub(crate) struct RowPlan {
    /// Its place in the recipe.
    pub(crate) at: Place,
    row: PropRow,
    /// That of each variation, scaled but not turned.
    footprints: Vec<Rect>,
    mask: Option<Weights>,
    /// The samples that the mask reads around a point.
    margin: u32,
}

impl RowPlan {
    pub(crate) fn has_pads(&self) -> bool {
        self.row.pad
    }

    pub(crate) fn is_joined(&self) -> bool {
        self.row.every.is_none()
    }

    /// The name of what it lines, unless it stands on that.
    pub(crate) fn along(&self) -> Option<&str> {
        let is_beside = self.row.offset != Some(0.0);
        self.row.along.as_deref().filter(|_| is_beside)
    }
}

impl Stage for PropRow {
    fn validate(&self, validator: &mut Validator, at: &Place, context: Context) {
        self.model_params().validate(validator, at);
        validator.require(
            self.every.is_some() || self.model.is_some() || self.size.is_some(),
            at,
            "markers have no length by which to join end to end",
            "add `every`, or else a `model` or a `size`",
        );
        match (&self.along, &self.points) {
            (Some(name), None) => self.validate_along(name, validator, at, context),
            (None, Some(points)) => self.validate_points(points, validator, at, context),
            (None, None) => validator.report(at.error(
                "this row has no line to follow",
                "add `along: \"NAME\"` for a road or a river, or `points: [(x, z), …]`",
            )),
            (Some(_), Some(_)) => validator.report(at.field("points").error(
                "a row follows one line",
                "remove one of `along` and `points`",
            )),
        }
    }

    fn mask(&self) -> Option<&Mask> {
        self.mask.as_ref()
    }

    fn fit(&self, site: Site) -> Result<Fit, FitError> {
        let lattice = site.ground.lattice();
        let footprints = self.model_params().footprints(site.scene);
        check_width(&footprints, site.at, lattice)?;
        let mask = self.mask.as_ref();
        Ok(Fit::new(Pending::Row(Box::new(RowPlan {
            at: site.at.clone(),
            row: self.clone(),
            footprints,
            mask: mask.map(|mask| mask.fit(site.scene)),
            margin: mask.map_or(0, |mask| mask.margin(lattice.spacing())),
        }))))
    }
}

impl PropRow {
    /// Its name and its model.
    pub fn placer(&self) -> Placer<'_> {
        Placer {
            name: &self.name,
            kind: PlacementKind::Row,
            model: self.model.as_ref(),
            cave: None,
            has_pads: self.pad,
            is_joined: self.every.is_none(),
        }
    }

    fn model_params(&self) -> ModelParams<'_> {
        ModelParams {
            model: self.model.as_ref(),
            size: self.size,
            scale: self.scale,
            variation: self.variation,
        }
    }

    fn validate_along(&self, name: &str, validator: &mut Validator, at: &Place, context: Context) {
        for (field, is_set) in [("closed", self.closed), ("smooth", self.smooth)] {
            let message = format!("`{field}` is for a row with `points`");
            let help = "remove it: this row takes its shape from what it lines";
            validator.require(!is_set, &at.field(field), message, help);
        }
        let known = context.centrelines.iter().filter_map(|&(_, name)| name);
        if known.clone().any(|known| known == name) {
            return;
        }
        let help = match (closest(name, known.clone()), known.clone().next()) {
            (Some(meant), _) => format!("did you mean `{meant}`?"),
            (None, Some(other)) => format!("write the `name` of one, such as `{other}`"),
            (None, None) => "give a `Road` or a `River` in `layers` the same `name`".into(),
        };
        let message = format!("no `Road` or `River` layer is named `{name}`");
        validator.report(at.field("along").error(message, help));
    }

    fn validate_points(
        &self,
        points: &[(f32, f32)],
        validator: &mut Validator,
        at: &Place,
        context: Context,
    ) {
        let line = LineParams {
            points,
            width: SMOOTH_WIDTH,
            blend: 0.0,
        };
        line.validate(validator, at, context);
        let (corners, is_closed) = self.corners();
        validator.require(
            !is_closed || corners.len() >= 3,
            &at.field("points"),
            "a closed row needs at least 3 different points",
            "add a point, or leave it open",
        );
        if validator.is_clean() {
            let length = trace::length_of(points.iter().map(|&point| point.into()));
            if let Err(problem) = self.check_size(length, self.every.unwrap_or(f32::MAX), at) {
                validator.report(problem);
            }
        }
    }

    /// Refuses so many metres of line, with a piece every `pitch` metres, if that is too much.
    fn check_size(&self, length: f64, pitch: f32, at: &Place) -> Result<(), Problem> {
        if length > LONGEST {
            let kilometres = [length, LONGEST].map(|metres| metres / 1000.0);
            return Err(at.error(
                format!("this row is {:.0} km long", kilometres[0]),
                format!("cut it into rows of at most {} km", kilometres[1]),
            ));
        }
        let pieces = length / f64::from(pitch);
        if pieces > MOST_PIECES {
            let field = self.every.map_or("scale", |_| "every");
            return Err(at.field(field).error(
                format!("this row has {pieces:.0} pieces a side, and the limit is {MOST_PIECES}"),
                format!("raise `{field}`, or cut the row into shorter ones"),
            ));
        }
        Ok(())
    }

    /// Its points without a last one that repeats the first, and whether they make a loop.
    fn corners(&self) -> (&[(f32, f32)], bool) {
        match self.points.as_deref().unwrap_or_default() {
            [corners @ .., last]
                if corners.len() > 1
                    && Vec2::from(corners[0]).distance((*last).into()) < SHORTEST =>
            {
                (corners, true)
            }
            points => (points, self.closed),
        }
    }

    /// The line through its points, if it has any. It has no width.
    fn drawn_line(&self) -> Option<Centreline> {
        self.points.as_ref()?;
        let (corners, is_closed) = self.corners();
        let kind = CentrelineKind::Road;
        let points = match (self.smooth, is_closed) {
            (true, true) => Centreline::closed(kind, None, SMOOTH_WIDTH, corners)
                .points()
                .to_vec(),
            (true, false) => Centreline::new(kind, None, SMOOTH_WIDTH, corners)
                .points()
                .to_vec(),
            (false, _) => {
                let round = corners.iter().chain(corners.first().filter(|_| is_closed));
                round.map(|&point| point.into()).collect()
            }
        };
        Some(Centreline::along(kind, None, 0.0, points, is_closed))
    }
}
