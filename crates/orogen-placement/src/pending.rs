//! What a prop or a row leaves for later, since it must see the layers that follow it.

use std::sync::Arc;

use orogen_core::Rect;
use orogen_stage::{Edit, Fitted};

use crate::pad::PadRequest;
use crate::row::RowPlan;

/// A fit that changes no height.
#[derive(Debug)]
pub(crate) enum Pending {
    Nothing,
    Pad(PadRequest),
    Row(Box<RowPlan>),
}

impl Fitted for Pending {
    /// Only a pad reserves ground, by which later routes must find it.
    fn footprint(&self) -> Vec<Rect> {
        match self {
            Self::Pad(pad) => vec![pad.footprint.bounds()],
            Self::Nothing | Self::Row(_) => Vec::new(),
        }
    }

    fn near(self: Arc<Self>, _rect: Rect) -> Option<Arc<dyn Edit>> {
        None
    }
}
