//! How an image lies on its map, and how large its cells are on the ground.

use glam::{BVec2, DAffine2, DVec2, UVec2};
use tiff::tags::Tag;

use super::super::raster::{MapCorner, Raster, degrees_to_metres};
use super::super::turn::Turn;
use super::epsg;
use super::keys::{self, GeoKeys};
use super::page::{TiffPage, damaged, number};
use crate::Fault;

/// The radius of the equator, in metres.
const RADIUS: f64 = 6_378_137.0;
/// Rows that stray from east and west by less than this slope are taken to run that way.
const LEAST_SLANT: f64 = 1e-9;

pub(super) struct Georeference {
    pub(super) turn: Turn,
    pub(super) is_on_a_map: bool,
    cell_size: Option<[f64; 2]>,
    corner: Option<MapCorner>,
    doubts: Vec<Fault>,
}

impl Georeference {
    pub(super) fn read(page: &mut TiffPage, keys: &GeoKeys) -> Result<Self, Fault> {
        let size = UVec2::from(page.dimensions().map_err(damaged)?);
        let orientation = number(page, Tag::Orientation).unwrap_or(1);
        let oriented = Turn::of_orientation(size, orientation);
        let Some(to_map) = to_map(page) else {
            let scale = pixel_scale(page).filter(|_| !keys.is_in_degrees());
            return Ok(Self {
                turn: oriented,
                is_on_a_map: scale.is_some() || keys.code(keys::MODEL_TYPE).is_some(),
                cell_size: scale.map(|scale| (scale.abs() * keys.linear_unit()).into()),
                corner: None,
                doubts: Vec::new(),
            });
        };

        let mut georeference = Self::on_map(to_map, size, keys);
        if oriented.conversion().is_some() {
            georeference.doubts.push(Fault::new(
                "its `Orientation` tag is ignored, since its georeference says where north is",
                "if it comes out mirrored, export it again without that tag",
            ));
        }
        Ok(georeference)
    }

    fn on_map(to_map: DAffine2, size: UVec2, keys: &GeoKeys) -> Self {
        let across = to_map.matrix2.x_axis;
        let down = to_map.matrix2.y_axis;
        let is_slanted = across.y.abs() > LEAST_SLANT * across.x.abs()
            || down.x.abs() > LEAST_SLANT * down.y.abs();
        let reversed = if is_slanted {
            let is_mirrored = across.perp_dot(down) > 0.0;
            BVec2::new(false, is_mirrored)
        } else {
            BVec2::new(across.x < 0.0, down.y > 0.0)
        };
        let turn = Turn {
            stored_size: size,
            reversed,
            is_transposed: false,
        };

        let middle = to_map.transform_point2(size.as_dvec2() / 2.0);
        let metres = |step: DVec2| on_ground(step, middle.y, keys).length();
        let mut georeference = Self {
            turn,
            is_on_a_map: true,
            cell_size: Some([metres(across), metres(down)]),
            corner: None,
            doubts: Vec::new(),
        };
        if is_slanted {
            georeference.doubts.push(doubt_of_slant(across));
            return georeference;
        }
        let is_pixel_a_point = keys.code(keys::RASTER_TYPE) == Some(2);
        let to_centre = if is_pixel_a_point { 0.0 } else { 0.5 };
        let first = turn.stored_sample(UVec2::ZERO).as_dvec2() + to_centre;
        georeference.corner = Some(MapCorner {
            at: to_map.transform_point2(first).into(),
            step: [across.x.abs(), down.y.abs()],
        });
        georeference
    }

    pub(super) fn describe(self, raster: &mut Raster) {
        raster.cell_size = self.cell_size;
        raster.corner = self.corner;
        raster
            .conversions
            .extend(self.turn.conversion().map(String::from));
        raster.doubts.extend(self.doubts);
    }
}

/// From stored columns and rows to eastings and northings.
fn to_map(page: &mut TiffPage) -> Option<DAffine2> {
    let to_map = by_tie_point(page).or_else(|| by_matrix(page))?;
    (to_map.is_finite() && to_map.matrix2.determinant() != 0.0).then_some(to_map)
}

fn pixel_scale(page: &mut TiffPage) -> Option<DVec2> {
    let scales = page.get_tag_f64_vec(Tag::ModelPixelScaleTag).ok()?;
    Some(DVec2::from(*scales.first_chunk()?))
}

fn by_tie_point(page: &mut TiffPage) -> Option<DAffine2> {
    let step = pixel_scale(page)? * DVec2::new(1.0, -1.0);
    let tie_point = page.get_tag_f64_vec(Tag::ModelTiepointTag).ok()?;
    let [column, row, _, east, north] = *tie_point.first_chunk()?;
    let origin = DVec2::new(east, north) - DVec2::new(column, row) * step;
    Some(DAffine2::from_cols(
        step * DVec2::X,
        step * DVec2::Y,
        origin,
    ))
}

fn by_matrix(page: &mut TiffPage) -> Option<DAffine2> {
    let matrix = page.get_tag_f64_vec(Tag::ModelTransformationTag).ok()?;
    let matrix: &[f64; 16] = matrix.first_chunk()?;
    let column = |index: usize| DVec2::new(matrix[index], matrix[4 + index]);
    Some(DAffine2::from_cols(column(0), column(1), column(3)))
}

/// The metres east and north that a step on the map covers, at a northing.
fn on_ground(step: DVec2, northing: f64, keys: &GeoKeys) -> DVec2 {
    if keys.is_in_degrees() {
        let degrees = keys.code(keys::ANGULAR_UNITS).map_or(1.0, epsg::angle);
        return degrees_to_metres((step * degrees).into(), northing * degrees).into();
    }
    let unit = keys.linear_unit();
    let from_equator = (northing - keys.double(keys::FALSE_NORTHING).unwrap_or(0.0)) * unit;
    if let Some(scale) = mercator_scale(keys) {
        return step * unit / (scale * libm::cosh(from_equator / (scale * RADIUS)));
    }
    if keys
        .code(keys::PROJECTED_SYSTEM)
        .is_some_and(epsg::is_plate_carree)
    {
        return step * unit * DVec2::new(libm::cos(from_equator / RADIUS), 1.0);
    }
    step * unit
}

/// The scale at the equator, if the map is a Mercator projection.
fn mercator_scale(keys: &GeoKeys) -> Option<f64> {
    const MERCATOR: u16 = 7;
    const NAMES: [&str; 3] = ["pseudo-mercator", "web_mercator", "mercator_auxiliary"];
    let of_parallel = |degrees: f64| libm::cos(degrees.to_radians());
    let system = keys.code(keys::PROJECTED_SYSTEM);
    if let Some(parallel) = system.and_then(epsg::mercator_parallel) {
        return Some(of_parallel(parallel));
    }
    if keys.code(keys::PROJECTION_METHOD) == Some(MERCATOR) {
        let by_parallel = keys.double(keys::STANDARD_PARALLEL).map(of_parallel);
        return by_parallel
            .or(keys.double(keys::SCALE_AT_ORIGIN))
            .or(Some(1.0));
    }
    let is_named = NAMES.iter().any(|name| keys.citations.contains(name));
    is_named.then_some(1.0)
}

fn doubt_of_slant(across: DVec2) -> Fault {
    let degrees = libm::atan2(across.y, across.x).to_degrees().abs();
    Fault::new(
        format!("north is not up: it is turned by {degrees:.1}° on its map"),
        "it is read as it lies; to put north up, run `gdalwarp -r cubic in.tif out.tif`",
    )
}
