#include "engine/solver/slots/abstract_round.hpp"

namespace gridwright::slots {

AbstractRound::AbstractRound(const Abstraction& abstraction, Effort& effort, bool notes_remedies)
    : abstraction_(&abstraction),
      model_(abstraction.model),
      effort_(&effort),
      effects_{.stirred = std::vector<std::uint8_t>(model_->layers),
               .remedied = std::vector<Word>(notes_remedies ? model_->goals.size() * model_->cells / 64 + 1 : 0)},
      matcher_(abstraction, effects_, effort),
      groups_(model_->program->group_count()) {
  const std::size_t early = model_->program->early.size();
  for (std::size_t number = 0; number < groups_.size(); ++number) {
    const language::Group& written = model_->program->group(number);
    Group& group = groups_[number];
    group.may_be_skipped = written.rigid_number != 0 || written.is_once || written.is_random;
    group.may_stop_early = written.is_once || written.is_random;
    for (std::uint32_t i = model_->group_starts[number]; i < model_->group_starts[number + 1]; ++i) {
      if (matcher_.may_matter(i)) group.variants.push_back(i);
      group.may_stop_early |= matcher_.may_pass_unseen(i);
    }
    if (written.loops_to >= 0)
      groups_[(number < early ? 0 : early) + static_cast<std::size_t>(written.loops_to)].loop_end = number + 1;
  }
}

bool AbstractRound::play(const AbstractState& state, std::uint32_t input) {
  const auto calm_down = [this] {
    std::ranges::fill(effects_.stirred, 0);
    effects_.stirs = 0;
  };
  calm_down();
  std::ranges::fill(effects_.remedied, 0);
  effects_.may_win = has_failed_ = false;
  is_tick_ = input == kTick;
  closure_.clear();
  effort_->spend(groups_.size() + effects_.remedied.size());

  give_input(state, is_tick_ ? kStill : input);
  run_list(0, model_->program->early.size());
  next_.clear();
  for (const AbstractState& entry : states_) move(entry);
  keep_distinct(next_);
  states_.swap(next_);
  calm_down();
  if (model_->program->early.size() < groups_.size()) run_late_rules();
  return goes_on();
}

void AbstractRound::run_late_rules() {
  LateEndings& known = late_[is_tick_ ? 1 : 0];
  std::vector<AbstractState> ends;
  for (const AbstractState& state : std::exchange(states_, {})) {
    const std::uint32_t number = known.entries.add(state);
    if (number == known.endings.size()) {
      const SideEffects earlier = effects_;
      std::ranges::fill(effects_.remedied, 0);
      effects_.may_win = false;
      states_.assign(1, state);
      run_list(model_->program->early.size(), groups_.size());
      effort_->spend(kWorkToKeep * states_.size());
      known.endings.emplace_back(states_, std::exchange(effects_, earlier));
    }
    const auto& [states, effects] = known.endings[number];
    ends.insert(ends.end(), states.begin(), states.end());
    effects_.may_win |= effects.may_win;
    std::ranges::transform(effects_.remedied, effects.remedied, effects_.remedied.begin(), std::bit_or());
    if (goes_on()) continue;
    // The last ending may be cut short.
    known = {};
    return;
  }
  keep_distinct(states_ = std::move(ends));
}

void AbstractRound::give_input(const AbstractState& state, std::uint32_t input) {
  states_.assign(1, state);
  matcher_.give_to_unknown_players(input);
  for (std::size_t i = 0; i < state.pieces().size() && input != kStill; ++i) {
    const Piece piece = state.pieces()[i];
    if (!abstraction_->is_among(model_->players, piece)) continue;
    if (input < kHeadings) matcher_.note_heading(piece.slot(), input, effects_.remedied);
    // A part of an aggregate is no player without the others.
    const std::size_t count = states_.size();
    for (std::size_t each = 0; each < count; ++each) {
      if (model_->is_player_aggregate) states_.push_back(states_[each]);
      states_[each].set_intent(i, input);
    }
  }
}

void AbstractRound::keep_distinct(std::vector<AbstractState>& states) {
  if (states.size() < 2 || has_failed_) return;
  closure_.clear();
  for (const AbstractState& state : states) closure_.add(state);
  effort_->spend(2 * states.size());
  states.assign(closure_.all().begin(), closure_.all().end());
}

void AbstractRound::run_list(std::size_t first, std::size_t last) {
  // A loop that reaches its cap abandons the rest of the list.
  std::vector<AbstractState> abandoned;
  for (std::size_t number = first; number < last && goes_on();) {
    if (const std::size_t end = groups_[number].loop_end; end > number) {
      run_loop(std::exchange(number, end), end);
      abandoned.insert(abandoned.end(), states_.begin(), states_.end());
    } else {
      run_group(groups_[number++]);
    }
  }
  if (abandoned.empty()) return;
  states_.insert(states_.end(), abandoned.begin(), abandoned.end());
  keep_distinct(states_);
}

/// Once or more.
void AbstractRound::run_loop(std::size_t first, std::size_t last) {
  AbstractStates ends;
  for (std::uint32_t done = 0; goes_on(); done = ends.size()) {
    const std::uint32_t stirs = effects_.stirs;
    for (std::size_t number = first; number < last; ++number) run_group(groups_[number]);
    for (const AbstractState& state : states_) ends.add(state);
    states_.assign(ends.all().begin() + (stirs == effects_.stirs ? done : 0), ends.all().end());
    if (ends.size() > kMostBranches) closure_ = ends;
    if (states_.empty()) break;
  }
  states_.assign(ends.all().begin(), ends.all().end());
}

void AbstractRound::run_group(const Group& group) {
  if (group.variants.empty()) return;
  next_.clear();
  for (const AbstractState& entry : states_) {
    // What it stirs may let more match.
    for (std::uint32_t stirs = ~0U; std::exchange(stirs, effects_.stirs) != effects_.stirs && goes_on();)
      close(group, entry);
  }
  keep_distinct(next_);
  states_.swap(next_);
}

/// Returns whether the group may end there.
bool AbstractRound::find_children(const Group& group, const AbstractState& state) {
  bool may_rest = true;
  is_void_ = false;
  children_.clear();
  matcher_.look_at(state);
  effort_->spend(1 + group.variants.size() / 4);
  for (const std::uint32_t variant : group.variants) {
    if (!matcher_.may_match(variant)) continue;
    const AbstractMatcher::Result result = matcher_.apply(variant, children_);
    const language::Commands& commands = model_->variants[variant].commands;
    may_rest &= !result.must_change;
    has_failed_ |= result.overflows;
    // A restart within a restart's own round is ignored.
    is_void_ |= result.matches == Truth::yes && (commands.cancel || (commands.restart && !is_tick_));
  }
  return may_rest;
}

/// Applies matches one at a time, in every order. The group ends where none is certain, or at its cap on passes. If
/// every pass changes the state, the cap takes a cycle or a long way.
void AbstractRound::close(const Group& group, const AbstractState& entry) {
  bool may_rest = find_children(group, entry);
  if (children_.empty()) {
    if (!is_void_ || group.may_be_skipped) next_.push_back(entry);
    return;
  }
  closure_.clear();
  closure_.add(entry);
  may_rest_.clear();
  bool has_cycle = false;
  for (std::uint32_t number = 0; goes_on(); may_rest = find_children(group, closure_[number])) {
    may_rest_.push_back(may_rest ? 1 : 0);
    for (const AbstractState& child : children_) has_cycle |= closure_.add(child) <= number;
    effort_->spend(2 * children_.size());
    if (++number == closure_.size()) break;
  }
  const bool may_stop = group.may_stop_early || closure_.size() >= language::kMostPasses;
  for (std::uint32_t number = 0; number < may_rest_.size(); ++number) {
    if (may_rest_[number] != 0 || has_cycle || (number == 0 ? group.may_be_skipped : may_stop))
      next_.push_back(closure_[number]);
  }
}

/// Returns whether all that have a heading may be stuck.
bool AbstractRound::find_moves(const AbstractState& state, const AbstractState& entry) {
  bool may_rest = true;
  children_.clear();
  for (const Piece piece : state.pieces()) {
    const std::uint32_t to = piece.intent() < kHeadings ? model_->beside(piece.slot(), piece.intent()) : kOffBoard;
    if (to == kOffBoard || state.at(to) != nullptr) continue;
    const bool has_strangers = (effects_.stirred[model_->layer_of(to)] & (bit(kHeadings) - 1)) != 0;
    const Truth is_free =
        entry.at(to) != nullptr && !has_strangers ? Truth::yes : truth_of(abstraction_->unknown(to), kEmpty);
    if (is_free == Truth::no) continue;
    may_rest &= is_free != Truth::yes;
    // It takes on an intent that has been left in the empty slot.
    each_bit(matcher_.intents_of(to, kEmpty), [&](std::uint32_t intent) {
      AbstractState& child = children_.emplace_back(state);
      child.forget(piece.slot());
      child.add(Piece::of(to, piece.code(), intent));
    });
  }
  return may_rest;
}

void AbstractRound::move(const AbstractState& entry) {
  if (!goes_on()) return;
  closure_.clear();
  closure_.add(entry);
  for (std::uint32_t number = 0; number < closure_.size() && goes_on(); ++number) {
    AbstractState state = closure_[number];
    const bool may_rest = find_moves(state, entry);
    for (const AbstractState& child : children_) closure_.add(child);
    effort_->spend(4 + 2 * children_.size());
    for (std::size_t i = 0; i < state.pieces().size(); ++i) state.set_intent(i, kStill);
    if (may_rest) next_.push_back(state);
  }
}

}  // namespace gridwright::slots
