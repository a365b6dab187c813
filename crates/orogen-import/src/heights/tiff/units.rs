//! What a file says that its values mean: a scale, an offset and a unit.

use tiff::tags::Tag;

use super::super::raster::Raster;
use super::epsg::{self, FOOT, US_FOOT};
use super::keys::{GeoKeys, VERTICAL_SYSTEM, VERTICAL_UNITS};
use super::metadata::GdalMetadata;
use super::page::TiffPage;
use crate::Fault;
use crate::heights::options::HeightFile;

/// A height is `(value * scale + offset) * unit` metres.
pub(super) struct HeightUnits {
    scaling: Scaling,
    unit: Unit,
    is_depth: bool,
}

#[derive(Clone, Copy, PartialEq)]
struct Scaling {
    scale: f64,
    offset: f64,
}

const UNSCALED: Scaling = Scaling {
    scale: 1.0,
    offset: 0.0,
};

enum Unit {
    Metres(f64),
    /// A name that is not one of a length.
    Unknown(String),
    /// The file names none. Its map's unit has so many metres.
    Unstated {
        of_map: f64,
    },
}

impl HeightUnits {
    pub(super) fn read(
        page: &mut TiffPage,
        keys: &GeoKeys,
        metadata: &GdalMetadata,
        band: usize,
    ) -> Self {
        let scaling = scaling_of_band(metadata, band).or_else(|| scaling_of_model(page, keys));
        Self {
            scaling: scaling.unwrap_or(UNSCALED),
            unit: unit(keys, metadata, band),
            is_depth: keys.code(VERTICAL_SYSTEM).is_some_and(epsg::is_depth),
        }
    }

    pub(super) fn are_stated(&self) -> bool {
        self.scaling != UNSCALED || matches!(self.unit, Unit::Metres(_))
    }

    /// Turns stored values into metres, and notes what that took.
    pub(super) fn convert(&self, file: &HeightFile, raster: &mut Raster) -> Result<(), Fault> {
        let Scaling { scale, offset } = self.scaling;
        if !scale.is_normal() || !offset.is_finite() {
            return Err(Fault::new(
                format!("it gives its values a scale of {scale} and an offset of {offset}"),
                "export it again, or say what its values mean with `range`",
            ));
        }
        let mut clauses = Vec::new();
        if self.scaling != UNSCALED {
            clauses.push(format!(
                "its scale of {scale} and offset of {offset} were applied"
            ));
        }
        let mut metres = match self.unit {
            Unit::Metres(metres) => metres,
            Unit::Unknown(_) | Unit::Unstated { .. } => 1.0,
        };
        if metres != 1.0 {
            let name = epsg::name_of_length(metres);
            clauses.push(format!("its heights were converted from {name} to metres"));
        }
        if self.is_depth {
            metres = -metres;
            clauses.push("its depths were made heights".into());
        }
        if !clauses.is_empty() {
            raster.doubt_stored_marks();
            for value in raster.values.values_mut() {
                *value = ((f64::from(*value) * scale + offset) * metres) as f32;
            }
        }
        raster.conversions.extend(clauses);
        if file.scale.is_none() {
            raster.doubts.extend(self.doubt());
        }
        Ok(())
    }

    fn doubt(&self) -> Option<Fault> {
        let cause = match &self.unit {
            Unit::Metres(_) | Unit::Unstated { of_map: 1.0 } => return None,
            Unit::Unknown(name) => format!("its unit {name:?} is no length that Orogen knows"),
            Unit::Unstated { of_map } => {
                let name = epsg::name_of_length(*of_map);
                format!("its map is in {name} but its heights have no unit")
            }
        };
        Some(Fault::new(
            format!("{cause}, so they are taken for metres"),
            "add `scale: 0.3048` if they are feet, or `scale: 1` if they are metres",
        ))
    }
}

fn scaling_of_band(metadata: &GdalMetadata, band: usize) -> Option<Scaling> {
    let number = |name: &str| Some(metadata.of_band(band, name)?.parse().unwrap_or(f64::NAN));
    let scale = number("scale");
    let offset = number("offset");
    scale.or(offset)?;
    Some(Scaling {
        scale: scale.unwrap_or(1.0),
        offset: offset.unwrap_or(0.0),
    })
}

/// The third axis of the tie point and pixel scale, or of the matrix. Flat maps have a scale of 0.
fn scaling_of_model(page: &mut TiffPage, keys: &GeoKeys) -> Option<Scaling> {
    let Ok(scales) = page.get_tag_f64_vec(Tag::ModelPixelScaleTag) else {
        let matrix = page.get_tag_f64_vec(Tag::ModelTransformationTag).ok()?;
        let [scale, offset] = *matrix.get(10..)?.first_chunk()?;
        return (scale != 0.0).then_some(Scaling { scale, offset });
    };
    let [across, _, scale] = *scales.first_chunk()?;
    // Some writers repeat the cell's width here, and mean nothing by it.
    let has_vertical_system = keys.code(VERTICAL_SYSTEM).is_some();
    if scale == 0.0 || (scale == across && !has_vertical_system) {
        return None;
    }
    let tie_point = page.get_tag_f64_vec(Tag::ModelTiepointTag).ok()?;
    let [_, _, value, _, _, height] = *tie_point.first_chunk()?;
    let offset = height - value * scale;
    Some(Scaling { scale, offset })
}

/// The band's own unit comes before that of the coordinate system.
fn unit(keys: &GeoKeys, metadata: &GdalMetadata, band: usize) -> Unit {
    const ITEMS: [&str; 3] = ["unittype", "units", "unit"];
    let of_band = ITEMS.iter().find_map(|item| metadata.of_band(band, item));
    let of_file = ITEMS.iter().find_map(|item| metadata.of_file(item));
    let metres = of_band
        .and_then(length_in_phrase)
        .or(keys.code(VERTICAL_UNITS).and_then(epsg::length))
        .or(keys.code(VERTICAL_SYSTEM).and_then(epsg::vertical_unit))
        .or(cited_unit(&keys.citations))
        .or(of_file.and_then(length_in_phrase));
    match (metres, of_band) {
        (Some(metres), _) => Unit::Metres(metres),
        (None, Some(name)) => Unit::Unknown(name.into()),
        (None, None) => Unit::Unstated {
            of_map: keys.linear_unit(),
        },
    }
}

/// The unit of a vertical system that is cited as Esri's text: `VERTCS[…,UNIT["Foot",0.3048]]`.
fn cited_unit(citations: &str) -> Option<f64> {
    let (_, system) = citations.split_once("vertcs[")?;
    let (_, unit) = system.split_once("unit[\"")?;
    length_named(unit.split_once('"')?.0)
}

/// The metres in the unit that a phrase starts with, such as "feet above sea level".
fn length_in_phrase(phrase: &str) -> Option<f64> {
    length_named(phrase).or_else(|| length_named(phrase.split_whitespace().next()?))
}

/// The metres in a unit, however it is spelled.
fn length_named(name: &str) -> Option<f64> {
    let mut letters = name
        .to_lowercase()
        .replace("meter", "metre")
        .replace("feet", "foot");
    letters.retain(|letter| letter.is_ascii_alphabetic());
    Some(match letters.trim_end_matches('s') {
        "m" | "metre" => 1.0,
        "dm" | "decimetre" => 0.1,
        "cm" | "centimetre" => 0.01,
        "mm" | "millimetre" => 0.001,
        "km" | "kilometre" => 1000.0,
        "ft" | "foot" | "internationalfoot" | "footinternational" | "intlfoot" | "ftintl" => FOOT,
        "ussurveyfoot" | "ussurveyft" | "surveyfoot" | "usfoot" | "usft" | "sft" => US_FOOT,
        // These end in "US".
        "ftu" | "footu" | "footsurveyu" => US_FOOT,
        "in" | "inch" | "inche" => 0.0254,
        "yd" | "yard" => 0.9144,
        "fath" | "fathom" => 1.8288,
        _ => return None,
    })
}
