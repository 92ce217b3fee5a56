#include "engine/analysis/visited_states.hpp"

#include <algorithm>

namespace gridwright {
namespace {

/// So that the edges of a graph, one for each state and action, can be counted in 32 bits.
constexpr std::uint64_t kMostEdges = 3'500'000'000;

}  // namespace

VisitedStates::VisitedStates(SearchSpace space, const Budget& budget, std::size_t extra_bytes)
    : space_(std::move(space)),
      layout_(space_),
      max_states_(std::min(budget.max_states(), kMostEdges / space_.first_actions.size())),
      max_bytes_(budget.max_bytes()),
      extra_bytes_(extra_bytes),
      store_(layout_.bits(), StateStore::Load::high) {}

void VisitedStates::load(Trial& trial, std::uint32_t number, int depth, std::optional<std::int64_t> score) {
  World& world = trial.state_.world();
  world.rollback();
  key_.resize(layout_.words());
  store_.read_key(number, key_);
  trial.key_.resize(key_.size());
  layout_.unpack(world, trial.key_.data(), key_.data());
  Game game = trial.state_.game();
  if (space_.counts_turns) game.turn = space_.start.turn() + depth;
  game.score = score.value_or(game.score);
  const auto row = std::bit_cast<std::array<Word, kRowWords<Game>>>(game);
  world.restore_row(State::kGameEntity.index, schema_of<Game>(), row.data());
}

std::optional<std::uint32_t> VisitedStates::keep(Trial& trial, std::uint32_t parent, Action action) {
  if (trial.journal_.empty()) return parent;
  if (limit_ != Limit::none) return std::nullopt;
  do {
    trial.key_.resize(layout_.words());
    key_ = trial.key_;
  } while (!layout_.pack(trial.state_.world(), trial.journal_, key_.data()));
  const std::uint64_t hash = hash_key(key_);
  if (const std::uint32_t known = store_.find(key_, hash); known != StateStore::kNone) return known;

  if (size() >= max_states_) limit_ = Limit::states;
  // Callers keep their extra in deques, whose blocks cost about a tenth more than they hold.
  if (store_.bytes_with(1, layout_.bits()) + layout_.bytes() + (size() + 1) * extra_bytes_ * 9 / 8 > max_bytes_)
    limit_ = Limit::memory;
  if (limit_ != Limit::none) return std::nullopt;
  store_.make_room(1, layout_.bits());
  return store_.find_or_add(key_, hash, parent, static_cast<std::uint16_t>(action));
}

}  // namespace gridwright
