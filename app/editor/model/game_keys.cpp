#include "app/editor/model/game_keys.hpp"

#include <algorithm>

namespace gridwright::editor {
namespace {

/// Objects have no identity, so one is as good as another of its kind.
bool looks_the_same(const Board& one, const Board& other) {
  const auto is_alike = [](const EntitySpec& a, const EntitySpec& b) {
    return a.prefab == b.prefab && a.components == b.components;
  };
  bool is_same = true;
  one.each_difference(other, [&](Cell cell) {
    is_same = is_same && std::ranges::is_permutation(one.at(cell), other.at(cell), is_alike);
  });
  return is_same;
}

Board board_at(Timeline& timeline, Point point) {
  timeline.go_to(point);
  return timeline.to_level().board;
}

/// Leaves the cursor anywhere if there is no such key.
bool go_before_last_change(Timeline& timeline, Point from, const Board& shown) {
  const std::vector<Action> actions = timeline.recording().actions_to(from);
  for (int turn = from.turn; turn > 0; --turn) {
    if (actions[static_cast<std::size_t>(turn - 1)] == Action::wait) continue;
    const Board after = board_at(timeline, {from.branch, turn});
    const Board before = board_at(timeline, {from.branch, turn - 1});
    if (!looks_the_same(before, after) && !looks_the_same(before, shown)) return true;
  }
  return false;
}

}  // namespace

void GameKeys::undo(Timeline& timeline) {
  const Point start = timeline.cursor();
  const Board shown = timeline.to_level().board;
  if (go_before_last_change(timeline, start, shown)) return;
  while (!restarts_.empty()) {
    const Point left = timeline.recording().clamped(restarts_.back());
    restarts_.pop_back();
    if (!looks_the_same(board_at(timeline, left), shown) || go_before_last_change(timeline, left, shown)) return;
  }
  // Keys that led nowhere need not count.
  const bool is_as_at_first = looks_the_same(board_at(timeline, {start.branch, 0}), shown);
  if (!is_as_at_first) timeline.go_to(start);
}

bool is_plain_play(const Timeline& timeline) {
  return are_plain_moves(timeline.state(), timeline.recording().actions_to(timeline.cursor()));
}

}  // namespace gridwright::editor
