#pragma once

#include <optional>
#include <string>

#include "app/editor/model/document.hpp"

/// Edits to a level's own prefabs and components, which its rules follow. Those that can be refused say why, and then
/// change nothing. In a project, what is made is shared, and an edit of what is shared reaches every level.
namespace gridwright::editor {

Refusal check_new_prefab(const Document& document, const std::string& name);
/// The entity becomes an instance of the new prefab, and keeps its id and links to itself.
Refusal save_as_prefab(Document& document, Spot spot, const std::string& name);
Refusal rename_prefab(Document& document, const std::string& from, const std::string& to);
/// In the fields of one spec that name a prefab.
void rename_spawned(const Resolver& resolver, EntitySpec& spec, const std::string& from, const std::string& to);
/// Instances keep what it gave them. A replaced built-in goes back to being itself.
void delete_prefab(Document& document, const std::string& name);

Refusal add_own_component(Document& document, const std::string& name);
Refusal rename_own_component(Document& document, const std::string& from, const std::string& to);
void delete_own_component(Document& document, const std::string& name);
void set_own_component_help(Document& document, const std::string& name, const std::string& help);

/// Replaces the declaration of a field; one past the last adds it, and null deletes it. Entities' values follow a new
/// name or a renamed choice, and those that no longer fit are dropped.
Refusal set_own_field(Document& document, const std::string& component, std::size_t index, Value declaration,
                      std::uint64_t gesture = 0);

}  // namespace gridwright::editor
