#pragma once

#include "engine/solver/search_space.hpp"
#include "engine/solver/slots/abstract_graph.hpp"

namespace gridwright::slots {

/// What holds in all the states that one start can lead to, and the abstractions that may be worth searching.
struct SlotLevel {
  language::SlotBoard board;
  std::shared_ptr<const RuleModel> model{};
  std::shared_ptr<const SlotRanges> ranges{};
  std::optional<language::SlotBoard> restart_board{};
  std::vector<std::vector<Code>> starts{};  ///< The codes of those boards.
  std::vector<RuleModel::Goal> goals{};     ///< With those that are implied.

  /// For a bare start. Null if the model is, or its ranges take too long to find.
  static std::shared_ptr<const SlotLevel> of(const State& start, std::shared_ptr<const RuleModel> model);

  /// Calls `visit(variant)` for each that may match.
  template <class Visit>
  void each_variant(Visit visit) const {
    for (std::size_t number = 0; number < model->variants.size(); ++number) {
      if (ranges->may_match(number)) visit(model->variants[number]);
    }
  }
  /// Nothing unless each of those boards has one player, of one kind.
  std::optional<Piece> lone_player() const;
  /// Whether the conditions can hold while a slot has one of these codes.
  bool may_end_with(std::uint32_t cell, std::uint32_t layer, Codes codes) const;
  /// The kinds that a variant may put down.
  KindSet made() const;

  /// Nothing if it outgrows the limits.
  std::optional<AbstractGraph> explore(const KindSet& tracked, const KindSet& followed,
                                       const AbstractGraph::Limits& limits) const;
  /// Tracks as many of these kinds as the limits allow. Nothing if those are all among the `known`, which may be empty.
  std::optional<AbstractGraph> explore_some(KindSet tracked, const KindSet& known,
                                            const AbstractGraph::Limits& limits) const;
};

}  // namespace gridwright::slots
