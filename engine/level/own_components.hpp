#pragma once

#include <memory>
#include <string>
#include <vector>

#include "engine/ecs/schema.hpp"
#include "engine/level/problem.hpp"

namespace gridwright {

inline constexpr std::size_t kMostOwnComponents = 256;
inline constexpr std::size_t kMostOwnFields = 256;

/// The types that a designer's field can have, as a file names them.
const std::vector<std::string>& own_field_types();

/// Turns a level's `components` into schemas, numbered after the C++ types. What is wrong is reported and left out.
std::vector<std::shared_ptr<const Schema>> declare_own_components(const Value& declarations, Problems& problems);

}  // namespace gridwright
