//! Checks on roughness.

use orogen_core::FARTHEST;
use orogen_displace::{Displace, Falloff, Offset, Waveform};

use super::Checker;
use crate::Place;
use crate::limits::OCTAVES;

impl Checker {
    pub(super) fn displace(&mut self, displace: &Displace, levels: Option<u32>) {
        let at = Place::root().field("displace");
        self.distance(&at.field("amplitude"), displace.amplitude);
        let falloff = at.field("falloff").item(0);
        match &displace.falloff {
            Falloff::Ratio(ratio) => self.within(&falloff, *ratio, 0.0..=1.0),
            Falloff::Hurst(exponent) => self.within(&falloff, *exponent, 0.0..=4.0),
            Falloff::Table(factors) => {
                self.each(&falloff, factors, |checker, at, &factor| {
                    checker.within(at, factor, 0.0..=100.0)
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

    fn waveform(&mut self, at: &Place, waveform: &Waveform) {
        match waveform {
            &Waveform::Perlin { wavelength, octaves, gain } => {
                self.octaves(at, wavelength, octaves, gain)
            }
            Waveform::Sines(waves) => {
                self.require(
                    (1..=256).contains(&waves.len()),
                    at,
                    "`Sines` takes 1 to 256 waves",
                    "write `Sines([(wavelength: 50)])`",
                );
                self.each(&at.item(0), waves, |checker, at, wave| {
                    checker.within(&at.field("amplitude"), wave.amplitude, -100.0..=100.0);
                    checker.within(&at.field("wavelength"), wave.wavelength, 1e-3..=FARTHEST);
                    checker.angle(&at.field("direction"), wave.direction);
                    checker.angle(&at.field("phase"), wave.phase);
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
