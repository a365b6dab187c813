//! The `All`, `Any` and `Not` masks, which combine others.

use std::ops::Deref;
use std::sync::Arc;

use glam::Vec2;
use orogen_core::Rect;
use orogen_schema::Describe;
use orogen_validate::{Input, Place, Validator};
use serde::{Deserialize, Serialize};

use crate::context::Context;
use crate::known::KnownWeights;
use crate::mask::{MarginCause, MaskKind};
use crate::row::Row;
use crate::scene::Scene;
use crate::weights::{Narrow, Weigh, Weights, is_all_zero};

/// The product of some masks.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Describe)]
#[serde(transparent)]
#[schema(fewest(1))]
pub struct All<M>(pub(super) Vec<M>);

/// The largest of some masks.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Describe)]
#[serde(transparent)]
#[schema(fewest(1))]
pub struct Any<M>(pub(super) Vec<M>);

/// One less a mask.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Describe)]
#[serde(transparent)]
pub struct Not<M>(pub(super) Box<M>);

impl<M: Deref<Target = dyn MaskKind> + Sync> MaskKind for All<M> {
    fn validate(&self, validator: &mut Validator, at: &Place, context: Context) {
        validate_each(&self.0, validator, at, context);
    }

    fn fit(&self, scene: &Scene) -> Weights {
        Rule::Product.fit(&self.0, scene)
    }

    fn margin(&self, spacing: Vec2) -> u32 {
        widest_margin(&self.0, spacing)
    }

    fn margin_cause(&self, spacing: Vec2) -> MarginCause {
        cause_of_widest_margin(&self.0, spacing)
    }

    fn inputs(&self, at: &Place) -> Vec<Input<'_>> {
        inputs_of_each(&self.0, at)
    }

    fn reads_water(&self) -> bool {
        self.0.iter().any(|part| part.reads_water())
    }

    fn asked_roads(&self) -> Vec<Option<String>> {
        self.0.iter().flat_map(|part| part.asked_roads()).collect()
    }

    fn part_count(&self) -> usize {
        self.0.iter().map(|part| part.part_count()).sum()
    }
}

impl<M: Deref<Target = dyn MaskKind> + Sync> MaskKind for Any<M> {
    fn validate(&self, validator: &mut Validator, at: &Place, context: Context) {
        validate_each(&self.0, validator, at, context);
    }

    fn fit(&self, scene: &Scene) -> Weights {
        Rule::Largest.fit(&self.0, scene)
    }

    fn margin(&self, spacing: Vec2) -> u32 {
        widest_margin(&self.0, spacing)
    }

    fn margin_cause(&self, spacing: Vec2) -> MarginCause {
        cause_of_widest_margin(&self.0, spacing)
    }

    fn inputs(&self, at: &Place) -> Vec<Input<'_>> {
        inputs_of_each(&self.0, at)
    }

    fn reads_water(&self) -> bool {
        self.0.iter().any(|part| part.reads_water())
    }

    fn asked_roads(&self) -> Vec<Option<String>> {
        self.0.iter().flat_map(|part| part.asked_roads()).collect()
    }

    fn part_count(&self) -> usize {
        self.0.iter().map(|part| part.part_count()).sum()
    }
}

impl<M: Deref<Target = dyn MaskKind> + Sync> MaskKind for Not<M> {
    fn validate(&self, validator: &mut Validator, at: &Place, context: Context) {
        self.0.validate(validator, &at.item(0), context);
    }

    fn fit(&self, scene: &Scene) -> Weights {
        Rule::Remainder.fit(std::slice::from_ref(&*self.0), scene)
    }

    fn margin(&self, spacing: Vec2) -> u32 {
        self.0.margin(spacing)
    }

    fn margin_cause(&self, spacing: Vec2) -> MarginCause {
        self.0.margin_cause(spacing)
    }

    fn inputs(&self, at: &Place) -> Vec<Input<'_>> {
        self.0.inputs(&at.item(0))
    }

    fn reads_water(&self) -> bool {
        self.0.reads_water()
    }

    fn part_count(&self) -> usize {
        self.0.part_count()
    }
}

fn validate_each(
    parts: &[impl Deref<Target = dyn MaskKind>],
    validator: &mut Validator,
    at: &Place,
    context: Context,
) {
    for (index, part) in parts.iter().enumerate() {
        part.validate(validator, &at.item(0).item(index), context);
    }
}

fn widest_margin(parts: &[impl Deref<Target = dyn MaskKind>], spacing: Vec2) -> u32 {
    parts
        .iter()
        .map(|part| part.margin(spacing))
        .max()
        .unwrap_or(0)
}

fn cause_of_widest_margin(
    masks: &[impl Deref<Target = dyn MaskKind>],
    spacing: Vec2,
) -> MarginCause {
    let widest = masks.iter().max_by_key(|mask| mask.margin(spacing));
    widest.map_or(MarginCause::Radius, |mask| mask.margin_cause(spacing))
}

fn inputs_of_each<'a>(
    parts: &'a [impl Deref<Target = dyn MaskKind>],
    at: &Place,
) -> Vec<Input<'a>> {
    let numbered = parts.iter().enumerate();
    numbered
        .flat_map(|(index, part)| part.inputs(&at.item(0).item(index)))
        .collect()
}

/// How the weights of parts are joined.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
enum Rule {
    Product,
    Largest,
    /// What the parts leave of 1.
    Remainder,
}

impl Rule {
    fn fit(self, parts: &[impl Deref<Target = dyn MaskKind>], scene: &Scene) -> Weights {
        let parts: Vec<Weights> = parts.iter().map(|part| part.fit(scene)).collect();
        Weights::new(Combination { rule: self, parts })
    }

    fn of_no_parts(self) -> f32 {
        match self {
            Self::Product | Self::Remainder => 1.0,
            Self::Largest => 0.0,
        }
    }

    fn join(self, so_far: &mut [f32], part: &[f32]) {
        let pairs = so_far.iter_mut().zip(part);
        match self {
            Self::Product => pairs.for_each(|(so_far, part)| *so_far *= part),
            Self::Largest => pairs.for_each(|(so_far, &part)| *so_far = so_far.max(part)),
            Self::Remainder => pairs.for_each(|(so_far, part)| *so_far -= part),
        }
    }
}

#[derive(Debug, Serialize)]
struct Combination<Part> {
    rule: Rule,
    parts: Vec<Part>,
}

impl Narrow for Combination<Weights> {
    fn bounds(&self) -> Rect {
        let reaches = self.parts.iter().map(Weights::reach);
        match self.rule {
            Rule::Product => reaches.fold(Rect::EVERYWHERE, Rect::intersection),
            Rule::Largest => reaches.fold(Rect::NOWHERE, Rect::union),
            Rule::Remainder => Rect::EVERYWHERE,
        }
    }

    fn narrow(self: Arc<Self>, rect: Rect) -> Option<Arc<dyn Weigh>> {
        let near = self.parts.iter().map(|part| part.near(rect));
        let parts: Vec<_> = match self.rule {
            Rule::Product => near.collect::<Option<_>>()?,
            Rule::Largest | Rule::Remainder => near.flatten().collect(),
        };
        if parts.is_empty() && self.rule == Rule::Largest {
            return None;
        }
        Some(Arc::new(Combination {
            rule: self.rule,
            parts,
        }))
    }
}

impl Weigh for Combination<Arc<dyn Weigh>> {
    fn weigh(&self, row: &Row, weights: &mut [f32]) {
        let of_this_row = KnownWeights::default();
        let row = &Row {
            known: row.known.or(Some(&of_this_row)),
            ..*row
        };
        weights.fill(self.rule.of_no_parts());
        let mut of_part = vec![0.0; weights.len()];
        for part in &self.parts {
            part.weigh(row, &mut of_part);
            self.rule.join(weights, &of_part);
            if self.rule == Rule::Product && is_all_zero(weights) {
                break;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::testing::weight_at;

    fn weight(mask: &str) -> f32 {
        weight_at(mask, [0, 0], |_| 0.0)
    }

    #[test]
    fn all_multiplies_any_takes_the_largest_and_not_inverts() {
        assert_eq!(weight("All([Value(0.5), Value(0.25)])"), 0.125);
        assert_eq!(weight("Any([Value(0.5), Value(0.25)])"), 0.5);
        assert_eq!(weight("Not(Value(0.25))"), 0.75);
    }

    #[test]
    fn a_part_that_is_far_away_counts_as_zero() {
        let far = "Circle(center: (900, 900), radius: 1)";
        assert_eq!(weight(&format!("All([Value(0.5), {far}])")), 0.0);
        assert_eq!(weight(&format!("Any([Value(0.5), {far}])")), 0.5);
        assert_eq!(weight(&format!("Not({far})")), 1.0);
    }
}
