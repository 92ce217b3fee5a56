#include <future>
#include <thread>

#include "app/editor/jobs/findings.hpp"
#include "engine/level/pieces.hpp"
#include "tests/editor/editor_fixture.hpp"

namespace gridwright::editor {
namespace {

TEST_F(EditorFixture, ProblemsFollowTheLevel) {
  editor->add_tab(board({"@.E"}));
  editor->settle();
  EXPECT_THAT(tab().review.problems, IsEmpty());
  drag(editor->toolbox, document(), {}, {}, Button::right);
  editor->settle();
  EXPECT_THAT(testing::problem_lines(tab().review.problems, Severity::error), ::testing::Contains(HasSubstr("agent")));
}

TEST_F(EditorFixture, RoutesAndReachAreFoundWhenTheirOverlaysAreOn) {
  editor->add_tab(board({"@E#p.."}, {{'p', {pieces::patrol({})}}}));
  editor->settle();
  EXPECT_FALSE(tab().review.reach);
  run("overlay.routes");
  run("overlay.reach");
  editor->settle();
  EXPECT_THAT(tab().review.routes.at(0).cells, ::testing::IsSupersetOf({Cell{3, 0}, Cell{4, 0}, Cell{5, 0}}));
  EXPECT_EQ(tab().review.reach.value().cells, (std::vector<bool>{true, true, false, false, false, false}));
}

TEST_F(EditorFixture, AGuardsRouteReachesItsLastStop) {
  const EntitySpec guard = EntitySpec::of("guard").set("guard", "route", Value::list({Value::list({4, 0})}));
  editor->add_tab(board({"@E#g......"}, {{'g', {guard}}}));
  run("overlay.routes");
  editor->settle();
  EXPECT_EQ(std::ranges::max(tab().review.routes.at(0).cells, {}, &Cell::x), (Cell{7, 0}));
}

TEST_F(EditorFixture, AProofIsStoredAndGoesStaleWithAnEdit) {
  editor->add_tab(board({"@.E"}));
  EXPECT_FALSE(run("level.store_proof"));
  run("level.solve");
  editor->settle();
  EXPECT_TRUE(run("level.store_proof"));
  EXPECT_EQ(document().level().minimum, 2);
  EXPECT_THAT(tab().findings->proof()->trail.legs, SizeIs(2));
  paint({1, 0});
  EXPECT_EQ(tab().findings->proof(), nullptr);
  run("level.solve_while_editing");
  editor->settle();
  ASSERT_NE(tab().findings->proof(), nullptr);
  EXPECT_EQ(tab().findings->proof()->solution.verdict, Verdict::unsolvable);
}

TEST_F(EditorFixture, ResultsForAClosedTabAreDropped) {
  editor->add_tab(board({"@.E"}));
  editor->add_tab(board({"..E"}));
  run("level.solve");
  let_a_second_pass();
  run("file.close");
  editor->settle();
  EXPECT_FALSE(tab().findings->is_searched());
  EXPECT_THAT(tab().review.problems, IsEmpty());
}

TEST(Workers, ANewJobCancelsTheLastWhoseResultIsNeverDelivered) {
  std::promise<void> started;
  std::string delivered;
  Worker worker;
  worker.start([&](SearchMonitor& monitor) {
    started.set_value();
    while (!monitor.cancel) std::this_thread::yield();
    return [&] { delivered += "first"; };
  });
  started.get_future().wait();
  worker.start([&](SearchMonitor& /*monitor*/) { return [&] { delivered += "second"; }; });
  EXPECT_TRUE(worker.is_busy());
  worker.finish();
  EXPECT_EQ(delivered, "second");
  EXPECT_FALSE(worker.is_busy());
}

TEST(Workers, AnExceptionComesOutOnDelivery) {
  Worker worker;
  worker.start([](SearchMonitor& /*monitor*/) -> Worker::Delivery { throw std::length_error("too big"); });
  EXPECT_THROW(worker.finish(), std::length_error);
}

}  // namespace
}  // namespace gridwright::editor
