#pragma once

#include <functional>

#include "engine/debug/labels.hpp"
#include "engine/debug/recording.hpp"

namespace gridwright {

/// Where a write stands among the consequences of its turn, which are numbered from 1.
struct TracedConsequence {
  int wave = 0;
  std::size_t number = 0;
  std::optional<std::size_t> cause;
  int depth = 0;     ///< 1 for one that a move set off.
  std::string text;  ///< Such as "gate opens, because box presses plate".
};

/// One write to a component, in the names that files use; or a turn that was taken back or cancelled.
struct TraceLine {
  int turn = 0;
  Symbol system;
  Value entity;       ///< Its id, else its number.
  std::string label;  ///< The entity for people.
  /// Empty for the making or destroying of a whole entity. `after` or `before` then has its position, if it has one.
  std::string component;
  Value before;  ///< The fields, or null when absent, as is the next.
  Value after;
  std::optional<TracedConsequence> consequence{};
  std::string fault{};  ///< With this, only `turn`, `line` and `is_cancelled` count.
  int line = 0;         ///< Of the designer's rule that did it, if one did.
  bool is_cancelled = false;
  Entity subject{};
  bool is_made = false;  ///< Without a component: whether it was made, or else destroyed.

  /// The object that `trace --json` prints.
  Value to_value() const;
  /// Such as "hero health: health 5 -> 2", with only the fields that changed.
  std::string text() const;
};

/// A line for each of the first changes, where the making or destroying of an entity stands for all its components.
std::vector<TraceLine> trace_lines(const Labels& labels, int turn, const Events& events, std::size_t most);

/// A line passes if it is in every list that is not empty.
struct TraceFilter {
  std::vector<std::string> entities{};  ///< Ids, numbers, prefabs or appearances of what is made in play, or "game".
  std::vector<std::string> components{};
  std::vector<std::string> systems{};
  /// As `trace_lines` has them, unless `components` asks for some.
  bool joins_components = false;
};

/// Calls `visit` for each write on the branch, in order, and for each turn taken back, whatever the filter.
/// Fails at once if the filter has a name that nothing has. `must_stop` is asked after each turn.
Result<Done> trace(const Recording& recording, std::size_t branch, const TraceFilter& filter,
                   const std::function<void(Action, const TraceLine&)>& visit,
                   const std::function<bool()>& must_stop = {});

/// Every system in the order of a turn, each once, then the designer's rules, as "line 3", and then `what_if`.
std::vector<std::string> system_names(const Recording& recording);
Result<Done> check_system(const Recording& recording, std::string_view name);

}  // namespace gridwright
