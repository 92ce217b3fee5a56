#pragma once

#include <string>

#include "tests/support/naive_search.hpp"

namespace gridwright::testing {

/// Whether two boards differ if the same pieces come in another entity order.
enum class EntityOrder { counts, ignored };

/// Every field of every piece that can change, with nothing of the slots that they have, and without the turn count
/// and the score. It holds interned text, so it means nothing outside this process.
std::string board_bytes(const State& state, EntityOrder order = EntityOrder::counts);

struct BoardSearch {
  Verdict verdict = Verdict::unknown;
  int minimum = 0;
  std::size_t boards = 0;  ///< Those that were still in play, the start included.
};

/// As `naive_search`, but it compares `board_bytes`, so it also ends where pieces are made and removed again.
BoardSearch search_boards(const State& start, std::size_t most_boards, EntityOrder order = EntityOrder::counts);

}  // namespace gridwright::testing
