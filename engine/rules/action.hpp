#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "engine/base/result.hpp"

namespace gridwright {

/// The seven that every level has. The first four are in the order of kDirections. A level's own are numbered from 7.
enum class Action : std::uint8_t { up, down, left, right, use_key, pick_up, wait };

inline constexpr std::array<Action, 7> kActions{Action::up,      Action::down,    Action::left, Action::right,
                                                Action::use_key, Action::pick_up, Action::wait};

constexpr bool is_direction(Action action) { return action <= Action::right; }

/// Whether a game or a level has added it to the seven.
constexpr bool is_own_action(Action action) { return action > Action::wait; }

/// An entry of an ActionTable.
struct ActionInfo {
  std::string name;  ///< Lower-case letters, digits and "_", starting with a letter.
  std::string help{};
  std::string key{};   ///< For an own action in the editor, such as "Q". If play uses that, it gets a free one.
  std::string idle{};  ///< What the debugger says when it has changed nothing.
  /// If not, no key gives it, no agent is offered it and no search tries it. A list of actions may still have it.
  bool is_offered = true;
};

/// The actions of one level, by number: the standard seven, and then its own.
class ActionTable {
 public:
  static constexpr std::size_t kMostActions = 64;

  ActionTable();
  /// A name that is taken or ill-formed, or one action too many, throws std::invalid_argument.
  Action add(ActionInfo info);

  std::size_t size() const { return entries_.size(); }
  bool contains(Action action) const { return static_cast<std::size_t>(action) < size(); }
  /// In order. It lasts as long as the program.
  std::span<const Action> all() const;
  /// Those that a player chooses from. It lasts as long as the table.
  std::span<const Action> offered() const { return offered_; }
  /// Takes one out of those.
  void withhold(Action action);
  const ActionInfo& operator[](Action action) const { return entries_.at(static_cast<std::size_t>(action)); }
  const std::string& name(Action action) const { return (*this)[action].name; }

  /// Takes a name in any letter case, or a number.
  Result<Action> parse(std::string_view text) const;
  /// Actions separated by commas or spaces.
  Result<std::vector<Action>> parse_list(std::string_view text) const;
  /// Their names with commas between, as `parse_list` reads them.
  std::string text(std::span<const Action> actions) const;

 private:
  std::vector<ActionInfo> entries_;
  std::vector<Action> offered_{kActions.begin(), kActions.end()};
};

/// `ActionTable::name` for the standard seven. The next three are its `parse`, `parse_list` and `text`.
std::string_view action_name(Action action);
Result<Action> parse_action(std::string_view text);
Result<std::vector<Action>> parse_actions(std::string_view text);
std::string actions_text(std::span<const Action> actions);

}  // namespace gridwright
