#include "engine/language/groups.hpp"

#include "engine/language/effects.hpp"

namespace gridwright::language {

void CommandQueue::add(const Rule& rule) {
  const Commands& given = rule.commands;
  if (commands.cancel || (commands.restart && !given.cancel)) return;
  if (given.cancel || given.restart) commands = {};
  if (given.cancel || given.restart || (given.again && !commands.again)) line = rule.line;
  for (const auto command :
       {&Commands::again, &Commands::cancel, &Commands::checkpoint, &Commands::restart, &Commands::win})
    commands.*command |= given.*command;
  if (commands.message.empty()) commands.message = given.message;
}

/// Only a rigid group's failure could take a `cancel` back.
bool GroupRunner::is_stopped() const {
  return round_->turn->is_interrupted() || (queue.commands.cancel && !round_->program->has_rigid);
}

bool GroupRunner::holds(const Variant& variant) const {
  const Cell* cell = cells_.data();
  bool all_hold = true;
  each_cell(variant,
            [&](const CellPattern& pattern) { all_hold = all_hold && round_->matcher.holds(pattern.needs, *cell++); });
  return all_hold;
}

bool GroupRunner::may_match(const Variant& variant) const {
  return (variant.intents & ~round_->intents.present()) == 0 && round_->matcher.may_match(variant);
}

bool GroupRunner::list(const Variant& variant) {
  is_stale_ = false;
  return round_->matcher.list(variant);
}

/// Calls `visit()` for each combination of the listed sites and each choice of pieces there, as long as it holds and
/// until that returns false. The first bracket varies fastest.
template <class Visit>
void GroupRunner::each_match(const Variant& variant, Visit visit) {
  Matcher& matcher = round_->matcher;
  choice_.assign(variant.brackets.size(), 0);
  for (std::size_t varied = 0; varied < choice_.size() && --matcher.budget >= 0;) {
    cells_.clear();
    matcher.forget_terms();
    for (std::size_t i = 0; i < choice_.size(); ++i) {
      const Bracket& bracket = variant.brackets[i];
      for (int j = 0; j < std::ssize(bracket.cells); ++j)
        cells_.push_back(cell_of(bracket, matcher.sites(i)[choice_[i]], variant.direction, j));
    }
    matcher.budget -= std::ssize(cells_) / 4;
    if (!is_stale_ || holds(variant)) {
      const Cell* cell = cells_.data();
      each_cell(variant, [&](const CellPattern& pattern) { matcher.add_terms(pattern.needs, *cell++); });
      bool is_first = true;
      for (bool has_one = matcher.first_choice(); has_one; has_one = matcher.next_choice()) {
        const bool is_valid = std::exchange(is_first, false) || (matcher.is_choice_valid() && holds(variant));
        if (is_valid && !visit()) return;
      }
    }
    for (varied = 0; varied < choice_.size() && ++choice_[varied] == matcher.sites(varied).size(); ++varied)
      choice_[varied] = 0;
  }
}

bool GroupRunner::apply(const Rule& rule, const Variant& variant, int mark) {
  Turn& turn = *round_->turn;
  bool has_changed = false;
  if (variant.rewrites) {
    Journal& journal = *turn.world().journal();
    const Symbol system = journal.system();
    journal.set_system(rule.system);
    has_changed = rewriter_.rewrite(*round_, variant, cells_, rule.is_rigid ? mark : 0);
    journal.set_system(system);
    is_stale_ |= has_changed;
  }
  if (!has_changed && !rule.commands.any()) return false;
  if (rule.commands.any()) queue.add(rule);
  turn.rounds().is_forbidden |= rule.line == turn.state().setup().forbidden_line;
  if (turn.is_observed()) [[unlikely]]
    turn.observer()->rule_fired({rule.line, variant.direction, cells_}, rule.system);
  // For the memory that a record of it would take.
  round_->matcher.budget -= 16;
  return has_changed;
}

bool GroupRunner::is_worth_trying(std::size_t number) {
  if (round_->turn->is_observed()) [[unlikely]]
    round_->turn->observer()->rule_tried(*round_->turn, round_->program->rules[number].line);
  return round_->index->is_awake(number);
}

bool GroupRunner::give_up_if_exhausted(const Rule& rule) const {
  if (round_->matcher.is_exhausted())
    round_->turn->abandon({.fault = "its rules have too many matches", .line = rule.line});
  return round_->matcher.is_exhausted();
}

[[gnu::noinline]] GroupRunner::Tried GroupRunner::run(const Rule& rule, const Variant& variant, int mark) {
  Tried tried{list(variant)};
  if (tried.has_matched) {
    each_match(variant, [&] {
      tried.has_changed |= apply(rule, variant, mark);
      // Commands alone need only one match.
      return variant.rewrites;
    });
  }
  tried.has_matched |= give_up_if_exhausted(rule);
  return tried;
}

bool GroupRunner::run(std::size_t number, int mark) {
  if (!is_worth_trying(number)) return false;
  const Rule& rule = round_->program->rules[number];
  Tried all;
  for (const Variant& variant : rule.variants) {
    if (!may_match(variant)) [[likely]]
      continue;
    const Tried tried = run(rule, variant, mark);
    all = {all.has_matched || tried.has_matched, all.has_changed || tried.has_changed};
    if (round_->turn->is_interrupted()) return false;
  }
  if (!all.has_matched) round_->index->put_to_sleep(number);
  return all.has_changed;
}

[[gnu::noinline]] bool GroupRunner::run_random(const Group& group) {
  bool has_changed = false;
  // Once to count the matches, and once more to find the one that is drawn.
  std::uint32_t count = 0;
  std::optional<std::uint32_t> drawn;
  const auto go_through = [&] {
    for (const int number : group.rules) {
      const Rule& rule = round_->program->rules[static_cast<std::size_t>(number)];
      if (!drawn) is_worth_trying(static_cast<std::size_t>(number));
      for (const Variant& variant : rule.variants) {
        if ((drawn && count > *drawn) || !may_match(variant) || !list(variant)) continue;
        each_match(variant, [&] {
          if (count++ != drawn) return true;
          has_changed = apply(rule, variant, group.rigid_number);
          return false;
        });
      }
      if (give_up_if_exhausted(rule)) return;
    }
  };
  go_through();
  if (count == 0 || round_->turn->is_interrupted()) return false;
  drawn = round_->chance.below(std::exchange(count, 0));
  go_through();
  return has_changed;
}

/// Searches that find nothing count only when repeated. Whether a rule is awake the first time depends on earlier
/// turns, and equal states must run out alike.
bool GroupRunner::run(const Group& group, bool is_repeat) {
  if (((banned >> group.rigid_number) & 1U) != 0) return false;
  if (group.is_random) {
    round_->matcher.fruitless = 0;
    const bool has_changed = run_random(group);
    round_->matcher.budget -= round_->matcher.fruitless;
    return has_changed;
  }
  for (int passes = 0; passes < kMostPasses; ++passes) {
    bool has_changed = false;
    round_->matcher.fruitless = 0;
    for (const int number : group.rules) {
      has_changed |= run(static_cast<std::size_t>(number), group.rigid_number);
      if (is_stopped()) return false;
    }
    if (is_repeat || passes > 0) round_->matcher.budget -= round_->matcher.fruitless;
    if (!has_changed || group.is_once) return has_changed || passes > 0;
    round_->matcher.budget -= group.variants;
  }
  round_->turn->note_cap(round_->program->rules[static_cast<std::size_t>(group.rules.front())].line);
  return true;
}

[[gnu::noinline, gnu::flatten]] void GroupRunner::run(Round& round, const std::vector<Group>& groups) {
  round_ = &round;
  bool has_changed = false;
  int jumps = 0;
  for (std::size_t next = 0; next < groups.size() && !is_stopped();) {
    const Group& group = groups[next++];
    const bool is_repeat = jumps > 0 || round.turn->rounds().attempt > 0;
    has_changed |= run(group, is_repeat);
    if (is_repeat) round.matcher.budget -= group.variants;
    if (group.loops_to < 0 || !std::exchange(has_changed, false)) continue;
    if (++jumps > kMostJumps) return round.turn->note_cap(group.loop_line);
    next = static_cast<std::size_t>(group.loops_to);
  }
}

}  // namespace gridwright::language
