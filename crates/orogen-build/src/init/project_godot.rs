//! The one change that `init` makes to a game's `project.godot`.

pub(super) const FILE: &str = "project.godot";

const PLUGIN: &str = "\"res://addons/orogen/plugin.cfg\"";
const SECTION: &str = "[editor_plugins]";
const KEY: &str = "enabled";
/// That of Godot 4 is 5.
const GODOT_3: &str = "config_version=4";

pub(super) fn is_of_godot_3(text: &str) -> bool {
    text.lines().any(|line| line.trim() == GODOT_3)
}

/// The text with the add-on's plugin enabled, and every other byte as it was.
pub(super) fn with_plugin(text: &str) -> String {
    let newline = if text.contains("\r\n") { "\r\n" } else { "\n" };
    let setting = format!("{KEY}=PackedStringArray({PLUGIN})");
    let is_header = |line: &str| line.trim_start_matches('\u{feff}').starts_with(SECTION);
    let mut lines = lines_with_starts(text).skip_while(|(_, line)| !is_header(line));
    let Some((header_start, header)) = lines.next() else {
        let gap = if text.ends_with('\n') { "" } else { newline };
        return format!("{text}{gap}{newline}{SECTION}{newline}{newline}{setting}{newline}");
    };

    let mut section = lines.take_while(|(_, line)| !line.starts_with('['));
    let is_setting = |line: &str| line.split('=').next().is_some_and(|key| key.trim() == KEY);
    let list = section
        .find(|(_, line)| is_setting(line))
        .and_then(|(start, _)| Some(start + text[start..].find(['(', '['])? + 1));
    let Some(list) = list else {
        let (before, after) = text.split_at(header_start + header.trim_end().len());
        return format!("{before}{newline}{setting}{after}");
    };

    let (before, after) = text.split_at(list);
    if after
        .split("\n[")
        .next()
        .is_some_and(|rest| rest.contains(PLUGIN))
    {
        return text.into();
    }
    let is_empty = after.trim_start().starts_with([')', ']']);
    let comma = if is_empty { "" } else { ", " };
    format!("{before}{PLUGIN}{comma}{after}")
}

fn lines_with_starts(text: &str) -> impl Iterator<Item = (usize, &str)> {
    text.split_inclusive('\n').scan(0, |end, line| {
        let start = *end;
        *end += line.len();
        Some((start, line))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_plugin_is_added_once_and_nothing_else_changes() {
        let cases = [
            (
                "a=1",
                "a=1\n\n[editor_plugins]\n\nenabled=PackedStringArray(@)\n",
            ),
            (
                "\u{feff}a=1\r\n",
                "\u{feff}a=1\r\n\r\n[editor_plugins]\r\n\r\nenabled=PackedStringArray(@)\r\n",
            ),
            (
                "[editor_plugins]\n\nenabled=PackedStringArray()\n",
                "[editor_plugins]\n\nenabled=PackedStringArray(@)\n",
            ),
            (
                "[a]\nenabled=true\n[editor_plugins]\nenabled = PackedStringArray(\"b (2)\")\n",
                "[a]\nenabled=true\n[editor_plugins]\nenabled = PackedStringArray(@, \"b (2)\")\n",
            ),
            (
                "[editor_plugins]\r\n[b]\r\nenabled=true\r\n",
                "[editor_plugins]\r\nenabled=PackedStringArray(@)\r\n[b]\r\nenabled=true\r\n",
            ),
        ];
        for (text, expected) in cases {
            let expected = expected.replace('@', PLUGIN);
            assert_eq!(with_plugin(text), expected);
            assert_eq!(with_plugin(&expected), expected);
        }
    }
}
