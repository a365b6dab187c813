//! A mask that has been fitted to its scene.

use std::fmt::Debug;
use std::sync::Arc;

use orogen_core::{Heights, Lattice, Rect, Window};
use serde::{Serialize, Serializer};

use crate::gradients::WideGradients;
use crate::known::KnownWeights;
use crate::memo::Memo;
use crate::row::{Row, Surroundings};

/// A value that weighs points. It reads nothing but itself and the row, so its hash covers all that
/// it can do.
pub trait Weigh: erased_serde::Serialize + Debug + Send + Sync {
    /// Sets the weight of each point of `row`.
    fn weigh(&self, row: &Row, weights: &mut [f32]);

    /// A rectangle outside which all weights are 0.
    fn reach(&self) -> Rect {
        Rect::EVERYWHERE
    }
}

erased_serde::serialize_trait_object!(Weigh);

/// A fitted mask, which yields the part of itself that matters to a piece of ground.
pub(crate) trait Narrow: Debug + Send + Sync {
    /// See [`Weights::reach`].
    fn bounds(&self) -> Rect;

    /// See [`Weights::near`].
    fn narrow(self: Arc<Self>, rect: Rect) -> Option<Arc<dyn Weigh>>;
}

/// Most masks are the same value wherever they reach.
impl<T: Weigh + 'static> Narrow for T {
    fn bounds(&self) -> Rect {
        self.reach()
    }

    fn narrow(self: Arc<Self>, rect: Rect) -> Option<Arc<dyn Weigh>> {
        if self.reach().meets(rect) {
            Some(self)
        } else {
            None
        }
    }
}

/// The weights of a mask over the whole terrain.
#[derive(Clone, Debug)]
pub struct Weights(Arc<dyn Narrow>);

impl Weights {
    pub(crate) fn new(fitted: impl Narrow + 'static) -> Self {
        Self(Arc::new(fitted))
    }

    /// 0 everywhere.
    pub fn none() -> Self {
        Self::new(Nowhere)
    }

    /// 1 everywhere.
    pub(crate) fn all() -> Self {
        Self::new(Everywhere)
    }

    /// A rectangle outside which all weights are 0.
    pub fn reach(&self) -> Rect {
        self.0.bounds()
    }

    /// The value that weighs the points of `rect`, or `None` if their weights are all 0.
    pub fn near(&self, rect: Rect) -> Option<Arc<dyn Weigh>> {
        Arc::clone(&self.0).narrow(rect)
    }

    /// The weights of a window. `heights` must reach the mask's margin further, where the grid
    /// does.
    pub fn of_window(&self, heights: &Heights, lattice: Lattice, window: Window) -> Heights {
        match self.near(lattice.rect(window)) {
            Some(near) => weigh_window(&*near, heights, lattice, window),
            None => Heights::filled(window, 0.0),
        }
    }

    /// As [`Self::of_window`], where named masks and materials take and leave their weights in `known`.
    pub fn of_window_sharing(
        &self,
        heights: &Heights,
        lattice: Lattice,
        window: Window,
        known: &KnownWeights,
    ) -> Heights {
        match self.near(lattice.rect(window)) {
            Some(near) => weigh_rows(&*near, heights, lattice, window, Some(known)),
            None => Heights::filled(window, 0.0),
        }
    }
}

#[derive(Debug, Serialize)]
struct Everywhere;

impl Weigh for Everywhere {
    fn weigh(&self, _row: &Row, weights: &mut [f32]) {
        weights.fill(1.0);
    }
}

#[derive(Debug)]
struct Nowhere;

impl Narrow for Nowhere {
    fn bounds(&self) -> Rect {
        Rect::NOWHERE
    }

    fn narrow(self: Arc<Self>, _rect: Rect) -> Option<Arc<dyn Weigh>> {
        None
    }
}

/// As all that it weighs by, anywhere.
impl Serialize for Weights {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.near(Rect::EVERYWHERE).serialize(serializer)
    }
}

/// As [`Weights::of_window`], with the value that [`Weights::near`] gave for the window.
pub fn weigh_window(
    mask: &dyn Weigh,
    heights: &Heights,
    lattice: Lattice,
    window: Window,
) -> Heights {
    weigh_rows(mask, heights, lattice, window, None)
}

/// Whether nothing has any weight.
pub fn is_all_zero(weights: &[f32]) -> bool {
    // Unlike `all`, a fold vectorises.
    let has_weight = |found, &weight: &f32| found | (weight != 0.0);
    !weights.iter().fold(false, has_weight)
}

fn weigh_rows(
    mask: &dyn Weigh,
    heights: &Heights,
    lattice: Lattice,
    window: Window,
    known: Option<&KnownWeights>,
) -> Heights {
    let (xs, zs) = lattice.axes(window);
    let wide_gradients = WideGradients::new(window);
    let memo = Memo::new(window, lattice);
    let mut weights = Heights::filled(window, 0.0);
    for ((number, weights), z) in weights.rows_mut().zip(zs) {
        let around = Surroundings {
            heights,
            spacing: lattice.spacing(),
            wide_gradients: &wide_gradients,
            memo: &memo,
            first: window.start.with_y(number),
        };
        let row = Row {
            xs: &xs,
            z,
            heights: heights.row_within(number, window),
            around: Some(around),
            known,
        };
        mask.weigh(&row, weights);
    }
    weights
}
