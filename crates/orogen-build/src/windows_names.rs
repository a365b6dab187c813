//! Names that Windows cannot give to a file or a folder.

use orogen_recipe::Diagnostic;

const FORBIDDEN: [char; 8] = ['<', '>', ':', '"', '\\', '|', '?', '*'];
const DEVICES: [&str; 6] = ["CON", "PRN", "AUX", "NUL", "CONIN$", "CONOUT$"];
const NUMBERED_DEVICES: [&str; 2] = ["COM", "LPT"];
const DEVICE_NUMBERS: [&str; 12] = ["1", "2", "3", "4", "5", "6", "7", "8", "9", "¹", "²", "³"];

/// The warning for a terrain whose recipe or outputs could not be checked out on Windows.
pub(crate) fn warning(terrain: &str) -> Option<Diagnostic> {
    let fault = terrain.split('/').find_map(fault)?;
    let message = format!("Windows cannot store the terrain `{terrain}`: {fault}");
    let help = "rename the recipe or its folder, if anyone is to use the project on Windows";
    Some(Diagnostic::warning(message).with_help(help))
}

fn fault(name: &str) -> Option<String> {
    let is_forbidden = |character: &char| FORBIDDEN.contains(character) || *character < ' ';
    if let Some(character) = name.chars().find(is_forbidden) {
        return Some(format!("a name cannot hold {character:?}"));
    }
    if name.ends_with(['.', ' ']) {
        return Some("a name cannot end with a dot or a space".into());
    }
    let stem = name.split('.').next()?.trim_end_matches(' ');
    is_device(stem).then(|| format!("`{stem}` is the name of a device"))
}

fn is_device(stem: &str) -> bool {
    let stem = stem.to_ascii_uppercase();
    let is_numbered = |device: &&str| {
        let number = stem.strip_prefix(device);
        number.is_some_and(|number| DEVICE_NUMBERS.contains(&number))
    };
    DEVICES.contains(&stem.as_str()) || NUMBERED_DEVICES.iter().any(is_numbered)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn devices_signs_and_endings_are_warned_of_in_any_part_of_a_name() {
        for name in [
            "aux", "Nul.old", "com1/a", "a/LPT²", "a:b", "a\tb", "a.", "a /b",
        ] {
            assert!(warning(name).is_some(), "{name}");
        }
        for name in ["auxiliary", "com", "com10", "a.aux", "north/größe 2"] {
            assert_eq!(warning(name), None);
        }
    }
}
