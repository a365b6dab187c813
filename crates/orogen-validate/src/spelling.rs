//! Suggestions for misspelt names.

/// Names that are less alike than this, on a scale from 0 to 1, are not taken for each other.
const LEAST_LIKENESS: f64 = 0.6;

/// The candidate that `typed` is most likely a slip for.
pub fn closest<'a>(typed: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let typed = typed.to_lowercase();
    let mut best = None;
    let mut best_likeness = LEAST_LIKENESS;
    for candidate in candidates {
        let likeness = strsim::normalized_damerau_levenshtein(&typed, &candidate.to_lowercase());
        if likeness >= best_likeness {
            best = Some(candidate);
            best_likeness = likeness;
        }
    }
    best
}
