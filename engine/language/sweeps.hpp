#pragma once

#include "engine/language/rewriter.hpp"

namespace gridwright::language {

/// Moves pieces other than the agent by their intents, as PuzzleScript does.
class Sweeper {
 public:
  static constexpr const char* kJam = "too many pieces are waiting on each other";

  /// Until nothing more can move. Those that could not keep their intents.
  void sweep(Round& round);
  /// A bit for the number of each rigid group that has marked a slot which could not move.
  static std::uint32_t failed_groups(Round& round);
  /// For an observer.
  static void note_stuck(Round& round);

 private:
  std::vector<Intents::Entry*> waiting_;
  std::vector<Entity> movers_;
};

}  // namespace gridwright::language
