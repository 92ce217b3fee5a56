#include <gmock/gmock.h>

#include "engine/analysis/rule_use.hpp"
#include "engine/interchange/level_files.hpp"
#include "engine/interchange/new_project.hpp"
#include "engine/interchange/project_files.hpp"
#include "engine/level/validate.hpp"
#include "engine/play/reducer.hpp"
#include "engine/render/painter.hpp"
#include "tests/support/boards.hpp"
#include "tests/support/cases.hpp"
#include "tests/support/paths.hpp"

namespace gridwright::testing {
namespace {

/// Tests a copy, as a user gets it from the template.
class ExampleGame : public ::testing::Test {
 protected:
  void SetUp() override {
    const std::vector<ProjectTemplate> templates = list_templates(source_path("assets/templates"));
    const auto found = std::ranges::find(templates, "cloudherd", &ProjectTemplate::name);
    ASSERT_NE(found, templates.end());
    const std::string file = must(new_project(folder / "game", found->folder));
    project = must(load_project(file));
    for (const std::string& path : must(list_pack(file))) levels.push_back(must(load_level(path)));
    ASSERT_EQ(levels.size(), 12U);
  }

  TemporaryFolder folder;
  std::shared_ptr<const Project> project;
  std::vector<Level> levels;
};

TEST_F(ExampleGame, EveryLevelIsFaultlessAndStoresATrueMinimumAndSolution) {
  EXPECT_TRUE(project_warnings(*project).empty());
  for (const Level& level : levels) {
    SCOPED_TRACE(level.name);
    EXPECT_THAT(validate(level, standard_catalog()), ::testing::IsEmpty());
    EXPECT_FALSE(level.name.empty() || level.message.empty());
    const Solution solution = solve(play(level));
    ASSERT_EQ(solution.verdict, Verdict::solved);
    EXPECT_EQ(level.minimum, solution.minimum());
    EXPECT_EQ(std::ssize(level.solution.value()), solution.minimum());
    EXPECT_TRUE(wins_with(play(level), level.solution.value()));
  }
}

TEST_F(ExampleGame, EachRuleIsNeededBySomeLevel) {
  int line = 0;
  int rules = 0;
  for (const std::string& text : project->definitions.rules) {
    ++line;
    if (text.find("->") == std::string::npos) continue;
    ++rules;
    const auto needs_it = [line](const Level& level) {
      const std::vector<int> fired = lines_fired(play(level), level.solution.value());
      return std::ranges::count(fired, line) > 0 && rule_use(play(level), line, {}).kind == RuleUse::Kind::needed;
    };
    EXPECT_TRUE(std::ranges::any_of(levels, needs_it)) << text;
  }
  EXPECT_GE(rules, 3);
}

TEST_F(ExampleGame, EveryPieceAndDecorationIsDrawnFromItsOwnSheets) {
  // Without the bundled map underneath, whatever the game has not drawn is a placeholder.
  ASSERT_NE(project->art.get(), nullptr);
  Painter painter(*project->art.get());
  for (const Level& level : levels) {
    SCOPED_TRACE(level.name);
    const Size size = level.board.size();
    const auto expect_drawn = [&](const State& state) {
      level.board.each_stack([&](Cell cell, const Stack& /*stack*/) {
        const DrawList items = painter.draw_cell(state, cell);
        EXPECT_EQ(items.size(), state.entities_at(cell).size());
        for (const DrawItem& item : items) EXPECT_TRUE(item.sprite != nullptr && item.sprite->size.width == 16);
      });
    };
    Play now = must(Reducer::init(level));
    expect_drawn(now.state);
    for (const Action action : level.solution.value()) {
      now = Reducer::apply(now, action).value();
      expect_drawn(now.state);
    }
    ASSERT_FALSE(level.decoration.empty());
    for (const DecorationLayer& layer : level.decoration)
      EXPECT_FALSE(painter.draw_decoration(layer, size, {0, 0}, {size.width - 1, size.height - 1}).empty());
  }
  for (const TextureEntry& entry : painter.map().entries)
    EXPECT_EQ(painter.sprites().sprite(painter.map(), entry, 0)->size.width, 16) << entry.appearance;
  EXPECT_TRUE(painter.sprites().errors().empty());
}

}  // namespace
}  // namespace gridwright::testing
