//! The `Material` mask.

use std::ops::Deref;
use std::sync::{Arc, OnceLock};

use glam::Vec2;
use orogen_core::Rect;
use orogen_schema::Describe;
use orogen_validate::{Place, Problem, Validator, closest};
use serde::{Deserialize, Serialize};

use crate::context::{Context, Moment};
use crate::known::{MaskKey, memoized};
use crate::mask::{MarginCause, MaskKind};
use crate::row::Row;
use crate::scene::Scene;
use crate::weights::{Narrow, Weigh, Weights, is_all_zero};

/// The share of the ground that a material has, after later ones are painted over it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Describe)]
#[serde(transparent)]
#[schema(refers_to(&[Namespace::Material]))]
pub struct MaterialShare<M> {
    name: String,
    /// All of the recipe's. Set while it is validated.
    #[serde(skip, default = "OnceLock::new")]
    materials: OnceLock<Arc<[MaterialMask<M>]>>,
}

/// All that a material's share depends on.
#[derive(Clone, Debug, PartialEq)]
pub struct MaterialMask<M> {
    /// The material's name.
    pub name: String,
    /// Where it lies. The first material has none.
    pub mask: Option<M>,
}

impl<M> MaterialShare<M> {
    pub(crate) fn name(&self) -> &str {
        &self.name
    }

    pub(crate) fn link(&self, materials: &Arc<[MaterialMask<M>]>) {
        self.materials.get_or_init(|| Arc::clone(materials));
    }

    fn materials(&self) -> &[MaterialMask<M>] {
        let materials = self.materials.get();
        materials.expect("validation has linked the materials")
    }

    /// The material and those after it, with their indices. None, if there is no such material.
    fn layers(&self) -> impl Iterator<Item = (usize, &MaterialMask<M>)> {
        let all = self.materials().iter().enumerate();
        all.skip_while(|(_, material)| material.name != self.name)
    }

    fn unknown(&self, at: &Place) -> Problem {
        let names = self.materials().iter().map(|material| &*material.name);
        let names: Vec<&str> = names.collect();
        let help = match closest(&self.name, names.iter().copied()) {
            Some(meant) => format!("did you mean `{meant}`?"),
            None if names.is_empty() => "add it to `materials`".into(),
            None => format!("write one of `{}`", names.join("`, `")),
        };
        at.error(format!("there is no material named `{}`", self.name), help)
    }
}

impl<M: Deref<Target = dyn MaskKind>> MaterialShare<M> {
    fn widest(&self, spacing: Vec2) -> Option<&M> {
        let masks = self.layers().filter_map(|(_, layer)| layer.mask.as_ref());
        masks.max_by_key(|mask| mask.margin(spacing))
    }
}

/// It takes no leave to stand in water from the materials' masks, and counts as one part: those
/// masks have limits of their own, and are weighed once for all uses.
impl<M: Deref<Target = dyn MaskKind> + Send + Sync> MaskKind for MaterialShare<M> {
    fn validate(&self, validator: &mut Validator, at: &Place, context: Context) {
        if context.moment == Moment::Never || !validator.is_clean() {
            return;
        }
        if context.moment != Moment::Finished {
            validator.report(at.error(
                "materials are painted on the finished ground, so they cannot shape it",
                "give the material's mask a name in `masks`, and use `Named` in both places",
            ));
        } else if self.layers().next().is_none() && !context.is_optional {
            validator.report(self.unknown(&at.item(0)));
        }
    }

    fn fit(&self, scene: &Scene) -> Weights {
        let fit = |(index, material): (usize, &MaterialMask<M>)| {
            let mask = material.mask.as_ref()?;
            Some(memoized(MaskKey::Material(index), mask.fit(scene)))
        };
        let mut layers = self.layers();
        let Some(material @ (index, _)) = layers.next() else {
            return Weights::none();
        };
        let own = fit(material).or((index > 0).then(Weights::none));
        let later = layers.filter_map(fit).collect();
        let share = Weights::new(Share { own, later });
        scene.paint.over_share(index, share)
    }

    fn margin(&self, spacing: Vec2) -> u32 {
        self.widest(spacing).map_or(0, |mask| mask.margin(spacing))
    }

    fn margin_cause(&self, spacing: Vec2) -> MarginCause {
        let widest = self.widest(spacing);
        widest.map_or(MarginCause::Radius, |mask| mask.margin_cause(spacing))
    }
}

#[derive(Debug, Serialize)]
struct Share<Fitted> {
    /// The first material has none.
    own: Option<Fitted>,
    later: Vec<Fitted>,
}

impl Narrow for Share<Weights> {
    fn bounds(&self) -> Rect {
        self.own.as_ref().map_or(Rect::EVERYWHERE, Weights::reach)
    }

    fn narrow(self: Arc<Self>, rect: Rect) -> Option<Arc<dyn Weigh>> {
        let own = match &self.own {
            Some(own) => Some(own.near(rect)?),
            None => None,
        };
        let later = self.later.iter().filter_map(|mask| mask.near(rect));
        Some(Arc::new(Share {
            own,
            later: later.collect(),
        }))
    }
}

impl Weigh for Share<Arc<dyn Weigh>> {
    fn weigh(&self, row: &Row, weights: &mut [f32]) {
        match &self.own {
            Some(own) => own.weigh(row, weights),
            None => weights.fill(1.0),
        }
        let mut painted = vec![0.0; weights.len()];
        for later in &self.later {
            if is_all_zero(weights) {
                break;
            }
            later.weigh(row, &mut painted);
            for (share, painted) in weights.iter_mut().zip(&painted) {
                *share *= 1.0 - painted;
            }
        }
    }

    fn reach(&self) -> Rect {
        let own = self.own.as_ref();
        own.map_or(Rect::EVERYWHERE, |own| own.reach())
    }
}
