#pragma once

#include <optional>
#include <string>

#include "app/editor/ui/ui.hpp"

namespace gridwright::editor {

/// The control for any field but a link or held entities, as wide as the next item's width. Returns a new value that
/// the field accepts. `mixed` says that several entities have different values, of which `value` is one.
std::optional<Value> field_widget(Ui& ui, const std::string& name, const Field& field, const Value& value,
                                  bool mixed = false);

/// A field's help, and the values that it takes.
std::string field_help(const Field& field);

}  // namespace gridwright::editor
