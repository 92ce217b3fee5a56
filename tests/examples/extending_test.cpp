// The example of docs/extending.md.

#include <gmock/gmock.h>

#include "engine/base/json.hpp"
#include "engine/formats/level_json.hpp"
#include "engine/level/from_state.hpp"
#include "engine/platform/files.hpp"
#include "engine/render/painter.hpp"
#include "examples/extending/marsh.hpp"
#include "tests/support/boards.hpp"
#include "tests/support/cases.hpp"
#include "tests/support/naive_search.hpp"
#include "tests/support/process.hpp"
#include "tests/support/random_levels.hpp"

namespace gridwright::testing {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;

const std::string kLevel = source_path("examples/extending/marsh.json");

Level marsh_board(const std::vector<std::string>& rows) {
  return board(rows,
               {{'T', {EntitySpec::of("toadstool")}}, {'S', {EntitySpec::of("spores").set("spores", "turns", 2)}}});
}
State marsh_play(const Level& level, std::string_view letters = "") { return play(level, letters, marsh::catalog()); }

TEST(Marsh, AToadstoolBouncesOverAWallButNotIntoOne) {
  EXPECT_EQ(agent_cell(marsh_play(marsh_board({"@T#.E"}), "r")), (Cell{3, 0}));
  EXPECT_EQ(agent_cell(marsh_play(marsh_board({"@T.#E"}), "r")), (Cell{1, 0}));
}

TEST(Marsh, SporesStingUntilTheyBlowAway) {
  EXPECT_EQ(agent_health(marsh_play(marsh_board({"@SE"}), "rwww")), 3);
  EXPECT_EQ(agent_health(marsh_play(marsh_board({"@SE"}), "wwr")), 5);
}

TEST(Marsh, ALungeDriftsToItsLeftAndTheExitWaitsForTheTurns) {
  Level level = marsh_board({"..E", "@.."});
  level.move.name = "lunge";
  level.objective = {"outlast", Value::object({{"turns", 3}})};
  EXPECT_EQ(agent_cell(marsh_play(level, "r")), (Cell{2, 0}));
  EXPECT_EQ(marsh_play(level, "rww").status(), GameStatus::playing);
  EXPECT_EQ(marsh_play(level, "rwww").status(), GameStatus::won);
}

TEST(Marsh, ItsPiecesAreSavedAndReadBack) {
  const Level level = must(parse_level(must(read_file(kLevel))));
  const std::string saved = write_level(from_state(marsh_play(level, "ww"), level, marsh::catalog()), marsh::catalog());
  EXPECT_THAT(saved, HasSubstr("lunge"));
  EXPECT_EQ(describe_state(marsh_play(must(parse_level(saved)), "drr")), describe_state(marsh_play(level, "wwdrr")));
}

TEST(Marsh, ItsPromisesLeaveTheSolverRight) {
  std::map<Verdict, int> compared;
  for (std::uint32_t seed = 0; seed < 200; ++seed) {
    Level level = seed % 4 == 0 ? mixed_level(seed) : random_level(seed);
    level.board.add({1, 0}, EntitySpec::of("toadstool"));
    if (seed % 2 == 0) level.board.add({1, 1}, EntitySpec::of("spores").set("spores", "sting", 3));
    if (seed % 3 == 0) level.move.name = "lunge";
    // naive_search tells turn counts apart only under a limit.
    if (seed % 5 == 0) level.objective = {"outlast"};
    if (seed % 5 == 0) level.turn_limit = 9;
    const NaiveResult expected = naive_search(marsh_play(level), 1000);
    if (expected.verdict == Verdict::unknown) continue;
    const Solution solution = solve(marsh_play(level));
    ASSERT_EQ(solution.verdict, expected.verdict) << write_level(level, marsh::catalog());
    ASSERT_EQ(solution.minimum(), expected.minimum) << write_level(level, marsh::catalog());
    ++compared[expected.verdict];
  }
  EXPECT_GT(compared[Verdict::solved], 40);
  EXPECT_GT(compared[Verdict::unsolvable], 20);
}

TEST(Marsh, ItsStyleGroupsToadstoolsAndCountsDownOnSpores) {
  const Level level = marsh_board({"@TSE"});
  Painter painter({}, marsh::style());
  const State start = marsh_play(level);
  EXPECT_EQ(painter.group_of(piece_of(start, start.entities_at({1, 0}).back())), "hop 2");
  EXPECT_EQ(painter.draw_cell(start, {2, 0}).size(), painter.draw_cell(marsh_play(level, "w"), {2, 0}).size() + 1);
}

class MarshProgram : public ::testing::Test {
 protected:
  /// What it prints. It must succeed.
  std::string run(std::vector<std::string> arguments) const {
    arguments.insert(arguments.begin(), built_path("marsh"));
    EXPECT_EQ(Process(arguments, {}, folder / "output").wait().status, 0);
    return must(read_file(folder / "output"));
  }

  TemporaryFolder folder;
};

TEST_F(MarshProgram, SolvesAndTracesItsLevel) {
  const Value solved = must(parse_json(run({"solve", kLevel, "--json"})));
  EXPECT_EQ(solved["minimum"], Value(10)) << "seven turns for the cloud to go, and three to cross";
  std::string moves;
  for (const Value& action : solved["actions"].items()) moves += action.text() + " ";
  EXPECT_THAT(
      run({"trace", kLevel, "--actions", moves}),
      AllOf(HasSubstr("hop               hero position: (4, 4) -> (7, 4)"), HasSubstr("cloud spores.turns: 7 -> 6")));
}

TEST_F(MarshProgram, PrintsItsOwnGlyphsAndSolvesWithItsOwnAction) {
  const std::string level = source_path("examples/extending/frogs.json");
  EXPECT_THAT(run({"run", level, "--actions", "wait"}), AllOf(HasSubstr("|#@  f.#|"), HasSubstr("|# y####|")));
  const Value solved = must(parse_json(run({"solve", level, "--json"})));
  EXPECT_EQ(solved["minimum"], Value(7));
  EXPECT_EQ(solved["actions"].items().at(2), Value("whistle"));
}

TEST_F(MarshProgram, RendersWithItsOwnStyle) {
  // The two differ only in what the overlay shows.
  const auto picture = [&](int turns) {
    const Level level = board({"@SE"}, {{'S', {EntitySpec::of("spores").set("spores", "turns", turns)}}});
    run({"render", folder.write("level.json", write_level(level, marsh::catalog())), "-o", folder / "level.png"});
    return must(read_file(folder / "level.png"));
  };
  EXPECT_TRUE(picture(2) != picture(5));
}

TEST(ExtendingPage, QuotesOnlyCodeThatIsInTheExample) {
  std::string code;
  for (const char* file : {"main", "marsh", "toadstool", "spores", "outlast", "looks", "frogs"}) {
    code += must(read_file(source_path(std::string("examples/extending/") + file + ".cpp")));
  }
  const std::string page = must(read_file(source_path("docs/extending.md")));
  const std::string fence = "```cpp\n";
  int quotes = 0;
  for (std::size_t at = page.find(fence); at != std::string::npos; at = page.find(fence, at), ++quotes) {
    at += fence.size();
    const std::string quote = page.substr(at, page.find("```", at) - at);
    EXPECT_TRUE(code.find(quote) != std::string::npos) << quote;
  }
  EXPECT_GT(quotes, 0);
}

}  // namespace
}  // namespace gridwright::testing
