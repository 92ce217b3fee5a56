#pragma once

#include <map>
#include <string>

#include "engine/rules/state.hpp"

namespace gridwright {

/// Names the entities of one turn, even those made in play that do not exist in `state`, such as a spent shot.
/// Both arguments must outlive it.
class Labels {
 public:
  Labels(const State& state, const Journal& journal);

  const State& state() const { return *state_; }
  /// As `entity_label`.
  std::string operator()(Entity entity) const;
  /// The prefab, or for what is made in play without one its appearance.
  Symbol kind(Entity entity) const;

 private:
  const State* state_;
  std::map<std::pair<std::uint32_t, std::uint32_t>, Symbol> passing_;  ///< By index and version.
};

}  // namespace gridwright
