#include <random>

#include "engine/base/json.hpp"
#include "engine/debug/trace.hpp"
#include "engine/formats/level_json.hpp"
#include "engine/level/to_state.hpp"
#include "engine/rules/turn.hpp"
#include "tests/debug/plays.hpp"

namespace gridwright::testing {
namespace {

void expect_trace_rebuilds_every_state(const Value& game) {
  const Level level = must(level_from_value(game["level"]));
  std::vector<Action> actions;
  for (const Value& turn : game["turns"].items()) actions.push_back(must(parse_action(turn["action"].text())));
  std::vector<std::vector<Value>> turns(actions.size());
  must(trace(played(level, actions_text(actions)).recording(), 0, {}, [&](Action, const TraceLine& line) {
    turns.at(static_cast<std::size_t>(line.turn - 1)).push_back(line.to_value());
  }));

  State state = must(to_state(level, standard_catalog()));
  Value rows = snapshot(state);
  for (std::size_t turn = 0; turn < actions.size(); ++turn) {
    for (const Value& change : turns[turn]) {
      const std::string key = to_json(change["entity"]) + " " + change["component"].text();
      ASSERT_TRUE(rows[key] == change["before"]) << to_json(change);
      if (change["after"].is_null()) {
        rows.erase(key);
      } else {
        rows.set(key, change["after"]);
      }
    }
    step(state, actions[turn]);
    ASSERT_TRUE(rows == snapshot(state)) << "turn " << turn + 1;
  }
}

TEST(Trace, ItsChangesGiveEveryLaterStateOfEveryConformanceGame) {
  for (const char* file : {"turns-grid-universe.jsonl", "turns-spec.jsonl"}) {
    int line = 0;
    for (const Value& game : conformance_cases(file)) {
      SCOPED_TRACE(std::string(file) + ", line " + std::to_string(++line));
      ASSERT_NO_FATAL_FAILURE(expect_trace_rebuilds_every_state(game));
    }
  }
}

/// Copies the state after so many systems, so that the expected state owes nothing to undo or redo.
class Photographer final : public TurnObserver {
 public:
  Photographer(State& state, std::size_t systems) : state_(&state), left_(systems) { state.world().attach(&writes_); }

  void phase_started(Phase /*phase*/) override {}
  void system_started(Symbol name) override {
    // A speed effect is used between systems, and that counts as a run.
    if (!writes_.empty()) system_finished(name);
  }
  void system_finished(Symbol /*name*/) override {
    writes_.clear();
    if (--left_ == 0) photo_ = snapshot(*state_);
  }
  const Value& photo() const { return photo_; }

 private:
  const State* state_;
  std::size_t left_;
  Journal writes_;
  Value photo_;
};

Value replay_afresh(const Recording& recording, Point point) {
  std::vector<const Branch*> ancestry;
  for (std::size_t index = point.branch; index != 0; index = recording.branch(index).parent) {
    ancestry.insert(ancestry.begin(), &recording.branch(index));
  }
  const std::vector<Action> actions = recording.actions_to(point);
  State state = must(to_state(recording.level(), standard_catalog()));
  for (int turn = 0; turn <= point.turn; ++turn) {
    const bool stops_inside = turn == point.turn && point.is_mid_turn();
    if (stops_inside && turn == 0) break;
    if (stops_inside) {
      Photographer photographer(state, point.systems);
      step(state, actions.back(), &photographer);
      return photographer.photo();
    }
    if (turn > 0) step(state, actions[static_cast<std::size_t>(turn - 1)]);
    for (const Branch* branch : ancestry) {
      if (branch->fork != turn) continue;
      Journal unused;
      for (const Edit& edit : branch->edits)
        must(apply_edit(state, known_components(state, recording.catalog()), edit, unused));
    }
  }
  return snapshot(state);
}

void wander(Timeline& timeline, std::mt19937& random) {
  const auto below = [&](auto count) { return static_cast<decltype(count)>(random() % static_cast<unsigned>(count)); };
  const int choice = below(20);
  if (choice < 4) {
    timeline.act(kActions[below(kActions.size())]);
  } else if (choice < 14) {
    timeline.step(choice % 2 == 0 ? Heading::forwards : Heading::backwards, static_cast<Stride>(below(3)));
  } else if (choice < 17) {
    const std::size_t branch = below(timeline.recording().branches().size());
    timeline.go_to({branch, below(timeline.recording().branch(branch).last_turn() + 1), below(std::size_t{30})});
  } else if (choice == 17) {
    timeline.take_back();
  } else if (choice == 18) {
    std::vector<Action> actions(90);
    for (Action& action : actions) action = kActions[below(kActions.size())];
    timeline.load(actions, "", timeline.cursor());
  } else {
    const World& world = timeline.state().world();
    const std::vector<Entity> placed = world.entities_with(component_id<Position>);
    const Value cell = Value::object({{"x", below(world.size().width)}, {"y", below(world.size().height)}});
    // It fails, rightly, if the rest of the turn takes the entity off the board.
    static_cast<void>(timeline.what_if({{placed[below(placed.size())], "position"}, cell}));
  }
}

TEST(Timeline, AWanderAlwaysFindsTheStateOfAFreshReplay) {
  std::mt19937 random(2024);
  std::vector<Level> levels{corridor("@k.$.c1.D2#E")};
  for (const Value& game : conformance_cases("turns-spec.jsonl")) {
    if (levels.size() < 25) levels.push_back(must(level_from_value(game["level"])));
  }
  for (std::size_t number = 0; number < levels.size(); ++number) {
    Timeline timeline = played(levels[number]);
    for (int move = 0; move < 200; ++move) {
      wander(timeline, random);
      const Value expected = replay_afresh(timeline.recording(), timeline.cursor());
      ASSERT_TRUE(snapshot(timeline.state()) == expected) << "level " << number << ", move " << move;
      ASSERT_TRUE(snapshot(timeline.recording().state_at(timeline.cursor())) == expected);
    }
  }
}

}  // namespace
}  // namespace gridwright::testing
