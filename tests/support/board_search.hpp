#pragma once

#include <string>

#include "engine/rules/turn.hpp"
#include "tests/support/naive_search.hpp"

namespace gridwright::testing {

/// Whether two boards differ if the same pieces come in another entity order.
enum class EntityOrder { counts, ignored };

/// Every field of every piece that can change, with nothing of the slots that they have, and without the turn count
/// and the score. It holds interned text, so it means nothing outside this process.
std::string board_bytes(const State& state, EntityOrder order = EntityOrder::counts);

/// Whether rules have gone on until a bound stopped them, which takes as long as hundreds of other turns.
inline bool ran_to_a_bound(const StepOutcome& outcome) {
  return outcome.capped_line != 0 || (outcome.line != 0 && !outcome.is_cancelled);
}

struct BoardSearch {
  Verdict verdict = Verdict::unknown;
  int minimum = 0;
  std::size_t boards = 0;  ///< Those that were still in play, the start included.
};

/// As `naive_search`, but it compares `board_bytes`, so it also ends where pieces are made and removed again.
/// It gives up at a turn that runs to a bound.
BoardSearch search_boards(const State& start, std::size_t most_boards, EntityOrder order = EntityOrder::counts);

}  // namespace gridwright::testing
