#include "engine/analysis/state_graph.hpp"

#include <algorithm>
#include <array>
#include <stdexcept>

#include "engine/analysis/dead_ends.hpp"
#include "engine/platform/memory.hpp"

namespace gridwright {
namespace {

/// So that the edges, one at most for each state and action, can be counted in 32 bits.
constexpr std::uint64_t kMostGraphEdges = 3'500'000'000;
constexpr std::uint32_t kStatesInTask = 32;
/// A batch's buffers stay small beside the graph, and within the processor's cache.
constexpr std::uint32_t kStatesForOneInBatch = 16;
constexpr std::size_t kBatchWords = 1U << 14U;
constexpr std::size_t kLargestBatch = 2048;
constexpr std::size_t kChildrenAhead = 16;

/// Where every turn count is a state of its own, the states would only end with the memory.
bool is_endless(const SearchSpace& space) {
  return space.turn_horizon >= std::numeric_limits<int>::max() && !space.start.setup().turn_limit;
}

SearchSpace space_to_count(const State& start, const Budget& budget, Detail detail) {
  const auto& program = start.setup().program;
  const bool is_game = program && program->settings().as_puzzlescript;
  return is_game && !budget.remaining().plain ? laid_bare(narrow(start), detail) : narrow(start);
}

}  // namespace

/// What the states of one task lead to.
struct alignas(64) StateGraph::Expansion {
  struct Source {
    std::uint32_t cell = 0;
    std::uint32_t children_end = 0;
    bool is_dead = false;
    std::optional<Action> win{};
  };
  struct Child {
    std::uint64_t hash = 0;
    std::uint32_t number = kUnseen;
    std::uint32_t first_word = 0;
    std::uint32_t words = 0;
    Action action{};
    bool is_packed = false;  ///< Otherwise the compressor has yet to learn it.
  };

  std::span<const Word> key_of(const Child& child) const { return {&keys[child.first_word], child.words}; }

  std::vector<Source> sources;
  std::vector<Child> children;
  std::vector<Word> keys;
  std::vector<Word> buffer;
  bool is_whole = false;
  bool is_in_doubt = false;
};

StateGraph::StateGraph(const State& start, const Budget& budget, std::optional<int> most_actions, Detail detail)
    : space_(space_to_count(start, budget, detail)),
      most_actions_(most_actions),
      max_states_(std::min(budget.max_states(), kMostGraphEdges / space_.first_actions.size())),
      max_bytes_(budget.max_bytes()),
      steppers_(space_, Pruner(space_, budget, most_actions), budget.remaining().threads),
      has_bound_(steppers_.primary().pruner().has_bound()),
      store_(packed_bits(), StateStore::Load::high),
      edges_(space_.start.world().size().area()) {
  if (most_actions) {
    list_states(budget);
    return;
  }
  list_states(budget.with_time_share(0.9));
  each_state(described_, budget, [this](Stepper& stepper, std::uint32_t state, std::size_t /*thread*/) {
    const bool dead = is_dead(stepper, state, edges_.depth_of(state));
    edges_.describe(state, dead ? StateEdges::Kind::dead : StateEdges::Kind::open, stepper.player_cell());
  });
}

std::uint64_t StateGraph::bytes_with(std::size_t states, std::size_t edges) const {
  const std::uint64_t keys =
      store_.bytes_with(states, packed_bits()) + compressor_.bytes() + steppers_.primary().bytes();
  const std::uint64_t afterwards =
      most_actions_ ? 0 : DeadEnds::bytes_for(size() + states, edges_.edge_count() + edges);
  return edges_.bytes_with(edges) + std::max(keys, afterwards);
}

inline void StateGraph::load(Stepper& stepper, std::uint32_t state, int depth, std::vector<Word>& buffer) const {
  const std::size_t words = stepper.key_words();
  buffer.resize(words + compressor_.words());
  store_.read_key(state, std::span(buffer).subspan(words));
  if (words > 1) compressor_.unpack(&buffer[words], std::span(buffer).first(words));
  stepper.load(words > 1 ? std::span(buffer).first(words) : std::span(buffer).subspan(1, 1), depth);
}

/// All that a dead state leads to is dead. So the bound is asked only about the children of live ones, as in the
/// solver.
inline bool StateGraph::is_dead(Stepper& stepper, std::uint32_t state, int depth) const {
  return (state != 0 && edges_.kind(store_.parent(state)) == StateEdges::Kind::dead) || stepper.is_ruled_out(depth);
}

void StateGraph::list_states(const Budget& budget) {
  std::vector<Expansion> expansions;
  for (int depth = 0; expanded_ < size() && limit_ == Limit::none; ++depth) {
    if ((most_actions_ && minimum() > 0) || is_in_doubt_) break;
    if (minimum() > 0 && depth >= 2 * minimum() && is_endless(space_)) limit_ = Limit::actions;
    const std::uint32_t end = size();
    while (expanded_ < end && limit_ == Limit::none) {
      // In the whole graph, a table saves only edges.
      const std::uint64_t for_table = most_actions_ ? max_bytes_ / 4 : std::uint64_t{2} * size();
      const std::uint64_t spare = max_bytes_ - std::min(max_bytes_, bytes());
      if (steppers_.primary().pruner().strengthen(expanded_, std::min(for_table, spare), budget))
        steppers_.forget_copies();
      expand_batch(end, depth, budget, expansions);
      budget.show_search(size(), depth);
    }
    if (size() > end) edges_.add_depth(end);
  }
}

void StateGraph::expand_batch(std::uint32_t layer_end, int depth, const Budget& budget,
                              std::vector<Expansion>& expansions) {
  const std::size_t wanted = std::min(
      {std::size_t{size() / kStatesForOneInBatch}, kBatchWords / steppers_.primary().key_words(), kLargestBatch});
  const std::uint32_t end =
      std::min(layer_end, expanded_ + std::max(kStatesInTask, static_cast<std::uint32_t>(wanted)));
  const std::size_t tasks = (end - expanded_ + kStatesInTask - 1) / kStatesInTask;
  expansions.resize(std::max(expansions.size(), tasks));
  const bool is_slow = space_.has_slow_steps() || space_.start.lifecycle().may_fail();
  steppers_.run(tasks, [&](Stepper& stepper, std::size_t task, std::size_t /*thread*/) {
    Expansion& expansion = expansions[task];
    expansion.sources.clear();
    expansion.children.clear();
    expansion.keys.clear();
    const std::uint32_t first = expanded_ + static_cast<std::uint32_t>(task) * kStatesInTask;
    const std::uint32_t last = std::min(end, first + kStatesInTask);
    for (std::uint32_t state = first; state < last; ++state) {
      if ((state == first || is_slow) && budget.spent() != Limit::none) break;
      expand(stepper, state, depth, expansion);
    }
    expansion.is_whole = expansion.sources.size() == last - first;
    expansion.is_in_doubt = stepper.slots() != nullptr && stepper.slots()->is_in_doubt;
    look_up(expansion);
  });
  if (!make_room(std::span(expansions).first(tasks))) return;
  for (std::size_t task = 0; task < tasks && limit_ == Limit::none; ++task) {
    store(expansions[task]);
    is_in_doubt_ = is_in_doubt_ || expansions[task].is_in_doubt;
    if (limit_ == Limit::none && !expansions[task].is_whole) limit_ = either(budget.spent(), Limit::cancelled);
  }
}

void StateGraph::expand(Stepper& stepper, std::uint32_t state, int depth, Expansion& expansion) const {
  load(stepper, state, depth, expansion.buffer);
  Expansion::Source source{.cell = stepper.player_cell(), .is_dead = is_dead(stepper, state, depth)};
  std::span<const Action> actions = state == 0 ? space_.first_actions : stepper.actions();
  if (source.is_dead && most_actions_) actions = {};
  for (const Action action : actions) {
    const GameStatus status = stepper.step(action);
    if (status == GameStatus::won && !source.win) source.win = action;
    if (status != GameStatus::playing || !stepper.has_changed() || depth + 1 == most_actions_) continue;
    std::vector<Word>& keys = expansion.keys;
    Expansion::Child child{.first_word = static_cast<std::uint32_t>(keys.size()), .action = action};
    for (std::size_t i = compressor_.words(); i > 0; --i) keys.push_back(0);
    child.is_packed = compressor_.pack(stepper.child(), &keys[child.first_word]);
    if (!child.is_packed) {
      keys.resize(child.first_word);
      keys.insert(keys.end(), stepper.child().begin(), stepper.child().end());
    }
    child.words = static_cast<std::uint32_t>(keys.size()) - child.first_word;
    child.hash = hash_key(expansion.key_of(child));
    store_.prefetch_slot(child.hash);
    expansion.children.push_back(child);
  }
  source.children_end = static_cast<std::uint32_t>(expansion.children.size());
  expansion.sources.push_back(source);
}

void StateGraph::look_up(Expansion& expansion) const {
  for (const Expansion::Child& child : expansion.children) store_.prefetch_match(child.hash);
  for (Expansion::Child& child : expansion.children) {
    if (child.is_packed) child.number = store_.find(expansion.key_of(child), child.hash);
  }
}

bool StateGraph::make_room(std::span<const Expansion> expansions) {
  std::size_t unseen = 0;
  std::size_t edges = 0;
  for (const Expansion& expansion : expansions) {
    edges += expansion.children.size();
    for (const Expansion::Child& child : expansion.children) {
      unseen += child.number == kUnseen ? 1 : 0;
      if (!child.is_packed) compressor_.learn(expansion.key_of(child));
    }
  }
  if (bytes_with(unseen, edges) > max_bytes_) limit_ = Limit::memory;
  if (limit_ != Limit::none) return false;
  const std::uint64_t before = store_.bytes();
  store_.make_room(unseen, packed_bits());
  // Longer records leave holes where the old ones were.
  if (store_.bytes() - before >= kBytesWorthReturning) return_free_memory();
  return true;
}

/// kUnseen if there may be no more states.
inline std::uint32_t StateGraph::store_child(const Expansion& expansion, std::size_t index) {
  if (index + kChildrenAhead < expansion.children.size())
    store_.prefetch_slot(expansion.children[index + kChildrenAhead].hash);
  const Expansion::Child& child = expansion.children[index];
  if (child.number != kUnseen) return child.number;
  std::span<const Word> key = expansion.key_of(child);
  std::uint64_t hash = child.hash;
  if (!child.is_packed || key.size() != compressor_.words()) {
    key_.assign(compressor_.words(), 0);
    if (child.is_packed) std::ranges::copy(key, key_.begin());
    if (!child.is_packed) compressor_.pack(key, key_.data());
    hash = hash_key(key = key_);
  }
  return size() < max_states_ ? store_.find_or_add(key, hash, expanded_, static_cast<std::uint16_t>(child.action))
                              : store_.find(key, hash);
}

void StateGraph::store(const Expansion& expansion) {
  using Kind = StateEdges::Kind;
  std::array<std::uint32_t, ActionTable::kMostActions> others{};
  std::size_t index = 0;
  for (const Expansion::Source& source : expansion.sources) {
    if (source.win && source.is_dead)
      throw std::logic_error("a dead end can be won: a component or system has broken one of its promises");
    if (source.win && first_win_.empty()) {
      first_win_ = actions_to(expanded_);
      first_win_.push_back(*source.win);
    }
    const std::uint32_t first_new = size();
    const std::uint32_t parent = store_.parent(expanded_);
    std::size_t count = 0;
    bool returns = false;
    for (; index < source.children_end && limit_ == Limit::none; ++index) {
      const std::uint32_t next = store_child(expansion, index);
      if (next == kUnseen) limit_ = Limit::states;
      returns = returns || next == parent;
      if (next < first_new && next != parent && std::ranges::count(std::span(others).first(count), next) == 0)
        others[count++] = next;
    }
    Kind kind = returns ? Kind::returns : Kind::leads;
    if (limit_ != Limit::none) kind = Kind::open;
    if (source.win || source.is_dead) kind = source.win ? Kind::wins : Kind::dead;
    edges_.describe(described_++, kind, source.cell);
    edges_.add_successors(expanded_, parent, size() - first_new, std::span(others).first(count));
    if (limit_ != Limit::none) return;
    choices_ += size() - first_new + count + (returns ? 1 : 0) + (source.win ? 1 : 0);
    ++expanded_;
  }
}

std::size_t StateGraph::column_of(Action action) const {
  const std::vector<Action>& distinct = distinct_actions();
  const Action instead = std::ranges::count(distinct, action) > 0 ? action : Action::wait;
  return static_cast<std::size_t>(std::ranges::find(distinct, instead) - distinct.begin());
}

/// From the state that the primary stepper has loaded.
std::uint32_t StateGraph::successor(Action action, bool is_start, std::uint32_t state) {
  if (!is_start && std::ranges::count(space_.actions, action) == 0) return state;
  Stepper& stepper = steppers_.primary();
  const GameStatus status = stepper.step(action);
  if (status != GameStatus::playing) return status == GameStatus::won ? kWin : kLoss;
  key_.resize(compressor_.words());
  return compressor_.pack(stepper.child(), key_.data()) ? store_.find(key_, hash_key(key_)) : kUnseen;
}

void StateGraph::find_successors(std::uint32_t state, int depth, std::vector<std::uint32_t>& successors) {
  load(steppers_.primary(), state, depth, key_);
  successors.clear();
  for (const Action action : distinct_actions()) successors.push_back(successor(action, state == 0, state));
}

std::vector<std::vector<std::uint32_t>> StateGraph::successors_along(std::span<const Action> win,
                                                                     const Budget& budget) {
  Stepper& stepper = steppers_.primary();
  std::vector<std::vector<std::uint32_t>> steps;
  std::vector<Word> key;
  std::uint32_t state = 0;
  for (int depth = 0; depth < std::ssize(win) && budget.spent() == Limit::none; ++depth) {
    stepper.load(key, depth);
    std::vector<std::uint32_t>& successors = steps.emplace_back();
    for (const Action action : distinct_actions()) {
      const bool is_played = depth == 0 || std::ranges::count(space_.actions, action) > 0;
      const std::uint32_t next = successor(action, depth == 0, state);
      const bool is_lost = is_played && next != kWin && next != kLoss && stepper.is_ruled_out(depth + 1);
      successors.push_back(is_lost ? kLoss : next);
    }
    const Action taken = win[static_cast<std::size_t>(depth)];
    if (column_of(taken) < successors.size()) state = successors[column_of(taken)];
    if (stepper.step(taken) != GameStatus::playing) break;
    key.assign(stepper.child().begin(), stepper.child().end());
  }
  return steps;
}

Limit StateGraph::each_state(std::uint32_t first, const Budget& budget, const Visit& visit) {
  constexpr std::uint32_t kVisitsInTask = 8 * kStatesInTask;
  const bool is_slow = space_.has_slow_steps();
  std::atomic<Limit> limit = Limit::none;
  const auto work = [&](Stepper& stepper, std::size_t task, std::size_t thread) {
    std::vector<Word> buffer;
    const std::uint32_t from = first + static_cast<std::uint32_t>(task) * kVisitsInTask;
    for (std::uint32_t state = from; state < std::min(size(), from + kVisitsInTask); ++state) {
      if (const Limit spent = state == from || is_slow ? budget.spent() : Limit::none; spent != Limit::none) {
        limit = spent;
        return;
      }
      load(stepper, state, edges_.depth_of(state), buffer);
      visit(stepper, state, thread);
    }
  };
  steppers_.run((size() - first + kVisitsInTask - 1) / kVisitsInTask, work);
  return limit;
}

}  // namespace gridwright
