#pragma once

#include <map>
#include <string>

#include "app/editor/workspace/settings.hpp"
#include "engine/rules/action.hpp"

namespace gridwright::editor {

/// A sentence for each own action that does not get the key that it asks for, by the action's name.
std::map<std::string, std::string> refused_action_keys(const ActionTable& table, const Settings& settings);

}  // namespace gridwright::editor
