#pragma once

#include <string>

#include "app/editor/model/document.hpp"
#include "app/editor/model/text_buffer.hpp"

/// Changes to the text of a document's rules that keep the rest of it as it was typed.
namespace gridwright::editor {

/// A prefab, a component, a field of a component, or a choice of a field.
struct Declared {
  std::string prefab{};
  std::string component{};
  std::string field{};
  std::string choice{};

  bool operator==(const Declared&) const = default;
};

/// Whether the rules would take the new name for something else, or take something else for it.
bool clashes_in_rules(const Document& document, const Declared& renamed, const std::string& name);
/// The resolver is of the level before the change, as is that of `rules_without`.
Lines rules_with_renamed(const Resolver& resolver, Lines lines, const Declared& renamed, const std::string& name);

struct PrunedRules {
  Lines lines;
  int commented_out = 0;
};
/// It leaves the groups and layers that have other members, and every other line that needs it becomes a comment.
PrunedRules rules_without(const Resolver& resolver, const Lines& lines, const Declared& removed);

/// The line that a problem is about, from 0, if it is about one.
std::optional<std::size_t> row_in_rules(const Problem& problem);

/// Adds the prefix `must_use` to the rule on a line, or takes it away, as one undo step.
void toggle_rule_must_use(Document& document, int line);

}  // namespace gridwright::editor
