#pragma once

#include <concepts>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "engine/base/cell.hpp"

// How any turn-based game plugs into the generic solver, the transcript check and the agent environment.

namespace gridwright {

enum class EpisodeStatus { playing, won, failed };
std::string_view episode_status_name(EpisodeStatus status);

/// An action, with the cell or index that its definition asks for.
struct ReducerAction {
  std::string id;
  std::optional<std::int64_t> x{};
  std::optional<std::int64_t> y{};
  std::optional<std::int64_t> index{};

  friend bool operator==(const ReducerAction&, const ReducerAction&) = default;
};

enum class ActionParameters { none, index, xy };

/// A kind of action that is on offer.
struct ActionDefinition {
  std::string id;
  ActionParameters parameters = ActionParameters::none;
  std::optional<std::vector<Cell>> targets{};  ///< For `xy`: its own list, even an empty one, hides the view's.
};

/// What a game shows of a state. It may derive a view that shows more.
struct ReducerView {
  EpisodeStatus status = EpisodeStatus::playing;
  std::optional<int> stars{};
  std::int64_t actions_used = 0;
  std::vector<ActionDefinition> actions{};
  std::vector<ActionDefinition> system_actions{};  ///< The host's controls, such as restart.
  // The indices that an `index` action can take.
  std::vector<std::int64_t> items{};
  std::vector<std::int64_t> dialogue_options{};
  std::vector<std::int64_t> points_of_interest{};
  std::vector<Cell> targets{};  ///< The cells that an `xy` action can take.
};

/// Three deterministic functions that change none of their arguments. `apply` rejects an action by returning nothing.
template <class R>
concept GameReducer = requires(const R& reducer, const typename R::Level& level, const typename R::State& state,
                               const ReducerAction& action) {
  { reducer.init(level, std::uint32_t{}) } -> std::same_as<typename R::State>;
  { reducer.apply(state, action) } -> std::same_as<std::optional<typename R::State>>;
  { reducer.view(state) } -> std::derived_from<ReducerView>;
};

template <GameReducer R>
using ViewOf = decltype(std::declval<const R&>().view(std::declval<const typename R::State&>()));

/// Every action that the definitions allow with the view's parameters, in order, whatever the status.
std::vector<ReducerAction> enumerate_actions(std::span<const ActionDefinition> definitions, const ReducerView& view);

}  // namespace gridwright
