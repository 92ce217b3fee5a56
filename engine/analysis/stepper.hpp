#pragma once

#include <variant>

#include "engine/analysis/pruner.hpp"
#include "engine/rules/turn.hpp"
#include "engine/solver/action_filter.hpp"
#include "engine/solver/slot_key.hpp"
#include "engine/solver/state_key.hpp"

namespace gridwright {

namespace language {
class SlotBoard;
}

/// One thread's world, in which it plays single actions from keys, on entities or on bare slots. Unlike the solver's
/// expanders it folds no walks and leaves out no pieces, since the analysis counts states.
class Stepper {
 public:
  static constexpr std::uint32_t kNoCell = ~0U;

  /// `space` must outlive this, and be the one that the pruner was made for.
  Stepper(const SearchSpace& space, const Pruner& pruner);
  /// It goes on from the keys' layout and the tables that the other has now.
  Stepper(const Stepper& other);
  Stepper& operator=(const Stepper&) = delete;

  std::size_t key_words() const;
  std::uint32_t key_bits() const;
  /// Changes whenever the keys' layout does.
  std::uint32_t key_revision() const;
  std::uint64_t bytes() const;
  Pruner& pruner() { return pruner_; }

  /// The key may lack zeros at its end. `depth` is the number of actions that reach the state.
  void load(std::span<const Word> key, int depth);
  /// Those that may change the state that was just loaded, unless it is the start.
  std::span<const Action> actions() { return slots_ != nullptr ? space_->actions : filter_->actions(state_); }
  /// Takes back the last step, and makes another from the state that was loaded.
  GameStatus step(Action action);
  /// After a step with which the game goes on, as is the next.
  std::span<const Word> child() const { return child_; }
  bool has_changed() const { return has_changed_; }

  /// As it was loaded, or as the last step left it, as are the rest.
  const State& state() const { return state_; }
  /// Null unless the state is bare.
  const language::SlotBoard* slots() const { return slots_; }
  /// The number of the first player's cell, or kNoCell.
  std::uint32_t player_cell() const;
  bool is_ruled_out(int depth) { return pruner_.rules_out(state_.world(), depth); }

 private:
  void roll_back();
  bool pack();

  const SearchSpace* space_;
  Pruner pruner_;
  State state_;
  language::SlotBoard* slots_;
  std::variant<StateKey, SlotKey> layout_;
  std::optional<ActionFilter> filter_;
  Journal journal_;
  Turn turn_;
  std::vector<Word> current_;  ///< The key of the state that was loaded.
  std::vector<Word> child_;
  bool has_changed_ = false;
};

}  // namespace gridwright
