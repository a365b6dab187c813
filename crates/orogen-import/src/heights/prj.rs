//! The units of a map, from its `.prj`: well-known text, or Arc/Info's list of keywords.

use super::options::HeightFile;
use super::raster::{MapCorner, Raster, degrees_to_metres};
use crate::Fault;

/// The radius of Web Mercator's sphere, in metres.
const RADIUS: f64 = 6_378_137.0;
/// The metres in Arc/Info's foot, which is the US survey foot.
const US_FOOT: f64 = 1200.0 / 3937.0;
const WEB_MERCATOR_NAMES: [&str; 4] = [
    "AUXILIARY_SPHERE",
    "PSEUDO-MERCATOR",
    "PSEUDO_MERCATOR",
    "WEB_MERCATOR",
];

/// What a map's coordinates count.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum HorizontalUnit {
    Degrees,
    WebMercator,
    /// A unit of so many metres.
    Length(f64),
}

/// What a file says of its units.
#[derive(Clone, Copy, Default)]
pub(super) struct MapUnits {
    pub(super) ground: Option<HorizontalUnit>,
    /// The metres in a unit of height.
    pub(super) height: Option<f64>,
}

impl MapUnits {
    /// Those in the `.prj` beside a file.
    pub(super) fn beside(file: &HeightFile) -> Self {
        let text = file.sidecars.projection.as_deref();
        text.map(Self::parse).unwrap_or_default()
    }

    pub(super) fn parse(text: &str) -> Self {
        let text = text.to_uppercase();
        if text.contains('[') {
            from_well_known_text(&text)
        } else {
            from_keywords(&text)
        }
    }
}

/// Puts a raster on its map, and turns its spacing and its heights into metres.
pub(super) fn place(raster: &mut Raster, file: &HeightFile, corner: MapCorner, units: MapUnits) {
    let cells = (raster.values.window().size() - 1).as_dvec2().into();
    let ground = units.ground.unwrap_or(likely_ground(corner, cells));
    let middle = corner.at[1] - corner.step[1] * cells[1] / 2.0;
    raster.corner = Some(corner);
    raster.cell_size = Some(match ground {
        HorizontalUnit::Degrees => degrees_to_metres(corner.step, middle),
        HorizontalUnit::WebMercator => corner.step.map(|step| step / libm::cosh(middle / RADIUS)),
        HorizontalUnit::Length(metres) => corner.step.map(|step| step * metres),
    });
    if file.range.is_some() {
        return;
    }
    let is_in_feet = matches!(ground, HorizontalUnit::Length(metres) if is_foot(metres));
    match units.height {
        Some(metres) if metres != 1.0 => convert_heights(raster, metres),
        None if is_in_feet && file.scale.is_none() => raster.doubts.push(Fault::new(
            "its map is in feet, and it does not say whether its heights are",
            "add `scale: 0.3048` if they are feet, or `scale: 1` if they are metres",
        )),
        Some(_) | None => {}
    }
}

fn convert_heights(raster: &mut Raster, metres: f64) {
    raster.doubt_stored_marks();
    for value in raster.values.values_mut() {
        *value = (f64::from(*value) * metres) as f32;
    }
    let clause = if is_foot(metres) {
        "its heights were converted from feet to metres".into()
    } else {
        format!("its heights were converted from units of {metres} m")
    };
    raster.conversions.push(clause);
}

/// Whether a unit of so many metres is a foot, the US survey's or the international one.
fn is_foot(metres: f64) -> bool {
    (metres - US_FOOT).abs() < 1e-4
}

/// Degrees, if the map fits the globe and its cells make no sense as metres.
fn likely_ground(MapCorner { at, step }: MapCorner, cells: [f64; 2]) -> HorizontalUnit {
    let longitudes = [at[0], at[0] + step[0] * cells[0]];
    let latitudes = [at[1], at[1] - step[1] * cells[1]];
    let fits_globe = longitudes.iter().all(|x| (-181.0..=361.0).contains(x))
        && latitudes.iter().all(|y| y.abs() <= 91.0);
    let is_whole = |count: f64| (count - count.round()).abs() < 0.01;
    let counts_minutes = step[1] < 0.2 && is_whole(step[1] * 120.0) && !is_whole(step[1] * 1e3);
    if fits_globe && (step[1] < 0.0099 || counts_minutes) {
        HorizontalUnit::Degrees
    } else {
        HorizontalUnit::Length(1.0)
    }
}

fn from_well_known_text(text: &str) -> MapUnits {
    let vertical = ["VERTCS[", "VERT_CS[", "VERTCRS["];
    let split = vertical.iter().find_map(|key| text.find(key));
    let (map, vertical) = text.split_at(split.unwrap_or(text.len()));
    let holds_any = |words: &[&str]| words.iter().any(|word| map.contains(word));
    let ground = if holds_any(&WEB_MERCATOR_NAMES) {
        Some(HorizontalUnit::WebMercator)
    } else if holds_any(&["PROJCS[", "PROJCRS[", "LOCAL_CS["]) {
        last_unit(map).map(HorizontalUnit::Length)
    } else if holds_any(&["GEOGCS[", "GEOGCRS[", "GEODCRS["]) {
        Some(HorizontalUnit::Degrees)
    } else {
        None
    };
    MapUnits {
        ground,
        height: last_unit(vertical),
    }
}

/// The number in the last `UNIT["name", number]`. Earlier ones belong to a system's parts.
fn last_unit(text: &str) -> Option<f64> {
    let (_, unit) = text.rsplit_once("UNIT[")?;
    let metres: f64 = unit.split([',', ']']).nth(1)?.trim().parse().ok()?;
    (metres.is_normal() && metres > 0.0).then_some(metres)
}

fn from_keywords(text: &str) -> MapUnits {
    let value = |key: &str| {
        let mut rest = text.split_whitespace().skip_while(|&word| word != key);
        rest.nth(1)
    };
    let ground = match value("PROJECTION") {
        Some("GEOGRAPHIC") => Some(HorizontalUnit::Degrees),
        _ => value("UNITS")
            .and_then(metres_in)
            .map(HorizontalUnit::Length),
    };
    MapUnits {
        ground,
        height: value("ZUNITS").and_then(metres_in),
    }
}

/// The metres in a unit, by its name.
fn metres_in(unit: &str) -> Option<f64> {
    match &*unit.to_lowercase() {
        "feet" | "foot" | "ft" => Some(US_FOOT),
        "meters" | "metres" | "meter" | "metre" | "m" => Some(1.0),
        _ => None,
    }
}
