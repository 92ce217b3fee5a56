#pragma once

#include <algorithm>
#include <functional>
#include <set>
#include <unordered_set>
#include <utility>

#include "engine/mechanisms/arguments.hpp"
#include "engine/mechanisms/reducer.hpp"

namespace gridwright {

/// The first two are proofs. A limit proves only that no win is as short as the depths that were finished.
enum class GenericOutcome { solved, unsolvable, depth_limit, node_limit };

/// How a search ended, how many states it found, and a shortest win if it is solved.
struct GenericSolution {
  GenericOutcome outcome = GenericOutcome::unsolvable;
  std::int64_t explored = 1;
  std::vector<ReducerAction> actions{};
};

/// A search's limits, and which actions it tries: those for which `include` holds, if that is given.
template <GameReducer R>
struct GenericSolveOptions {
  int max_actions = 0;                 ///< Invalid below 0.
  std::int64_t max_nodes = 5'000'000;  ///< Invalid below 1.
  std::uint32_t seed = 1;
  std::function<std::vector<ReducerAction>(const ViewOf<R>&)> enumerate{};  ///< In place of enumerate_actions.
  std::function<bool(const ReducerAction&, const ViewOf<R>&)> include{};
};

/// @cond internal
namespace detail {

/// Whole keys, found by std::hash if they have one, else by `<`, else one by one.
template <class Key>
class SeenKeys {
 public:
  bool insert(Key key) {
    if constexpr (kHashed || kOrdered) {
      return keys_.insert(std::move(key)).second;
    } else {
      if (std::find(keys_.begin(), keys_.end(), key) != keys_.end()) return false;
      keys_.push_back(std::move(key));
      return true;
    }
  }

 private:
  static constexpr bool kHashed = std::is_default_constructible_v<std::hash<Key>>;
  static constexpr bool kOrdered = std::totally_ordered<Key>;

  std::conditional_t<kHashed, std::unordered_set<Key>, std::conditional_t<kOrdered, std::set<Key>, std::vector<Key>>>
      keys_;
};

/// How each admitted state was first reached. Node 0 is the start.
class ActionTree {
 public:
  std::size_t add(std::size_t parent, const ReducerAction& action) {
    edges_.push_back({parent, action});
    return edges_.size();
  }
  std::vector<ReducerAction> path_to(std::size_t node) const {
    std::vector<ReducerAction> path;
    for (; node != 0; node = edges_[node - 1].first) path.push_back(edges_[node - 1].second);
    std::reverse(path.begin(), path.end());
    return path;
  }

 private:
  std::vector<std::pair<std::size_t, ReducerAction>> edges_;
};

template <GameReducer R>
std::vector<ReducerAction> actions_to_try(const ViewOf<R>& view, const GenericSolveOptions<R>& options) {
  auto actions = options.enumerate ? options.enumerate(view) : enumerate_actions(view.actions, view);
  if (options.include) std::erase_if(actions, [&](const auto& action) { return !options.include(action, view); });
  return actions;
}

}  // namespace detail
/// @endcond

/// A shortest way to win any reducer's level, by breadth-first search. States with equal `key_of(state)` count as one,
/// so a key must hold all that affects the future; without it, states are compared whole. For Gridwright's own levels
/// `solve` is far faster.
template <GameReducer R, class KeyOf = std::identity>
GenericSolution solve_generic(const R& reducer, const typename R::Level& level, const GenericSolveOptions<R>& options,
                              KeyOf&& key_of = {}) {
  using StatesAtDepth = std::vector<std::pair<typename R::State, std::size_t>>;
  require_argument(options.max_actions >= 0, "a search cannot be limited to fewer than no actions");
  require_argument(options.max_nodes >= 1, "a search needs a limit of at least one node");

  StatesAtDepth layer;
  layer.push_back({reducer.init(level, options.seed), 0});
  const EpisodeStatus at_start = reducer.view(layer.front().first).status;
  if (at_start == EpisodeStatus::won) return {GenericOutcome::solved};
  if (at_start == EpisodeStatus::failed) return {GenericOutcome::unsolvable};
  detail::SeenKeys<std::remove_cvref_t<std::invoke_result_t<KeyOf&, const typename R::State&>>> seen;
  seen.insert(key_of(layer.front().first));
  detail::ActionTree tree;
  std::int64_t explored = 1;

  for (int depth = 0; depth < options.max_actions; ++depth) {
    for (const auto& [state, node] : std::exchange(layer, {})) {
      for (const ReducerAction& action : detail::actions_to_try(reducer.view(state), options)) {
        std::optional<typename R::State> next = reducer.apply(state, action);
        if (!next) continue;
        const EpisodeStatus status = reducer.view(*next).status;
        if (status == EpisodeStatus::won) {
          return {GenericOutcome::solved, explored, tree.path_to(tree.add(node, action))};
        }
        if (status == EpisodeStatus::failed || !seen.insert(key_of(*next))) continue;
        layer.push_back({std::move(*next), tree.add(node, action)});
        if (++explored >= options.max_nodes) return {GenericOutcome::node_limit, explored};
      }
    }
    if (layer.empty()) return {GenericOutcome::unsolvable, explored};
  }
  return {GenericOutcome::depth_limit, explored};
}

}  // namespace gridwright
