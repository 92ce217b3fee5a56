#pragma once

#include "engine/language/rewriter.hpp"

namespace gridwright::language {

/// Keeps the entities as the slots are, through the journal, for all that draws, saves or explains a state.
class SlotMirror {
 public:
  /// For the board's changes from `first` on. A kind that has left one slot and come to another has moved.
  /// The writes are put down to `system`, if one is named.
  void follow(Round& round, std::size_t first, Symbol system = {}, Offset direction = {});
  /// For an observer.
  static void tell_intent(Round& round, std::uint32_t slot, Intent intent);

 private:
  struct Piece {
    Occupant occupant = kVacant;
    std::uint32_t slot = 0;
    Entity entity{};
  };

  std::vector<Piece> leaving_;
  std::vector<Piece> arriving_;
};

}  // namespace gridwright::language
