#include "engine/solver/fess/cell_search.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <limits>
#include <tuple>
#include <utility>

namespace gridwright::fess {
namespace {

constexpr int kTriesPerAdvisor = 4;
constexpr std::uint32_t kFirstOffers = 6;
/// Of the moves that are neither advised nor new: more than any of those weighs.
constexpr std::uint32_t kCommonWeight = 9;
constexpr std::size_t kMostNovelties = 1000;
constexpr std::size_t kSightingsPerTile = 2048;
constexpr std::size_t kMostSightings = 1U << 20U;
constexpr std::uint64_t kStudyPercent = 35;

using Advisor = bool (*)(const Features& now, const Features& next);

bool keeps_up(const Features& now, const Features& next) {
  return next.packed >= now.packed && next.regions <= now.regions && next.strays <= now.strays;
}

/// Each picks the best move of those that it likes.
constexpr std::array<Advisor, 7> kAdvisors{
    [](const Features& now, const Features& next) { return next.packed > now.packed; },
    [](const Features& now, const Features& next) { return next.packed > now.packed && keeps_up(now, next); },
    [](const Features& now, const Features& next) { return next.regions < now.regions && next.packed >= now.packed; },
    [](const Features& now, const Features& next) { return next.doors < now.doors && keeps_up(now, next); },
    [](const Features& now, const Features& next) { return next.hotspots < now.hotspots && keeps_up(now, next); },
    [](const Features& now, const Features& next) { return next.area > now.area && keeps_up(now, next); },
    [](const Features& now, const Features& next) { return next.strays < now.strays && next.packed >= now.packed; },
};

}  // namespace

CellSearch::CellSearch(Direction& direction, Rater rater, Referee& referee)
    : board_(&direction.board()),
      deadlocks_(&direction.deadlocks()),
      rater_(std::move(rater)),
      referee_(&referee),
      space_(rater_.style()),
      sightings_(std::min(kMostSightings, std::bit_ceil(kSightingsPerTile * board_->floor().count()))) {
  board_->spend(sightings_.size() / 64);
}

std::uint64_t CellSearch::bytes() const {
  return nodes_.capacity() * sizeof(Record) + tree_.bytes() + sightings_.size() + space_.bytes() + rater_.bytes();
}

Node CellSearch::add_root(const Situation& situation) { return add(situation, {.node = kNoNode}); }

Node CellSearch::step() {
  if (is_exhausted()) return kNoNode;
  const std::uint64_t before = board_->work();
  board_->spend(64);
  taken_ = space_.take();
  tree_.read(taken_.node, situation_);
  tree_.note_try(taken_.node, taken_.move);
  const bool is_alive = !deadlocks_->is_known_dead(situation_.position);
  if (is_alive && 100 * study_work_ < kStudyPercent * work_) {
    deadlocks_->study(situation_.position);
    study_work_ += board_->work() - before;
  }
  const Node node = is_alive ? try_taken() : kNoNode;
  work_ += board_->work() - before;
  return node;
}

Node CellSearch::try_taken() {
  if (taken_.has_more) {
    rater_.rate(situation_.position, moves_);
    offer_more(taken_.node);
  }
  if (!is_worth_playing(situation_.position, taken_.move) || !referee_->play(taken_.move, situation_)) return kNoNode;
  return add(situation_, taken_);
}

bool CellSearch::is_worth_playing(const Position& position, Move move) {
  planned_ = position;
  planned_.apply(move);
  return tree_.find(board_->enter(planned_)) == kNoNode && !deadlocks_->is_dead(planned_, move.to);
}

Node CellSearch::add(const Situation& situation, const Offer& by) {
  const Position& position = situation.position;
  const Node node = tree_.add(board_->enter(position), situation, by.node, by.move);
  if (node == kNoNode) return kNoNode;
  const Features now = rater_.rate(position, moves_);
  if (now.packed > most_packed_) advanced_at_ = work_;
  most_packed_ = std::max(most_packed_, now.packed);
  nodes_.push_back({space_.cell_for(now, by.node == kNoNode ? HashIndex::kAbsent : nodes_[by.node].cell),
                    rater_.style().accumulates ? by.weight : 0});
  offer_advice(node, position, now);
  offer_novelties(node, now);
  return node;
}

void CellSearch::offer_advice(Node node, const Position& position, const Features& now) {
  const Record& record = nodes_[node];
  const std::uint32_t weight = record.weight + (rater_.style().weighs_advice ? 1 : 0);
  std::vector<const RatedMove*> picked;
  std::vector<const RatedMove*> refused;
  for (const Advisor likes : kAdvisors) {
    for (int tries = 0; tries < kTriesPerAdvisor; ++tries) {
      const RatedMove* best = nullptr;
      for (const RatedMove& rated : moves_) {
        if ((best == nullptr || rated.rank < best->rank) && likes(now, rated.features) &&
            std::ranges::count(refused, &rated) == 0) {
          best = &rated;
        }
      }
      board_->spend(moves_.size() / 2);
      if (best == nullptr || std::ranges::count(picked, best) > 0) break;
      if (is_worth_playing(position, best->move)) {
        picked.push_back(best);
        space_.add(record.cell, {best->rank, node, weight, best->move});
        break;
      }
      refused.push_back(best);
    }
  }
}

/// Most of a position's moves are also its siblings', and have nothing to do with what has just changed. So a move
/// is offered the first time that a cell sees it, then the second, the fourth and so on, each time heavier.
void CellSearch::offer_novelties(Node node, const Features& now) {
  if (moves_.empty()) return;
  const Record& record = nodes_[node];
  const std::uint32_t weight = record.weight + (rater_.style().weighs_advice ? 2 : 1);
  if (moves_.size() > kMostNovelties) sort_best(kMostNovelties);
  for (const RatedMove& rated : std::span(moves_).first(std::min(moves_.size(), kMostNovelties))) {
    const auto splits = static_cast<std::uint8_t>(rated.features.regions - now.regions);
    const std::uint64_t sign = std::uint64_t{record.cell} << 40U | std::uint64_t{splits} << 32U |
                               std::uint64_t{rated.move.from} << 16U | rated.move.to;
    std::uint8_t& seen = sightings_[scrambled(sign) & (sightings_.size() - 1)];
    if (seen == std::numeric_limits<std::uint8_t>::max() || !std::has_single_bit(++seen)) continue;
    space_.add(record.cell,
               {rated.rank, node, weight + static_cast<std::uint32_t>(std::countr_zero(seen)), rated.move});
    board_->spend(4);
  }
  const RatedMove& best = *std::ranges::min_element(moves_, {}, &RatedMove::rank);
  space_.add(record.cell, {best.rank, node, record.weight + kCommonWeight, best.move, true});
  board_->spend(moves_.size());
}

/// The rest are seldom tried, so they are listed again when they are wanted, and offered a few at a time.
void CellSearch::offer_more(Node node) {
  Record& record = nodes_[node];
  const std::size_t end = std::min<std::size_t>(moves_.size(), std::max(kFirstOffers, 4 * record.offered));
  sort_best(end);
  for (std::size_t i = record.offered; i < end; ++i) {
    const bool has_more = i + 1 == end && end < moves_.size();
    space_.add(record.cell, {moves_[i].rank, node, record.weight + kCommonWeight, moves_[i].move, has_more});
  }
  record.offered = static_cast<std::uint32_t>(end);
}

void CellSearch::sort_best(std::size_t count) {
  std::ranges::partial_sort(moves_, moves_.begin() + static_cast<std::ptrdiff_t>(count), {},
                            [](const RatedMove& rated) { return std::tie(rated.rank, rated.move); });
  board_->spend(moves_.size() + 16 * count);
}

}  // namespace gridwright::fess
