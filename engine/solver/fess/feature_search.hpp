#pragma once

#include <memory>

#include "engine/solver/expander.hpp"
#include "engine/solver/win_finder.hpp"

namespace gridwright {

/// A search by features for a level whose boxes are to be pushed to goals. Null for any other, and for a very large
/// floor. It does next to nothing until it is advanced.
std::unique_ptr<WinFinder> make_feature_search(const Expander& primary);

}  // namespace gridwright
