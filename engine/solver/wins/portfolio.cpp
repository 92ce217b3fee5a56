#include "engine/solver/wins/portfolio.hpp"

#include <algorithm>

#include "engine/platform/memory.hpp"
#include "engine/solver/fess/feature_search.hpp"
#include "engine/solver/wins/guided_search.hpp"
#include "engine/solver/wins/own_expander.hpp"
#include "engine/solver/wins/shortener.hpp"

namespace gridwright {
namespace {

// On the quickest levels, a million of the proof's work takes only a quarter of a second.

/// Until the proof has done this much it runs alone, so that easy levels pay nothing.
constexpr std::uint64_t kProofAlone = 10'000;
constexpr std::uint64_t kProofAloneForAnyWin = 2'000;
/// From here on a proof is unlikely to be nearly done.
constexpr std::uint64_t kLongProof = 16'000'000;
constexpr std::uint64_t kLongProofWithManyBoxes = 4'000'000;
/// Once the finders have done this much, a win is unlikely to be near either.
constexpr std::uint64_t kLongHunt = 20'000'000;

/// Of placing the boxes. With the first a proof may well fail, and with the second it will, as a rule.
constexpr std::uint64_t kManyWays = std::uint64_t{1} << 20U;
constexpr std::uint64_t kHopelessWays = std::uint64_t{1} << 32U;

constexpr std::uint64_t kRoomToBegin = 1U << 20U;

constexpr int kGreedyPercent = 800;
/// Each follows when the one before has a win, or nothing left to try.
constexpr std::array kFallingPercents{300, 200, 150, 125};

/// In how many ways the boxes can stand, counted up to kHopelessWays.
std::uint64_t ways_to_place_boxes(const Expander& expander) {
  const FloorPlan* plan = expander.plan();
  if (plan == nullptr || expander.bound() == nullptr) return 1;
  const std::uint64_t room = std::min(plan->count(), expander.bound()->room_for_pushed());
  const std::uint64_t boxes = std::min<std::uint64_t>(plan->deliveries(), room);
  std::uint64_t ways = 1;
  for (std::uint64_t i = 0; i < std::min(boxes, room - boxes) && ways < kHopelessWays; ++i)
    ways = ways * (room - i) / (i + 1);
  return ways;
}

}  // namespace

Portfolio::Portfolio(const Expander& primary, const SolveOptions& options, BestWin& best)
    : primary_(&primary),
      options_(&options),
      best_(&best),
      expansion_work_(expansion_work(primary)),
      ways_(ways_to_place_boxes(primary)) {}

std::uint64_t Portfolio::percent_of_proof() const {
  // Many boxes that are all near their goals can still be proved.
  constexpr int kLongWin = 250;
  const bool is_long = proof_work_ >= kLongProof;
  const bool has_stalled = ways_ >= kManyWays && proof_work_ >= kLongProofWithManyBoxes;
  const bool is_hopeless =
      has_stalled || (ways_ >= kHopelessWays && (!best_->exists() || best_->to_beat() >= kLongWin));
  if (best_->exists() && is_hopeless) return 100;
  if (best_->exists()) return is_long ? 25 : 6;
  if (is_hopeless && spent_ < kLongHunt) return 900;
  if (options_->any_win) return 200;
  return is_long || is_hopeless ? 100 : 8;
}

void Portfolio::earn(std::uint64_t work) {
  proof_work_ += work;
  if (proof_work_ >= (options_->any_win ? kProofAloneForAnyWin : kProofAlone)) earned_ += work * percent_of_proof();
}

void Portfolio::earn_for_table(std::uint64_t expansions) {
  // A table's cost is told in the expansions of a small level.
  constexpr std::uint64_t kSmallExpansion = 4;
  earn(expansions * std::min(expansion_work_, kSmallExpansion));
}

void Portfolio::earn_last_turn() {
  earned_ += proof_work_ * 50;
  for (Seat& seat : seats_) seat.is_done = seat.is_done && !seat.was_evicted;
}

bool Portfolio::is_wanted(const Seat& seat) const {
  return !seat.is_done && best_->exists() == (seat.role == Role::shortening || seat.role == Role::weighted);
}

std::uint64_t Portfolio::share_of(const Seat& seat) const {
  if (seat.role == Role::features) return ways_ >= kManyWays ? 40 : 2;
  return seat.role == Role::shortening ? 3 : 1;
}

bool Portfolio::is_due() const {
  return earned_ > spent_ * 100 && !best_->is_enough() &&
         std::ranges::any_of(seats_, [this](const Seat& seat) { return is_wanted(seat); });
}

std::unique_ptr<WinFinder> Portfolio::make(Role role) const {
  const std::uint64_t most_states = options_->max_states / 2;
  switch (role) {
    // It counts no states, and its first slice alone would go past a low limit on them.
    case Role::features: return most_states >= kSliceWork ? make_feature_search(*primary_) : nullptr;
    case Role::greedy: return make_weighted_search(*primary_, *best_, most_states, kGreedyPercent);
    case Role::novelty: return make_novelty_search(*primary_, *best_, most_states);
    case Role::shortening: return make_shortener(*primary_, *best_, most_states);
    case Role::weighted: break;
  }
  return make_weighted_search(*primary_, *best_, most_states, kFallingPercents.at(weight_number_));
}

bool Portfolio::advance(const Deadline& deadline) {
  Seat& seat = *std::ranges::min_element(seats_, {}, [this](const Seat& each) {
    return is_wanted(each) ? each.spent / share_of(each) : ~std::uint64_t{0};
  });
  if (!seat.finder) {
    seat.was_evicted = room_ < bytes_ + kRoomToBegin;
    if (!seat.was_evicted) seat.finder = make(seat.role);
  }
  if (!seat.finder) {
    seat.is_done = true;
    return true;
  }
  const std::uint64_t work = 1 + seat.finder->advance(deadline);
  seat.spent += work;
  spent_ += work;
  const bool replays = best_->offer(seat.finder->win());
  // A limit on states is also meant to keep a search short.
  if (seat.finder->is_finished() || seat.spent / expansion_work_ > options_->max_states / 2) retire(seat);
  take_stock();
  return replays;
}

void Portfolio::retire(Seat& seat) {
  seat.finder.reset();
  seat.is_done = seat.role != Role::weighted || ++weight_number_ == kFallingPercents.size();
}

void Portfolio::take_stock() {
  bytes_ = 0;
  for (Seat& seat : seats_) {
    if (!is_wanted(seat)) seat.finder.reset();
    if (seat.finder) bytes_ += seat.finder->bytes();
  }
}

void Portfolio::fit_in(std::uint64_t most_bytes) {
  room_ = most_bytes;
  while (bytes_ > most_bytes) {
    Seat& largest =
        *std::ranges::max_element(seats_, {}, [](const Seat& seat) { return seat.finder ? seat.finder->bytes() : 0; });
    largest.is_done = largest.was_evicted = true;
    take_stock();
    return_free_memory();
  }
}

}  // namespace gridwright
