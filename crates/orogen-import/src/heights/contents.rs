//! A file in memory, decoded once however many recipes take heights from it.

use std::sync::{Arc, Mutex, PoisonError};

use orogen_core::Heights;

use super::format::{decode_needed, separable_crop};
use super::metres;
use super::options::HeightFile;
use super::raster::Raster;
use crate::Fault;

/// The bytes of a file. While several owners share it, it also keeps what they decode.
#[derive(Debug)]
pub struct Contents {
    bytes: Vec<u8>,
    decoded: Mutex<Vec<DecodedRaster>>,
}

#[derive(Debug)]
struct DecodedRaster {
    options: HeightFile,
    raster: Result<Arc<Raster>, Fault>,
}

impl Contents {
    /// Takes the bytes of a file.
    pub fn new(bytes: Vec<u8>) -> Arc<Self> {
        let decoded = Mutex::default();
        Arc::new(Self { bytes, decoded })
    }

    /// The bytes of the file.
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// The heights in the file, in metres, and the doubts about them.
    /// `before_decoding` is called unless an earlier call has left the file decoded.
    pub fn heights(
        self: &Arc<Self>,
        file: &HeightFile,
        before_decoding: &dyn Fn(),
    ) -> Result<(Heights, Vec<Fault>), Fault> {
        metres::convert(file, self.raster(file, before_decoding)?)
    }

    fn raster(
        self: &Arc<Self>,
        file: &HeightFile,
        before_decoding: &dyn Fn(),
    ) -> Result<Arc<Raster>, Fault> {
        if separable_crop(file, &self.bytes).is_some() {
            before_decoding();
            return decode_needed(file, &self.bytes).map(Arc::new);
        }
        let options = file.decoding_options();
        // No decoder gives work to a thread pool, so the holder of this lock waits for nothing.
        let mut decoded = self.decoded.lock().unwrap_or_else(PoisonError::into_inner);
        let raster = match decoded.iter().find(|known| known.options == options) {
            Some(known) => known.raster.clone(),
            None => {
                before_decoding();
                let raster = decode_needed(file, &self.bytes).map(Arc::new);
                decoded.push(DecodedRaster {
                    options,
                    raster: raster.clone(),
                });
                raster
            }
        };
        let is_last_owner = Arc::strong_count(self) == 1;
        if is_last_owner {
            decoded.clear();
        }
        raster
    }
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;

    use super::super::options::{ByteOrder, Crop};
    use super::*;

    /// A file of 3×3 samples that count from 0 to 8.
    fn counting() -> Arc<Contents> {
        Contents::new((0..9u16).flat_map(u16::to_le_bytes).collect())
    }

    fn corner(from: (u32, u32)) -> HeightFile {
        HeightFile {
            path: "a.r16".into(),
            range: Some((0.0, 65535.0)),
            crop: Some(Crop { from, size: (2, 2) }),
            ..HeightFile::default()
        }
    }

    fn read(contents: &Arc<Contents>, file: &HeightFile, decodings: &Cell<u32>) -> Vec<f32> {
        let count = || decodings.set(decodings.get() + 1);
        contents.heights(file, &count).unwrap().0.into_values()
    }

    #[test]
    fn owners_share_one_decoding_and_the_last_frees_it() {
        let decodings = Cell::new(0);
        let first = counting();
        let last = Arc::clone(&first);
        assert_eq!(
            read(&first, &corner((0, 0)), &decodings),
            [0.0, 1.0, 3.0, 4.0]
        );
        drop(first);
        assert_eq!(
            read(&last, &corner((1, 1)), &decodings),
            [4.0, 5.0, 7.0, 8.0]
        );
        assert_eq!(decodings.get(), 1);
        assert!(last.decoded.lock().unwrap().is_empty());
    }

    #[test]
    fn options_that_change_the_stored_values_decode_again() {
        let decodings = Cell::new(0);
        let first = counting();
        let second = Arc::clone(&first);
        let swapped = HeightFile {
            byte_order: Some(ByteOrder::Big),
            ..corner((0, 0))
        };
        read(&first, &corner((0, 0)), &decodings);
        assert_eq!(
            read(&second, &swapped, &decodings),
            [0.0, 256.0, 768.0, 1024.0]
        );
        assert_eq!(decodings.get(), 2);
    }
}
