#include "engine/rules/loop_finder.hpp"

#include <algorithm>
#include <bit>
#include <numeric>

namespace gridwright {
namespace {

std::uint64_t hash_of_row(const Change& change, const Word* row) {
  if (row == nullptr) return 0;
  std::uint64_t hash = std::uint64_t{change.entity.index} << 16U | change.schema->id;
  const auto mix = [&](unsigned byte) {
    hash = (hash ^ byte) * 0x9E3779B97F4A7C15U;
    hash ^= hash >> 29U;
  };
  mix(0);
  for (const Field& field : change.schema->fields)
    std::for_each_n(reinterpret_cast<const unsigned char*>(row) + field.offset, field.size, mix);
  return hash;
}

bool has_no_new_cell(const std::vector<Cell>& trail, std::size_t earlier) {
  const std::span<const Cell> old = std::span(trail).first(std::min(earlier, trail.size()));
  return std::ranges::all_of(std::span(trail).subspan(old.size()),
                             [&](Cell cell) { return std::ranges::find(old, cell) != old.end(); });
}

}  // namespace

void LoopFinder::remember(const Moment& now) {
  jobs_.clear();
  for (const auto& step : now.queue->wave()) jobs_.push_back(step.job);
  steps_ = now.queue->trace().size();
  writes_ = writes_summed_ = now.world->journal()->size();
  marks_ = now.marks;
  trail_ = now.trail->size();
  sum_ = 0;
}

/// The sum only suggests it, and a turn must never be taken back on a guess.
bool LoopFinder::is_world_as_it_was(const World& world) {
  const Journal& journal = *world.journal();
  const std::span<const Change> changes = journal.changes();
  if (std::ranges::count(changes.subspan(writes_), nullptr, &Change::schema) > 0) return false;
  const auto row_of = [&](std::size_t i) { return std::pair(changes[i].entity.index, changes[i].schema->id); };
  order_.resize(changes.size() - writes_);
  std::iota(order_.begin(), order_.end(), writes_);
  std::ranges::sort(order_, {}, [&](std::size_t i) { return std::pair(row_of(i), i); });
  for (std::size_t i = 0; i < order_.size(); ++i) {
    if (i > 0 && row_of(order_[i - 1]) == row_of(order_[i])) continue;
    const Change& first = changes[order_[i]];
    const Word* then = journal.before(first);
    const Word* row = world.row(first.entity, first.schema->id);
    if ((then == nullptr) != (row == nullptr) || (row != nullptr && !first.schema->equal(then, row))) return false;
  }
  return true;
}

bool LoopFinder::has_looped(int wave, const Moment& now) {
  if (wave > kFirstWave) {
    const Journal& journal = *now.world->journal();
    for (const Change& change : journal.changes().subspan(std::exchange(writes_summed_, journal.size()))) {
      sum_ += change.schema == nullptr
                  ? 1
                  : hash_of_row(change, journal.after(change)) - hash_of_row(change, journal.before(change));
    }
    if (sum_ == 0 && now.marks == marks_ &&
        std::ranges::equal(now.queue->wave(), jobs_, {}, &ConsequenceQueue::Step::job) &&
        has_no_new_cell(*now.trail, trail_) && is_world_as_it_was(*now.world)) {
      loop_.clear();
      for (const auto& step : std::span(now.queue->trace()).subspan(steps_)) loop_.push_back(step.job.consequence);
      return true;
    }
  }
  if (std::has_single_bit(static_cast<unsigned>(wave))) remember(now);
  return false;
}

}  // namespace gridwright
