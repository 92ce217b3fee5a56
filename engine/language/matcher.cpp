#include "engine/language/matcher.hpp"

#include "engine/rules/precedence.hpp"

namespace gridwright::language {

bool Matcher::fits(const Need& need, Entity piece, Cell cell) const {
  if (need.intent != Intent::unstated) {
    const Intent intent = intent_of(piece, cell);
    if (need.intent == Intent::none ? !is_still(intent) : intent != need.intent) return false;
  }
  return need.braces < 0 || std::ranges::all_of(braces_of(need).clauses, [&](const FieldClause& test) {
           return test.variables != 0
                      ? state_->world().row(piece, program_->fields[static_cast<std::size_t>(test.field)].schema->id) !=
                            nullptr
                      : passes(*program_, test, state_->world(), piece, variables_);
         });
}

[[gnu::noinline]] bool Matcher::holds_in_full(const Need& need, Cell cell) const {
  if (need.is_absent && braces_of(need).has_variables) return true;
  bool is_there = false;
  index_->each_piece(state_->world(), need.selector, cell,
                     [&](Entity piece) { is_there = is_there || fits(need, piece, cell); });
  return is_there != need.is_absent;
}

/// By what they are and do, since the slots that anonymous pieces happen to have must decide nothing.
[[gnu::noinline]] bool Matcher::goes_first(Entity a, Entity b, Cell cell) const {
  if (const std::strong_ordering order = compare_contents(*state_, a, b); std::is_neq(order)) return std::is_lt(order);
  const auto doings = [&](Entity piece) {
    const Cell before = turn_ != nullptr ? turn_->previous(piece, cell) : cell;
    return std::tuple(intent_of(piece, cell), before.x, before.y, state_->order(piece));
  };
  return doings(a) < doings(b);
}

[[gnu::noinline]] void Matcher::add_terms(std::span<const Need> needs, Cell cell) {
  if (terms_.empty()) candidates_.clear();
  for (const Need& need : needs) {
    if (need.binding < 0) {
      if (need.is_absent && need.braces >= 0 && braces_of(need).has_variables) terms_.push_back({{&need, cell}});
      continue;
    }
    const std::size_t first = candidates_.size();
    index_->each_piece(state_->world(), need.selector, cell, [&](Entity piece) {
      if (fits(need, piece, cell)) candidates_.push_back(piece);
    });
    if (candidates_.size() > first + 1) [[unlikely]] {
      budget -= 64 * static_cast<std::int64_t>(candidates_.size() - first);
      if (!is_exhausted())
        std::ranges::sort(std::span(candidates_).subspan(first),
                          [&](Entity a, Entity b) { return goes_first(a, b, cell); });
    }
    terms_.push_back({{&need, cell}, first, candidates_.size(), first});
    if (std::ssize(pieces_) <= need.binding) pieces_.resize(static_cast<std::size_t>(need.binding) + 1);
  }
}

bool Matcher::agrees(const Term& term) {
  const World& world = state_->world();
  const std::vector<FieldClause>& tests = braces_of(*term.need).clauses;
  // While one bracket is listed, another may be the one that binds a variable.
  const auto is_ready = [&](const FieldClause& test) { return (test.variables & ~variables_.bound) == 0; };
  if (!term.need->is_absent) {
    const auto failed = std::ranges::find_if(tests, [&](const FieldClause& test) {
      return test.variables != 0 && is_ready(test) &&
             !passes(*program_, test, world, piece(term.need->binding), variables_);
    });
    if (failed != tests.end()) disagreement_ = {&*failed, term};
    return failed == tests.end();
  }
  bool is_there = false;
  index_->each_piece(world, term.need->selector, term.cell, [&](Entity other) {
    is_there = is_there || std::ranges::all_of(tests, [&](const FieldClause& test) {
                 return is_ready(test) && passes(*program_, test, world, other, variables_);
               });
  });
  if (is_there) disagreement_ = {&tests.front(), term};
  return !is_there;
}

bool Matcher::agrees() {
  --budget;
  variables_.bound = 0;
  bool has_variables = false;
  for (const Term& term : terms_) {
    const Need& need = *term.need;
    if (need.binding >= 0) pieces_[static_cast<std::size_t>(need.binding)] = candidates_[term.chosen];
    if (need.braces < 0 || !braces_of(need).has_variables) continue;
    has_variables = true;
    for (const FieldClause& test : braces_of(need).clauses) {
      if (need.is_absent || test.binds < 0 || (variables_.bound & test.variables) != 0) continue;
      const FieldAccess& access = program_->fields[static_cast<std::size_t>(test.field)];
      const Word* row = state_->world().row(candidates_[term.chosen], access.schema->id);
      if (row == nullptr) return false;
      variables_.values[static_cast<std::size_t>(test.binds)] = value_of(access, row);
      variables_.bound |= test.variables;
    }
  }
  return !has_variables ||
         std::ranges::all_of(terms_, [this](const Term& term) { return term.need->braces < 0 || agrees(term); });
}

bool Matcher::advance() {
  for (Term& term : terms_) {
    if (++term.chosen < term.last) return !is_exhausted();
    term.chosen = term.first;
  }
  return false;
}

[[gnu::noinline]] bool Matcher::first_choice() {
  for (Term& term : terms_) term.chosen = term.first;
  const auto has_none = [](const Term& term) { return term.need->binding >= 0 && term.first == term.last; };
  return std::ranges::none_of(terms_, has_none) && (agrees() || next_choice());
}

[[gnu::noinline]] bool Matcher::next_choice() {
  while (advance()) {
    if (agrees()) return true;
  }
  return false;
}

[[gnu::noinline]] bool Matcher::is_choice_valid() {
  return std::ranges::all_of(terms_, [&](const Term& term) {
    if (term.need->binding < 0) return true;
    const Entity chosen = candidates_[term.chosen];
    const auto* position = state_->world().try_get<Position>(chosen);
    return position != nullptr && index_->entry(chosen).size.covers(*position, term.cell) &&
           index_->is(term.need->selector, chosen) && fits(*term.need, chosen, term.cell);
  });
}

/// 64 cells at a time, and only where the rarest piece is. What wraps round an edge is weeded out later.
void Matcher::find_by_planes(const Bracket& bracket, Offset direction) {
  const Size size = state_->world().size();
  const auto rarest =
      std::ranges::min_element(bracket.present, {}, [&](PlaneTest test) { return index_->count(test.selector); });
  const int base = rarest != bracket.present.end() ? rarest->steps : 0;
  const std::int64_t step = direction.x + std::int64_t{direction.y} * size.width;
  const auto scan = [&](std::size_t word) {
    const auto first = static_cast<std::int64_t>(word * 64);
    Word bits = size.area() - word * 64 >= 64 ? ~Word{0} : (Word{1} << (size.area() % 64)) - 1;
    for (const PlaneTest test : bracket.present)
      bits &= index_->window(test.selector, first + (test.steps - base) * step);
    for (const PlaneTest test : bracket.absent)
      bits &= ~index_->window(test.selector, first + (test.steps - base) * step);
    for (; bits != 0; bits &= bits - 1)
      firsts_.push_back(size.cell(static_cast<unsigned>(first + std::countr_zero(bits))) + times(direction, -base));
    return true;
  };
  if (rarest != bracket.present.end()) {
    index_->all_words(rarest->selector, scan);
  } else {
    for (std::size_t word = 0; word < index_->words(); ++word) scan(word);
  }
}

[[gnu::noinline]] bool Matcher::has_choice(const Bracket& bracket, const Site& site, Offset direction) {
  forget_terms();
  for (int i = 0; i < std::ssize(bracket.cells); ++i)
    add_terms(bracket.cells[static_cast<std::size_t>(i)].needs, cell_of(bracket, site, direction, i));
  return first_choice();
}

[[gnu::noinline]] void Matcher::find_firsts(const Bracket& bracket, Offset direction) {
  firsts_.clear();
  if (bracket.anchor == Intent::unstated) {
    find_by_planes(bracket, direction);
  } else {
    any_by_intent(bracket, direction, [&](Cell first) {
      firsts_.push_back(first);
      return false;
    });
  }
  if (firsts_.size() > 1) {
    if (direction.x == 0) {
      std::ranges::sort(firsts_, {}, [](Cell cell) { return std::pair(cell.x, cell.y); });
    } else if (bracket.anchor != Intent::unstated) {
      std::ranges::sort(firsts_, reads_before);
    }
    firsts_.erase(std::unique(firsts_.begin(), firsts_.end()), firsts_.end());
  }
  const std::int64_t starts = std::ssize(firsts_);
  const auto length = static_cast<int>(bracket.cells.size());
  std::erase_if(firsts_, [&](Cell first) {
    return !size().contains(first) || !size().contains(first + times(direction, length - 1)) ||
           !holds_between(bracket, {first}, direction, 0, std::min(bracket.gaps[0], length));
  });
  fruitless += starts - std::ssize(firsts_);
}

}  // namespace gridwright::language
