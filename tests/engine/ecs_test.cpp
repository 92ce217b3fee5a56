#include <gmock/gmock.h>

#include "engine/ecs/scheduler.hpp"
#include "engine/ecs/world.hpp"
#include "tests/support/boards.hpp"

namespace gridwright::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::IsEmpty;
using ::testing::UnorderedElementsAre;

struct Fuel {
  int litres = 7;
  bool leaking = false;

  static Schema declare() {
    return describe<Fuel>("fuel", "", {}, {field("litres", &Fuel::litres, ""), field("leaking", &Fuel::leaking, "")});
  }
};

struct Painted {
  static Schema declare() { return describe<Painted>("painted", ""); }
};

class Ecs : public ::testing::Test {
 protected:
  Entity tank(int litres) {
    const Entity entity = world.create();
    world.emplace(entity, Fuel{litres});
    return entity;
  }

  std::vector<int> all_litres() const {
    std::vector<int> litres;
    for (const auto [entity, fuel] : world.view<Fuel>()) litres.push_back(fuel.litres);
    return litres;
  }

  World world{Size{4, 3}};
  Journal journal;
};

TEST_F(Ecs, AddsReadsReplacesAndRemovesComponents) {
  const Entity entity = world.create();
  EXPECT_FALSE(world.has<Fuel>(entity));
  EXPECT_EQ(world.try_get<Fuel>(entity), nullptr);
  EXPECT_THROW(world.get<Fuel>(entity), std::logic_error);

  world.emplace<Fuel>(entity);
  EXPECT_EQ(world.get<Fuel>(entity).litres, 7);
  EXPECT_THROW(world.emplace<Fuel>(entity), std::logic_error);
  world.emplace_or_replace(entity, Fuel{3});
  world.update<Fuel>(entity, [](Fuel& fuel) { ++fuel.litres; });
  EXPECT_EQ(world.try_get<Fuel>(entity)->litres, 4);
  EXPECT_EQ(world.count<Fuel>(), 1U);

  EXPECT_TRUE(world.remove<Fuel>(entity));
  EXPECT_FALSE(world.remove<Fuel>(entity));
  EXPECT_EQ(world.count<Fuel>(), 0U);
  EXPECT_TRUE(world.alive(entity));
}

TEST_F(Ecs, SetsARowFromAnotherWithOverrides) {
  const Entity source = tank(40);
  const Entity target = world.create();
  world.set_from<Fuel>(target, source, [](Fuel& fuel) { fuel.leaking = true; });
  EXPECT_EQ(world.get<Fuel>(target).litres, 40);
  EXPECT_TRUE(world.get<Fuel>(target).leaking);
  EXPECT_FALSE(world.get<Fuel>(source).leaking);
}

TEST_F(Ecs, AStaleHandleDoesNotReachTheSlotsNextEntity) {
  const Entity old = tank(1);
  world.destroy(old);
  EXPECT_EQ(world.count(), 0U);
  const Entity fresh = tank(2);
  ASSERT_EQ(fresh.index, old.index);
  EXPECT_FALSE(world.alive(old));
  EXPECT_FALSE(world.has<Fuel>(old));
  EXPECT_THROW(world.emplace_or_replace(old, Fuel{9}), std::logic_error);
  EXPECT_THROW(world.destroy(old), std::logic_error);
  EXPECT_THAT(all_litres(), ElementsAre(2));
  EXPECT_FALSE(world.alive(Entity{}));
}

TEST_F(Ecs, AViewJoinsComponentsInSlotOrder) {
  std::vector<Entity> tanks;
  for (int i = 0; i < 200; ++i) tanks.push_back(tank(i));
  for (const std::size_t i : {199U, 3U, 64U}) world.emplace<Painted>(tanks[i]);
  world.emplace<Painted>(world.create());
  std::vector<int> joined;
  for (const auto [entity, painted, fuel] : world.view<Painted, Fuel>()) joined.push_back(fuel.litres);
  EXPECT_THAT(joined, ElementsAre(3, 64, 199));
}

TEST_F(Ecs, AViewSkipsWhatIsDestroyedAheadOfIt) {
  tank(1);
  const Entity second = tank(2);
  tank(3);
  std::vector<int> visited;
  for (const auto [entity, fuel] : world.view<Fuel>()) {
    visited.push_back(fuel.litres);
    if (world.alive(second)) world.destroy(second);
    world.destroy(entity);
  }
  EXPECT_THAT(visited, ElementsAre(1, 3));
  EXPECT_THAT(all_litres(), IsEmpty());
}

TEST_F(Ecs, AViewEndsThoughItsLoopAddsEntities) {
  tank(1);
  tank(2);
  std::vector<int> visited;
  for (const auto [entity, fuel] : world.view<Fuel>()) {
    for (int i = 0; i < 500; ++i) tank(0);
    visited.push_back(fuel.litres);
  }
  EXPECT_THAT(visited, ElementsAre(1, 2));
  EXPECT_EQ(world.count<Fuel>(), 1002U);
}

TEST_F(Ecs, KnowsWhatStandsWhere) {
  const Entity first = tank(1);
  const Entity second = world.create();
  for (const Entity entity : {first, second}) world.emplace(entity, Position{{1, 2}});
  std::vector<Entity> here;
  world.each_at({1, 2}, [&](Entity entity) { here.push_back(entity); });
  EXPECT_THAT(here, UnorderedElementsAre(first, second));

  world.emplace_or_replace(first, Position{{3, 0}});
  EXPECT_FALSE(world.any_at<Fuel>({1, 2}));
  EXPECT_TRUE(world.any_at<Fuel>({3, 0}));
  EXPECT_FALSE(world.any_at<Fuel>({-1, 1}));
  world.destroy(first);
  EXPECT_FALSE(world.any_at<Position>({3, 0}));
}

TEST_F(Ecs, TheJournalHoldsBeforeAfterAndSystem) {
  const Entity entity = tank(5);
  world.attach(&journal);
  journal.set_system(Symbol("burn"));
  world.emplace_or_replace(entity, Fuel{5});
  EXPECT_TRUE(journal.empty());
  world.emplace_or_replace(entity, Fuel{4});
  ASSERT_EQ(journal.size(), 1U);
  const Change& change = journal.changes()[0];
  EXPECT_EQ(change.entity, entity);
  EXPECT_EQ(change.schema->name, "fuel");
  EXPECT_EQ(change.system.text(), "burn");
  EXPECT_EQ(from_row<Fuel>(journal.before(change)).litres, 5);
  EXPECT_EQ(from_row<Fuel>(journal.after(change)).litres, 4);
}

TEST_F(Ecs, UndoesAndRedoesAcrossAReusedSlot) {
  const Entity old = tank(1);
  world.emplace(old, Position{{2, 1}});
  world.attach(&journal);
  world.destroy(old);
  const Entity fresh = tank(2);
  const std::size_t size = journal.size();

  world.undo(journal, 0, size);
  EXPECT_FALSE(world.alive(fresh));
  EXPECT_EQ(world.get<Fuel>(old).litres, 1);
  EXPECT_TRUE(world.any_at<Fuel>({2, 1}));

  world.redo(journal, 0, size);
  EXPECT_FALSE(world.alive(old));
  EXPECT_EQ(world.get<Fuel>(fresh).litres, 2);
  EXPECT_FALSE(world.any_at<Fuel>({2, 1}));
  EXPECT_EQ(journal.size(), size);
}

TEST_F(Ecs, RollsBackToAMark) {
  world.attach(&journal);
  tank(1);
  const std::size_t mark = journal.size();
  tank(2);
  world.rollback(mark);
  EXPECT_THAT(all_litres(), ElementsAre(1));
  EXPECT_EQ(journal.size(), mark);
  world.rollback();
  EXPECT_EQ(world.count(), 0U);
}

TEST_F(Ecs, ACopyIsIndependentAndHasNoJournal) {
  const Entity entity = tank(1);
  world.attach(&journal);
  World copy = world;
  copy.emplace_or_replace(entity, Fuel{2});
  EXPECT_THAT(all_litres(), ElementsAre(1));
  EXPECT_TRUE(journal.empty());
}

TEST_F(Ecs, SceneryIsSharedReadOnlyAndViewedLast) {
  const auto scenery = std::make_shared<Scenery>(Size{4, 3});
  const Entity pump = scenery->create({1, 1});
  scenery->add(pump, schema_of<Fuel>(), to_row(Fuel{99}).data());
  scenery->finish();
  world = World(scenery);
  const Entity live = tank(1);

  const World copy = world;
  EXPECT_EQ(copy.try_get<Fuel>(pump), world.try_get<Fuel>(pump));
  EXPECT_NE(copy.try_get<Fuel>(live), world.try_get<Fuel>(live));
  EXPECT_THAT(all_litres(), ElementsAre(1, 99));
  EXPECT_TRUE(world.any_at<Fuel>({1, 1}));
  EXPECT_EQ(world.count(), 2U);
  EXPECT_EQ(world.live_count(), 1U);
  EXPECT_THROW(world.emplace_or_replace(pump, Fuel{}), std::logic_error);
  EXPECT_THROW(world.destroy(pump), std::logic_error);
}

struct NameLog : SystemObserver {
  void system_started(Symbol name) override { text += "<" + name.text(); }
  void system_finished(Symbol /*name*/) override { text += ">"; }
  std::string text;
};

TEST_F(Ecs, TheSchedulerRunsNamedSystemsInOrderWithTheTick) {
  Scheduler<World> scheduler;
  scheduler.add(Symbol("fill"), [](World& target, const Tick& tick) {
    target.emplace(target.create(), Fuel{static_cast<int>(tick.number)});
  });
  scheduler.add(Symbol("burn"), [](World& target, const Tick& tick) {
    for (const auto [entity, fuel] : target.view<Fuel>()) {
      target.emplace_or_replace(entity, Fuel{static_cast<int>(fuel.litres * tick.delta)});
    }
  });
  world.attach(&journal);
  NameLog log;
  scheduler.run(world, {.number = 40, .delta = 0.25}, &journal, &log);
  EXPECT_THAT(all_litres(), ElementsAre(10));
  EXPECT_EQ(log.text, "<fill><burn>");
  EXPECT_EQ(journal.changes().front().system.text(), "fill");
  EXPECT_EQ(journal.changes().back().system.text(), "burn");
}

}  // namespace
}  // namespace gridwright::testing
