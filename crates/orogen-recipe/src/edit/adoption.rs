//! Taking the items of a built-in part into the recipe, where they can be moved and renamed.

use orogen_validate::PathSegment;

use super::change::{Change, below, show};
use super::document::Document;
use super::node::Value;
use super::revision::{dropping, items};
use crate::diagnostic::Diagnostic;
use crate::reuse::{is_builtin, name_of};
use crate::syntax::SyntaxNode;

impl Document {
    /// The same recipe, in which a top-level list owes no item and no place to a built-in part.
    pub(super) fn adopting(&self, field: &PathSegment) -> Result<Self, Diagnostic> {
        let list = [field.clone()];
        let builtin = self.builtin_names(field)?;
        let merged = items(self.source(), &list);
        let is_owed = |item: &&SyntaxNode| name_of(**item).is_some_and(|it| builtin.contains(&it));
        let owed = Vec::from_iter(merged.iter().filter(is_owed));
        if owed.is_empty() {
            return Ok(self.clone());
        }
        let drops = owed.iter().map(|&&item| dropping(field, item));
        let changes = drops.chain(self.gathering(&list, &owed)?);
        let adopted = self.changed_in_own_file(&Vec::from_iter(changes))?;
        let names = |items: Vec<SyntaxNode>| Vec::from_iter(items.into_iter().map(name_of));
        if names(items(adopted.source(), &list)) == names(merged) {
            Ok(adopted)
        } else {
            Err(shared_with_parent(&list))
        }
    }

    /// The changes to the recipe's own file by which a list starts with the `owed` items.
    fn gathering(
        &self,
        list: &[PathSegment],
        owed: &[&SyntaxNode],
    ) -> Result<Vec<Change>, Diagnostic> {
        let own = self.source().own();
        let written = own.root().and_then(|root| root.child(&list[0]));
        let mut names = Vec::from_iter(
            written
                .into_iter()
                .flat_map(|it| it.children().map(name_of)),
        );
        let mut changes = Vec::new();
        for (to, &&item) in owed.iter().enumerate() {
            let name = name_of(item);
            if let Some(from) = names.iter().position(|other| *other == name) {
                let path = below(list, PathSegment::Index(from));
                changes.push(Change::Move { path, to });
                names.remove(from);
            } else if is_builtin(&item.origin().tree.file) {
                changes.push(Change::Insert {
                    path: list.to_vec(),
                    index: Some(to),
                    value: Value::Verbatim(item.text().into()).into(),
                });
            } else {
                return Err(shared_with_parent(list));
            }
            names.insert(to, name);
        }
        Ok(changes)
    }

    /// The names of the items that built-in parts bring to a top-level field, but for dropped ones.
    pub(super) fn builtin_names(&self, field: &PathSegment) -> Result<Vec<String>, Diagnostic> {
        let list = show(std::slice::from_ref(field));
        let mut names: Vec<String> = Vec::new();
        for file in self.lineage(self.source().own())? {
            let drops = file
                .field("drop")
                .into_iter()
                .flat_map(SyntaxNode::children);
            for dropped in drops.filter_map(SyntaxNode::string) {
                names.retain(|name| !is_dropped_by(&dropped, &list, name));
            }
            if let Some(items) = file.field(&list).filter(|_| is_builtin(&file.file)) {
                names.extend(items.children().filter_map(name_of));
            }
        }
        Ok(names)
    }
}

/// Whether an entry of `drop` means the item of this name in this list.
pub(super) fn is_dropped_by(entry: &str, list: &str, name: &str) -> bool {
    entry == name || entry == format!("{list}.{name}")
}

fn shared_with_parent(list: &[PathSegment]) -> Diagnostic {
    let list = show(list);
    let message = format!("`{list}` has items from a built-in part and from an inherited file");
    Diagnostic::error(message).with_help("make this change in the terrain that extends the part")
}
