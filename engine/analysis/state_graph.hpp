#pragma once

#include "engine/analysis/key_compressor.hpp"
#include "engine/analysis/state_edges.hpp"
#include "engine/analysis/stepper_pool.hpp"
#include "engine/solver/bare_slots.hpp"
#include "engine/solver/state_store.hpp"

namespace gridwright {

/// The states that a game can reach while it goes on, in order of depth, and where they lead. The threads expand them
/// in batches, whose successors are stored in one order.
class StateGraph {
 public:
  // In place of a state's number.
  static constexpr std::uint32_t kUnseen = StateStore::kNone;
  static constexpr std::uint32_t kWin = kUnseen - 1;
  static constexpr std::uint32_t kLoss = kUnseen - 2;

  /// Freeing less is not worth a look through the allocator's lists.
  static constexpr std::uint64_t kBytesWorthReturning = std::uint64_t{1} << 19U;

  /// With `most_actions`, only the part that wins of at most that length may run through. Leaves room in the budget's
  /// memory for finding dead ends. `detail` is for a PuzzleScript game.
  StateGraph(const State& start, const Budget& budget, std::optional<int> most_actions = {},
             Detail detail = Detail::all);

  /// If not none, some states are missing, and those from `expanded` on have no edges.
  Limit limit() const { return limit_; }
  std::uint32_t size() const { return store_.size(); }
  std::uint32_t expanded() const { return expanded_; }
  bool has_bound() const { return has_bound_; }
  bool is_on_bare_slots() const { return steppers_.primary().slots() != nullptr; }
  /// Whether a detail that was left out may have made a difference.
  bool is_in_doubt() const { return is_in_doubt_; }
  std::uint64_t bytes() const { return bytes_with(0, 0); }
  /// The different states and wins that each expanded state leads to, added up.
  std::uint64_t choices() const { return choices_; }

  const StateEdges& edges() const { return edges_; }
  /// For what is left to do once the keys have been let go.
  StateEdges take_edges() && { return std::move(edges_); }

  /// A shortest win, or nothing if none was met.
  const std::vector<Action>& first_win() const { return first_win_; }
  int minimum() const { return static_cast<int>(first_win_.size()); }
  /// If none was met: no win takes fewer actions.
  int lower_bound() const { return edges_.depth_of(expanded_) + 1; }
  /// Whether every shortest solution is in the graph.
  bool holds_shortest() const { return minimum() > 0 && expanded_ >= edges_.first_at(minimum()); }

  /// The actions that can differ from each other.
  const std::vector<Action>& distinct_actions() const { return space_.first_actions; }
  /// The place among those of the one that does what this does.
  std::size_t column_of(Action action) const;
  /// Plays each of those from a state. Each gives a state, kWin, kLoss or kUnseen.
  void find_successors(std::uint32_t state, int depth, std::vector<std::uint32_t>& successors);
  /// The same before each action of a win, which may leave the graph. What the bound calls dead is given as kLoss.
  std::vector<std::vector<std::uint32_t>> successors_along(std::span<const Action> win, const Budget& budget);
  std::vector<Action> actions_to(std::uint32_t state) const { return store_.actions_to(state); }

  /// Its arguments are a stepper that has the state loaded, the state, and the thread.
  using Visit = std::function<void(Stepper&, std::uint32_t, std::size_t)>;
  std::size_t most_threads() const { return steppers_.most_threads(); }
  /// For each state from `first` on, on the threads, unless the budget runs out.
  Limit each_state(std::uint32_t first, const Budget& budget, const Visit& visit);

 private:
  struct Expansion;

  std::uint64_t bytes_with(std::size_t states, std::size_t edges) const;
  std::uint32_t packed_bits() const { return compressor_.bits(steppers_.primary().key_bits()); }
  void load(Stepper& stepper, std::uint32_t state, int depth, std::vector<Word>& buffer) const;
  bool is_dead(Stepper& stepper, std::uint32_t state, int depth) const;
  std::uint32_t successor(Action action, bool is_start, std::uint32_t state);

  void list_states(const Budget& budget);
  void expand_batch(std::uint32_t layer_end, int depth, const Budget& budget, std::vector<Expansion>& expansions);
  void expand(Stepper& stepper, std::uint32_t state, int depth, Expansion& expansion) const;
  void look_up(Expansion& expansion) const;
  bool make_room(std::span<const Expansion> expansions);
  void store(const Expansion& expansion);
  std::uint32_t store_child(const Expansion& expansion, std::size_t index);

  SearchSpace space_;
  std::optional<int> most_actions_;
  std::uint64_t max_states_;
  std::uint64_t max_bytes_;
  StepperPool steppers_;
  bool has_bound_;
  KeyCompressor compressor_;
  StateStore store_;
  StateEdges edges_;
  Limit limit_ = Limit::none;
  bool is_in_doubt_ = false;
  std::uint32_t expanded_ = 0;
  std::uint32_t described_ = 0;
  std::uint64_t choices_ = 0;
  std::vector<Action> first_win_;
  std::vector<Word> key_;
};

}  // namespace gridwright
