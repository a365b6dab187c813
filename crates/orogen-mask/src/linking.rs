//! Ties each `Named` to its definition, depth first, and measures each definition once. Ties
//! each `Material` to the materials.

use std::collections::BTreeMap;
use std::sync::Arc;

use orogen_validate::{Place, Problem, closest};

use crate::kind::{Definition, Mask, MaterialMask};
use crate::mask::MOST_PARTS;

/// The most masks that lie inside each other in a named one, written out.
const DEEPEST: usize = 64;

/// Links the names in `masks` and in `uses`, as far as the first that is at fault.
///
/// The masks of `materials` must be among the `uses`.
pub(crate) fn link<'a>(
    masks: &'a BTreeMap<String, Mask>,
    uses: &[(Place, &'a Mask)],
    materials: &'a [MaterialMask<&Mask>],
) -> Result<(), Problem> {
    let mut linker = Linker {
        masks,
        mentions: BTreeMap::new(),
        linked: BTreeMap::new(),
        open: Vec::new(),
        materials: Arc::new([]),
        open_material: None,
    };
    for mask in masks.values().chain(uses.iter().map(|&(_, mask)| mask)) {
        linker.count_mentions(mask);
    }
    linker.link_materials(materials)?;
    for name in masks.keys() {
        linker.define(name, &place_of(name), 0)?;
    }
    for (at, mask) in uses {
        linker.link(mask, at, 0)?;
    }
    Ok(())
}

/// Where the mask of a name is written.
pub(crate) fn place_of(name: &str) -> Place {
    Place::root().field("masks").key(name)
}

struct Linker<'a> {
    masks: &'a BTreeMap<String, Mask>,
    /// How often each name is used.
    mentions: BTreeMap<&'a str, usize>,
    linked: BTreeMap<&'a str, (Arc<Definition<Mask>>, Size)>,
    /// The names whose definitions are being linked, outermost first.
    open: Vec<&'a str>,
    /// With their masks linked.
    materials: Arc<[MaterialMask<Mask>]>,
    /// The material whose mask is being linked.
    open_material: Option<&'a str>,
}

/// The size of a mask, written out.
#[derive(Clone, Copy, Default)]
struct Size {
    parts: usize,
    depth: usize,
}

impl<'a> Linker<'a> {
    fn count_mentions(&mut self, mask: &'a Mask) {
        if let Mask::Named(named) = mask {
            *self.mentions.entry(named.name()).or_default() += 1;
        }
        for (_, part) in mask.parts(&Place::root()) {
            self.count_mentions(part);
        }
    }

    /// They come first, so that a `Material` which is met on the way is one that they depend on.
    fn link_materials(&mut self, materials: &'a [MaterialMask<&Mask>]) -> Result<(), Problem> {
        let mut linked = Vec::new();
        for (index, material) in materials.iter().enumerate() {
            if let Some(mask) = material.mask {
                let at = Place::root().field("materials").item(index).field("mask");
                self.open_material = Some(&material.name);
                self.link(mask, &at, 0)?;
            }
            linked.push(MaterialMask {
                name: material.name.clone(),
                mask: material.mask.cloned(),
            });
        }
        self.open_material = None;
        self.materials = linked.into();
        Ok(())
    }

    /// Links a mask that lies inside so many `outer` ones.
    fn link(&mut self, mask: &'a Mask, at: &Place, outer: usize) -> Result<Size, Problem> {
        let mut inner = Size::default();
        if let Mask::Named(named) = mask {
            inner = self.define(named.name(), &at.item(0), outer + 1)?;
            named.link(&self.linked[named.name()].0);
        }
        if let Mask::Material(share) = mask {
            if let Some(reader) = self.open_material {
                return Err(circle_of_materials(reader, share.name(), at));
            }
            share.link(&self.materials);
        }
        for (at, part) in mask.parts(at) {
            let size = self.link(part, &at, outer + 1)?;
            inner.parts += size.parts;
            inner.depth = inner.depth.max(size.depth);
        }
        Ok(Size {
            parts: inner.parts.max(1),
            depth: inner.depth + 1,
        })
    }

    /// Links the definition of a name that is mentioned `at` a place, unless that has been done.
    fn define(&mut self, name: &'a str, at: &Place, outer: usize) -> Result<Size, Problem> {
        if let Some(&(_, size)) = self.linked.get(name) {
            return Ok(size);
        }
        let mask = self.masks.get(name).ok_or_else(|| self.unknown(name, at))?;
        if let Some(first) = self.open.iter().position(|&open| open == name) {
            return Err(circle(&self.open[first..], at));
        }
        if outer > DEEPEST {
            return Err(too_deep(self.open.first().unwrap_or(&name)));
        }
        let place = place_of(name);
        self.open.push(name);
        let size = self.link(mask, &place, outer)?;
        self.open.pop();
        if size.depth > DEEPEST {
            return Err(too_deep(name));
        }
        if size.parts > MOST_PARTS {
            return Err(too_large(name, size));
        }
        let definition = Definition {
            mask: mask.clone(),
            place,
            is_shared: self.mentions.get(name).is_some_and(|&count| count > 1),
        };
        self.linked.insert(name, (Arc::new(definition), size));
        Ok(size)
    }

    fn unknown(&self, name: &str, at: &Place) -> Problem {
        let help = match closest(name, self.masks.keys().map(String::as_str)) {
            Some(meant) => format!("did you mean `{meant}`?"),
            None => format!("define it, as in `masks: {{{name:?}: Slope(above: 38)}}`"),
        };
        at.error(format!("there is no mask named `{name}`"), help)
    }
}

fn circle(names: &[&str], at: &Place) -> Problem {
    let way = names.join("` → `");
    at.error(
        format!(
            "masks name each other in a circle: `{way}` → `{}`",
            names[0]
        ),
        "write one of them without `Named`",
    )
}

fn circle_of_materials(reader: &str, read: &str, at: &Place) -> Problem {
    at.error(
        format!(
            "the mask of the material `{reader}` reads the share of `{read}`, but shares come from \
             the materials' masks: this is a dependency cycle"
        ),
        "give what they have in common a name in `masks`, and use `Named` in both",
    )
}

fn too_deep(name: &str) -> Problem {
    place_of(name).error(
        format!("written out, `{name}` has masks more than {DEEPEST} deep inside each other"),
        "let it name the innermost masks directly",
    )
}

fn too_large(name: &str, size: Size) -> Problem {
    place_of(name).error(
        format!("written out, `{name}` combines {} masks", size.parts),
        format!("keep it to {MOST_PARTS} or fewer; a `Named` counts as all that it stands for"),
    )
}
