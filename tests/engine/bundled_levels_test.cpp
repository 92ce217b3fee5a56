#include <gmock/gmock.h>

#include <set>

#include "engine/formats/level_json.hpp"
#include "engine/interchange/level_files.hpp"
#include "engine/level/validate.hpp"
#include "engine/pieces/guards/moving.hpp"
#include "engine/pieces/guards/pathfinding.hpp"
#include "engine/platform/files.hpp"
#include "engine/play/reducer.hpp"
#include "engine/solver/solver.hpp"
#include "tests/support/boards.hpp"
#include "tests/support/cases.hpp"
#include "tests/support/paths.hpp"

namespace gridwright::testing {
namespace {

using ::testing::IsEmpty;
using ::testing::IsSupersetOf;

std::vector<std::string> bundled_paths() {
  std::vector<std::string> paths = must(list_pack(source_path("levels")));
  for (const std::string& path : must(list_pack(source_path("levels/pieces")))) paths.push_back(path);
  return paths;
}

/// The level with a component taken from every piece. Nothing if none had it.
std::optional<Level> without(const Level& level, const std::string& component) {
  const Resolver resolver(level, standard_catalog());
  std::optional<Level> stripped;
  level.board.each_stack([&](Cell cell, const Stack& stack) {
    std::vector<EntitySpec> specs = stack.specs();
    for (EntitySpec& spec : specs) {
      if (resolver.resolve(spec).find(component) == nullptr) continue;
      spec.remove(component);
      if (!stripped) stripped = level;
      stripped->board.set(cell, Stack(specs));
    }
  });
  return stripped;
}

void note_features(const Piece& piece, std::set<std::string>& used) {
  used.insert("prefab " + piece.prefab);
  for (const Piece::Component& component : piece.components) used.insert("component " + component.schema->name);
  if (const auto moving = piece.get<Moving>()) {
    used.insert(moving->bounce ? "bouncing patrol" : "one-way patrol");
    if (piece.has<Blocking>()) used.insert("blocking patrol");
  }
  if (const auto chaser = piece.get<Pathfinding>()) used.insert(chaser->type == Chase::path ? "path" : "straight_line");
  if (piece.find("rewardable") != nullptr && piece.find("collectible") == nullptr) used.insert("reward tile");
  if (!piece.held.empty()) used.insert("starting inventory");
}

TEST(BundledLevels, AreFaultlessNamedAndInTheWritersOwnForm) {
  ASSERT_GE(bundled_paths().size(), 12U);
  for (const std::string& path : bundled_paths()) {
    SCOPED_TRACE(path);
    const Level level = must(load_level(path));
    EXPECT_THAT(validate(level, standard_catalog()), IsEmpty());
    EXPECT_FALSE(level.name.empty() || level.message.empty());
    EXPECT_EQ(write_level(level), must(read_file(path)));
  }
}

TEST(BundledLevels, StoreATrueMinimumSolutionAndStars) {
  for (const std::string& path : bundled_paths()) {
    SCOPED_TRACE(path);
    const Level level = must(load_level(path));
    const int minimum = solve(play(level)).minimum();
    EXPECT_EQ(level.minimum, minimum);
    if (level.turn_limit) {
      // Each number of stars can be won in time.
      const StarThresholds stars = level.stars.value();
      EXPECT_TRUE(minimum <= stars.three && stars.three < stars.two && stars.two < *level.turn_limit);
    } else {
      EXPECT_EQ(level.stars, suggest_stars(minimum));
    }
    EXPECT_EQ(std::ssize(level.solution.value()), minimum);
    EXPECT_TRUE(wins_with(play(level), level.solution.value()));
  }
}

TEST(Campaign, AtLeastSixNeedThreeKindsOfMachinery) {
  const std::vector<std::vector<std::string>> kinds{
      {"strength"}, {"gate"},     {"conveyor"}, {"footprint"}, {"twin"},     {"laser"},
      {"turret"},   {"launcher"}, {"bomb"},     {"guard"},     {"trigger"},  {"toll"},
      {"ice"},      {"pit"},      {"one_way"},  {"crumbling"}, {"collision"}};
  int combining = 0;
  for (const std::string& path : must(list_pack(source_path("levels")))) {
    const Level level = must(load_level(path));
    const auto is_needed = [&](const std::string& component) {
      const std::optional<Level> stripped = without(level, component);
      if (!stripped) return false;
      const Solution solution = solve(play(*stripped), {.max_states = 30'000});
      return solution.verdict == Verdict::unsolvable ||
             (solution.verdict == Verdict::solved && solution.minimum() != level.minimum);
    };
    const auto needed =
        std::ranges::count_if(kinds, [&](const auto& kind) { return std::ranges::any_of(kind, is_needed); });
    combining += needed >= 3 ? 1 : 0;
  }
  EXPECT_GE(combining, 6);
}

TEST(Campaign, HasThirtyLevelsAndNoneWhoseMoveFunctionIsForShow) {
  const std::vector<std::string> paths = must(list_pack(source_path("levels")));
  EXPECT_EQ(paths.size(), 30U);
  for (const std::string& path : paths) {
    Level level = must(load_level(path));
    const std::string move = std::exchange(level.move, {}).name;
    if (move == "default") continue;
    EXPECT_FALSE(wins_with(play(level), level.solution.value())) << path;
    if (move == "mirror") continue;  // It changes the keys to press, and never their number.
    const Solution walked = solve(play(level));
    EXPECT_TRUE(walked.verdict == Verdict::unsolvable || walked.minimum() != level.minimum) << path;
  }
}

TEST(Campaign, UsesEveryMechanic) {
  std::set<std::string> used;
  for (const std::string& path : must(list_pack(source_path("levels")))) {
    const Level level = must(load_level(path));
    used.insert({"move " + level.move.name, "objective " + level.objective.name,
                 level.judge == Judge::turn ? "judge turn" : "judge submove", level.turn_limit ? "turn limit" : ""});
    const Resolver resolver(level, standard_catalog());
    level.board.each_stack([&](Cell /*cell*/, const Stack& stack) {
      for (const Piece& piece : resolver.resolve(stack)) note_features(piece, used);
    });
  }
  std::vector<std::string> wanted{
      "judge turn", "judge submove", "turn limit",  "bouncing patrol",    "one-way patrol",     "blocking patrol",
      "path",       "straight_line", "reward tile", "starting inventory", "component lifetime", "component cost"};
  const Catalog& catalog = standard_catalog();
  for (const Prefab& prefab : catalog.prefabs) wanted.push_back("prefab " + prefab.name);
  std::erase(wanted, "prefab vary");  // It belongs in templates.
  for (const MoveFunction& move : catalog.rules.moves()) wanted.push_back("move " + move.name);
  for (const Objective& objective : catalog.rules.objectives()) wanted.push_back("objective " + objective.name);
  EXPECT_THAT(used, IsSupersetOf(wanted));
}

}  // namespace
}  // namespace gridwright::testing
