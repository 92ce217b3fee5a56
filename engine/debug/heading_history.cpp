#include "engine/debug/heading_history.hpp"

namespace gridwright {
namespace {

constexpr std::size_t kMostKeptHeadings = 256;
constexpr int kRecentTurns = 16;

void follow_events(Headings& headings, const State& state, const Events& events) {
  if (events.journal != nullptr) headings.follow(state, *events.journal, events.changes);
}

}  // namespace

const Headings& HeadingHistory::at(const Timeline& timeline) {
  const Recording& recording = timeline.recording();
  if (identity_ == recording.identity() && revision_ == timeline.revision()) return current_;
  const Point cursor = timeline.cursor();
  current_ = after(recording, cursor.branch, cursor.turn - 1);
  follow_events(current_, timeline.state(), timeline.record().events(0, timeline.next_system()));
  if (timeline.next_system() == timeline.record().runs.size()) keep(recording, cursor.branch, cursor.turn, current_);
  revision_ = timeline.revision();
  return current_;
}

Headings HeadingHistory::after(const Recording& recording, std::size_t branch, int turn) {
  if (identity_ != recording.identity()) *this = {};
  identity_ = recording.identity();
  int known = turn;
  while (known >= 0 && !kept_.contains({recording.owner(branch, known), known})) --known;
  Headings headings = known >= 0 ? kept_.at({recording.owner(branch, known), known}) : Headings{};
  if (known >= turn) return headings;
  Replay replay(recording, branch, known + 1);
  do {
    follow_events(headings, replay.state(), replay.record().events());
    if (replay.turn() % stride_ == 0 || turn - replay.turn() < kRecentTurns)
      keep(recording, branch, replay.turn(), headings);
  } while (replay.turn() < turn && replay.next());
  return headings;
}

void HeadingHistory::keep(const Recording& recording, std::size_t branch, int turn, const Headings& headings) {
  const std::size_t owner = recording.owner(branch, turn);
  // More edits may yet change how that turn ends.
  if (recording.takes_edits(owner)) return;
  if (kept_.size() >= kMostKeptHeadings) {
    const auto is_between = [this](const auto& entry) { return entry.first.second % stride_ != 0; };
    std::erase_if(kept_, is_between);
    if (kept_.size() > kMostKeptHeadings / 2 && stride_ <= turn) stride_ *= 2;
    std::erase_if(kept_, is_between);
    if (kept_.size() >= kMostKeptHeadings) kept_.clear();
  }
  kept_[{owner, turn}] = headings;
}

}  // namespace gridwright
