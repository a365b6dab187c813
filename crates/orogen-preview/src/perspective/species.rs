//! Which shape stands for a scatter rule, going by its name.

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Species {
    Conifer,
    Broadleaf,
    Palm,
    Bush,
    Cactus,
    Tuft,
    Rock,
    House,
    /// Anything else.
    Post,
}

/// The first that a name has a word of is chosen, so that `pine_tree` is a conifer.
const WORDS: [(Species, &str); 8] = [
    (
        Species::House,
        "house hut cabin barn cottage chalet building farm shed",
    ),
    (
        Species::Conifer,
        "pine spruce fir larch cedar cypress conifer",
    ),
    (Species::Palm, "palm"),
    (Species::Cactus, "cactus cacti saguaro"),
    (
        Species::Bush,
        "bush shrub scrub brush heather gorse fern juniper",
    ),
    (
        Species::Broadleaf,
        "tree oak birch beech willow maple aspen alder poplar elm wood forest",
    ),
    (Species::Tuft, "grass tuft reed flower"),
    (Species::Rock, "rock boulder stone scree rubble"),
];

impl Species {
    pub(super) fn of(name: &str) -> Self {
        let name = name.to_lowercase();
        let has = |known: &str| {
            let endings = [known.into(), format!("{known}s"), format!("{known}es")];
            let mut words = name.split(|letter: char| !letter.is_alphabetic());
            words.any(|word| endings.iter().any(|ending| is_form(word, ending)))
        };
        let found = WORDS.iter().find(|(_, words)| words.split(' ').any(has));
        found.map_or(Self::Post, |&(species, _)| species)
    }
}

/// Whether a word is `known`, or a compound that ends in it, as `farmhouse` does.
fn is_form(word: &str, known: &str) -> bool {
    word.strip_suffix(known)
        .is_some_and(|start| start.is_empty() || start.len() > 2)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_is_read_word_by_word() {
        for (name, species) in [
            ("Pine_tree_02", Species::Conifer),
            ("oaks", Species::Broadleaf),
            ("bushes", Species::Bush),
            ("farmhouse", Species::House),
            ("alpine_boulder", Species::Rock),
            ("street_lamp", Species::Post),
            ("campfire", Species::Post),
        ] {
            assert_eq!(Species::of(name), species, "{name}");
        }
    }
}
