// Pieces that are kept in slots: the same game as with entities, PuzzleScript's keys, and what a search leaves out.

#include <gmock/gmock.h>

#include <algorithm>

#include "engine/base/text.hpp"
#include "engine/debug/what_if.hpp"
#include "engine/language/chance.hpp"
#include "engine/language/checkpoints.hpp"
#include "engine/solver/bare_slots.hpp"
#include "engine/solver/solver.hpp"
#include "tests/language/games.hpp"
#include "tests/language/random_slot_games.hpp"
#include "tests/support/seeds.hpp"

namespace gridwright::testing {
namespace {

/// One row, in which each letter is a prefab.
Level plain_game(std::string_view row, const Lines& rules, const Lines& settings = {"as_puzzlescript"}) {
  Level level = make_level({static_cast<int>(row.size()), 1});
  level.rules = {"player = p or q", "layer t", "layer f", "layer p q b w", "layer x y"};
  level.rules.insert(level.rules.end(), settings.begin(), settings.end());
  level.rules.insert(level.rules.end(), rules.begin(), rules.end());
  for (const char* name : {"p", "q", "b", "x", "y", "w", "t", "f"})
    level.prefabs.push_back({name, EntitySpec().set("appearance", "name", name)});
  for (int x = 0; x < std::ssize(row); ++x) {
    const std::string name(1, row[static_cast<std::size_t>(x)]);
    if (name != ".") level.board.add({x, 0}, EntitySpec::of(name));
  }
  return level;
}

std::string cells_of(const State& state) {
  std::vector<std::string> cells;
  for (unsigned i = 0; i < state.world().size().area(); ++i)
    cells.push_back(kinds_at(state, state.world().size().cell(i)));
  return join(cells, "|");
}

int draws_of(const State& state) {
  const auto* draws = state.world().try_get<language::Draws>(State::kGameEntity);
  return draws != nullptr ? draws->count : 0;
}

State after_keys(const Level& level, std::string_view keys) {
  State state = play(level);
  for (const Action action : must(state.actions().parse_list(keys))) step(state, action);
  return state;
}

std::string cells_after(const Level& level, std::string_view keys) {
  const std::string cells = cells_of(after_keys(level, keys));
  EXPECT_EQ(cells_of(after_keys(with_entities(level), keys)), cells) << keys;
  return cells;
}

TEST(Slots, HoldOnlyPlainPiecesOneToALayer) {
  const auto uses_slots = [](const Level& level) { return play(level).setup().slot_rules != nullptr; };
  const Level level = plain_game("p.b", {});
  EXPECT_TRUE(uses_slots(level));
  for (const EntitySpec& spec : {EntitySpec::of("w"), EntitySpec::of("x").named("one"), EntitySpec::of("spike"),
                                 EntitySpec::of("x").set("appearance", "name", "other")}) {
    Level changed = level;
    changed.board.add({2, 0}, spec);
    EXPECT_FALSE(uses_slots(changed)) << spec.prefab;
  }
}

TEST(Slots, FollowTheEntitiesThroughARollback) {
  State state = play(plain_game("p..", {"late [ p ] -> [ p x ]"}));
  Journal journal;
  state.world().attach(&journal);
  act(state, "right");
  state.world().rollback();
  act(state, "left");
  EXPECT_EQ(cells_of(state), "p x||");
}

TEST(PuzzleScriptKeys, UndoSkipsWhatChangedNothingAndTakesTicksWithTheirInput) {
  const Level level = plain_game("pb..", {"[ > p | b ] -> [ p | x ] again", "right [ x | no w ] -> [ | x ] again"});
  EXPECT_EQ(cells_after(level, "right"), "p|||x");
  EXPECT_EQ(cells_after(level, "right,left,up,undo"), "p|b||");
  EXPECT_EQ(cells_after(level, "right,right,undo"), "p|||x");
  EXPECT_EQ(cells_after(level, "right,undo,undo,undo"), "p|b||");
}

TEST(PuzzleScriptKeys, RestartGoesToTheCheckpointAndCanBeUndone) {
  const Level level = plain_game("pf..", {"late [ p f ] -> checkpoint"});
  EXPECT_EQ(cells_after(level, "right,right,restart"), "|f p||");
  EXPECT_EQ(cells_after(level, "right,right,restart,undo"), "|f|p|");
  EXPECT_EQ(cells_after(level, "right,undo,restart"), "|f p||");
}

TEST(PuzzleScriptKeys, RestartPlaysTheStartTurnAgainOnACheckpoint) {
  const Level level =
      plain_game("pf.b...", {"run_rules_on_level_start", "[ b ] -> [ right b ]", "late [ p f ] -> checkpoint"});
  EXPECT_EQ(cells_after(level, "restart"), "p|f|||b||");
  EXPECT_EQ(cells_after(level, "right,restart"), "|f p|||||b");
}

TEST(PuzzleScriptKeys, CanBeSwitchedOff) {
  EXPECT_EQ(cells_after(plain_game("p.", {"noundo", "norestart"}), "right,undo,restart"), "|p");
}

TEST(Slots, AGameThatARuleWinsLacksNoExit) {
  const State state = play(plain_game("pt", {"late [ p t ] -> win"}));
  EXPECT_EQ(state.setup().objective.lacks_in(state).at(0).text, "no rule has given the command win");
}

TEST(PuzzleScriptKeys, JudgeNoWin) {
  const Level level = plain_game("p.", {"win some p"});
  EXPECT_EQ(after_keys(level, "restart,undo").status(), GameStatus::playing);
  EXPECT_EQ(after_keys(level, "left").status(), GameStatus::won);
}

TEST(PuzzleScriptKeys, ALongUndoStackIsFreedWithoutRecursion) {
  std::shared_ptr<const language::PastBoard> top;
  for (int i = 0; i < 300'000; ++i) top = std::make_shared<const language::PastBoard>(language::SavedBoard{}, top);
  const std::weak_ptr<const language::PastBoard> below = top->below;
  top.reset();
  EXPECT_TRUE(below.expired());
}

TEST(PuzzleScriptChance, IsStandardRc4) {
  EXPECT_EQ(language::Rc4("Key").fraction(), static_cast<double>(0xEB9F7781B734CAULL) / 0x1p56);
}

TEST(PuzzleScriptChance, IsNotRewoundByUndoOrCancel) {
  const Level level = plain_game("p.b", {"[ left p ] -> cancel", "random [ b ] -> [ b x ]"});
  EXPECT_EQ(draws_of(after_keys(level, "right,undo")), 1);
  EXPECT_EQ(draws_of(after_keys(level, "left,left")), 2);
  EXPECT_EQ(cells_after(level, "left"), "p||b");
}

TEST(PuzzleScriptChance, ATrialTickDrawsToo) {
  // The input, a trial and its tick for each of two more pieces, and a last trial that finds nothing to draw from.
  EXPECT_EQ(draws_of(after_keys(plain_game("pbbb", {"random [ b ] -> [ w ] again"}), "left")), 5);
}

TEST(PuzzleScriptChance, GivesNoMinimumAndNeitherDoesAClock) {
  const Solution random = solve(play(plain_game("p.t", {"[ b ] -> [ randomdir b ]", "win all p on t"})));
  EXPECT_EQ(random.verdict, Verdict::unknown);
  EXPECT_EQ(random.limit, Limit::chance);
  EXPECT_THAT(random.reason, ::testing::HasSubstr("line 7"));
  EXPECT_EQ(solve(play(plain_game("p.t", {"realtime_interval 1", "win all p on t"}))).limit, Limit::clock);
}

/// Whether a turn near the start goes on until it is stopped, which other tests cover.
bool is_slow(Level level) {
  std::erase(level.rules, "run_rules_on_level_start");
  const State start = play(level);
  return std::ranges::any_of(start.actions().offered(), [&](Action action) {
    State tried = start;
    const StepOutcome outcome = step(tried, action);
    return outcome.capped_line != 0 || (outcome.failed() && !outcome.is_cancelled);
  });
}

Level random_game_with_keys(std::uint32_t seed) {
  Level level = random_slot_game(seed);
  Mulberry32 random(seed);
  level.rules.emplace_back("as_puzzlescript");
  for (const char* line : {"random [ b | no a ] -> [ | b ]", "random [ d ] -> [ random far ] again",
                           "[ stationary c ] -> [ randomdir c ]", "late [ a | b ] -> checkpoint",
                           "late down [ a | c ] -> restart", "rigid [ > a | b ] -> [ > a | randomdir b ]"}) {
    if (random.below(4) == 0) level.rules.emplace_back(line);
  }
  return level;
}

TEST(Slots, PlayAsEntitiesDoWithChanceUndoAndRestart) {
  check_seeds(seed_count(300), random_game_with_keys, [](const Level& level) -> std::string {
    if (is_slow(level)) return "";
    std::array states{play(level), play(with_entities(level))};
    Mulberry32 random(level.seed);
    std::string played;
    for (int turn = 0; turn < 12; ++turn) {
      const Action action =
          states[0].actions().all()[random.below(static_cast<std::uint32_t>(states[0].actions().size()))];
      played += " " + states[0].actions().name(action);
      for (State& state : states) {
        if (const StepOutcome outcome = step(state, action); outcome.failed() && !outcome.is_cancelled) return "";
      }
      if (cells_of(states[0]) != cells_of(states[1]) || draws_of(states[0]) != draws_of(states[1]) ||
          states[0].status() != states[1].status())
        return "they differ after" + played;
    }
    return "";
  });
}

/// At most so many, as walks may be folded.
void expect_states(const Level& level, std::uint64_t states) {
  const Solution solution = solve(play(level));
  EXPECT_EQ(solution.verdict, Verdict::unsolvable);
  EXPECT_LE(solution.states, states);
  EXPECT_GT(solve(play(level), {.plain = true}).states, states);
}

TEST(SlotSearch, LeavesOutATrailThatNothingReads) {
  expect_states(plain_game("..p..wt", {"[ > p ] -> [ > p x ]", "late [ x | x ] -> [ y | x ]", "win all p on t"}), 5);
}

TEST(SlotSearch, TakesThePlayersFacingsForOne) {
  expect_states(plain_game("..p..wt",
                           {"[ left player ] -> [ left q ]", "[ right player ] -> [ right p ]", "win all player on t"}),
                5);
}

TEST(SlotSearch, LeavesOutAnAnimation) {
  expect_states(plain_game("..p..wt", {"[ x ] -> [ y ]", "[ > p ] -> [ > p x ] again", "win all p on t"}), 5);
}

TEST(SlotSearch, KeepsWhatIsInTheWay) {
  const Level level = plain_game("p..t", {"right [ > p | | ] -> [ > p | | b ]", "win all p on t"});
  EXPECT_EQ(solve(play(level)).verdict, Verdict::unsolvable);
}

TEST(SlotSearch, KeepsWhatMakesAnAgainRoundDue) {
  // Only the first press leaves a mark, so only it is followed by the tick that moves the box.
  const Level level = plain_game("pwb.t", {"[ action p ] -> [ action p x ] again",
                                           "[ stationary p ] [ b ] -> [ p ] [ right b ]", "win all b on t"});
  EXPECT_EQ(solve(play(level)).verdict, Verdict::unsolvable);
  EXPECT_EQ(solve(play(plain_game("pwbt", Lines(level.rules.end() - 3, level.rules.end())))).minimum(), 1);
}

TEST(SlotSearch, TakesNoStepAfterWhichAnAnimationNeverEnds) {
  Level level = plain_game("pft", {"layer z", "late [ p f ] -> again", "late [ p f x ] -> [ p f z ]",
                                   "late [ p f no z ] -> [ p f x ]", "late [ z ] -> [ ]", "win all p on t"});
  level.prefabs.push_back({"z", EntitySpec().set("appearance", "name", "z")});
  EXPECT_EQ(solve(play(level)).verdict, Verdict::unsolvable);
}

TEST(SlotSearch, KeepsWhatMakesATickDueAfterARestart) {
  const Level level = plain_game("pft", {"run_rules_on_level_start", "[ stationary p f ] -> [ p f x ] again win",
                                         "late [ p f ] -> checkpoint", "late [ p t ] -> restart"});
  EXPECT_EQ(solve(play(level)).minimum(), 2);
}

TEST(SlotSearch, KeepsWhatBringsLoopsToTheirCap) {
  Lines rules{"win all p on t"};
  for (int i = 0; i <= language::kMostJumps; ++i) {
    rules.insert(rules.end(),
                 {i % 2 == 0 ? "[ p ] -> [ p x ]" : "[ p ] -> [ p y ]", "startloop", "[ w ] -> [ b ]", "endloop"});
  }
  rules.emplace_back("[ p ] -> cancel");
  EXPECT_EQ(solve(play(plain_game("pt", rules))).minimum(), 1);
}

TEST(Slots, AWhatIfKeepsToThem) {
  State state = play(plain_game("pw.", {}));
  const auto move = [&](int from, int to) {
    Journal journal;
    const Probe probe{state.entities_at({from, 0}).back(), "position", "x"};
    return static_cast<bool>(apply_edit(state, known_components(state, standard_catalog()), {probe, to}, journal));
  };
  EXPECT_FALSE(move(0, 1));
  EXPECT_FALSE(move(1, 2));
  EXPECT_TRUE(move(0, 2));
  act(state, "left");
  EXPECT_EQ(cells_of(state), "|w|p");
  act(state, "restart");
  EXPECT_EQ(cells_of(state), "p|w|");
}

Level random_puzzle_in_slots(std::uint32_t seed) {
  Level level = random_slot_game(seed);
  Mulberry32 random(seed);
  level.prefabs.push_back({"dust", EntitySpec().set("appearance", "name", "dust")});
  std::erase_if(level.rules,
                [](const std::string& line) { return line.starts_with("win ") || line.starts_with("lose "); });
  const std::array wins{"win all a on e", "win no b", "win some c on e", "win no a on d", "win all d on a", "win no c"};
  level.rules.insert(level.rules.end(), {"layer dust", wins.at(random.below(wins.size()))});
  for (const char* line :
       {"as_puzzlescript", "[ moving a ] -> [ moving a dust ] again", "late [ dust no a ] -> [ ] again",
        "late [ a | b ] -> checkpoint", "late down [ a | c ] -> restart"}) {
    if (random.below(3) == 0) level.rules.emplace_back(line);
  }
  return level;
}

TEST(SlotSearch, AgreesWithThePlainSearchOnRandomGames) {
  const int count = seed_count(250);
  int partial = 0;
  int deep = 0;
  check_seeds(count, random_puzzle_in_slots, [&](const Level& level) -> std::string {
    if (is_slow(level)) return "";
    const State start = play(level);
    const Solution expected = solve(start, {.max_states = 60, .plain = true});
    if (expected.verdict == Verdict::unknown) return "";
    const SearchSpace space = laid_bare(narrow(start), Detail::needed);
    partial += is_bare(space.start) && space.start.setup().slot_rules->is_partial ? 1 : 0;
    deep += expected.states > 3 ? 1 : 0;
    const Solution found = solve(start);
    if (found.verdict != expected.verdict) return std::string(verdict_name(found.verdict));
    return found.minimum() == expected.minimum() ? "" : "its minimum is " + std::to_string(found.minimum());
  });
  EXPECT_GT(partial, count / 10);
  EXPECT_GT(deep, count / 10);
}

}  // namespace
}  // namespace gridwright::testing
