//! The GeoTIFF keys, which name a file's coordinate system.

use tiff::tags::Tag;

use super::epsg;
use super::page::TiffPage;

pub(super) const MODEL_TYPE: u16 = 1024;
pub(super) const RASTER_TYPE: u16 = 1025;
pub(super) const ANGULAR_UNITS: u16 = 2054;
pub(super) const PROJECTED_SYSTEM: u16 = 3072;
pub(super) const PROJECTION_METHOD: u16 = 3075;
const LINEAR_UNITS: u16 = 3076;
const LINEAR_UNIT_SIZE: u16 = 3077;
pub(super) const STANDARD_PARALLEL: u16 = 3078;
pub(super) const FALSE_NORTHING: u16 = 3083;
pub(super) const SCALE_AT_ORIGIN: u16 = 3092;
pub(super) const VERTICAL_SYSTEM: u16 = 4096;
pub(super) const VERTICAL_UNITS: u16 = 4099;

pub(super) struct GeoKeys {
    /// A header and then the keys, each as its number, where its value is, a count and the value.
    directory: Vec<u16>,
    doubles: Vec<f64>,
    /// The names of the systems, in lower case.
    pub(super) citations: String,
}

impl GeoKeys {
    pub(super) fn read(page: &mut TiffPage) -> Self {
        let directory = page.get_tag_u16_vec(Tag::GeoKeyDirectoryTag);
        let doubles = page.get_tag_f64_vec(Tag::GeoDoubleParamsTag);
        let citations = page.get_tag_ascii_string(Tag::GeoAsciiParamsTag);
        Self {
            directory: directory.unwrap_or_default(),
            doubles: doubles.unwrap_or_default(),
            citations: citations.unwrap_or_default().to_lowercase(),
        }
    }

    pub(super) fn code(&self, key: u16) -> Option<u16> {
        self.value(key, 0)
    }

    pub(super) fn double(&self, key: u16) -> Option<f64> {
        let index = self.value(key, Tag::GeoDoubleParamsTag.to_u16())?;
        self.doubles.get(usize::from(index)).copied()
    }

    pub(super) fn is_in_degrees(&self) -> bool {
        self.code(MODEL_TYPE) == Some(2)
    }

    /// The metres in a unit of easting and northing.
    pub(super) fn linear_unit(&self) -> f64 {
        let named = self.code(LINEAR_UNITS).and_then(epsg::length);
        let sized = self.double(LINEAR_UNIT_SIZE).filter(|&size| size > 0.0);
        let implied = self.code(PROJECTED_SYSTEM).and_then(epsg::projected_unit);
        named.or(sized).or(implied).unwrap_or(1.0)
    }

    fn value(&self, key: u16, location: u16) -> Option<u16> {
        let mut entries = self.directory.as_chunks::<4>().0.iter().skip(1);
        let entry = entries.find(|entry| entry[0] == key && entry[1] == location)?;
        Some(entry[3])
    }
}
