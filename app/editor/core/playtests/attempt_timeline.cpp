#include "app/editor/core/playtests/attempt_timeline.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <vector>

#include "engine/base/text.hpp"
#include "engine/debug/play_file.hpp"
#include "engine/playtest/matching.hpp"
#include "engine/playtest/replay.hpp"

namespace gridwright::editor {
namespace {

/// Every line of play that an attempt went down. Node 0 is the start.
class AttemptTree {
 public:
  std::size_t after(std::size_t node, Action action) {
    const auto [child, is_new] = children_.try_emplace({node, action}, nodes_.size());
    if (is_new) nodes_.push_back({node, action, nodes_[node].actions + 1});
    return child->second;
  }

  /// Plays the way to the node that is not recorded yet, on a new branch unless it is the first to be recorded.
  void record(Recording& recording, std::size_t node, const std::string& name, const SearchMonitor& monitor) {
    std::vector<std::size_t> way;
    for (; !nodes_[node].point; node = nodes_[node].parent) way.push_back(node);
    const bool is_first = !std::exchange(has_recorded_, true);
    if (is_first) recording.rename(0, name);
    if (way.empty() || recording.branches().size() >= kMostPlayBranches) return;
    std::ranges::reverse(way);
    const std::size_t branch = is_first ? 0 : recording.fork(*nodes_[node].point, name);
    for (const std::size_t next : way) {
      if (monitor.cancel) return;
      recording.append(branch, nodes_[next].action);
      nodes_[next].point = Point{branch, recording.branch(branch).last_turn()};
    }
  }

  /// Where so many of the actions that lead to the node have been played.
  std::optional<Point> point(std::size_t node, int actions) const {
    while (nodes_[node].actions > actions) node = nodes_[node].parent;
    return nodes_[node].point;
  }

 private:
  struct Node {
    std::size_t parent = 0;
    Action action{};
    int actions = 0;
    std::optional<Point> point{};
  };

  std::vector<Node> nodes_{{.point = Point{}}};
  std::map<std::pair<std::size_t, Action>, std::size_t> children_;
  bool has_recorded_ = false;
};

struct AttemptWalk {
  AttemptTree tree{};
  std::vector<std::size_t> after_inputs{0};          ///< The node, by how many inputs have been applied.
  std::vector<std::pair<std::size_t, bool>> left{};  ///< Nodes that were given up, and whether by a restart.
  std::string problem{};
};

AttemptWalk walk_through(Playthrough play, const playtest::Attempt& attempt, const SearchMonitor& monitor) {
  AttemptWalk walk;
  std::size_t node = 0;
  const auto goes_on = [&] { return !monitor.cancel && play.state().status() != GameStatus::won; };
  const auto follow = [&](playtest::Effect effect, Action action) {
    if (effect == playtest::Effect::undo || effect == playtest::Effect::restart) {
      walk.left.emplace_back(std::exchange(node, 0), effect == playtest::Effect::restart);
      for (const Action standing : play.actions()) node = walk.tree.after(node, standing);
    } else {
      node = walk.tree.after(node, action);
    }
    return goes_on();
  };
  for (std::size_t i = 0; i < attempt.inputs.size() && goes_on(); ++i) {
    if (const Result<Done> applied = playtest::apply_input(play, attempt, i, follow); !applied) {
      walk.problem = " It stops early: " + printable(applied.error().message) + ".";
      break;
    }
    walk.after_inputs.push_back(node);
  }
  return walk;
}

}  // namespace

Result<AttemptTimeline> timeline_of(const AttemptView& view, Level level, const Catalog& catalog,
                                    const SearchMonitor& monitor) {
  const playtest::Attempt& attempt = *view.report.attempt;
  const bool is_older = playtest::key_of(level, 0, catalog).fingerprint != attempt.fingerprint;
  Result<Playthrough> start = playtest::replay(level, attempt, 0, catalog);
  level.seed = attempt.seed;
  Result<Recording> recording = start ? Recording::of(level, catalog) : start.error();
  if (!recording) return recording.error();

  AttemptWalk walk = walk_through(*std::move(start), attempt, monitor);
  walk.tree.record(*recording, walk.after_inputs.back(), view.player + (is_older ? " (old)" : ""), monitor);
  for (const auto& [node, is_restart] : walk.left) {
    if (monitor.cancel) break;
    walk.tree.record(*recording, node,
                     fmt::format("{} {}", is_restart ? "restarted" : "undone", recording->branches().size()), monitor);
  }
  // One input can be many ticks, and a moment any of them.
  const auto point_at = [&](const playtest::Moment& moment) {
    return walk.tree.point(walk.after_inputs[std::min(moment.inputs, walk.after_inputs.size() - 1)], moment.actions);
  };
  std::vector<Bookmark>& bookmarks = recording->bookmarks();
  const auto mark = [&](const playtest::Moment& moment, const std::string& name) {
    const std::optional<Point> point = point_at(moment);
    if (point && !is_older && std::ranges::count(bookmarks, *point, &Bookmark::point) == 0)
      bookmarks.push_back({name, *point});
  };
  for (const playtest::Stretch& stretch : view.report.stretches)
    mark(stretch.began, stretch.move ? "Unwinnable: " + stretch.move->text : "Unwinnable by here");
  for (const playtest::Loss& loss : view.report.losses) mark(loss.moment, "Lost: " + loss.move.text);

  Point cursor = bookmarks.empty() ? Point{0, recording->branch(0).last_turn()} : bookmarks.front().point;
  if (view.moment) cursor = point_at(*view.moment).value_or(cursor);
  const std::string older =
      is_older ? "This attempt was at an older version of the level. It is replayed on this one." : "";
  return AttemptTimeline{Timeline(*std::move(recording), cursor), std::string(trim(older + walk.problem))};
}

}  // namespace gridwright::editor
