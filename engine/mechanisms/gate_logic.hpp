#pragma once

namespace gridwright {

/// What a gate does when its power goes off.
enum class GateClosing {
  automatic,  ///< Closes when it is neither active nor occupied.
  latch,      ///< Never closes.
};
enum class GateState { closed, open };
enum class GateTransition { none, opened, closed };

/// Whether a gate has power, and whether something stands in it.
struct GateInputs {
  bool active = false;
  bool occupied = false;
};

/// A gate's new state, and how it came to it.
struct GateUpdate {
  GateState state = GateState::closed;
  GateTransition transition = GateTransition::none;

  constexpr bool changed() const { return transition != GateTransition::none; }
};

constexpr GateUpdate update_gate(GateClosing mode, GateState state, GateInputs inputs) {
  if (state == GateState::closed && inputs.active) return {GateState::open, GateTransition::opened};
  if (state == GateState::open && mode == GateClosing::automatic && !inputs.active && !inputs.occupied) {
    return {GateState::closed, GateTransition::closed};
  }
  return {state, GateTransition::none};
}

}  // namespace gridwright
