#include "engine/debug/why_not_at.hpp"
#include "tests/debug/plays.hpp"

namespace gridwright::testing {
namespace {

using ::testing::HasSubstr;

/// A corridor with more pieces, each named and at its column.
struct Machines {
  Level level;

  explicit Machines(std::string_view cells) : level(corridor(cells)) {}
  Machines& with(int x, const std::string& id, EntitySpec spec) {
    level.board.add({x, 0}, spec.named(id));
    return *this;
  }
  std::string asked(int x, std::string_view actions = "wait") const {
    return text_of(why_not_pieces(played(level, actions).state(), {x, 0}));
  }
};

Machines gate_with_two_plates(const std::string& needs, bool inverted) {
  return Machines("@.$...E")
      .with(1, "near", EntitySpec::of("plate"))
      .with(2, "loaded", EntitySpec::of("plate"))
      .with(5, "gate", EntitySpec::of("gate").set("powered", "needs", needs).set("powered", "inverted", inverted));
}

TEST(WhyNotPieces, AClosedGateNamesTheSourcesThatAreWrong) {
  EXPECT_EQ(gate_with_two_plates("all", false).asked(5),
            "gate is closed until it has power; gate has no power: all of its 2 sources must be on, and 1 is not; "
            "near at (1, 0) is still off");
  EXPECT_EQ(gate_with_two_plates("all", false).asked(5, "right"), "");
  EXPECT_EQ(gate_with_two_plates("any", false).asked(5), "");
  EXPECT_THAT(gate_with_two_plates("any", true).asked(5),
              HasSubstr("it is inverted, so all of its 2 sources must be off; loaded at (2, 0) is still on"));
  EXPECT_THAT(gate_with_two_plates("all", true).asked(5, "right"), HasSubstr("one of its 2 sources must be off"));
  EXPECT_THAT(Machines("@.E").with(1, "gate", EntitySpec::of("gate")).asked(1),
              HasSubstr("no source is on its channel \"a\""));
}

TEST(WhyNotPieces, AWireLeadsToItsOwnSourcesOnly) {
  const Machines wired = Machines("@......E")
                             .with(1, "apart", EntitySpec::of("plate"))
                             .with(3, "lever", EntitySpec::of("switch"))
                             .with(4, "wire", EntitySpec::of("wire"))
                             .with(5, "belt", EntitySpec::of("powered_conveyor"));
  EXPECT_EQ(
      wired.asked(5),
      "belt stands still until it has power; belt has no power: its source must be on; lever at (3, 0) is still off");
  EXPECT_THAT(wired.asked(4), HasSubstr("wire carries no power"));
  EXPECT_THAT(wired.asked(3), HasSubstr("lever is off"));
  EXPECT_THAT(wired.asked(1), HasSubstr("apart is off: nothing"));
}

TEST(WhyNotPieces, ADoorNamesItsKey) {
  EXPECT_EQ(Machines("@kDE").asked(2),
            "door #6 is locked: it needs a key with the key_id \"a\"; key #4 at (1, 0) fits it");
  EXPECT_THAT(Machines("@kDE").asked(2, "right,pick_up"), HasSubstr("the agent has its key"));
  EXPECT_EQ(Machines("@kDE").asked(2, "right,pick_up,use_key"), "");
  EXPECT_THAT(Machines("@DE").asked(1), HasSubstr("there is no such key"));
}

TEST(WhyNotPieces, APortalIsBlockedOrUnpaired) {
  EXPECT_EQ(Machines("@1.2E").asked(1), "");
  EXPECT_EQ(Machines("@1.2E").with(3, "box", EntitySpec::of("box")).asked(1),
            "in is blocked: box is on its pair, at (3, 0)");
  EXPECT_EQ(Machines("@2E").asked(1), "out leads nowhere: it has no pair");
}

TEST(WhyNotPieces, AReceiverSaysWhereTheBeamsEnd) {
  const Machines beam =
      Machines("..$.@E").with(0, "laser", EntitySpec::of("laser")).with(3, "eye", EntitySpec::of("receiver"));
  EXPECT_EQ(beam.asked(3), "eye is off: no beam reaches it; laser has a beam that ends on box #5 at (2, 0)");
}

TEST(WhyNotPieces, TollsAndTriggersCompareTheirCounters) {
  const Machines costly =
      Machines("@....E")
          .with(4, "meter", EntitySpec::of("energy").set("counter", "amount", 3).set("counter", "max", 5))
          .with(1, "toll", EntitySpec::of("toll").set("toll", "amount", 3))
          .with(2, "refill", EntitySpec::of("refill"))
          .with(3, "alarm", EntitySpec::of("trigger").set("trigger", "when", "at_least").set("trigger", "amount", 4));
  EXPECT_EQ(costly.asked(1),
            "toll cannot be paid: energy is 3, and taking 4 would pass its min of 0 (1 of that is for the step)");
  EXPECT_EQ(costly.asked(2), "refill cannot be taken: energy is 3, and adding 5 would pass its max of 5");
  EXPECT_EQ(costly.asked(3), "alarm has not fired: it waits for energy to be at least 4, and it is 3");
  EXPECT_EQ(costly.asked(4), "");
}

TEST(WhyNotPieces, EachOtherFamilyAnswers) {
  for (const auto& [prefab, words] : std::vector<std::pair<std::string, std::string>>{
           {"bomb", "it is not lit"},
           {"turret", "it next fires in"},
           {"launcher", "it has nowhere to throw"},
           {"crumbling_floor", "it gives way once it has been left 1 more time"},
           {"one_way", "it lets in only what is going right"},
           {"guard", "it does not see hero"},
           {"key", "it lies here until"},
           {"box", "it has no room to go right: wall"}}) {
    EXPECT_THAT(Machines("@E#.#").with(3, "it", EntitySpec::of(prefab)).asked(3), HasSubstr(words));
  }
  EXPECT_THAT(Machines("@E$#").with(2, "belt", EntitySpec::of("conveyor")).asked(2),
              HasSubstr("belt cannot carry box"));
  EXPECT_THAT(Machines("@E*").asked(1, "right"), HasSubstr("is not enough for a win"));
}

}  // namespace
}  // namespace gridwright::testing
