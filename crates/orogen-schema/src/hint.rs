//! What `#[schema(…)]` can say of a field, a variant or a type.
//!
//! A hint holds for every value inside, down to the next choice, that has none of its own.

use std::fmt::Display;
use std::ops::RangeInclusive;

use serde::Serialize;

use crate::describe::spelling;
pub use crate::model::Namespace;
use crate::model::{Field, Number, Role, Text, Type};
use crate::{FARTHEST, SHORTEST};

/// One fact that a Rust type does not tell.
#[derive(Clone, Debug)]
pub struct Hint(Fact);

#[derive(Clone, Debug)]
enum Fact {
    Number(Number),
    Parts(&'static [&'static str], Option<Role>),
    Examples(&'static [f64]),
    Text(Text),
    Fewest(usize),
    Default(String),
    Defaults(Vec<(&'static str, f32)>),
    Unset(&'static str),
    Suggested,
    Replaces(&'static [&'static str]),
}

const ANYWHERE: (f64, f64) = (-FARTHEST as f64, FARTHEST as f64);

/// A length above zero.
pub fn length() -> Hint {
    metres(SHORTEST..=FARTHEST)
}

/// A length that may be zero.
pub fn distance() -> Hint {
    metres(0.0..=FARTHEST)
}

/// Metres either way.
pub fn offset() -> Hint {
    metres(-FARTHEST..=FARTHEST)
}

/// A height over the origin.
pub fn elevation() -> Hint {
    Hint(Fact::Number(Number {
        unit: Some("m"),
        range: Some(ANYWHERE),
        role: Some(Role::Elevation),
        ..Number::default()
    }))
}

/// Its metres go up or down.
pub fn upright() -> Hint {
    Hint(Fact::Number(Number {
        role: Some(Role::Rise),
        ..Number::default()
    }))
}

/// At most one turn, either way.
pub fn angle() -> Hint {
    degrees(-360.0..=360.0)
}

/// A number from 0 to 1.
pub fn share() -> Hint {
    within(0..=1)
}

/// Metres within a range.
pub fn metres(range: RangeInclusive<f32>) -> Hint {
    measured("m", range)
}

/// Degrees within a range.
pub fn degrees(range: RangeInclusive<f32>) -> Hint {
    measured("°", range)
}

/// So much of a unit, within a range.
pub fn measured(unit: &'static str, range: RangeInclusive<f32>) -> Hint {
    Hint(Fact::Number(Number {
        unit: Some(unit),
        range: Some(decimal_ends(&range)),
        ..Number::default()
    }))
}

/// A number within a range.
pub fn within(range: RangeInclusive<impl Display>) -> Hint {
    Hint(Fact::Number(Number {
        range: Some(decimal_ends(&range)),
        ..Number::default()
    }))
}

/// The unit alone.
pub fn unit(unit: &'static str) -> Hint {
    Hint(Fact::Number(Number {
        unit: Some(unit),
        ..Number::default()
    }))
}

/// A cast would turn 0.1 into 0.10000000149.
fn decimal_ends(range: &RangeInclusive<impl Display>) -> (f64, f64) {
    let widened = |end: &dyn Display| end.to_string().parse().expect("an end is a number");
    (widened(range.start()), widened(range.end()))
}

/// A place on the ground, in metres.
pub fn position() -> Hint {
    Hint(Fact::Parts(&["x", "z"], Some(Role::Position)))
}

/// A place in space, in metres.
pub fn position_in_space() -> Hint {
    Hint(Fact::Parts(&["x", "y", "z"], Some(Role::Position)))
}

/// A colour in sRGB.
pub fn color() -> Hint {
    Hint(Fact::Parts(&["red", "green", "blue"], Some(Role::Color)))
}

/// Two numbers along X and Z.
pub fn sides() -> Hint {
    parts(&["x", "z"])
}

/// The ends of a range.
pub fn ends() -> Hint {
    parts(&["low", "high"])
}

/// The size of a grid.
pub fn samples() -> Hint {
    parts(&["columns", "rows"])
}

/// A word for each item of a tuple.
pub fn parts(words: &'static [&'static str]) -> Hint {
    Hint(Fact::Parts(words, None))
}

/// A value to start from, for each number in turn.
pub fn example(numbers: &'static [f64]) -> Hint {
    Hint(Fact::Examples(numbers))
}

/// The items of a new list.
pub fn fewest(items: usize) -> Hint {
    Hint(Fact::Fewest(items))
}

/// The name by which other items refer to this one.
pub fn declares(namespace: Namespace) -> Hint {
    Hint(Fact::Text(Text {
        declares: Some(namespace),
        ..Text::default()
    }))
}

/// The name of another item.
pub fn refers_to(namespaces: &'static [Namespace]) -> Hint {
    Hint(Fact::Text(Text {
        refers_to: namespaces,
        ..Text::default()
    }))
}

/// The name of another item, which this one can do without.
pub fn mentions(namespaces: &'static [Namespace]) -> Hint {
    Hint(Fact::Text(Text {
        refers_to: namespaces,
        is_dispensable: true,
        ..Text::default()
    }))
}

/// A path from the folder of the recipe.
pub fn path() -> Hint {
    Hint(Fact::Text(Text {
        is_path: true,
        ..Text::default()
    }))
}

/// The value that an `Option` stands for if it is left out.
pub fn default(value: impl Serialize) -> Hint {
    Hint(Fact::Default(spelling(&value)))
}

/// The same for the fields of a record that several variants share.
pub fn defaults(values: Vec<(&'static str, f32)>) -> Hint {
    Hint(Fact::Defaults(values))
}

/// What holds if an `Option` is left out, where that is no one value.
pub fn unset(words: &'static str) -> Hint {
    Hint(Fact::Unset(words))
}

/// A new record has this field, though it could do without.
pub fn suggested() -> Hint {
    Hint(Fact::Suggested)
}

/// The fields of its record that no longer suit once it has a new value.
pub fn replaces(fields: &'static [&'static str]) -> Hint {
    Hint(Fact::Replaces(fields))
}

impl Field {
    /// The same field, with these hints.
    #[must_use]
    pub fn with(mut self, hints: &[Hint]) -> Self {
        for Hint(fact) in hints {
            match fact {
                Fact::Default(text) => self.default = Some(text.clone()),
                Fact::Unset(words) => self.unset = Some(words),
                Fact::Suggested => self.is_suggested = true,
                Fact::Replaces(fields) => self.replaces = fields,
                _ => self.value.learn(fact),
            }
        }
        self
    }
}

impl Type {
    /// The same type, with these hints.
    #[must_use]
    pub fn with(mut self, hints: &[Hint]) -> Self {
        for Hint(fact) in hints {
            self.learn(fact);
        }
        self
    }

    fn learn(&mut self, fact: &Fact) {
        let mut examples = match fact {
            Fact::Examples(numbers) => numbers.iter().copied(),
            _ => [].iter().copied(),
        };
        self.visit_mut(&mut |part| match (fact, part) {
            (Fact::Number(told), Self::Number(number)) => number.fill_from(told),
            (Fact::Examples(_), Self::Number(number)) => number.example = examples.next(),
            (Fact::Text(told), Self::Text(text)) => text.clone_from(told),
            (Fact::Fewest(count), Self::List { fewest, .. }) => *fewest = *count,
            (Fact::Parts(words, told), Self::Tuple { items, parts, role }) => {
                (*parts, *role) = (words, *told);
                if let Some(Hint(of_items)) = told.and_then(Role::of_items) {
                    items.iter_mut().for_each(|item| item.learn(&of_items));
                }
            }
            (Fact::Defaults(values), Self::Record { fields }) => {
                for field in fields {
                    let value = values.iter().find(|(name, _)| *name == field.name);
                    field.default = value.map(|(_, value)| spelling(value));
                }
            }
            _ => {}
        });
    }
}

impl Role {
    /// What the items of a tuple with this role are.
    fn of_items(self) -> Option<Hint> {
        match self {
            Self::Position => Some(offset()),
            Self::Color => Some(within(0..=u8::MAX)),
            Self::Elevation | Self::Rise => None,
        }
    }
}

impl Number {
    fn fill_from(&mut self, other: &Self) {
        self.unit = self.unit.or(other.unit);
        self.range = self.range.or(other.range);
        self.role = self.role.or(other.role);
    }
}
