#include <fmt/core.h>
#include <gmock/gmock.h>

#include <filesystem>

#include "app/editor/commands/command.hpp"
#include "app/editor/core/editor.hpp"
#include "app/editor/workspace/file_actions.hpp"
#include "engine/base/json.hpp"
#include "engine/debug/play_file.hpp"
#include "engine/formats/level_json.hpp"
#include "engine/formats/shipping.hpp"
#include "engine/interchange/level_files.hpp"
#include "engine/level/validate.hpp"
#include "engine/pictures/raster.hpp"
#include "engine/platform/files.hpp"
#include "engine/play/transcript.hpp"
#include "engine/publish/check.hpp"
#include "engine/publish/export.hpp"
#include "engine/publish/shipping_form.hpp"
#include "tests/frozen/frozen_release.hpp"
#include "tests/support/boards.hpp"
#include "tests/support/cases.hpp"
#include "tests/support/process.hpp"
#include "tests/support/with_standard_catalog.hpp"

namespace gridwright::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::IsEmpty;

class Release01 : public FrozenRelease {
 protected:
  Release01() : FrozenRelease("0.1") {}

  const Level level = must(load_level(frozen("level.json")));
};

TEST_F(Release01, Level) {
  expect_all_of_file("level.json", level_to_value(level));
  EXPECT_THAT(problem_lines(validate(level), Severity::error), IsEmpty());
  EXPECT_THAT(check_level(level).problems, IsEmpty()) << "its minimum, solution and stars are still true";
}

TEST_F(Release01, ExportAndSoTheMeaningOfEveryBuiltInPrefab) {
  const Level exported = must(load_level(frozen("export.json")));
  expect_all_of_file("export.json", level_to_value(exported));
  expect_all_of_file("export.json", level_to_value(shipping_form(level)));
  EXPECT_THAT(check_level(exported).problems, IsEmpty());
}

TEST_F(Release01, TiledExport) {
  const LevelFile file = must(load_levels(frozen("level.tmj")));
  expect_all_of_file("export.json", level_to_value(shipping_form(file.levels.at(0))));
}

TEST_F(Release01, Pack) {
  std::vector<Level> levels;
  for (const std::string& path : must(list_pack(frozen("pack"))))
    std::ranges::copy(must(load_levels(path)).levels, std::back_inserter(levels));
  EXPECT_THAT(names_of(levels), ElementsAre("Warm-up", "Bridge", "Attic"));
}

TEST_F(Release01, ExportedPackWithItsAtlas) {
  const std::vector<Level> levels = must(load_pack(frozen("exported-pack")));
  ASSERT_THAT(names_of(levels), ElementsAre("Warm-up", "Bridge", "Attic"));
  const Value index = must(read_json_file(frozen("exported-pack/pack.json")));
  for (std::size_t i = 0; i < levels.size(); ++i) {
    const Value& entry = index["exported"].items().at(i);
    expect_all_of_file("exported-pack/" + entry["file"].text(), level_to_value(levels[i]));
    EXPECT_EQ(levels[i].minimum, entry["minimum"].integer());
    EXPECT_THAT(check_level(levels[i]).problems, IsEmpty());
  }
  Painter painter(must(load_texture_map(frozen("exported-pack/" + index["atlas"].text()))));
  EXPECT_EQ(colour_text(middle_of(render_state(play(levels[0]), painter, 8), {0, 0})), "#2040c0");
}

TEST_F(Release01, ExportedPackIsKnownAsOneAndSoCanBeReplaced) {
  std::filesystem::copy(frozen("exported-pack"), scratch / "pack", std::filesystem::copy_options::recursive);
  must(export_levels({must(load_level(frozen("pack/warm-up.json")))}, {scratch / "pack", true}));
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator(scratch / "pack"), {}), 2);
}

TEST_F(Release01, Transcript) {
  const Transcript transcript = must(load_transcript(frozen("transcript.json")));
  expect_all_of_file("transcript.json", transcript_to_value(transcript));
  EXPECT_EQ(transcript.result.status, GameStatus::won);
  EXPECT_TRUE(must(recheck_transcript(level, transcript)).ok());
  EXPECT_TRUE(must(recheck_transcript(must(load_level(frozen("export.json"))), transcript)).ok());
}

TEST_F(Release01, SavedPlay) {
  const Timeline timeline = must(load_play(frozen("play.json")));
  expect_all_of_file("play.json", play_to_value(timeline));
  const Recording& recording = timeline.recording();
  std::vector<std::string> endings;
  for (std::size_t i = 0; i < recording.branches().size(); ++i) {
    const State state = recording.state_at({i, recording.branch(i).last_turn()});
    endings.push_back(fmt::format("{} at {},{} with {} health and {} points", status_name(state.status()),
                                  agent_cell(state).x, agent_cell(state).y, agent_health(state), state.score()));
  }
  EXPECT_THAT(endings,
              ElementsAre("won at 12,1 with 7 health and 90 points", "playing at 1,2 with 7 health and 145 points",
                          "lost at 5,2 with 0 health and 93 points"));
}

TEST_F(Release01, TextureMap) {
  std::filesystem::copy(frozen("textures"), scratch.path(), std::filesystem::copy_options::recursive);
  const TextureMap map = must(load_texture_map(scratch.path()));
  must(save_texture_map(map, scratch / "again.json"));
  expect_all_of_file("textures/textures.json", must(read_json_file(scratch / "again.json")));

  Painter painter(map);
  const Image image = render_state(play(board({"@#.E"})), painter, 8);
  std::vector<std::string> colours;
  for (int x = 0; x < 4; ++x) colours.push_back(colour_text(middle_of(image, {x, 0})));
  EXPECT_THAT(colours, ElementsAre("#2040c0", "#505050", "#c8c8b4", "#20a040"));
  EXPECT_EQ(colour_text(painter.colour_of("key red")), "#ff8800");
}

TEST_F(Release01, Mapping) {
  const Mapping mapping = must(load_mapping(frozen("mapping.json")));
  must(save_mapping(mapping, scratch / "again.json"));
  expect_all_of_file("mapping.json", must(read_json_file(scratch / "again.json")));
  expect_all_of_file("mapped.json", level_to_value(must(load_levels(frozen("map.tmj"), mapping)).levels.at(0)));
}

TEST_F(Release01, Settings) {
  EXPECT_FALSE(editor::settings_problem(frozen("settings.json")));
  const editor::Settings settings = editor::load_settings(frozen("settings.json"));
  must(save_settings(settings, scratch / "again.json"));
  expect_all_of_file("settings.json", must(read_json_file(scratch / "again.json")));
  for (const auto& [id, chords] : settings.shortcuts)
    EXPECT_EQ(shortcuts_of(editor::find_command(id), settings), chords);
}

TEST_F(Release01, UnsavedWork) {
  scratch.write("state/recovery/ended/7.json", must(read_file(frozen("unsaved.json"))));
  editor::Editor started({scratch / "config", scratch / "state", {}, {}});
  offer_recovery(started);
  std::get<editor::Question>(started.dialogs.at(0)).choices.at(0).run();
  ASSERT_NE(started.tab(), nullptr);
  EXPECT_EQ(started.tab()->path, "/no/such/folder/bridge.json");
  expect_all_of_file("pack/bridge.json", level_to_value(started.tab()->document.level()));
}

TEST_F(Release01, Program) {
  Process program({built_path("tests/frozen_program_0_1"), frozen(""), scratch.path()}, {}, scratch / "output.txt");
  EXPECT_EQ(program.wait().status, 0);
  EXPECT_EQ(must(read_file(scratch / "output.txt")), must(read_file(frozen("program/output.txt"))));
}

}  // namespace
}  // namespace gridwright::testing
