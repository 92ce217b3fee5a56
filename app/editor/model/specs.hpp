#pragma once

#include <functional>
#include <string>

#include "engine/level/resolver.hpp"

namespace gridwright::editor {

using SpecEdit = std::function<void(EntitySpec&)>;

/// Calls `edit` on a spec and on all that are written inside it as held.
void edit_nested(EntitySpec& spec, const SpecEdit& edit);
/// The same for every entity and prefab of a level. Cells that shared a stack still do.
void edit_every_spec(Level& level, const SpecEdit& edit);
void edit_spec(Level& level, Spot spot, const SpecEdit& edit);

/// Calls `edit(field, id)` for each link that is written in the spec itself. An id made empty unsets the link.
void edit_links(EntitySpec& spec, const Resolver& resolver,
                const std::function<void(const Field&, std::string&)>& edit);

/// Calls `edit(name)` for each prefab to spawn that is named in the spec itself.
void edit_spawned(EntitySpec& spec, const Resolver& resolver, const std::function<void(std::string&)>& edit);
/// Keeps the member's place in the object.
void rename_key(Value& object, const std::string& from, const std::string& to);

/// Overrides a field, or drops the override if `base`, the prefab, already gives that value.
void set_field(EntitySpec& spec, const Piece* base, const Schema& schema, const Field& field, const Value& value);
void reset_field(EntitySpec& spec, const Piece* base, const Schema& schema, const Field& field);
void add_component(EntitySpec& spec, const Piece* base, const Schema& schema);
void remove_component(EntitySpec& spec, const Piece* base, const Schema& schema);

/// Turns the fields that give a direction or an offset.
void reorient(EntitySpec& spec, const Resolver& resolver, Orientation orientation);

/// `wanted` if it is free, else its stem with the lowest number that is.
std::string fresh_name(const std::string& wanted, const std::function<bool(const std::string&)>& is_taken);

/// For people: the prefab, else the appearance, with the id if there is one.
std::string piece_label(const Piece& piece);

}  // namespace gridwright::editor
