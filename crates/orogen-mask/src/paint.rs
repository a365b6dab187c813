//! Paint: strokes of a round brush, in order, over the masks of materials, scatter and cover.
//!
//! A piece of ground is weighed with only the strokes that reach it, and its fingerprint covers no
//! others.

mod layer;
mod stroke;

use std::collections::BTreeMap;
use std::sync::Arc;

use orogen_core::{Lattice, Rect, Window};
use serde::Serialize;

use crate::row::Row;
use crate::weights::{Narrow, Weigh, Weights};
use layer::{Ink, NearStrokes, PaintLayer};
pub use stroke::{PaintNames, Stroke};

/// All of a recipe's strokes, sorted by what they paint.
#[derive(Debug, Default)]
pub struct Paint {
    ground: Arc<PaintLayer>,
    scatter: BTreeMap<String, Arc<PaintLayer>>,
    cover: BTreeMap<String, Arc<PaintLayer>>,
}

impl Paint {
    /// `strokes` must have been validated with these `materials`.
    pub fn new(strokes: &[Stroke], materials: &[&str]) -> Self {
        let mut ground = Vec::new();
        let mut scatter = BTreeMap::<_, Vec<_>>::new();
        let mut cover = BTreeMap::<_, Vec<_>>::new();
        for stroke in strokes {
            let presence = Ink::Presence(!stroke.erase);
            if let Some(rule) = &stroke.scatter {
                let of_rule = scatter.entry(rule.clone()).or_default();
                of_rule.push((presence, stroke));
            } else if let Some(rule) = &stroke.cover {
                let of_rule = cover.entry(rule.clone()).or_default();
                of_rule.push((presence, stroke));
            } else {
                let is_named = |name: &&str| stroke.material.as_deref() == Some(name);
                let material = materials.iter().position(is_named);
                ground.push((material.map_or(Ink::Eraser, Ink::Material), stroke));
            }
        }
        let fit = |(rule, strokes)| (rule, Arc::new(PaintLayer::new(strokes)));
        Self {
            ground: Arc::new(PaintLayer::new(ground)),
            scatter: scatter.into_iter().map(fit).collect(),
            cover: cover.into_iter().map(fit).collect(),
        }
    }

    /// Paints over the `shares` that the masks give each material in a window.
    pub fn over_shares(&self, shares: &mut [Vec<f32>], lattice: Lattice, window: Window) {
        let Some(strokes) = self.ground.near(lattice.rect(window)) else {
            return;
        };
        let (xs, zs) = lattice.axes(window);
        for (row, z) in zs.into_iter().enumerate() {
            let in_row = shares
                .iter_mut()
                .map(|all| &mut all[row * xs.len()..][..xs.len()]);
            let mut channels: Vec<_> = (0..).map(Ink::Material).zip(in_row).collect();
            strokes.paint(&xs, z, &mut channels);
        }
    }

    /// All that [`Self::over_shares`] reads for a piece of ground, if that is anything.
    pub fn of_ground(&self, rect: Rect) -> Option<impl Serialize> {
        self.ground.near(rect)
    }

    /// The mask of a scatter rule, with its strokes. `None` weighs 1 everywhere.
    pub fn over_scatter(&self, rule: &str, mask: Option<Weights>) -> Option<Weights> {
        planted(self.scatter.get(rule), mask)
    }

    /// The same for a rule of cover.
    pub fn over_cover(&self, rule: &str, mask: Option<Weights>) -> Option<Weights> {
        planted(self.cover.get(rule), mask)
    }

    /// The share that the masks give a material, with all strokes.
    pub(crate) fn over_share(&self, material: usize, share: Weights) -> Weights {
        Weights::new(Painted {
            strokes: Arc::clone(&self.ground),
            ink: Ink::Material(material),
            under: share,
        })
    }
}

fn planted(strokes: Option<&Arc<PaintLayer>>, mask: Option<Weights>) -> Option<Weights> {
    let Some(strokes) = strokes else {
        return mask;
    };
    Some(Weights::new(Painted {
        strokes: Arc::clone(strokes),
        ink: Ink::Presence(true),
        under: mask.unwrap_or_else(Weights::all),
    }))
}

/// How much of one ink there is, where strokes lie over a mask for it.
#[derive(Debug, Serialize)]
struct Painted<Strokes, Mask> {
    strokes: Strokes,
    ink: Ink,
    under: Mask,
}

impl Narrow for Painted<Arc<PaintLayer>, Weights> {
    fn bounds(&self) -> Rect {
        self.under.reach().union(self.strokes.bounds())
    }

    fn narrow(self: Arc<Self>, rect: Rect) -> Option<Arc<dyn Weigh>> {
        let under = self.under.near(rect);
        let Some(strokes) = self.strokes.near(rect) else {
            return under;
        };
        let ink = self.ink;
        Some(Arc::new(Painted {
            strokes,
            ink,
            under,
        }))
    }
}

impl Weigh for Painted<NearStrokes, Option<Arc<dyn Weigh>>> {
    fn weigh(&self, row: &Row, weights: &mut [f32]) {
        match &self.under {
            Some(under) => under.weigh(row, weights),
            None => weights.fill(0.0),
        }
        self.strokes
            .paint(row.xs, row.z, &mut [(self.ink, weights)]);
    }
}
