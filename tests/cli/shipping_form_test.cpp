// The form in which levels are exported.

#include "engine/level/from_state.hpp"
#include "engine/level/pieces.hpp"
#include "engine/level/to_state.hpp"
#include "engine/play/reducer.hpp"
#include "tests/cli/command_line.hpp"
#include "tests/cli/shipping_levels.hpp"
#include "tests/support/random_levels.hpp"

namespace gridwright::testing {
namespace {

using ::testing::AnyOf;
using ::testing::HasSubstr;
using ::testing::Not;
using ::testing::SizeIs;

/// All that can change, in entity order and with ids and links.
std::string live_text(const State& state) {
  std::string text = to_json(Value::list({state.turn(), state.score(), status_name(state.status())}));
  for (const Entity entity : state.world().live_entities()) {
    if (!state.world().has<Position>(entity)) continue;
    const Cell cell = state.world().cell_of(entity);
    text += "\n" + to_json(spec_to_value(written_out(piece_of(state, entity)), &cell));
  }
  return text;
}

void expect_same_play(const Level& source, std::uint32_t seed) {
  const Level exported = shipped(source);
  Mulberry32 random(seed);
  Play first = must(Reducer::init(source));
  Play second = must(Reducer::init(exported));
  for (int turn = 0; turn < 30 && first.state.status() == GameStatus::playing; ++turn) {
    const Action action = random_action(random);
    first = Reducer::apply(first, action).value_or(first);
    second = Reducer::apply(second, action).value_or(second);
    ASSERT_EQ(live_text(first.state), live_text(second.state)) << "seed " << seed << ", turn " << turn;
  }
  EXPECT_EQ(describe_state(first.state), describe_state(second.state));
  EXPECT_TRUE(shipping_form(exported, standard_catalog()).board == exported.board);
}

TEST(ShippingForm, PlaysAsItsSourceDoes) {
  for (const std::string& path : bundled_paths()) {
    SCOPED_TRACE(path);
    if (const Level level = must(load_level(path)); to_state(level, standard_catalog())) expect_same_play(level, 1);
  }
  for (std::uint32_t seed = 0; seed < 400; ++seed) expect_same_play(mixed_level(seed), seed);
  for (std::uint32_t seed = 0; seed < 20; ++seed) {
    expect_same_play(must(parse_level(kNested)), seed);
    expect_same_play(must(parse_level(kHiding)), seed);
  }
}

TEST(ShippingForm, NamesNoPrefabAndKeepsOnlyThoseThatAreSpawned) {
  const Level source = must(parse_level(kNested));
  const std::string text = must(write_shipping_form(source, standard_catalog()));
  EXPECT_THAT(text,
              Not(AnyOf(HasSubstr("\"prefab\""), HasSubstr("\"legend\""), HasSubstr("unused"), HasSubstr("base"))));
  EXPECT_THAT(json(text)["prefabs"].members(), SizeIs(2));
  const Catalog bare{standard_rules(), {}};
  const State end = play(must(parse_level(text)), "rrr", bare);
  EXPECT_EQ(describe_state(end), describe_state(play(source, "rrr")));
  EXPECT_EQ(agent_health(end), 4);
}

TEST(ShippingForm, KeepsTheMapOfAVeryLargeLevel) {
  Level level = make_level({400, 300});
  level.board.add({0, 0}, pieces::agent());
  const std::string text = must(write_shipping_form(level, standard_catalog()));
  EXPECT_LT(text.size(), 200'000U);
  EXPECT_TRUE(to_state(must(parse_level(text)), Catalog{standard_rules(), {}}));
}

}  // namespace
}  // namespace gridwright::testing
