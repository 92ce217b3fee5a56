#pragma once

#include <string>

#include "engine/debug/timeline.hpp"
#include "engine/playtest/report.hpp"

namespace gridwright::editor {

/// An attempt to open, and where.
struct AttemptView {
  playtest::AttemptReport report;  ///< Of an older attempt, it has only the attempt.
  std::string player;
  /// Without it, at the first fatal move, or else at the end.
  std::optional<playtest::Moment> moment{};
};

struct AttemptTimeline {
  Timeline timeline;
  std::string notice{};
};

/// The first branch is the play as it ended. What was undone or restarted forks from it, and each move that made the
/// level unwinnable or lost it has a bookmark. An older attempt is played as far as the level has its actions.
Result<AttemptTimeline> timeline_of(const AttemptView& view, Level level, const Catalog& catalog,
                                    const SearchMonitor& monitor);

}  // namespace gridwright::editor
