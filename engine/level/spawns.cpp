#include "engine/level/spawns.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "engine/base/text.hpp"
#include "engine/rules/basics.hpp"

namespace gridwright {

std::optional<std::string> Spawns::add(const std::string& name, Maker maker) {
  const Piece* piece = resolver_->prefab(name);
  // A suggestion costs a pass over all names, which a file full of mistakes must not multiply without end.
  if (constexpr int kMostSuggested = 200; piece == nullptr)
    return ++unknown_ <= kMostSuggested ? unknown_name("prefab", name, resolver_->prefab_names())
                                        : unknown_name("prefab", name, {});
  if (piece->has<Agent>() && maker == Maker::piece)
    return fmt::format("\"{}\" cannot be spawned, since it is an agent", name);
  if (prefabs_.contains(name)) return std::nullopt;
  if (!piece->held.empty()) return fmt::format("\"{}\" cannot be spawned, since it holds other entities", name);
  if (std::ranges::count(chain_, name) > 0) {
    return fmt::format("prefabs spawn each other for ever: {}, {}", join(chain_, ", "), name);
  }
  if (chain_.size() >= kDeepestNesting)
    return fmt::format("prefabs spawn each other more than {} deep", kDeepestNesting);
  std::optional<std::string> complaint;
  chain_.push_back(name);
  each_spawn(*piece, [&](const Schema& /*schema*/, const Field& /*field*/, const std::string& next) {
    if (!complaint) complaint = add(next);
  });
  chain_.pop_back();
  if (!complaint) prefabs_[name] = piece;
  return complaint;
}

}  // namespace gridwright
