#pragma once

#include <optional>

#include "app/editor/ui/ui.hpp"
#include "engine/pieces/guards/guard_behaviour.hpp"

namespace gridwright::editor {

/// A guard's behaviour tree, a node a row, each with a menu. Returns the tree after an edit that leaves it valid.
std::optional<Value> behaviour_widget(Ui& ui, const Behaviour& tree);

}  // namespace gridwright::editor
