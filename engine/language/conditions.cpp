#include "engine/language/conditions.hpp"

#include <fmt/core.h>

#include "engine/language/matcher.hpp"

namespace gridwright::language {
namespace {

using Quantifier = ConditionSyntax::Quantifier;

/// Other threads may be reading the state, so an index that is behind catches up in a copy.
template <class Use>
auto with_index(const State& state, Use use) {
  if (const PieceIndex* index = PieceIndex::if_fresh(state)) return use(state, *index);
  State copy = state;
  return use(copy, PieceIndex::of(copy));
}

/// The cells of one word that may meet all the needs. Exact where they have no braces.
Word cells_meeting(const std::vector<Need>& needs, const PieceIndex& index, std::size_t word) {
  Word cells = ~Word{0};
  for (const Need& need : needs) {
    const Word bits = index.bits(need.selector)[word];
    if (!need.is_absent || need.braces < 0) cells &= need.is_absent ? ~bits : bits;
  }
  return cells;
}

/// For a condition with braces: whether the cell is an example of `some` or `no`, or an exception to `all`.
bool is_witness(const Condition& condition, const State& state, const PieceIndex& index, Cell cell) {
  thread_local Matcher subjects;
  thread_local Matcher pairs;
  static const Intents none;
  for (Matcher* matcher : {&subjects, &pairs}) {
    matcher->look_at(state, index, none, nullptr);
    matcher->budget = matching_budget({});
    matcher->forget_terms();
  }
  if (!subjects.holds(condition.subject, cell)) return false;
  const bool has_ground = pairs.holds(condition.ground, cell);
  pairs.add_terms(condition.subject, cell);
  pairs.add_terms(condition.ground, cell);
  if (condition.quantifier != Quantifier::all) return has_ground && pairs.first_choice();
  subjects.add_terms(condition.subject, cell);
  const auto is_same_subject = [&] {
    return std::ranges::all_of(condition.subject, [&](const Need& need) {
      return need.binding < 0 || pairs.piece(need.binding) == subjects.piece(need.binding);
    });
  };
  for (bool has_one = subjects.first_choice(); has_one; has_one = subjects.next_choice()) {
    bool has_pair = has_ground && pairs.first_choice();
    while (has_pair && !is_same_subject()) has_pair = pairs.next_choice();
    if (!has_pair) return true;
  }
  return false;
}

/// Calls `visit(Cell)` for each such cell in reading order, until it returns false. Returns whether it never did.
template <class Visit>
bool all_witnesses(const Condition& condition, const State& state, const PieceIndex& index, Visit visit) {
  return index.all_words(condition.subject.front().selector, [&](std::size_t word) {
    Word cells = cells_meeting(condition.subject, index, word);
    const Word ground = cells_meeting(condition.ground, index, word);
    if (condition.quantifier != Quantifier::all) {
      cells &= ground;
    } else if (!condition.has_braces) {
      cells &= ~ground;
    }
    for (; cells != 0; cells &= cells - 1) {
      const Cell cell =
          state.world().size().cell(static_cast<unsigned>(word * 64) + static_cast<unsigned>(std::countr_zero(cells)));
      if ((!condition.has_braces || is_witness(condition, state, index, cell)) && !visit(cell)) return false;
    }
    return true;
  });
}

bool is_met(const Condition& condition, const State& state, const PieceIndex& index) {
  return all_witnesses(condition, state, index, [](Cell /*cell*/) { return false; }) !=
         (condition.quantifier == Quantifier::some);
}

}  // namespace

[[gnu::noinline]] bool all_wins_hold(const State& state) {
  return with_index(state, [](const State& fresh, const PieceIndex& index) {
    if (index.slots().is_used()) return index.slots().is_won();
    return std::ranges::all_of(fresh.setup().program->wins,
                               [&](const Condition& each) { return is_met(each, fresh, index); });
  });
}

[[gnu::noinline]] const Condition* first_loss(const State& state) {
  const std::vector<Condition>& losses = state.setup().program->losses;
  if (losses.empty()) return nullptr;
  return with_index(state, [&](const State& fresh, const PieceIndex& index) {
    const auto found = std::ranges::find_if(losses, [&](const Condition& each) {
      const SlotBoard& slots = index.slots();
      return slots.is_used() ? slots.meets(slots.rules().losses[static_cast<std::size_t>(&each - losses.data())])
                             : is_met(each, fresh, index);
    });
    return found != losses.end() ? &*found : nullptr;
  });
}

std::size_t count_witnesses(const State& state, const Condition& condition) {
  return with_index(state, [&](const State& fresh, const PieceIndex& index) {
    std::size_t count = 0;
    all_witnesses(condition, fresh, index, [&](Cell /*cell*/) { return ++count > 0; });
    return count;
  });
}

void add_lacks(const State& state, std::vector<Lack>& lacks) {
  with_index(state, [&](const State& fresh, const PieceIndex& index) {
    for (const Condition& condition : fresh.setup().program->wins) {
      const char* keyword = state.setup().program->script.game ? "" : "win ";
      const std::string line = fmt::format("line {}: {}{}", condition.line, keyword, condition.text);
      if (condition.quantifier == Quantifier::some) {
        if (!is_met(condition, fresh, index)) lacks.push_back({{}, "nothing meets " + line});
        continue;
      }
      all_witnesses(condition, fresh, index, [&](Cell cell) {
        Entity culprit;
        index.each_piece(fresh.world(), condition.subject.front().selector, cell, [&](Entity piece) {
          if (!culprit || fresh.order(piece) < fresh.order(culprit)) culprit = piece;
        });
        lacks.push_back({culprit, "does not meet " + line});
        return true;
      });
    }
  });
}

}  // namespace gridwright::language
