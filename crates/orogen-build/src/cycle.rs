//! Recipes that wait for each other's outputs, so that none can be built first.

use std::collections::{HashMap, HashSet, VecDeque};

use orogen_recipe::Diagnostic;

use crate::dependency::Dependency;

/// What each terrain reads of others, by its name.
pub(crate) type DependencyGraph<'a> = HashMap<&'a str, Vec<Dependency<'a>>>;

/// The error for a terrain that depends on its own output.
pub(crate) fn error(terrain: &str, graph: &DependencyGraph) -> Option<Diagnostic> {
    for dependency in graph.get(terrain)? {
        let Some(chain) = shortest_chain(&dependency.producer.name, terrain, graph) else {
            continue;
        };
        let message = if chain.len() == 1 {
            format!("`{terrain}` reads its own output, which is a dependency cycle")
        } else {
            let others = chain.join("`, which reads `");
            format!("these recipes form a dependency cycle: `{terrain}` reads `{others}`")
        };
        let help = "copy the file out of the asset folder, and read the copy";
        return Some(dependency.error(message, help));
    }
    None
}

/// Terrains from `first` to `last`, each of which reads the next.
fn shortest_chain<'a>(
    first: &'a str,
    last: &str,
    graph: &DependencyGraph<'a>,
) -> Option<Vec<&'a str>> {
    let mut seen = HashSet::from([first]);
    let mut chains = VecDeque::from([vec![first]]);
    while let Some(chain) = chains.pop_front() {
        let end = *chain.last()?;
        if end == last {
            return Some(chain);
        }
        for dependency in graph.get(end).into_iter().flatten() {
            let next = dependency.producer.name.as_str();
            if seen.insert(next) {
                chains.push_back([&chain[..], &[next]].concat());
            }
        }
    }
    None
}
