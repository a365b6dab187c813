//! A model as it is cached and written, with its images as files alone.

use orogen_texture::decode_image;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use crate::model::{Model, ModelMaterial, Variation};

/// A [`Model`] without its texels, which take many times the memory of their files.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct EncodedModel {
    /// As [`Model::image_files`].
    pub image_files: Vec<Vec<u8>>,
    /// As [`Model::materials`].
    pub materials: Vec<ModelMaterial>,
    /// As [`Model::variations`].
    pub variations: Vec<Variation>,
}

impl EncodedModel {
    /// The model with its images.
    pub fn decoded(&self) -> Model {
        let decode = |file: &Vec<u8>| decode_image(file).expect("it was checked when it was added");
        Model {
            images: self.image_files.par_iter().map(decode).collect(),
            image_files: self.image_files.clone(),
            materials: self.materials.clone(),
            variations: self.variations.clone(),
        }
    }
}
