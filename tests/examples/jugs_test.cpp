// The example of docs/mechanisms.md.

#include "examples/jugs/jugs.hpp"

#include <gmock/gmock.h>

#include "engine/mechanisms/generic_solver.hpp"
#include "engine/platform/files.hpp"
#include "tests/support/cases.hpp"
#include "tests/support/process.hpp"

namespace gridwright::testing {
namespace {

GenericOutcome jugs_outcome(const Jugs::Level& level) {
  const auto whole = [](const Jugs::State& state) {
    return std::tuple(state.litres, state.actions.used, state.water.used);
  };
  return solve_generic(Jugs{}, level, {.max_actions = 100}, whole).outcome;
}

TEST(Jugs, TheProgramSolvesChecksAndPlaysABatch) {
  const TemporaryFolder folder;
  ASSERT_EQ(Process({built_path("jugs")}, {}, folder / "output").wait().status, 0);
  const std::string output = must(read_file(folder / "output"));
  EXPECT_THAT(output, ::testing::HasSubstr("take 6 actions"));
  EXPECT_THAT(output, ::testing::HasSubstr("The record of that win holds."));
  EXPECT_THAT(output, ::testing::HasSubstr("the record says won, and the replay playing"));
  EXPECT_THAT(output, ::testing::HasSubstr("won 42 and failed 58 of 100 episodes"));
}

TEST(Jugs, EitherBudgetCanMakeItUnsolvable) {
  EXPECT_EQ(jugs_outcome({.sizes = {3, 5}, .goal = 4, .action_limit = 6, .water_limit = 11}), GenericOutcome::solved);
  EXPECT_EQ(jugs_outcome({.sizes = {3, 5}, .goal = 4, .action_limit = 5, .water_limit = 11}),
            GenericOutcome::unsolvable);
  EXPECT_EQ(jugs_outcome({.sizes = {3, 5}, .goal = 4, .action_limit = 30, .water_limit = 9}),
            GenericOutcome::unsolvable);
}

}  // namespace
}  // namespace gridwright::testing
