#pragma once

#include <map>

#include "engine/debug/recording.hpp"

namespace gridwright {

/// Finds the entities of one level's first state in another's: by id, else by prefab and where they start.
class EntityMatcher {
 public:
  EntityMatcher(State old_start, State new_start) : old_(std::move(old_start)), new_(std::move(new_start)) {}

  /// No entity if the edit removed it, or moved one that has no id.
  Entity of(Entity entity);

 private:
  Entity search(Entity entity);

  State old_;
  State new_;
  std::map<std::uint32_t, Entity> found_;
};

/// The same tree of plays on an edited level. Actions after an earlier end are kept, as empty turns.
struct Rerun {
  Recording recording;
  EntityMatcher matcher;
  std::optional<int> first_difference{};  ///< The first turn of the compared branch whose writes are not the same.
  std::size_t edits_dropped = 0;          ///< What-if edits that no longer apply.
  std::size_t actions_dropped = 0;        ///< Those that the level no longer has, which have become `wait`.
};

/// Fails only if the level is invalid.
Result<Rerun> rerun(const Recording& old, const Level& level, std::size_t compared_branch);

}  // namespace gridwright
