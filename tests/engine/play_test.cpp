#include <gmock/gmock.h>

#include <cstdlib>
#include <new>

#include "engine/formats/level_json.hpp"
#include "engine/level/from_state.hpp"
#include "engine/level/pieces.hpp"
#include "engine/play/reducer.hpp"
#include "engine/rules/turn.hpp"
#include "tests/support/boards.hpp"
#include "tests/support/cases.hpp"
#include "tests/support/naive_search.hpp"
#include "tests/support/random_levels.hpp"

namespace {
thread_local std::size_t allocations = 0;
}  // namespace

// These replace the whole test program's allocator, to count its calls.
void* operator new(std::size_t size, const std::nothrow_t& /*tag*/) noexcept {
  ++allocations;
  return std::malloc(size == 0 ? 1 : size);
}
void* operator new(std::size_t size) {
  if (void* memory = operator new(size, std::nothrow)) return memory;
  throw std::bad_alloc();
}
void operator delete(void* memory) noexcept { std::free(memory); }
void operator delete(void* memory, std::size_t /*size*/) noexcept { std::free(memory); }

namespace gridwright::testing {
namespace {

State saved_and_loaded(const State& state, const Level& source) {
  return play(must(parse_level(write_level(from_state(state, source)))));
}

TEST(RoundTrip, AnUnplayedLevelComesBackAsItWas) {
  const Level level = board({"@kD1", "$2bE"});
  const State state = play(level);
  EXPECT_EQ(describe_state(saved_and_loaded(state, level)), describe_state(state));
  EXPECT_TRUE(from_state(play(board({"@kD", "$bE"})), level) == board({"@kD", "$bE"}));
}

TEST(RoundTrip, KeepsWhatIsHeldAndDropsClaimsAboutTheOldStart) {
  Level level = board({"@ksD.E"});
  level.name = "Kept";
  level.minimum = 8;
  level.stars = {11, 15};
  const Level taken = from_state(play(level, "rprp"), level);
  EXPECT_EQ(taken.name, "Kept");
  EXPECT_EQ(taken.turn, 4);
  EXPECT_FALSE(taken.minimum || taken.stars);
  EXPECT_EQ(describe_state(play(taken, "krrr")), describe_state(play(level, "rprpkrrr")));
}

TEST(RoundTrip, APortalThatLostItsPairDoesNotGainAnother) {
  const Level level = board({"@a#b#c"}, {{'a', {pieces::portal("b").named("a")}},
                                         {'b', {pieces::portal().named("b").set("lifetime", "turns", 1)}},
                                         {'c', {pieces::portal("a")}}});
  EXPECT_EQ(agent_cell(play(from_state(play(level, "w"), level), "r")), (Cell{1, 0}));
}

TEST(RoundTrip, AGameSavedAtAnyTurnPlaysOnIdentically) {
  int compared = 0;
  for (std::uint32_t seed = 0; seed < 600; ++seed) {
    const Level level = random_level(seed);
    Mulberry32 random(seed);
    State state = play(level);
    for (std::uint32_t turns = random.below(8); turns > 0; --turns) step(state, random_action(random));
    if (state.status() != GameStatus::playing || !state.agent()) continue;
    State resumed = saved_and_loaded(state, level);
    for (int turn = 0; turn < 12; ++turn) {
      const Action action = random_action(random);
      step(state, action);
      step(resumed, action);
    }
    ASSERT_EQ(describe_state(resumed), describe_state(state)) << "seed " << seed;
    ++compared;
  }
  EXPECT_GT(compared, 300);
}

TEST(Step, RollingBackRestoresTheStateAndTheSameActionRepeatsTheResult) {
  for (std::uint32_t seed = 0; seed < 300; ++seed) {
    State state = play(random_level(seed));
    const auto fingerprint = [&] {
      return std::tuple(entity_bytes(state.world()), state.turn(), state.score(), state.status());
    };
    Journal journal;
    state.world().attach(&journal);
    Mulberry32 random(seed);
    for (int turn = 0; turn < 15; ++turn) {
      const Action action = random_action(random);
      journal.clear();
      const auto before = fingerprint();
      step(state, action);
      const auto after = fingerprint();
      state.world().rollback();
      ASSERT_TRUE(fingerprint() == before) << "seed " << seed;
      step(state, action);
      ASSERT_TRUE(fingerprint() == after) << "seed " << seed;
    }
  }
}

TEST(Step, AllocatesNothingOnceWarm) {
  for (std::uint32_t seed = 0; seed < 300; ++seed) {
    State state = play(random_level(seed));
    Journal journal;
    state.world().attach(&journal);
    Turn turn;
    const auto allocations_in_a_game = [&] {
      const std::size_t before = allocations;
      Mulberry32 random(seed);
      for (int i = 0; i < 20; ++i) turn.step(state, random_action(random));
      state.world().rollback();
      return allocations - before;
    };
    ASSERT_GT(allocations_in_a_game(), 0U);
    ASSERT_EQ(allocations_in_a_game(), 0U) << "seed " << seed;
  }
}

TEST(Step, FloorsAndWallsAreNotLive) {
  Level large = make_level({100, 100});
  for (int x = 0; x < 100; ++x) large.board.add({x, 50}, pieces::wall());
  large.board.add({0, 0}, pieces::agent());
  const State state = play(large);
  EXPECT_EQ(state.world().live_count(), play(board({"@"})).world().live_count());
  EXPECT_EQ(state.world().count<Blocking>(), 100U);
}

TEST(Reducer, ApplyLeavesItsArgumentAndRefusesActionsAfterTheEnd) {
  const Play start = must(Reducer::init(board({"@E"})));
  const Play won = Reducer::apply(start, Action::right).value();
  EXPECT_EQ(Reducer::view(start).status, GameStatus::playing);
  EXPECT_EQ(Reducer::view(start).actions.size(), 7U);
  const PlayView view = Reducer::view(won);
  EXPECT_EQ(view.status, GameStatus::won);
  EXPECT_EQ(view.actions_used, 1);
  EXPECT_EQ(view.score, -1);
  EXPECT_TRUE(view.actions.empty());
  EXPECT_FALSE(view.stars);
  EXPECT_FALSE(Reducer::apply(won, Action::wait));
}

TEST(Reducer, InitTakesASeedAndRefusesAnInvalidLevel) {
  EXPECT_EQ(must(Reducer::init(board({"@E"}), 9)).state.setup().seed, 9U);
  EXPECT_EQ(Reducer::init(board({".E"})).error().kind, Error::Kind::invalid);
}

TEST(Reducer, ASolutionMustWinWithItsLastAction) {
  const State start = play(board({"@.E"}));
  EXPECT_TRUE(wins_with(start, actions("rr")));
  EXPECT_FALSE(wins_with(start, actions("r")));
  EXPECT_FALSE(wins_with(start, actions("rrw")));
}

TEST(Stars, CountActionsNotTurnsAndOnlyForAWin) {
  Level level = board({"~@E"});
  level.stars = {2, 3};
  level.turn = 50;
  const auto stars_after = [&](const char* letters) {
    Play game = must(Reducer::init(level));
    for (const Action action : actions(letters)) game = Reducer::apply(game, action).value();
    return Reducer::view(game).stars;
  };
  EXPECT_EQ(stars_after("wr"), 3);
  EXPECT_EQ(stars_after("wwr"), 2);
  EXPECT_EQ(stars_after("wwwr"), 1);
  EXPECT_EQ(stars_after("l"), std::nullopt);
}

TEST(Stars, SuggestionsRoundUp) {
  EXPECT_EQ(suggest_stars(1), (StarThresholds{2, 2}));
  EXPECT_EQ(suggest_stars(6), (StarThresholds{9, 12}));
  EXPECT_EQ(suggest_stars(100), (StarThresholds{134, 185}));
}

TEST(Actions, ParseByNameOrNumberWithCommasOrSpaces) {
  EXPECT_EQ(must(parse_actions("UP, 3 pick_up,")), actions("urp"));
  EXPECT_EQ(must(parse_actions(actions_text(kActions))), actions("udlrkpw"));
  EXPECT_EQ(parse_actions("up,7").error().place, "action 2");
}

}  // namespace
}  // namespace gridwright::testing
