#pragma once

#include <cstdint>
#include <memory>

#include "engine/solver/best_win.hpp"
#include "engine/solver/expander.hpp"
#include "engine/solver/win_finder.hpp"

namespace gridwright {

/// A vicinity search around the best win, which must exist and outlive it. It goes on after a win: offer each to
/// `best` before the next slice. It is finished when it has tried everything, or would need more than so many states.
std::unique_ptr<WinFinder> make_shortener(const Expander& primary, const BestWin& best, std::uint64_t most_states);

}  // namespace gridwright
