#include "engine/solver/frontier.hpp"

#include <algorithm>

namespace gridwright {
namespace {

constexpr std::size_t kLargestBatch = 2048;
/// A batch may overshoot the win, so it stays small beside the work so far.
constexpr std::uint64_t kExpansionsForOneInBatch = 16;
constexpr std::size_t kPrefetchAhead = 12;

}  // namespace

Frontier::Frontier(ParallelExpander& expanders, const Deadline& deadline)
    : expanders_(&expanders), deadline_(&deadline), store_(expanders.primary().key_bits()) {
  open_.push(priority_, 0);
}

bool Frontier::is_finished() const {
  return !is_cut_short_ && (open_.empty() || (has_upper_bound() && open_.lowest() >= win_.actions));
}

int Frontier::lower_bound() const {
  return std::min(win_.actions, is_cut_short_ || open_.empty() ? priority_ : open_.lowest());
}

void Frontier::take_batch() {
  const std::size_t size =
      std::clamp<std::size_t>((expansions_ - dive_.expansions) / kExpansionsForOneInBatch, 1, kLargestBatch);
  priority_ = open_.lowest();
  batch_.clear();
  while (batch_.size() < size && !open_.empty() && open_.lowest() == priority_) {
    batch_.push_back(open_.pop());
    store_.prefetch(batch_.back());
  }
  std::size_t kept = 0;
  for (const std::uint32_t number : batch_) {
    if (store_.is_closed(number)) continue;
    store_.close(number);
    batch_[kept++] = number;
  }
  batch_.resize(kept);
  expansions_ += kept;
  if (dive_.actions == 0) dive_.priority = priority_;
  if (kept > 0 && priority_ == dive_.priority && store_.actions(batch_[0]) > dive_.actions)
    dive_ = {priority_, store_.actions(batch_[0]), expansions_};
}

Limit Frontier::advance(std::uint64_t most_states, std::uint64_t most_bytes) {
  is_cut_short_ = true;
  take_batch();
  const Expander::Cutoffs cutoffs{
      stale_below_, priority_,      has_upper_bound() ? win_.actions : expanders_->primary().too_many_actions(),
      deadline_,    fault_.empty(), true};
  const std::span<const Successors> results = expanders_->expand(store_, batch_, cutoffs);
  if (std::ranges::any_of(results, &Successors::is_cut_short))
    return deadline_->is_cancelled() ? Limit::cancelled : Limit::time;
  std::size_t children = 0;
  for (const Successors& successors : results) {
    children += successors.children.size();
    if (successors.win.actions < win_.actions) win_ = successors.win;
    if (fault_.empty()) fault_ = successors.fault;
    is_in_doubt_ = is_in_doubt_ || successors.is_in_doubt;
    was_too_deep_ = was_too_deep_ || successors.is_too_deep;
  }
  // Nothing in this batch could do better than its priority.
  if (win_.actions > priority_) {
    const std::uint32_t bits = expanders_->primary().key_bits();
    if (store_.bytes_with(children, bits) + open_.bytes() + dominance_.bytes() + children * sizeof(std::uint32_t) >
        most_bytes)
      return Limit::memory;
    store_.make_room(children, bits);
    for (const Successors& successors : results) {
      if (!store_successors(successors, most_states)) return Limit::states;
    }
  }
  is_cut_short_ = false;
  return Limit::none;
}

inline void Frontier::push_open(std::uint32_t number, std::uint32_t parent, const Successors::Child& child) {
  store_.set_parent(number, parent, static_cast<std::uint16_t>(child.actions));
  // A child's win is one of its parent's, so it is no shorter than the parent's bound either.
  open_.push(std::max(priority_, child.actions + child.estimate), number);
}

bool Frontier::store_successors(const Successors& successors, std::uint64_t most_states) {
  for (const Successors::Child& state : successors.postponed) {
    if (store_.is_closed(state.parent)) push_open(state.parent, store_.parent(state.parent), state);
  }
  const std::size_t words = expanders_->primary().key_words();
  const std::size_t count = successors.children.size();
  const bool has_reserves = expanders_->primary().has_reserves();
  for (std::size_t i = 0; i < std::min(count, kPrefetchAhead); ++i) store_.prefetch_slot(successors.children[i].hash);
  for (std::size_t i = 0; i < count; ++i) {
    if (store_.size() >= most_states) return false;
    if (i + kPrefetchAhead < count) store_.prefetch_slot(successors.children[i + kPrefetchAhead].hash);
    const Successors::Child& child = successors.children[i];
    const std::span key(&successors.keys[i * words], words);
    if (has_reserves && dominance_.is_needless(expanders_->primary(), store_, key, child.actions)) continue;
    const std::uint32_t number = store_.find_or_add(key, child.hash, child.parent, AStarStore::kUnreached);
    if (child.actions < store_.actions(number)) push_open(number, child.parent, child);
  }
  return true;
}

std::vector<Action> Frontier::winning_actions() const {
  return actions_to_win(expanders_->primary(), store_, win_.parent, *deadline_);
}

std::vector<Action> actions_to_win(Expander& expander, const AStarStore& store, std::uint32_t last,
                                   const Deadline& deadline) {
  std::vector<std::uint32_t> way{StateStore::kNone, last};
  while (way.back() != 0) way.push_back(store.parent(way.back()));
  std::vector<Action> actions;
  GracePeriod grace(deadline);
  for (std::size_t i = way.size() - 1; i > 0; --i) {
    if (!expander.append_edge(store, way[i], way[i - 1], grace, actions)) return {};
  }
  return actions;
}

}  // namespace gridwright
