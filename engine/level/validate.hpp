#pragma once

#include "engine/base/result.hpp"
#include "engine/level/resolver.hpp"

namespace gridwright {

/// Validation stops listing here, so that a file of nothing but mistakes is refused quickly.
inline constexpr std::size_t kMostProblems = 1000;

/// Errors first, each kind in the order of the file.
Problems validate(const Level& level, const Catalog& catalog);
Problems validate(const Level& level, const Resolver& resolver);

/// The first error, if there is one.
std::optional<Error> first_error(const Problems& problems);

}  // namespace gridwright
