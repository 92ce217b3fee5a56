// The engine against a model of PuzzleScript, turn by turn, on random games.

#include <gtest/gtest.h>

#include <algorithm>

#include "engine/base/text.hpp"
#include "engine/mechanisms/random.hpp"
#include "tests/language/games.hpp"
#include "tests/language/random_slot_games.hpp"
#include "tests/language/slot_game.hpp"
#include "tests/support/seeds.hpp"

namespace gridwright::testing {
namespace {

using slots::Outcome;
using slots::SlotGame;

SlotGame model_of(const Level& level) {
  std::vector<std::vector<std::string>> objects(level.size().area());
  level.board.each_stack([&](Cell cell, const Stack& stack) {
    for (const EntitySpec& spec : stack) {
      if (spec.prefab != "floor") objects[level.size().number(cell)].push_back(spec.prefab);
    }
  });
  return {script_of(level.rules), level.size(), objects};
}

std::string difference(const State& state, const SlotGame& model) {
  const Size size = state.world().size();
  for (unsigned number = 0; number < size.area(); ++number) {
    const Cell cell = size.cell(number);
    const std::string expected = join(model.objects_at(cell), " ");
    if (kinds_at(state, cell) != expected)
      return ::testing::PrintToString(cell) + " has [" + kinds_at(state, cell) + "], not [" + expected + "]";
  }
  return state.status() == model.status() ? "" : "the game is " + std::string(status_name(state.status()));
}

std::string difference(const StepOutcome& outcome, Outcome expected) {
  const Outcome failure = outcome.is_cancelled ? Outcome::cancelled : Outcome::endless;
  if ((outcome.failed() ? failure : Outcome::played) == expected) return "";
  return outcome.failed() ? std::string("it is taken back because ") + outcome.fault : "it is not taken back";
}

struct Coverage {
  int turns = 0;
  std::map<std::string, int> events;
};

std::string play_beside_model(const Level& level, bool uses_slots, Coverage& coverage) {
  SlotGame model = model_of(level);
  if (const Outcome start = model.start(); start == Outcome::too_slow || start == Outcome::endless) return "";
  State state = play(uses_slots ? level : with_entities(level));
  ++coverage.events[state.setup().slot_rules != nullptr ? "slots" : "entities"];
  std::vector<std::string> inputs{"up", "down", "left", "right"};
  if (state.actions().parse("action")) inputs.emplace_back("action");
  if (std::ranges::count(level.rules, "require_player_movement") == 0) inputs.emplace_back("wait");
  Mulberry32 random(level.seed);
  std::string fault = difference(state, model);
  std::string played;
  for (int turn = 0; turn < 8 && fault.empty() && model.status() == GameStatus::playing; ++turn) {
    const std::string& input = inputs[random.below(static_cast<std::uint32_t>(inputs.size()))];
    const Outcome expected = model.act(input == "wait" ? "" : input);
    if (expected == Outcome::too_slow) break;
    played += " " + input;
    fault = difference(act(state, input), expected);
    if (fault.empty()) fault = difference(state, model);
    ++coverage.turns;
    if (expected == Outcome::endless) break;  // Once is enough, as it is slow.
  }
  for (const std::string& event : model.events()) ++coverage.events[event];
  return fault.empty() ? "" : fault + " after" + played;
}

class Matching : public ::testing::TestWithParam<bool> {};

TEST_P(Matching, AgreesWithAModelOfSlots) {
  const int count = seed_count(600);
  Coverage coverage;
  check_seeds(count, random_slot_game,
              [&](const Level& level) { return play_beside_model(level, GetParam(), coverage); });
  EXPECT_GT(coverage.turns, 4 * count);
  EXPECT_GT(coverage.events[GetParam() ? "slots" : "entities"], count * 9 / 10);
  for (const char* event : {"again", "brackets", "cancel", "cap", "ellipsis", "loop", "lost", "rigid", "won"})
    EXPECT_GE(coverage.events[event], count / 200) << event;
}

TEST_P(Matching, AgreesWhereRowsCrossTheWordsOfABitPlane) {
  const int count = seed_count(600) / 5;
  Coverage coverage;
  check_seeds(count, random_long_slot_game,
              [&](const Level& level) { return play_beside_model(level, GetParam(), coverage); });
  EXPECT_GT(coverage.turns, 2 * count);
}

INSTANTIATE_TEST_SUITE_P(Pieces, Matching, ::testing::Bool(),
                         [](const auto& each) { return each.param ? "InSlots" : "AsEntities"; });

}  // namespace
}  // namespace gridwright::testing
