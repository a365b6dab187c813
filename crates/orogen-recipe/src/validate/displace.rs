//! Validation of roughness.

use orogen_core::FARTHEST;
use orogen_displace::{Direction, Displace, Falloff, Hills, Noise, Offset, Waveform};

use super::Validator;
use crate::Place;
use crate::limits::{HILLS, OCTAVES};

impl Validator {
    pub(super) fn displace(&mut self, at: &Place, displace: &Displace, levels: Option<u32>) {
        self.distance(&at.field("amplitude"), displace.amplitude);
        let falloff = at.field("falloff").item(0);
        match &displace.falloff {
            Falloff::Ratio(ratio) => self.within(&falloff, *ratio, 0.0..=1.0),
            Falloff::Hurst(exponent) => self.within(&falloff, *exponent, 0.0..=4.0),
            Falloff::Table(factors) => {
                self.each(&falloff, factors, |validator, at, &factor| {
                    validator.within(at, factor, 0.0..=100.0)
                });
                if let Some(levels) = levels.filter(|&levels| levels as usize > factors.len()) {
                    let message = format!(
                        "the table covers {} of the {levels} levels, so the rest are smooth",
                        factors.len()
                    );
                    self.report(
                        falloff.warning(message, "give one factor for each level; 0 is smooth"),
                    );
                }
            }
        }
        if let Offset::Procedural(waveform) = &displace.offset {
            self.waveform(&at.field("offset").item(0), waveform);
        }
    }

    /// For points that can only move up and down.
    pub(super) fn displace_heights(
        &mut self,
        at: &Place,
        displace: &Displace,
        levels: Option<u32>,
    ) {
        self.displace(at, displace, levels);
        self.require(
            displace.direction == Direction::Up,
            &at.field("direction"),
            "these points only move up and down",
            "leave `direction` out, or use a `Mesh`",
        );
    }

    pub(super) fn noise(&mut self, at: &Place, noise: &Noise) {
        self.octaves(at, noise.wavelength, noise.octaves, noise.gain);
        self.distance(&at.field("amplitude"), noise.amplitude);
        self.distance(&at.field("warp"), noise.warp);
    }

    pub(super) fn hills(&mut self, at: &Place, hills: &Hills) {
        self.within(&at.field("count"), hills.count, 1..=HILLS);
        self.within(&at.field("passes"), hills.passes, 1..=16);
        self.lengths(&at.field("radius"), hills.radius);
        self.range(&at.field("height"), hills.height);
        self.distance(&at.field("height").item(0), hills.height.0);
    }

    fn waveform(&mut self, at: &Place, waveform: &Waveform) {
        match waveform {
            &Waveform::Perlin {
                wavelength,
                octaves,
                gain,
            } => self.octaves(at, wavelength, octaves, gain),
            Waveform::Sines(waves) => {
                self.require(
                    (1..=256).contains(&waves.len()),
                    at,
                    "`Sines` takes 1 to 256 waves",
                    "write `Sines([(wavelength: 50)])`",
                );
                self.each(&at.item(0), waves, |validator, at, wave| {
                    validator.within(&at.field("amplitude"), wave.amplitude, -100.0..=100.0);
                    validator.within(&at.field("wavelength"), wave.wavelength, 1e-3..=FARTHEST);
                    validator.angle(&at.field("direction"), wave.direction);
                    validator.angle(&at.field("phase"), wave.phase);
                });
            }
            Waveform::Image { size, .. } => self.size(&at.field("size"), *size),
        }
    }

    pub(super) fn octaves(&mut self, at: &Place, wavelength: f32, octaves: u32, gain: f32) {
        self.length(&at.field("wavelength"), wavelength);
        self.within(&at.field("octaves"), octaves, 1..=OCTAVES);
        self.within(&at.field("gain"), gain, 0.0..=1.0);
    }
}
