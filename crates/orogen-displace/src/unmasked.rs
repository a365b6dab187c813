//! The mask of something that cannot have one.

use orogen_schema::{Choices, Describe, Type};
use orogen_validate::{Place, Validator};
use serde::de::IgnoredAny;
use serde::{Deserialize, Deserializer, Serialize};

/// Stands for a mask away from the ground of a grid. It is read from any value, so that a mask
/// written there is refused with a reason and not as an unknown field.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct Unmasked;

impl Unmasked {
    /// Reports the `mask` of the value at `holder`, if one was written.
    pub fn refuse(validator: &mut Validator, holder: &Place, mask: Option<Self>) {
        validator.require(
            mask.is_none(),
            &holder.field("mask"),
            "masks are for the ground of a `Grid`",
            "leave `mask` out",
        );
    }
}

impl<'de> Deserialize<'de> for Unmasked {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        IgnoredAny::deserialize(deserializer)?;
        Ok(Self)
    }
}

impl Describe for Unmasked {
    fn describe(_: &mut Choices) -> Type {
        Type::Nothing
    }
}
