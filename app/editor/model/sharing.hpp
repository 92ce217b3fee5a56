#pragma once

#include <functional>
#include <string>

#include "app/editor/model/document.hpp"
#include "app/editor/model/rule_edits.hpp"

/// Which of a level's definitions are its project's, and edits that reach every level.
namespace gridwright::editor {

/// After an edit: follows renames, deletions and the line between the project's rules and the level's.
void settle_membership(const Level& before, Draft& draft);
/// Shares the level's prefabs and components that a changed shared prefab is made of.
void share_what_is_needed(Level& level);

/// What a definition that is made in a project starts as.
void mark_shared(Level& level, const Declared& made);
bool is_shared(const Level& level, const Declared& declared);
/// Whether the level has its own in place of the project's.
bool is_variation(const Level& level, const Declared& declared);
/// Gives a prefab or a component to the project, in place of any that it has by that name.
void share_definition(Document& document, const Declared& declared);
/// Gives the level a version of its own. The project keeps its.
void vary_definition(Document& document, const Declared& declared);
/// Drops the level's own version, so that the project's shows.
void use_projects_definition(Document& document, const Declared& declared);
/// Starts the level's own rules, after the project's.
void begin_own_rules(Document& document);

/// An edit of a shared definition that entities and rules have to follow.
struct WideEdit {
  using Operation = std::function<Refusal(Document&)>;

  std::string label;
  Declared subject;
  std::string new_name{};  ///< For a rename.
  /// Each is given every level in turn, as a document of no project.
  Operation operation{};
  Operation reverse{};
  std::function<void(Project&)> also{};
  std::uint64_t gesture = 0;
};
/// In every level of the document's project, or in none.
Refusal edit_everywhere(Document& document, const WideEdit& edit);

/// In the conditions of a project's pictures.
void rename_in_art(Project& project, const Declared& renamed, const std::string& name);

}  // namespace gridwright::editor
