#pragma once

#include <span>
#include <string>
#include <vector>

#include "app/editor/model/document.hpp"
#include "engine/base/result.hpp"

/// A ready mechanic is an ordinary level. Its rules, prefabs and components are the mechanic, and its board is the
/// demo.
namespace gridwright::editor {

/// From this line on, the rules are for the demo alone.
inline constexpr std::string_view kDemoHeading = "( The demo's goal. )";

/// The lines that a level gets.
std::span<const std::string> mechanic_rules(const Level& mechanic);
/// The first sentence of its message.
std::string mechanic_help(const Level& mechanic);
/// Whether the level's rules have the mechanic's heading, or all its lines but the comments.
bool has_mechanic(const Level& level, const Level& mechanic);

enum class GoalChange {
  none,      ///< The mechanic has no `win` line.
  extended,  ///< The level's goal stays, and the mechanic's must be met too.
  set,       ///< The level had no way to win. Until the mechanic's pieces are painted, any action wins it.
};
GoalChange goal_change(const Document& document, const Level& mechanic);

struct AddedMechanic {
  GoalChange goal = GoalChange::none;
  std::vector<std::string> prefabs{};  ///< By their names in the level.
  /// Each name that the level already used for something else, and the one taken instead.
  std::vector<std::pair<std::string, std::string>> renamed{};
};

/// One undo step, which changes none of the level's definitions. On an error, nothing changes.
Result<AddedMechanic> add_mechanic(Document& document, const Level& mechanic);

}  // namespace gridwright::editor
