#include "app/cli/command.hpp"
#include "engine/base/json.hpp"
#include "engine/debug/play_file.hpp"
#include "engine/formats/level_json.hpp"
#include "engine/platform/files.hpp"
#include "tests/debug/plays.hpp"
#include "tests/support/paths.hpp"

namespace gridwright::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::StartsWith;

Timeline branching_play() {
  Timeline timeline = played(corridor("@k^.E"), "right,pick_up,right");
  timeline.bookmarks().push_back({"ouch \"here\"", {0, 3, 4}});
  timeline.take_back();
  must(timeline.what_if({{timeline.state().entities_at({2, 0}).back(), "damage", "amount"}, 1}));
  timeline.act(Action::right);
  timeline.step(Heading::backwards, Stride::system);
  return timeline;
}

TEST(SavedPlay, ReopensAsItWas) {
  const TemporaryFolder folder;
  const Timeline saved = branching_play();
  must(save_play(saved, folder / "bug.json"));
  const Timeline opened = must(load_play(folder / "bug.json", standard_catalog()));
  EXPECT_EQ(opened.cursor(), saved.cursor());
  EXPECT_TRUE(opened.is_what_if());
  EXPECT_TRUE(snapshot(opened.state()) == snapshot(saved.state()));
  EXPECT_EQ(opened.recording().bookmarks().at(0).point, (Point{0, 3, 4}));
  EXPECT_EQ(to_json(play_to_value(opened)), to_json(play_to_value(saved)));
  EXPECT_FALSE(save_play(saved, folder / "missing/bug.json"));
}

TEST(SavedPlay, ABadFileSaysWhereItIsWrong) {
  const std::string sound = to_json(play_to_value(branching_play()));
  const std::array<std::array<std::string, 3>, 10> cases{{
      {R"("version": 1)", R"("version": 4)", "/version: version 4 is from a newer"},
      {R"("width": 5)", R"("width": -5)", "/level/width"},
      {"right,pick_up", "right,pickup", "/branches/0/actions: action 2: unknown action"},
      {R"("from": {"branch": 0)", R"("from": {"branch": 1)",
       "/branches/1/from/branch: must be a whole number from 0 to 0"},
      {R"("turn": 2)", R"("turn": 9)", "/branches/1/from/turn"},
      {R"("entity": 6)", R"("entity": 600)", "/branches/1/what_if/0/entity"},
      {R"("value": 1)", R"("value": "a")", "/branches/1/what_if/0: amount must be"},
      {R"("what_if")", R"("whatif")", R"(/branches/1/whatif: unknown key "whatif"; the nearest is "what_if")"},
      {R"("cursor")", R"("cursr")", "/cursr: unknown key"},
      {R"("cursor": {"branch": 1)", R"("cursor": {"branch": 7)", "/cursor/branch"},
  }};
  for (const auto& [from, to, message] : cases) {
    std::string text = sound;
    text.replace(text.find(from), from.size(), to);
    EXPECT_THAT(play_from_value(must(parse_json(text)), standard_catalog()).error().text(), StartsWith(message));
  }
}

TEST(SavedPlay, OnePastALimitIsRefusedBeforeItIsPlayed) {
  const auto refusal = [](Value::List branches) {
    Value play = play_to_value(branching_play());
    play.set("branches", Value::list(std::move(branches)));
    return play_from_value(play, standard_catalog()).error().text();
  };
  std::string actions = "0";
  for (std::size_t turn = 0; turn < kMostPlayTurns; ++turn) actions += turn % 2 == 0 ? ", 0" : " 0";
  EXPECT_THAT(refusal({Value::object({{"actions", actions}})}), HasSubstr("1000000 turns at most, not 1000001"));
  EXPECT_THAT(refusal(Value::List(kMostPlayBranches + 1)), HasSubstr("branches at most"));
  EXPECT_THAT(refusal({Value::object({{"what_if", Value::list(Value::List(kMostPlayEdits + 1))}})}),
              HasSubstr("edits at most"));
}

/// The exit status, then all that was printed.
std::string gridwright(const std::vector<std::string>& arguments) {
  std::vector<const char*> argv{"gridwright"};
  for (const std::string& argument : arguments) argv.push_back(argument.c_str());
  ::testing::internal::CaptureStdout();
  ::testing::internal::CaptureStderr();
  const int status = cli::run_command_line(static_cast<int>(argv.size()), argv.data(), standard_catalog());
  return std::to_string(status) + " " + ::testing::internal::GetCapturedStdout() +
         ::testing::internal::GetCapturedStderr();
}

TEST(TraceCommand, PrintsFilteredChanges) {
  const TemporaryFolder folder;
  const std::string level = folder.write("level.json", write_level(corridor("@k^.E")));
  const auto trace = [&](std::vector<std::string> flags) {
    flags.insert(flags.begin(), {"trace", level, "--actions", "right,pick_up,right"});
    return gridwright(flags);
  };
  EXPECT_EQ(trace({"--json", "--entity", "4", "--component", "position"}),
            R"(0 {"turn": 2, "system": "collectible", "entity": 4, "component": "position", )"
            R"("before": {"x": 1, "y": 0}, "after": null})"
            "\n");
  EXPECT_EQ(trace({"--system", "damage,unlock"}),
            "0 turn 3: right\n  damage            hero health.health: 5 -> 2\nNot won yet: hero is not on an exit\n");
  EXPECT_THAT(trace({"--entity", "hera"}), AllOf(StartsWith("2 error"), HasSubstr("the nearest is \"hero\"")));
  EXPECT_THAT(trace({"--branch", "1"}), StartsWith("2 error"));
  const std::string while_saving = trace({"--json", "--save", folder / "play.json"});
  EXPECT_EQ(gridwright({"trace", folder / "play.json", "--json"}), while_saving);
}

TEST(Commands, TakeASavedPlay) {
  const TemporaryFolder folder;
  const std::string play = folder / "bug.json";
  must(save_play(branching_play(), play));
  EXPECT_THAT(gridwright({"trace", play}), HasSubstr("what_if           spike #6 damage.amount: 3 -> 1"));
  EXPECT_THAT(gridwright({"trace", play, "--branch", "0"}), HasSubstr("5 -> 2"));
  EXPECT_THAT(gridwright({"render", play, "-o", folder / "bug.png"}), StartsWith("0 wrote"));
  EXPECT_THAT(gridwright({"render", play, "-o", folder / "bug.gif", "--cell-size", "8"}), StartsWith("0 wrote"));
  EXPECT_THAT(must(read_file(folder / "bug.gif")), StartsWith("GIF89a"));
  const std::string cut = folder.write("cut.json", must(read_file(play)).substr(0, 200));
  EXPECT_THAT(gridwright({"trace", cut}), StartsWith("2 error: " + cut));
}

}  // namespace
}  // namespace gridwright::testing
