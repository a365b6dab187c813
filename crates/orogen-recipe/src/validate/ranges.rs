//! The check of each number against the range that the schema gives it.

use orogen_schema::Type;
use orogen_validate::{Place, Validator};

use crate::typed::TypedNode;

/// Reports the numbers in a value that lie outside their ranges, as NaN and infinity do.
pub(crate) fn validate_ranges(validator: &mut Validator, value: TypedNode) {
    value.walk(&mut |path, typed| {
        let Type::Number(expected) = typed.expected else {
            return;
        };
        let Some((least, most)) = expected.range.filter(|_| !typed.node.is_none()) else {
            return;
        };
        let written = typed.node.float().unwrap_or(f64::NAN);
        if (least..=most).contains(&written) {
            return;
        }
        let at = Place::from(path);
        if expected.is_whole {
            validator.within(&at, written, least..=most);
        } else {
            validator.within(&at, written as f32, least as f32..=most as f32);
        }
    });
}
