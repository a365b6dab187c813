//! The `TileBytes` check.

use orogen_core::Rect;
use orogen_schema::Describe;
use orogen_validate::{Place, Validator};
use orogen_work::{Cancel, Cancelled};
use serde::{Deserialize, Serialize};

use crate::budget::over_budget;
use crate::check::{Basis, Breach, CheckKind, Subject, TileCost};

/// No tile's meshes take more bytes together.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Describe)]
#[serde(transparent)]
#[schema(unit("bytes"), example(&[8e6]))]
pub struct TileBytes(u64);

impl CheckKind for TileBytes {
    /// Any budget suits any terrain.
    fn validate(&self, _validator: &mut Validator, _at: &Place, _ground: Option<Rect>) {}

    fn basis(&self) -> Basis {
        Basis::TileFiles
    }

    fn measure(&self, subject: &Subject, _cancel: Cancel) -> Result<Option<Breach>, Cancelled> {
        let cost = |tile: &TileCost| tile.bytes;
        Ok(over_budget(subject.tiles, self.0, "bytes", cost))
    }
}

#[cfg(test)]
mod tests {
    use crate::testing::breach_of_tiles;

    #[test]
    fn the_largest_tile_is_named_and_all_that_are_over_are_counted() {
        let tiles = [(50, 900), (128, 700), (2, 600)];
        assert_eq!(breach_of_tiles("TileBytes(900)", &tiles), None);
        assert_eq!(
            breach_of_tiles("TileBytes(600)", &tiles).unwrap().message,
            "the tile of `0.glb` has 900 bytes, and the budget is 600; 2 tiles are over it"
        );
    }
}
