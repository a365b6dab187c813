//! The style that takes its character from a height file.

mod blur;
mod example;
mod fields;
mod fit;
mod gaps;
mod guesses;
mod search;
mod statistics;

use orogen_core::Lattice;
use orogen_import::Fault;
use orogen_import::heights::{
    ByteOrder, Channel, Compass, Crop, Decimal, HeightFile, Raster, SampleType, Sidecars,
};
use orogen_mask::{Example, Mask};
use orogen_schema::{Choices, Describe, Field, Type};
use orogen_validate::{Input, Place, Problem};
use orogen_work::{Cancelled, Evaluation};
use serde::{Deserialize, Serialize};

use crate::style::Style;

/// A height file, and what the recipe changes in the style that is fitted to it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(from = "Written", into = "Written")]
pub struct Like {
    file: HeightFile,
    /// The metres between the file's samples, in place of what it says.
    spacing: Option<f32>,
    pub(crate) changes: Style,
}

impl Like {
    pub(crate) fn input(&self, at: &Place) -> Input<'_> {
        Input {
            path: &self.file.path,
            place: at.field("path"),
            image: None,
        }
    }

    /// The part of the file that the style is fitted to.
    pub(crate) fn example(
        &self,
        decode: impl Fn(&HeightFile) -> Result<Raster, Fault>,
        at: &Place,
    ) -> Result<Example, Problem> {
        let unusable = |fault: Fault| {
            let message = format!("cannot use `{}`: {fault}", self.file.path);
            at.field("path").error(message, fault.help)
        };
        let raster = decode(&self.file).map_err(unusable)?;
        example::choose(&raster, &self.file, self.spacing).map_err(unusable)
    }

    /// The fields of the `Mountains` that it stands for on a terrain with this `control` grid.
    pub(crate) fn style(
        &self,
        example: &Example,
        control: Lattice,
        is_control_drawn: bool,
        evaluation: &Evaluation,
    ) -> Result<Style, Cancelled> {
        let fitted = Style {
            landform: fit::landform(example, control, is_control_drawn),
            ..fit::style(example, evaluation)?
        };
        Ok(self.changes.over(&fitted))
    }
}

/// Its fields are what they are in a [`HeightFile`] or a [`Style`].
impl Describe for Like {
    fn describe(choices: &mut Choices) -> Type {
        let owners = [HeightFile::describe(choices), Style::describe(choices)];
        let described = |own: &Field| {
            let shared = owners.iter().find_map(|owner| owner.field(own.name));
            shared.unwrap_or(own).clone()
        };
        Type::record(Written::describe(choices).fields().iter().map(described))
    }
}

/// The style, as a recipe writes it, that regrows the land in `raster` from a coarse grid.
/// `None` if `Like` would refuse the file without further fields.
pub fn style_like(raster: &Raster, evaluation: &Evaluation) -> Result<Option<String>, Cancelled> {
    let Ok(example) = example::choose(raster, &HeightFile::default(), None) else {
        return Ok(None);
    };
    let style = Style {
        landform: fit::landform(&example, fit::control_lattice(&example), true),
        ..fit::style(&example, evaluation)?
    };
    Ok(Some(style.written("Mountains")))
}

/// A `Like` as a recipe writes it: the fields of a [`HeightFile`] and of a [`Style`] side by side.
#[derive(Serialize, Deserialize, Describe)]
#[serde(rename = "Like", deny_unknown_fields)]
struct Written {
    path: String,
    /// The metres between the file's samples.
    #[schema(metres(example::SPACINGS), unset("the file's"))]
    spacing: Option<f32>,
    range: Option<(f32, f32)>,
    scale: Option<f64>,
    offset: Option<f64>,
    crop: Option<Crop>,
    nodata_value: Option<f64>,
    channel: Option<Channel>,
    band: Option<u32>,
    layer: Option<String>,
    samples: Option<(u32, u32)>,
    stored: Option<SampleType>,
    byte_order: Option<ByteOrder>,
    header_row: Option<bool>,
    index_column: Option<bool>,
    decimal: Option<Decimal>,
    point_list: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    entry: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    numbering: Option<(Compass, Compass)>,
    landform: Option<f32>,
    steepness: Option<f32>,
    hillslope: Option<f32>,
    concavity: Option<f32>,
    follow: Option<f32>,
    soil: Option<f32>,
    roughness: Option<f32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    variety: Option<f32>,
    floors: Option<f32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    plains: Option<f32>,
    plateau: Option<f32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    canyons: Option<f32>,
    gullies: Option<f32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    ice: Option<f32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    strata: Option<f32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    dip: Option<f32>,
    sea_level: Option<f32>,
    hardness: Option<Mask>,
    mask: Option<Mask>,
}

impl From<Written> for Like {
    fn from(written: Written) -> Self {
        Self {
            file: HeightFile {
                path: written.path,
                range: written.range,
                crop: written.crop,
                nodata_value: written.nodata_value,
                channel: written.channel,
                band: written.band,
                layer: written.layer,
                samples: written.samples,
                stored: written.stored,
                byte_order: written.byte_order,
                header_row: written.header_row,
                index_column: written.index_column,
                decimal: written.decimal,
                point_list: written.point_list,
                entry: written.entry,
                numbering: written.numbering,
                scale: written.scale,
                offset: written.offset,
                sidecars: Sidecars::default(),
                up: None,
                resample: None,
                nodata: None,
                is_picture: false,
            },
            spacing: written.spacing,
            changes: Style {
                landform: written.landform,
                steepness: written.steepness,
                hillslope: written.hillslope,
                concavity: written.concavity,
                follow: written.follow,
                soil: written.soil,
                roughness: written.roughness,
                variety: written.variety,
                floors: written.floors,
                plains: written.plains,
                plateau: written.plateau,
                canyons: written.canyons,
                gullies: written.gullies,
                ice: written.ice,
                strata: written.strata,
                dip: written.dip,
                sea_level: written.sea_level,
                hardness: written.hardness,
                mask: written.mask,
            },
        }
    }
}

impl From<Like> for Written {
    fn from(like: Like) -> Self {
        Self {
            path: like.file.path,
            range: like.file.range,
            crop: like.file.crop,
            nodata_value: like.file.nodata_value,
            channel: like.file.channel,
            band: like.file.band,
            layer: like.file.layer,
            samples: like.file.samples,
            stored: like.file.stored,
            byte_order: like.file.byte_order,
            header_row: like.file.header_row,
            index_column: like.file.index_column,
            decimal: like.file.decimal,
            point_list: like.file.point_list,
            entry: like.file.entry,
            numbering: like.file.numbering,
            scale: like.file.scale,
            offset: like.file.offset,
            spacing: like.spacing,
            landform: like.changes.landform,
            steepness: like.changes.steepness,
            hillslope: like.changes.hillslope,
            concavity: like.changes.concavity,
            follow: like.changes.follow,
            soil: like.changes.soil,
            roughness: like.changes.roughness,
            variety: like.changes.variety,
            floors: like.changes.floors,
            plains: like.changes.plains,
            plateau: like.changes.plateau,
            canyons: like.changes.canyons,
            gullies: like.changes.gullies,
            ice: like.changes.ice,
            strata: like.changes.strata,
            dip: like.changes.dip,
            sea_level: like.changes.sea_level,
            hardness: like.changes.hardness,
            mask: like.changes.mask,
        }
    }
}
