//! The `TotalBytes` check.

use orogen_core::Rect;
use orogen_schema::Describe;
use orogen_validate::{Place, Validator};
use orogen_work::{Cancel, Cancelled};
use serde::{Deserialize, Serialize};

use crate::budget::top_of;
use crate::check::{Basis, Breach, CheckKind, Subject};

/// All of a terrain's outputs together take no more bytes.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Describe)]
#[serde(transparent)]
#[schema(unit("bytes"), example(&[5e8]))]
pub struct TotalBytes(u64);

impl CheckKind for TotalBytes {
    /// Any budget suits any terrain.
    fn validate(&self, _validator: &mut Validator, _at: &Place, _ground: Option<Rect>) {}

    fn basis(&self) -> Basis {
        Basis::AllFiles
    }

    fn measure(&self, subject: &Subject, _cancel: Cancel) -> Result<Option<Breach>, Cancelled> {
        let Self(budget) = *self;
        let bytes = subject.bytes;
        Ok((bytes > budget).then(|| Breach {
            message: format!("the terrain's files have {bytes} bytes, and the budget is {budget}"),
            at: top_of(subject.bounds),
        }))
    }
}
