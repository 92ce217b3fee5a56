#include "engine/solver/slots/push_plan.hpp"

#include "engine/solver/bare_slots.hpp"
#include "engine/solver/slots/piece_finder.hpp"
#include "engine/solver/slots/slot_level.hpp"

namespace gridwright::slots {
namespace {

/// Every search looks for a plan, so it must be quick to find that there is none.
constexpr std::size_t kMostVariantsForAPlan = 48;

/// What a variant pushes with a write: the player is behind it, and going that way.
Codes pushed_by(const RuleModel& model, const RuleModel::Bracket& bracket, const RuleModel::Write& write) {
  const std::uint32_t behind = write.before.place + (bracket.side == write.intent ? ~0U : 1U);
  const bool is_push = write.intent < kHeadings && bracket.side / 2 == write.intent / 2 &&
                       bracket.gaps[0] == language::Bracket::kNoGap &&
                       std::ranges::any_of(bracket.tests, [&](const RuleModel::Test& test) {
                         return test.place == behind && test.layer == write.before.layer &&
                                test.intent == write.intent && (test.codes & ~model.players[test.layer]) == 0;
                       });
  return is_push ? write.before.codes : 0;
}

/// The kinds that are pushed, or none if anything else can befall those or the player. A player who pushes is not
/// stopped afterwards, and so follows.
Codes pushed_kinds(const RuleModel& model, std::uint32_t layer) {
  Codes pushed = 0;
  for (const RuleModel::Bracket& bracket : model.brackets) {
    for (const RuleModel::Write& write : bracket.writes)
      pushed |= write.before.layer == layer ? pushed_by(model, bracket, write) : 0;
  }
  const Codes player = model.players[layer];
  const auto keeps = [](const RuleModel::Write& write, Codes kinds) {
    const bool may_touch = ((write.before.codes & (write.code ? kAllCodes : write.banned)) & kinds) != 0;
    return write.code && has_bit(kinds, *write.code) ? (write.before.codes & ~kinds) == 0 : !may_touch;
  };
  bool fits =
      (pushed & (player | kEmpty)) == 0 && !model.restarts &&
      std::ranges::none_of(model.program->early, [](const language::Group& group) { return group.loops_to >= 0; });
  bool has_pushed = false;
  for (std::size_t group = 0; group + 1 < model.group_starts.size(); ++group) {
    bool stops_player = false;
    for (std::uint32_t i = model.group_starts[group]; i < model.group_starts[group + 1]; ++i) {
      fits &= !model.variants[i].commands.win;
      for (const std::uint32_t number : model.variants[i].brackets) {
        for (const RuleModel::Write& write : model.brackets[number].writes) {
          if (write.before.layer != layer) continue;
          const bool is_push = pushed_by(model, model.brackets[number], write) != 0;
          has_pushed |= is_push;
          stops_player |= write.intent == kStill && (write.before.codes & player) != 0;
          fits &= keeps(write, player) && keeps(write, pushed) && (is_push || write.intent >= kHeadings);
          stops_player |= write.intent > kStill && write.intent != kAnyIntent;
        }
      }
    }
    fits &= !(stops_player && has_pushed);
  }
  return fits ? pushed : 0;
}

KindSet only(const RuleModel& model, std::uint32_t layer, Codes codes) {
  KindSet kinds(model.layers);
  kinds[layer] = codes;
  return kinds;
}

class SlotLocator final : public Locator {
 public:
  SlotLocator(const SlotLevel& level, std::uint32_t layer, Codes pushed)
      : model_(level.model),
        players_(*model_, level.board.rules(), model_->players),
        pushed_(*model_, level.board.rules(), only(*model_, layer, pushed)) {
    pushed_.each(level.board, [this](Piece /*piece*/) { ++count_; });
  }

  Cell agent(const World& world) const override {
    Cell cell;
    players_.each(slots_of(world), [&](Piece piece) { cell = slots_of(world).rules().cell_of(piece.slot()); });
    return cell;
  }
  std::size_t deliveries() const override { return count_; }
  void find_deliveries(const World& world, std::span<Cell> cells) const override {
    auto next = cells.begin();
    pushed_.each(slots_of(world), [&](Piece piece) { *next++ = slots_of(world).rules().cell_of(piece.slot()); });
  }

 private:
  std::shared_ptr<const RuleModel> model_;
  PieceFinder players_;
  PieceFinder pushed_;
  std::size_t count_ = 0;
};

Relaxation relaxation_of_pushes(const SlotLevel& level, std::uint32_t layer, Codes pushed) {
  const RuleModel& model = *level.model;
  const language::SlotRules& rules = level.board.rules();
  Relaxation relaxation;
  std::vector<bool> walls;
  for (std::uint32_t cell = 0; cell < model.cells; ++cell) {
    const Codes codes = level.ranges->codes(model.slot(cell, layer));
    walls.push_back((codes & (pushed | model.players[layer])) == 0);
    if (!walls.back() && level.may_end_with(cell, layer, pushed)) relaxation.goals.push_back(rules.cells[cell]);
  }
  relaxation.is_complete = std::ssize(relaxation.goals) < std::count(walls.begin(), walls.end(), false);
  relaxation.is_walled = [walls = std::move(walls)](const State& state, Cell cell) {
    return walls[state.setup().slot_rules->number_of(cell)];
  };
  return relaxation;
}

/// Whether directions go their own ways, and all deliveries are within reach.
bool is_usable(const FloorPlan& plan, const State& start) {
  std::vector<TileNumber> tiles(plan.deliveries());
  plan.find_deliveries(start.world(), tiles);
  return !tiles.empty() && std::ranges::count(tiles, plan.nowhere()) == 0 && !start.setup().move.wraps &&
         std::ranges::all_of(std::array<std::size_t, 4>{0, 1, 2, 3},
                             [&](std::size_t i) { return plan.side_of(i) == i; });
}

}  // namespace

std::shared_ptr<const FloorPlan> push_plan_of(const SearchSpace& space) {
  const language::SlotRules& rules = slots_of(space.start.world()).rules();
  if (rules.variants.size() > kMostVariantsForAPlan || rules.wins.empty() || rules.player_planes.size() != 1)
    return nullptr;
  const std::uint32_t layer = rules.player_planes.front().second;
  std::shared_ptr<const RuleModel> model = RuleModel::of(rules, space.first_actions);
  const Codes pushed = model != nullptr ? pushed_kinds(*model, layer) : 0;
  const std::shared_ptr<const SlotLevel> level = pushed != 0 ? SlotLevel::of(space.start, std::move(model)) : nullptr;
  if (level == nullptr || !level->lone_player()) return nullptr;
  Relaxation relaxation = relaxation_of_pushes(*level, layer, pushed);
  if (!relaxation.is_complete) return nullptr;
  std::optional<FloorPlan> plan =
      FloorPlan::of(space.start, std::move(relaxation), std::make_shared<SlotLocator>(*level, layer, pushed));
  return plan && is_usable(*plan, space.start) ? std::make_shared<const FloorPlan>(*std::move(plan)) : nullptr;
}

}  // namespace gridwright::slots
