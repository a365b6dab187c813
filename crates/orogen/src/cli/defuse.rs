//! Plain text that GitHub Actions cannot take for workflow commands.

/// The text without colours, and with nothing that the runner would obey.
///
/// The runner ends a line at either kind of break. It obeys `::` at the start of a line, even after
/// spaces, and the older `##[` anywhere.
pub(super) fn defuse(text: &str) -> String {
    // Removing colours later could join the parts of a command.
    let plain = anstream::adapter::strip_str(text).to_string();
    let mut defused = String::new();
    for line in plain.split_inclusive(['\n', '\r']) {
        if line.chars().find(char::is_ascii_graphic) == Some(':') {
            defused.push_str("> ");
        }
        defused.push_str(&line.replace("##[", "## ["));
    }
    defused
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn commands_are_broken_and_other_text_is_kept() {
        assert_eq!(defuse("a\n  ::error::b"), "a\n>   ::error::b");
        assert_eq!(defuse("a\r:\u{1b}[0m:error::b"), "a\r> ::error::b");
        assert_eq!(defuse("a ##[error]b"), "a ## [error]b");
        assert_eq!(defuse("a::b\n # [c]\n"), "a::b\n # [c]\n");
    }
}
