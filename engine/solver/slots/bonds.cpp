#include "engine/solver/slots/bonds.hpp"

#include <set>

namespace gridwright::slots {
namespace {

constexpr std::size_t kMostFacts = 64;

/// What is known at one point of the early rules, wherever the player stands.
struct Knowledge {
  Code ahead = 0;  ///< What the player steps toward.
  bool player_moves = true;
  bool ahead_moves = false;
  bool others_may_move = false;
  Word unmatched = 0;  ///< A bit for each bracket of the facts that matches nowhere.

  friend auto operator<=>(const Knowledge&, const Knowledge&) = default;
};

/// Predicate abstraction of a round with one heading. Each bracket that does not name the player is a predicate: a
/// group that has ended leaves it with no match, until a write may give it one.
class BondProof {
 public:
  BondProof(const SlotLevel& level, Bonds bonds, std::uint32_t side)
      : level_(&level), model_(level.model.get()), bonds_(bonds), player_(level.lone_player()->code()), side_(side) {}

  bool run() {
    std::set<Knowledge> known;
    for (Code code = 0; code < model_->occupants[bonds_.layer].size(); ++code) known.insert({code});
    for (std::size_t group = 0; group < model_->program->early.size(); ++group) {
      if (!read_group(group)) return false;
      known = after_group(std::move(known));
    }
    return std::ranges::all_of(known, [this](const Knowledge& each) { return moves_alike(each); });
  }
  /// After a run: whether a heading is only ever given to what is ahead, or next to a piece that has it.
  bool spreads_by_touch() const {
    return std::ranges::all_of(facts_, [this](const Bracket* bracket) {
      return std::ranges::count(bracket->writes, side_, &RuleModel::Write::intent) == 0 ||
             (bracket->length == 2 && bracket->gaps[0] > 1 && needs_bonded_mover(*bracket));
    });
  }

 private:
  using Bracket = RuleModel::Bracket;
  struct Step {
    std::vector<const Bracket*> near{};  ///< They lie on the player and what is ahead.
    const Bracket* free = nullptr;
    std::size_t fact = 0;
    bool cancels = false;
    bool is_certain = true;  ///< It has no test but those on this layer.
  };

  bool is_player(const RuleModel::Test& test) const {
    return test.layer == bonds_.layer && (test.codes & ~model_->players[test.layer]) == 0;
  }
  std::uint32_t player_place(const Bracket& bracket) const {
    return bracket.length == 2 && bracket.side != side_ ? 1 : 0;
  }
  bool is_near(const Bracket& bracket) const {
    return (bracket.length == 1 || (bracket.length == 2 && bracket.gaps[0] > 1 && bracket.side / 2 == side_ / 2)) &&
           std::ranges::any_of(bracket.tests, [&](const RuleModel::Test& test) {
             return is_player(test) && test.place == player_place(bracket);
           });
  }

  bool needs_other_intent(const RuleModel::Variant& variant) const {
    return std::ranges::any_of(variant.brackets, [this](std::uint32_t number) {
      return std::ranges::any_of(model_->brackets[number].tests, [this](const RuleModel::Test& test) {
        return test.layer == bonds_.layer && test.intent != side_ && test.intent != kStill && test.intent != kAnyIntent;
      });
    });
  }

  /// False if the variant is beyond this proof.
  bool read_variant(const RuleModel::Variant& variant) {
    Step step{.cancels = variant.commands.cancel};
    bool writes = false;
    bool is_plain = true;
    for (const std::uint32_t number : variant.brackets) {
      const Bracket& bracket = model_->brackets[number];
      for (const RuleModel::Test& test : bracket.tests) step.is_certain &= test.layer == bonds_.layer;
      for (const RuleModel::Write& write : bracket.writes) {
        if (write.before.layer != bonds_.layer) continue;
        writes = true;
        is_plain &=
            (write.intent == side_ || write.intent == kStill) && written_.value_or(write.intent) == write.intent;
        written_ = write.intent;
      }
      if (is_near(bracket)) {
        step.near.push_back(&bracket);
      } else {
        is_plain &= std::exchange(step.free, &bracket) == nullptr && writes_only_to_bonded(bracket);
      }
    }
    if (!is_plain || !(writes || step.cancels)) return !writes;
    if (step.free != nullptr) {
      step.fact = facts_.size();
      facts_.push_back(step.free);
    }
    steps_.push_back(std::move(step));
    return facts_.size() <= kMostFacts;
  }

  bool writes_only_to_bonded(const Bracket& bracket) const {
    return std::ranges::all_of(bracket.writes, [this](const RuleModel::Write& write) {
      return write.before.layer != bonds_.layer || (write.before.codes & ~bonds_.codes) == 0;
    });
  }

  /// All its writes give one intent, so it ends within as many passes as there are pieces.
  bool read_group(std::size_t number) {
    const language::Group& group = model_->program->group(number);
    steps_.clear();
    written_.reset();
    bool writes_elsewhere = false;
    for (std::uint32_t i = model_->group_starts[number]; i < model_->group_starts[number + 1]; ++i) {
      if (!level_->ranges->may_match(i) || needs_other_intent(model_->variants[i])) continue;
      if (!read_variant(model_->variants[i])) return false;
      model_->each_write(model_->variants[i], [&](const RuleModel::Write& write) {
        writes_elsewhere |= write.before.layer != bonds_.layer;
      });
    }
    return group.loops_to < 0 && (steps_.empty() || !(writes_elsewhere || group.is_once || group.rigid_number != 0));
  }

  bool holds_near(const Step& step, const Knowledge& known) const {
    return std::ranges::all_of(step.near, [&](const Bracket* bracket) {
      return std::ranges::all_of(bracket->tests, [&](const RuleModel::Test& test) {
        const bool is_ahead = test.place != player_place(*bracket);
        const bool moves = is_ahead ? known.ahead_moves : known.player_moves;
        return test.layer != bonds_.layer || (has_bit(test.codes, is_ahead ? known.ahead : player_) &&
                                              (test.intent == kAnyIntent || (test.intent == side_) == moves));
      });
    });
  }

  bool needs_bonded_mover(const Bracket& bracket) const {
    return std::ranges::any_of(bracket.tests, [&](const RuleModel::Test& test) {
      return test.layer == bonds_.layer && test.intent == side_ && (test.codes & ~bonds_.codes) == 0;
    });
  }

  Knowledge with_near_writes(const Step& step, Knowledge known) const {
    for (const Bracket* bracket : step.near) {
      for (const RuleModel::Write& write : bracket->writes)
        (write.before.place == player_place(*bracket) ? known.player_moves : known.ahead_moves) = write.intent == side_;
    }
    return known;
  }

  std::vector<Knowledge> results_of(const Step& step, Knowledge known) const {
    const bool needs_mover = step.free != nullptr && needs_bonded_mover(*step.free);
    if (step.cancels || !holds_near(step, known) || (needs_mover && !known.ahead_moves && !known.others_may_move))
      return {};
    for (std::size_t fact = 0; fact < facts_.size(); ++fact) {
      if (std::ranges::count(facts_[fact]->tests, *written_, &RuleModel::Test::intent) > 0)
        known.unmatched &= ~bit(fact);
    }
    known = with_near_writes(step, known);
    if (step.free == nullptr || step.free->writes.empty()) return {known};
    known.others_may_move |= *written_ == side_;
    Knowledge with_ahead = known;
    if (has_bit(bonds_.codes, known.ahead)) with_ahead.ahead_moves = *written_ == side_;
    return {known, with_ahead};
  }

  /// Nothing if the group cannot end there.
  std::optional<Knowledge> at_rest(Knowledge known) const {
    const auto must_change = [](const RuleModel::Write& write) { return write.before.intent != kAnyIntent; };
    for (const Step& step : steps_) {
      if (!step.is_certain || !holds_near(step, known)) continue;
      const bool shows = step.cancels || with_near_writes(step, known) != known;
      // What is ahead may be the board's edge, where nothing matches.
      if (known.ahead == 0 && !step.near.empty()) continue;
      if (step.free == nullptr && shows) return std::nullopt;
      if (step.free != nullptr && (shows || std::ranges::any_of(step.free->writes, must_change)))
        known.unmatched |= bit(step.fact);
    }
    return known;
  }

  std::set<Knowledge> after_group(std::set<Knowledge> reached) const {
    std::set<Knowledge> ends;
    for (std::vector<Knowledge> waiting(reached.begin(), reached.end()); !waiting.empty();) {
      const Knowledge known = waiting.back();
      waiting.pop_back();
      if (const std::optional<Knowledge> end = at_rest(known)) ends.insert(*end);
      for (const Step& step : steps_) {
        for (const Knowledge& result : results_of(step, known)) {
          if (reached.insert(result).second) waiting.push_back(result);
        }
      }
    }
    return ends;
  }

  /// What never stands still on one side of a bonded piece that moves, as far as the facts tell. With `kOffBoard` for
  /// the side, all codes if none moves.
  Codes ruled_out(const Knowledge& known, std::uint32_t side) const {
    Codes codes = 0;
    each_bit(known.unmatched, [&](std::uint32_t fact) {
      const Bracket& bracket = *facts_[fact];
      if (bracket.tests.size() != bracket.length || bracket.length > 2 || bracket.gaps[0] < 2) return;
      const std::size_t own = bracket.length == 2 && bracket.side != side ? 1 : 0;
      if (bracket.tests[own].intent != side_ || (bonds_.codes & ~bracket.tests[own].codes) != 0) return;
      if (bracket.length == 1) {
        codes = kAllCodes;
      } else if (const RuleModel::Test& other = bracket.tests[1 - own]; bracket.side / 2 == side / 2) {
        codes |= other.intent == kAnyIntent || other.intent == kStill ? other.codes : 0;
      }
    });
    return codes;
  }

  /// Either none has the heading, or no piece that has it touches one that lacks it, and the way ahead of each is
  /// clear.
  bool moves_alike(const Knowledge& known) const {
    const bool is_bonded = has_bit(bonds_.codes, known.ahead);
    if (!is_bonded && known.ahead_moves) return false;
    if ((!known.ahead_moves && !known.others_may_move) || ruled_out(known, kOffBoard) == kAllCodes) return true;
    Codes in_the_way = bonds_.codes;
    for (Code code = 1; code < model_->occupants[bonds_.layer].size(); ++code) in_the_way |= bit(code);
    for (std::uint32_t side = 0; side < kHeadings; ++side) {
      const Codes barred = side == side_ ? in_the_way & ~model_->players[bonds_.layer] : bonds_.codes;
      if ((barred & ~ruled_out(known, side)) != 0) return false;
    }
    return known.player_moves && known.ahead_moves;
  }

  const SlotLevel* level_;
  const RuleModel* model_;
  Bonds bonds_;
  Code player_;
  std::uint32_t side_;
  std::vector<const Bracket*> facts_;
  // Of one group.
  std::vector<Step> steps_;
  std::optional<std::uint32_t> written_;
};

/// Whether the variant leaves what the layer holds, and gives no intent there but one that it finds there.
bool only_hands_on_intents(const RuleModel& model, const RuleModel::Variant& variant, std::uint32_t layer) {
  Word found = bit(kStill);
  for (const std::uint32_t bracket : variant.brackets) {
    for (const RuleModel::Test& test : model.brackets[bracket].tests)
      found |= test.layer == layer ? bit(test.intent) : 0;
  }
  bool only = !variant.commands.win;
  model.each_write(variant, [&](const RuleModel::Write& write) {
    only &= write.before.layer != layer || (!write.code && write.banned == 0 && has_bit(found, write.intent));
  });
  return only;
}

}  // namespace

std::optional<Bonds> find_bonds(const SlotLevel& level) {
  const RuleModel& model = *level.model;
  const std::optional<Piece> player = level.lone_player();
  if (!player) return std::nullopt;
  const std::uint32_t layer = model.layer_of(player->slot());
  Bonds bonds{layer, level.ranges->moving()[layer] & ~model.players[layer], true};
  bool fits = bonds.codes != 0;
  level.each_variant([&](const RuleModel::Variant& variant) { fits &= only_hands_on_intents(model, variant, layer); });
  int pieces = 0;
  for (std::uint32_t cell = 0; cell < model.cells; ++cell) {
    const bool is_at_edge = std::ranges::count(model.neighbours[cell], kOffBoard) > 0;
    fits &= !is_at_edge || (level.ranges->codes(model.slot(cell, layer)) & bonds.codes) == 0;
    for (const std::vector<Code>& start : level.starts)
      pieces += has_bit(bonds.codes, start[model.slot(cell, layer)]) ? 1 : 0;
  }
  fits &= pieces + 2 < language::kMostPasses;
  for (std::uint32_t side = 0; fits && side < kHeadings; ++side) {
    BondProof proof(level, bonds, side);
    fits = proof.run();
    bonds.move_by_touch &= proof.spreads_by_touch();
  }
  return fits ? std::optional(bonds) : std::nullopt;
}

}  // namespace gridwright::slots
