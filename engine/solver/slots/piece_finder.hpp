#pragma once

#include "engine/solver/slots/abstract_state.hpp"

namespace gridwright::slots {

/// Finds the pieces of some kinds on a board, through the planes that its rules keep anyway.
class PieceFinder {
 public:
  PieceFinder(const RuleModel& model, const language::SlotRules& rules, const KindSet& kinds);

  /// Calls `visit(Piece)` once for each.
  template <class Visit>
  void each(const language::SlotBoard& board, Visit visit) const {
    for (const Source& source : sources_) {
      for (std::uint32_t word = 0; word < board.rules().words; ++word) {
        const std::uint32_t rest = model_->cells - word * 64;
        const Word all = rest < 64 ? bit(rest) - 1 : ~Word{0};
        each_bit(source.plane != 0 ? board.planes()[source.plane + word] : all, [&](std::uint32_t place) {
          const std::uint32_t slot = model_->slot(word * 64 + place, source.layer);
          const Code code = model_->codes[board.occupant(slot)];
          if (has_bit(source.codes, code)) visit(Piece::of(slot, code));
        });
      }
    }
  }
  /// Nothing if there are too many.
  std::optional<AbstractState> all(const language::SlotBoard& board) const {
    AbstractState state;
    bool fits = true;
    each(board, [&](Piece piece) { fits &= state.add(piece); });
    return fits ? std::optional(state) : std::nullopt;
  }

 private:
  struct Source {
    std::uint32_t plane = 0;  ///< Its first word, or 0 to look at every cell.
    std::uint32_t layer = 0;
    Codes codes = 0;
  };

  const RuleModel* model_;
  std::vector<Source> sources_;
};

}  // namespace gridwright::slots
