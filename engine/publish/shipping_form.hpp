#pragma once

#include <string>

#include "engine/base/result.hpp"
#include "engine/level/catalog.hpp"

namespace gridwright {

/// Past this many entities, those that are just a prefab stay so, since the file would be too large to read.
inline constexpr std::size_t kMostWrittenOut = 100'000;

/// The same level with every component and field of every entity written out, so that it needs no built-in prefab.
/// It is in no project. It keeps the prefabs that it may spawn, written out too. What cannot be resolved is kept as it
/// was written. In a level with rules, each piece and prefab also still names the prefab that it is built on.
Level shipping_form(const Level& level, const Catalog& catalog);

/// The bytes of the shipping form, once they have been read back as the same level and its solution, if any, has won.
Result<std::string> write_shipping_form(const Level& level, const Catalog& catalog);

}  // namespace gridwright
