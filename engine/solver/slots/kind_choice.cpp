#include "engine/solver/slots/kind_choice.hpp"

#include <tuple>

namespace gridwright::slots {
namespace {

/// Of the newest states.
constexpr std::size_t kStatesToBlameBy = 512;

int count_of(const SlotLevel& level, std::uint32_t layer, Codes codes) {
  int count = 0;
  for (std::uint32_t cell = 0; cell < level.model->cells; ++cell)
    count += has_bit(codes, level.starts.front()[level.model->slot(cell, layer)]) ? 1 : 0;
  return count;
}

/// Takes out the kinds that a variant can make with no tracked piece, since they may then turn up at any time.
void drop_unprompted(const SlotLevel& level, KindSet& tracked) {
  const RuleModel& model = *level.model;
  const auto is_anchored = [&](std::uint32_t bracket) {
    return std::ranges::any_of(model.brackets[bracket].tests,
                               [&](const RuleModel::Test& test) { return (test.codes & ~tracked[test.layer]) == 0; });
  };
  for (KindSet before; std::exchange(before, tracked) != tracked;) {
    level.each_variant([&](const RuleModel::Variant& variant) {
      if (std::ranges::any_of(variant.brackets, is_anchored)) return;
      model.each_write(variant, [&](const RuleModel::Write& write) {
        tracked[write.before.layer] &= ~bit(write.code.value_or(0)) | model.players[write.before.layer];
      });
    });
  }
}

/// Those of the rare kinds that a test asks for or against, if knowing them decides it.
Codes deciding(const SlotLevel& level, const KindSet& rare, const RuleModel::Test& test) {
  const Codes named = (has_bit(test.codes, 0) ? ~test.codes : test.codes) & level.ranges->changing()[test.layer];
  return (named & ~rare[test.layer]) == 0 ? named : 0;
}

bool bears_on(const RuleModel& model, const RuleModel::Variant& variant, const KindSet& kinds) {
  bool bears = variant.commands.win || variant.commands.cancel || variant.commands.restart;
  model.each_write(variant, [&](const RuleModel::Write& write) {
    const Codes named =
        (has_bit(write.before.codes, 0) ? write.banned : write.before.codes) | bit(write.code.value_or(0));
    bears |= (named & kinds[write.before.layer]) != 0;
  });
  return bears;
}

KindSet worth_tracking(const SlotLevel& level, KindSet rare) {
  const RuleModel& model = *level.model;
  drop_unprompted(level, rare);

  KindSet tracked(model.layers);
  std::ranges::transform(model.players, rare, tracked.begin(), std::bit_and());
  const auto add = [&](const std::vector<RuleModel::Test>& tests) {
    for (const RuleModel::Test& test : tests) tracked[test.layer] |= deciding(level, rare, test);
  };
  for (const RuleModel::Goal& goal : model.goals) {
    for (const RuleModel::Term& term : goal.subject) add(term.tests);
    for (const RuleModel::Term& term : goal.ground) add(term.tests);
  }
  const KindSet made = level.made();
  // Such as doors, which no rule need name beside a player.
  for (std::uint32_t layer = 0; layer < model.layers; ++layer)
    tracked[layer] |= model.players[layer] != 0 ? rare[layer] & ~made[layer] & ~level.ranges->moving()[layer] : 0;
  for (KindSet before; std::exchange(before, tracked) != tracked;) {
    level.each_variant([&](const RuleModel::Variant& variant) {
      if (!bears_on(model, variant, tracked)) return;
      for (const std::uint32_t bracket : variant.brackets) add(model.brackets[bracket].tests);
    });
  }
  drop_unprompted(level, tracked);
  return tracked;
}

/// What some states are like without one kind.
struct Without {
  std::uint32_t states = 0;
  int most_pieces = 0;    ///< Of that kind in one state.
  bool is_extra = false;  ///< It comes beside as many other players as there were at the start.
};

Without without(const SlotLevel& level, std::span<const AbstractState> states, std::uint32_t layer, Code code) {
  const RuleModel& model = *level.model;
  int players = 0;
  for (std::uint32_t each = 0; each < model.layers; ++each) players += count_of(level, each, model.players[each]);
  AbstractStates rest;
  Without found;
  for (const AbstractState& state : states) {
    AbstractState others;
    int other_players = 0;
    for (const Piece piece : state.pieces()) {
      if (piece.code() == code && model.layer_of(piece.slot()) == layer) continue;
      others.add(piece);
      other_players += has_bit(model.players[model.layer_of(piece.slot())], piece.code()) ? 1 : 0;
    }
    const int pieces = static_cast<int>(state.pieces().size() - others.pieces().size());
    found.most_pieces = std::max(found.most_pieces, pieces);
    found.is_extra |= pieces > 0 && other_players >= players;
    rest.add(others);
  }
  found.states = rest.size();
  return found;
}

}  // namespace

KindSet kinds_to_track(const SlotLevel& level, int most_pieces, std::uint32_t most_states) {
  const RuleModel& model = *level.model;
  KindSet rare = model.players;
  for (std::uint32_t layer = 0; layer < model.layers; ++layer) {
    each_bit(level.ranges->changing()[layer],
             [&](Code code) { rare[layer] |= count_of(level, layer, bit(code)) <= most_pieces ? bit(code) : 0; });
  }
  const auto ways_of = [&](std::uint32_t layer, Codes codes) {
    double cells = 0;
    for (std::uint32_t cell = 0; cell < model.cells; ++cell)
      cells += (level.ranges->codes(model.slot(cell, layer)) & codes) != 0 ? 1 : 0;
    double ways = 1;
    for (int count = count_of(level, layer, codes); count > 0; --count) ways *= cells / count;
    return ways;
  };
  double ways = 1;
  for (std::uint32_t layer = 0; layer < model.layers; ++layer) ways *= ways_of(layer, model.players[layer]);
  KindSet tracked = worth_tracking(level, rare);
  for (std::uint32_t layer = 0; layer < model.layers; ++layer) {
    each_bit(tracked[layer] & level.ranges->moving()[layer] & ~model.players[layer], [&](Code code) {
      if (const double more = ways * ways_of(layer, bit(code)); more <= most_states) {
        ways = more;
      } else if (more > ways) {
        tracked[layer] &= ~bit(code);
      }
    });
  }
  return worth_tracking(level, tracked);
}

std::vector<KindSet> kinds_to_follow(const SlotLevel& level, const KindSet& tracked) {
  const KindSet none(level.model->layers);
  std::vector<KindSet> found;
  for (const RuleModel::Goal& goal : level.goals) {
    KindSet kinds = none;
    for (const RuleModel::Term& term : goal.subject) {
      for (const RuleModel::Test& test : term.tests)
        kinds[test.layer] |= test.codes & level.ranges->moving()[test.layer] & ~tracked[test.layer];
    }
    if (!needs_witness(goal) && kinds != none && std::ranges::count(found, kinds) == 0) found.push_back(kinds);
  }
  return found;
}

bool drop_guilty(const SlotLevel& level, std::span<const AbstractState> states, KindSet& tracked) {
  KindSet kept = tracked;
  std::optional<std::tuple<std::uint32_t, int, std::uint32_t, Code>> worst;
  for (std::uint32_t layer = 0; layer < level.model->layers; ++layer) {
    each_bit(tracked[layer], [&](Code code) {
      const Without rest = without(level, states.last(std::min(states.size(), kStatesToBlameBy)), layer, code);
      if (has_bit(level.model->players[layer], code) && !rest.is_extra) return;
      if (rest.most_pieces > count_of(level, layer, bit(code)) + 1) kept[layer] &= ~bit(code);
      const std::tuple guilt(rest.states, -rest.most_pieces, layer, code);
      worst = std::min(worst.value_or(guilt), guilt);
    });
  }
  if (!worst) {
    kept.assign(kept.size(), 0);
  } else if (kept == tracked) {
    kept[std::get<2>(*worst)] &= ~bit(std::get<3>(*worst));
  }
  kept = worth_tracking(level, kept);
  return std::exchange(tracked, kept) != kept;
}

}  // namespace gridwright::slots
