#include "engine/analysis/state_table.hpp"

#include <algorithm>

#include "engine/solver/state_store.hpp"

namespace gridwright {
namespace {

constexpr std::size_t kFirstSlots = 64;
/// So that the edges of a graph, seven a state, can be counted in 32 bits.
constexpr std::uint64_t kMostStates = 500'000'000;

}  // namespace

StateTable::StateTable(SearchSpace space, const Budget& budget, std::size_t extra_bytes)
    : space_(std::move(space)),
      layout_(space_),
      max_states_(std::min(budget.max_states(), kMostStates)),
      max_bytes_(budget.max_bytes()),
      extra_bytes_(extra_bytes),
      columns_(layout_.words(), std::deque<Word>(1)) {
  rebuild_slots(kFirstSlots);
}

std::uint64_t StateTable::bytes_for(std::uint64_t states, std::uint64_t slots, std::size_t extra_bytes) const {
  const std::uint64_t each = layout_.words() * sizeof(Word) + sizeof(std::uint32_t) + sizeof(Action) + extra_bytes;
  // A deque's blocks cost about a tenth more than they hold.
  return states * each * 9 / 8 + slots * sizeof(std::uint32_t);
}

bool StateTable::fits(std::size_t slots) {
  if (bytes_for(size() + 1, slots, extra_bytes_) > max_bytes_) limit_ = Limit::memory;
  return limit_ == Limit::none;
}

void StateTable::read_key(std::uint32_t number, std::vector<Word>& key) const {
  key.assign(layout_.words(), 0);
  for (std::size_t word = 0; word < columns_.size(); ++word) key[word] = columns_[word][number];
}

std::uint32_t& StateTable::slot_of(const std::vector<Word>& key) {
  const auto holds_key = [&](std::uint32_t number) {
    std::size_t word = 0;
    while (word < columns_.size() && columns_[word][number] == key[word]) ++word;
    return word == columns_.size();
  };
  for (std::size_t index = hash_key(key.data(), key.size()) >> 32U;; ++index) {
    std::uint32_t& slot = slots_[index & (slots_.size() - 1)];
    if (slot == kEmpty || holds_key(slot)) return slot;
  }
}

void StateTable::rebuild_slots(std::size_t count) {
  slots_ = std::vector<std::uint32_t>();  // The old table goes before the new one comes.
  slots_.assign(count, kEmpty);
  std::vector<Word> key;
  for (std::uint32_t number = 0; number < size(); ++number) {
    read_key(number, key);
    slot_of(key) = number;
  }
}

void StateTable::load(Trial& trial, std::uint32_t number, int depth, std::optional<std::int64_t> score) {
  World& world = trial.state_.world();
  world.rollback();
  read_key(number, key_);
  trial.key_.resize(key_.size());
  layout_.unpack(world, trial.key_.data(), key_.data());
  Game game = trial.state_.game();
  if (space_.counts_turns) game.turn = space_.start.turn() + depth;
  game.score = score.value_or(game.score);
  const auto row = std::bit_cast<std::array<Word, kRowWords<Game>>>(game);
  world.restore_row(State::kGameEntity.index, schema_of<Game>(), row.data());
}

bool StateTable::pack(Trial& trial) {
  for (;;) {
    trial.key_.resize(layout_.words());
    key_ = trial.key_;
    if (layout_.pack(trial.state_.world(), trial.journal_, key_.data())) return true;
    if (!fits(slots_.size())) return false;
    while (columns_.size() < layout_.words()) columns_.emplace_back(size());
  }
}

std::optional<std::uint32_t> StateTable::keep(Trial& trial, std::uint32_t parent, Action action) {
  if (trial.journal_.empty()) return parent;
  if (limit_ != Limit::none || !pack(trial)) return std::nullopt;
  std::uint32_t& slot = slot_of(key_);
  if (slot != kEmpty) return slot;

  const std::size_t slot_count = slots_.size() * (std::size_t{size()} * 2 >= slots_.size() ? 2 : 1);
  if (size() >= max_states_) limit_ = Limit::states;
  if (!fits(slot_count)) return std::nullopt;
  slot = size();
  for (std::size_t word = 0; word < columns_.size(); ++word) columns_[word].push_back(key_[word]);
  parents_.push_back(parent);
  actions_.push_back(action);
  if (slot_count != slots_.size()) rebuild_slots(slot_count);
  return size() - 1;
}

void StateTable::set_parent(std::uint32_t number, std::uint32_t parent, Action action) {
  parents_[number] = parent;
  actions_[number] = action;
}

std::vector<Action> StateTable::actions_to(std::uint32_t number) const {
  std::vector<Action> actions;
  for (; number != 0; number = parents_[number]) actions.push_back(actions_[number]);
  std::ranges::reverse(actions);
  return actions;
}

}  // namespace gridwright
