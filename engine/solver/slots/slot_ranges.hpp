#pragma once

#include "engine/solver/slots/rule_model.hpp"

namespace gridwright::slots {

/// All that each slot can ever hold, even within a round, and all the sites at which each bracket can ever match. It is
/// the least fixed point of the variants and of movement, taken in any order.
class SlotRanges {
 public:
  /// The cells of a bracket's sites, one site after another.
  struct Sites {
    std::vector<std::uint32_t> cells;
    std::vector<std::uint32_t> through;  ///< Where each site starts in `cells`, listed for each cell that it covers.
    std::vector<std::uint32_t> starts;   ///< By cell: where its part of `through` starts.

    std::span<const std::uint32_t> covering(std::uint32_t cell) const {
      return std::span(through).subspan(starts[cell], starts[cell + 1] - starts[cell]);
    }
  };

  /// From some boards, each of which has a code for each slot. Null if that takes too much work.
  static std::shared_ptr<const SlotRanges> of(const RuleModel& model, std::span<const std::vector<Code>> boards);

  /// What the slot can hold with this intent. Anything can be still.
  Codes codes(std::uint32_t slot, std::uint32_t intent = kStill) const {
    return rows_[slot][intent == kAnyIntent ? kStill : intent];
  }
  bool may_match(std::size_t variant) const { return may_match_[variant]; }
  /// Only for a variant that may match.
  const Sites& sites(std::uint32_t bracket) const { return sites_[bracket]; }
  /// The kinds that can come to or leave some slot.
  const KindSet& changing() const { return changing_; }
  /// Those that can be given a heading.
  const KindSet& moving() const { return moving_; }
  std::uint64_t bytes() const;

 private:
  class Finder;

  std::vector<std::array<Codes, kIntents>> rows_;
  std::vector<bool> may_match_;
  std::vector<Sites> sites_;
  KindSet changing_;
  KindSet moving_;
};

}  // namespace gridwright::slots
