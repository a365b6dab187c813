//! The `TileTriangles` check.

use orogen_core::Rect;
use orogen_schema::Describe;
use orogen_validate::{Place, Validator};
use orogen_work::{Cancel, Cancelled};
use serde::{Deserialize, Serialize};

use crate::budget::over_budget;
use crate::check::{Basis, Breach, CheckKind, Subject, TileCost};

/// No tile draws more triangles at any level of detail, or has more in its colliders.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Describe)]
#[serde(transparent)]
#[schema(example(&[1e6]))]
pub struct TileTriangles(u64);

impl CheckKind for TileTriangles {
    /// Any budget suits any terrain.
    fn validate(&self, _validator: &mut Validator, _at: &Place, _ground: Option<Rect>) {}

    fn basis(&self) -> Basis {
        Basis::TileFiles
    }

    fn measure(&self, subject: &Subject, _cancel: Cancel) -> Result<Option<Breach>, Cancelled> {
        let cost = |tile: &TileCost| tile.triangles;
        Ok(over_budget(subject.tiles, self.0, "triangles", cost))
    }
}

#[cfg(test)]
mod tests {
    use glam::Vec3;

    use crate::testing::breach_of_tiles;

    #[test]
    fn a_tile_may_use_its_whole_budget_and_no_more() {
        let tiles = [(50, 900), (128, 700)];
        assert_eq!(breach_of_tiles("TileTriangles(128)", &tiles), None);
        let breach = breach_of_tiles("TileTriangles(127)", &tiles).unwrap();
        assert_eq!(
            breach.message,
            "the tile of `1.glb` has 128 triangles, and the budget is 127"
        );
        assert_eq!(breach.at, Vec3::new(15.0, 10.0, 5.0));
    }
}
