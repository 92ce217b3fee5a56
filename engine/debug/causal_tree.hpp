#pragma once

#include "engine/debug/labels.hpp"
#include "engine/debug/turn_record.hpp"

namespace gridwright {

/// Something that happened in a turn, such as "box #7 presses plate #9".
struct CausalEvent {
  std::string text;
  std::optional<std::size_t> cause{};  ///< An earlier node.
  int depth = 0;
  int wave = 0;         ///< 0 for what was no consequence.
  std::size_t run = 0;  ///< It has happened once this run of the turn is over.
  Entity entity{};
  std::optional<Cell> cell{};
  int line = 0;  ///< Of the rule, if it is a match.
};

/// What set off what in one turn. The roots are matches of rules, and moves and events outside any wave.
struct CausalTree {
  std::vector<CausalEvent> nodes;           ///< Each is followed by all that it led to.
  std::vector<std::size_t> of_consequence;  ///< The node of each of the record's consequences.

  /// From the root down to a node, with " > " between. The middle of a very long chain is left out.
  std::string chain_to(std::size_t node) const;
};

CausalTree causal_tree(const TurnRecord& record, const Labels& labels);

}  // namespace gridwright
