#include "app/editor/core/playtests/playtests.hpp"

#include "app/editor/core/searches.hpp"
#include "app/editor/workspace/campaign.hpp"
#include "app/editor/workspace/file_picker.hpp"
#include "app/editor/workspace/playtests/playtest_actions.hpp"
#include "engine/interchange/level_files.hpp"
#include "engine/interchange/project_files.hpp"
#include "engine/play/transcript.hpp"
#include "tests/editor/game_fixture.hpp"
#include "tests/editor/project_fixture.hpp"
#include "tests/support/playtest_text.hpp"
#include "tests/support/rule_games.hpp"

namespace gridwright::editor {
namespace {

using testing::playtest_text;

Playtests& settled_playtests(Editor& editor) {
  editor.settle();
  return *editor.searches->playtests;
}

class Cellar : public EditorFixture {
 protected:
  /// Any push of the box blocks the exit for good.
  Cellar() : level(board({"@$.E", ".#.#", "...#"})) {
    level.name = "Cellar";
    path = folder.write("cellar.json", write_level(level));
  }

  Playtests& playtests() const { return settled_playtests(*editor); }
  std::string send(const std::string& player, std::string_view inputs) const {
    return mail.write(player + ".playtest.json", playtest_text(level, player, inputs));
  }
  std::string send_transcript(const Level& played, const std::vector<Action>& actions) const {
    return mail.write("t.json", must(write_transcript(must(make_transcript(played, played.seed, actions)))));
  }
  void open_attempt(std::size_t index) const {
    const SetLevel listed = playtests().row_in_hand()->level;
    playtests().open(listed, playtests().report_in_hand()->attempts.at(index));
    editor->settle();
  }
  const Recording& recording() const { return tab().play->recording(); }

  static constexpr std::string_view kWin = "down down right right up up right";
  static constexpr std::string_view kStuck = "right right down down";
  testing::TemporaryFolder mail;
  Level level;
  std::string path;
};

TEST_F(Cellar, ATranscriptFindsItsLevelInATabBesideItOrInTheCampaign) {
  const std::string transcript = send_transcript(level, {Action::down, Action::down});
  fs::copy(transcript, folder / "beside.json");
  ASSERT_TRUE(open_path(*editor, folder / "beside.json"));
  EXPECT_EQ(tab().path, path);
  EXPECT_EQ(testing::agent_cell(tab().play->state()), (Cell{0, 2}));

  ASSERT_TRUE(run("play.toggle"));
  paint({1, 2});
  ASSERT_TRUE(open_path(*editor, transcript));
  EXPECT_THAT(editor->tabs(), SizeIs(1));
  EXPECT_EQ(recording().branch(0).name, "old transcript");

  const BundledLevel& bundled = campaign_levels().at(1);
  ASSERT_TRUE(open_path(*editor, send_transcript(bundled.level, *bundled.level.solution)));
  EXPECT_EQ(tab().example, bundled.path);
  EXPECT_EQ(tab().play->state().status(), GameStatus::won);
}

TEST_F(Cellar, ACampaignLevelThatIsOpenedByItsFileHasItsAttempts) {
  ASSERT_TRUE(open_path(*editor, testing::source_path("levels/02-loading-bay.json")));
  ASSERT_TRUE(open_path(*editor, testing::source_path("examples/playtests/tester-b.playtest.json")));
  editor->settle();
  const Playtests::Row* row = editor->searches->playtests->row_in_hand();
  ASSERT_NE(row, nullptr);
  EXPECT_EQ(row->name, "Loading bay");
  EXPECT_THAT(row->attempts.current, SizeIs(2));
}

TEST_F(Cellar, ATranscriptOfAnUnknownLevelAsksForIt) {
  ASSERT_TRUE(open_path(*editor, send_transcript(level, {Action::down})));
  answer("Choose the level...");
  take_dialog<FileRequest>().accept(path);
  EXPECT_EQ(tab().play->timeline().cursor().turn, 1);

  EXPECT_FALSE(open_path(*editor, mail.write("cut.json", R"({"format": "gridwright-transcript", "vers)")));
  EXPECT_EQ(take_dialog<Question>().title, "Cannot open the transcript");
}

TEST_F(Cellar, PlaytestsAreKeptCountedOnceAndNeverWrittenOver) {
  ASSERT_TRUE(open_path(*editor, path));
  send("winner", kWin);
  ASSERT_TRUE(open_path(*editor, send("stuck", kStuck)));
  ASSERT_TRUE(open_path(*editor, mail.path()));
  const std::string first = must(read_file(folder / "playtests/stuck.playtest.json"));
  clipboard = "Here you go!\n" + playtest_text(level, "stuck", "right right :restart");
  ASSERT_TRUE(run("playtests.paste"));
  EXPECT_EQ(must(read_file(folder / "playtests/stuck.playtest.json")), first);
  EXPECT_THAT(must(read_file(folder / "playtests/stuck-2.playtest.json")), ::testing::StartsWith("{"));
  EXPECT_EQ(std::distance(fs::directory_iterator(folder / "playtests"), {}), 3);

  restart();
  fs::copy(mail / "winner.playtest.json", folder / "loose.playtest.json");
  ASSERT_TRUE(open_path(*editor, folder.path()));
  EXPECT_EQ(browsed_names(), Rows{"Cellar"});
  const playtest::LevelReport& report = **playtests().report(playtests().rows().at(0));
  EXPECT_THAT(report.attempts, SizeIs(3));
  EXPECT_EQ(report.won, 1);
  EXPECT_EQ(report.gave_up, 1);

  clipboard = "milk, eggs";
  ASSERT_TRUE(run("playtests.paste"));
  EXPECT_EQ(take_dialog<Question>().title, "No playtest could be read");
}

TEST_F(Cellar, AnAttemptOpensWithItsBranchesAtItsFatalMove) {
  ASSERT_TRUE(open_path(*editor, path));
  ASSERT_TRUE(open_path(*editor, send("undoer", "right right down :restart :undo :restart down down :undo :pause up")));
  open_attempt(0);
  ASSERT_THAT(recording().branches(), SizeIs(3));
  EXPECT_THAT(recording().actions_to({0, 9}), ElementsAre(Action::down, Action::up));
  EXPECT_THAT(recording().actions_to({1, 9}), ElementsAre(Action::right, Action::right, Action::down));
  EXPECT_EQ(recording().branch(2).name, "undone 2");
  ASSERT_THAT(recording().bookmarks(), SizeIs(1));
  EXPECT_EQ(tab().play->timeline().cursor(), recording().bookmarks()[0].point);
  EXPECT_EQ(tab().play->timeline().cursor().branch, 1);
  EXPECT_FALSE(tab().has_unsaved_play());

  tab().play->timeline().bookmarks().push_back({"mine", {}});
  open_attempt(0);
  answer("Cancel");
  EXPECT_THAT(recording().bookmarks(), SizeIs(2));
  open_attempt(0);
  answer("Discard");
  EXPECT_THAT(recording().bookmarks(), SizeIs(1));
}

TEST_F(Cellar, AttemptsTurnOlderWithAnEditAndCurrentWithUndo) {
  ASSERT_TRUE(open_path(*editor, path));
  ASSERT_TRUE(open_path(*editor, send("stuck", kStuck)));
  EXPECT_EQ(playtests().heat()->values.at(0), 1.0F);
  paint({1, 2});
  EXPECT_THAT(playtests().row_in_hand()->attempts.older, SizeIs(1));
  EXPECT_EQ(playtests().report_in_hand(), nullptr);
  ASSERT_TRUE(run("edit.undo"));
  EXPECT_THAT(playtests().row_in_hand()->attempts.older, IsEmpty());
  EXPECT_THAT(playtests().report_in_hand()->fatal_moves, SizeIs(1));

  const SetLevel listed = playtests().row_in_hand()->level;
  playtests().open(listed, playtests().report_in_hand()->attempts.at(0));
  editor->remove_tab(tab());
  EXPECT_THAT(playtests().rows(), IsEmpty());
  EXPECT_THAT(editor->tabs(), IsEmpty());
}

TEST_F(Cellar, AReportFollowsTheSeed) {
  level = testing::rule_game({"@.E", "mm."}, {"random [ mark ] -> [ grass ]"});
  ASSERT_TRUE(open_path(*editor, folder.write("lucky.json", write_level(level))));
  ASSERT_TRUE(open_path(*editor, send("winner", "right right")));
  EXPECT_EQ(playtests().report_in_hand()->median_actions, 2);
  ASSERT_TRUE(tab().document.edit("Seed", [](Draft& draft) { draft.level.seed = 7; }));
  EXPECT_EQ(editor->searches->playtests->report_in_hand(), nullptr);
  EXPECT_EQ(playtests().report_in_hand()->median_actions, std::nullopt);
}

TEST_F(Cellar, AnAttemptOpensAtTheFatalOneOfManyTicks) {
  level = testing::rule_game({"@..E"}, {"realtime_interval 0.1"});
  level.turn_limit = 6;
  ASSERT_TRUE(open_path(*editor, folder.write("clock.json", write_level(level))));
  clipboard = playtest_text(level, "idler", ":tick up");
  clipboard.insert(clipboard.find(":tick") + 6, ", 5");
  ASSERT_TRUE(run("playtests.paste"));
  EXPECT_EQ(playtests().report_in_hand()->attempts.at(0).stretches.at(0).began.time, 1300);
  open_attempt(0);
  EXPECT_EQ(recording().branch(0).last_turn(), 6);
  EXPECT_EQ(tab().play->timeline().cursor().turn, 4);
}

TEST_F(Cellar, PlaytestsOfAnotherGameAreAskedAbout) {
  open("other.json", {"@.E"});
  ASSERT_TRUE(open_path(*editor, send("winner", kWin)));
  EXPECT_FALSE(fs::exists(folder / "playtests"));
  answer("Choose the game...");
  take_dialog<FileRequest>().accept(folder.path());
  EXPECT_TRUE(fs::exists(folder / "playtests/winner.playtest.json"));
}

TEST_F(Cellar, OtherGamesPlaytestsAreLeftOutAndNamed) {
  ASSERT_TRUE(open_path(*editor, path));
  Level other = board({"@.E"});
  other.name = "Attic";
  const std::string foreign = playtest_text(other, "guest", "right", "House");
  mail.write("guest.playtest.json", foreign);
  mail.write("mixed.playtest.json", foreign + playtest_text(level, "winner", kWin));
  ASSERT_TRUE(add_playtests(*editor, {mail.path()}));
  EXPECT_EQ(take_dialog<Question>().text,
            "guest.playtest.json is of \"House\"\nA part of mixed.playtest.json is of \"House\"");
  EXPECT_THAT(playtests().collection()->attempts(), SizeIs(1));

  folder.write("playtests/by-hand.playtest.json", foreign);
  EXPECT_EQ(playtests().strays(), 1);
  EXPECT_EQ(playtests().tally(), "1 attempt by 1 player");
}

TEST_F(Cellar, APlaytestOfATitledPageIsTakenAfterAnEdit) {
  ASSERT_TRUE(open_path(*editor, path));
  paint({1, 2});
  ASSERT_TRUE(open_path(*editor, mail.write("a.playtest.json", playtest_text(level, "a", kWin, "Down below"))));
  EXPECT_THAT(editor->dialogs, IsEmpty());
  EXPECT_THAT(playtests().rows().at(0).attempts.older, SizeIs(1));
}

TEST_F(Cellar, AnAttemptIsNoLongerOpenOnceATranscriptReplacesIt) {
  ASSERT_TRUE(open_path(*editor, path));
  ASSERT_TRUE(open_path(*editor, send("winner", kWin)));
  open_attempt(0);
  EXPECT_NE(playtests().opened(), nullptr);
  ASSERT_TRUE(open_path(*editor, send_transcript(level, {Action::down})));
  EXPECT_EQ(playtests().opened(), nullptr);
}

TEST_F(Cellar, SeveralFilesAreChosenTogether) {
  ASSERT_TRUE(open_path(*editor, path));
  send("winner", kWin);
  send("stuck", kStuck);
  ASSERT_TRUE(run("playtests.add"));
  const auto request = take_dialog<FileRequest>();
  FilePicker picker(request);
  picker.go_to(mail.path());
  picker.name = "stuck.playtest.json";
  picker.toggle("winner.playtest.json");
  request.accept_several(picker.several);
  EXPECT_EQ(playtests().collection()->player_count(), 2);
}

TEST_F(OrchardFixture, PlaytestsAreNotTakenForLevels) {
  Level played = saved_level("a");
  played.name = "a";
  clipboard = playtest_text(played, "project", "right right right", "Orchard");
  ASSERT_TRUE(run("playtests.paste"));
  EXPECT_THAT(unlisted_files(shared().project()), ::testing::Not(::testing::Contains(HasSubstr("playtests"))));
  restart();
  ASSERT_TRUE(open_path(*editor, folder.path()));
  const Playtests& playtests = settled_playtests(*editor);
  ASSERT_THAT(playtests.rows(), SizeIs(3));
  EXPECT_EQ((*playtests.report(playtests.rows()[0]))->won, 1);
}

TEST_F(GameFixture, APlaytestBesideAGameOpensIt) {
  const std::string file = folder.write("ferry.txt", testing::kFerryGame);
  const Level second = must(load_levels(file, {}, standard_catalog())).levels.at(1);
  ASSERT_TRUE(open_path(*editor, folder.write("p.playtest.json", playtest_text(second, "p", "right", "Ferry"))));
  EXPECT_TRUE(fs::exists(folder / "playtests/ferry/p.playtest.json"));
  Playtests& playtests = settled_playtests(*editor);
  const Playtests::Row row = playtests.rows().at(1);
  playtests.open(row.level, (*playtests.report(row))->attempts.at(0));
  editor->settle();
  EXPECT_EQ(tab().title(), "Level 2");
  EXPECT_EQ(tab().play->state().status(), GameStatus::won);
}

}  // namespace
}  // namespace gridwright::editor
