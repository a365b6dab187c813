//! The `Named` mask, which stands for one of the recipe's `masks`.

use std::ops::Deref;
use std::sync::{Arc, OnceLock};

use glam::Vec2;
use orogen_schema::Describe;
use orogen_validate::{Input, PathSegment, Place, Problem, Validator};
use serde::{Deserialize, Serialize};

use crate::context::{Context, Moment};
use crate::known::{MaskKey, memoized};
use crate::mask::{MarginCause, MaskKind};
use crate::scene::Scene;
use crate::weights::Weights;

/// One of the recipe's `masks`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Describe)]
#[serde(transparent)]
#[schema(refers_to(&[Namespace::Mask]))]
pub struct Named<M> {
    name: String,
    /// Set while the recipe is validated, unless the name is at fault.
    #[serde(skip, default = "OnceLock::new")]
    definition: OnceLock<Arc<Definition<M>>>,
}

/// What a name stands for.
#[derive(Debug, PartialEq)]
pub(crate) struct Definition<M> {
    pub(crate) mask: M,
    pub(crate) place: Place,
    /// Whether the recipe names it more than once, so that its weights are worth keeping.
    pub(crate) is_shared: bool,
}

impl<M> Named<M> {
    pub(crate) fn name(&self) -> &str {
        &self.name
    }

    pub(crate) fn link(&self, definition: &Arc<Definition<M>>) {
        self.definition.get_or_init(|| Arc::clone(definition));
    }

    fn definition(&self) -> &Definition<M> {
        self.definition
            .get()
            .expect("validation has linked every name")
    }

    /// Adds to a problem of the definition which use has caused it.
    fn blamed(&self, problem: Problem, at: &Place) -> Problem {
        let field = match at.segments().first() {
            Some(PathSegment::Key(field)) if field != "masks" => field,
            Some(PathSegment::Key(_) | PathSegment::Index(_)) | None => return problem,
        };
        Problem {
            message: format!("{} (`{}` is used in `{field}`)", problem.message, self.name),
            ..problem
        }
    }
}

impl<M: Deref<Target = dyn MaskKind> + Send + Sync> MaskKind for Named<M> {
    /// Definitions are validated by themselves first, so what is found here is due to this use.
    fn validate(&self, validator: &mut Validator, at: &Place, context: Context) {
        if context.moment == Moment::Never || !validator.is_clean() {
            return;
        }
        let Definition { mask, place, .. } = self.definition();
        let mut of_use = Validator::default();
        mask.validate(&mut of_use, place, context);
        for problem in of_use.into_problems() {
            validator.report(self.blamed(problem, at));
        }
    }

    fn fit(&self, scene: &Scene) -> Weights {
        let definition = self.definition();
        let weights = definition.mask.fit(scene);
        if !definition.is_shared {
            return weights;
        }
        memoized(MaskKey::Named(self.name.as_str().into()), weights)
    }

    fn margin(&self, spacing: Vec2) -> u32 {
        self.definition().mask.margin(spacing)
    }

    fn margin_cause(&self, spacing: Vec2) -> MarginCause {
        self.definition().mask.margin_cause(spacing)
    }

    fn inputs(&self, _at: &Place) -> Vec<Input<'_>> {
        match self.definition.get() {
            Some(definition) => definition.mask.inputs(&definition.place),
            None => Vec::new(),
        }
    }

    fn reads_water(&self) -> bool {
        self.definition().mask.reads_water()
    }

    fn asked_roads(&self) -> Vec<Option<String>> {
        self.definition().mask.asked_roads()
    }

    fn part_count(&self) -> usize {
        match self.definition.get() {
            Some(definition) => definition.mask.part_count().max(1),
            None => 1,
        }
    }
}
