#include <fmt/core.h>
#include <gmock/gmock.h>

#include <algorithm>
#include <filesystem>

#include "app/common/art.hpp"
#include "app/editor/commands/command.hpp"
#include "app/editor/workspace/file_actions.hpp"
#include "engine/formats/level_json.hpp"
#include "engine/formats/project_json.hpp"
#include "engine/formats/shipping.hpp"
#include "engine/interchange/project_files.hpp"
#include "engine/pictures/image_files.hpp"
#include "engine/pictures/raster.hpp"
#include "engine/platform/output_mark.hpp"
#include "engine/play/fingerprint.hpp"
#include "engine/play/transcript.hpp"
#include "engine/playtest/reader.hpp"
#include "engine/playtest/replay.hpp"
#include "engine/solver/solver.hpp"
#include "tests/frozen/frozen_release.hpp"
#include "tests/support/process.hpp"
#include "tests/support/with_standard_catalog.hpp"

namespace gridwright::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::IsEmpty;

Level first_level_in(const std::string& path) { return must(load_levels(path)).levels.at(0); }

std::vector<Level> levels_in(const std::string& folder) {
  std::vector<Level> levels;
  for (const std::string& path : must(list_pack(folder))) levels.push_back(first_level_in(path));
  return levels;
}

std::vector<std::string> fingerprints_of(const std::vector<Level>& levels) {
  std::vector<std::string> fingerprints;
  for (const Level& level : levels) fingerprints.push_back(fingerprint_of(play(level)));
  return fingerprints;
}

class Release02 : public FrozenRelease {
 protected:
  Release02() : FrozenRelease("0.2") {}

  std::string copy_of(const std::string& folder) {
    std::filesystem::copy(frozen(folder), scratch / folder, std::filesystem::copy_options::recursive);
    return scratch / folder;
  }

  /// Its own file, its rules, its art and its levels.
  void expect_whole_project(const std::string& folder) const {
    const std::shared_ptr<const Project> project = must(load_project(frozen(folder)));
    EXPECT_THAT(project_warnings(*project), IsEmpty());
    expect_all_of_file(folder + "/gridwright.json", must(parse_json(write_project(*project))));
    EXPECT_EQ(write_rules_file(project->definitions.rules), must(read_file(frozen(folder + "/rules.txt"))));
    expect_all_of_file(folder + "/art/textures.json", must(parse_json(write_texture_map(*project->art.get()))));
    for (const ListedLevel& listed : project->levels) expect_whole_level(folder + "/" + listed.file);
  }

  void expect_whole_level(const std::string& name) const {
    const Level level = first_level_in(frozen(name));
    expect_all_of_file(name, level_to_value(level));
    EXPECT_THAT(check_level(level).problems, IsEmpty()) << name << ": its minimum, solution and stars are still true";
  }

  /// Returns its levels.
  std::vector<Level> expect_whole_pack(const std::string& folder) const {
    EXPECT_THAT(pack_warnings(frozen(folder)), IsEmpty());
    const Value index = must(read_json_file(frozen(folder + "/pack.json")));
    for (const Value& file : index["levels"].items()) expect_whole_level(folder + "/" + file.text());
    return must(load_pack(frozen(folder)));
  }

  /// The first level of the project, in whatever form, still looks as it did.
  void expect_picture(const Level& level, const TextureMap& below = {}) const {
    Painter painter(must(art_of(level, below)));
    const Image drawn = render_state(play(level), painter, 4, {.decoration = level.decoration});
    EXPECT_EQ(drawn.pixels, must(load_image(frozen("picture.png"))).pixels);
  }

  const std::vector<Level> quarry = levels_in(frozen("project"));
};

TEST_F(Release02, Project) {
  expect_whole_project("project");
  EXPECT_THAT(names_of(quarry), ElementsAre("Merge", "Yard", "Haul"));
  EXPECT_THAT(must(load_project(frozen("project")))->levels,
              ElementsAre(ListedLevel{"levels/merge.json", "Début"}, ListedLevel{"levels/yard.json", "Début"},
                          ListedLevel{"levels/haul.json", ""}));
  // Players' stars, saved games and playtests go by these.
  EXPECT_THAT(fingerprints_of(quarry), ElementsAre("c207be4b141876c2", "13f1b38b667eaf07", "8399bb7b8d1a443a"));
  expect_picture(quarry.at(0));
}

TEST_F(Release02, ProjectMadeOfAPuzzleScriptGame) {
  expect_whole_project("puzzlescript-project");
  const std::vector<Level> pond = levels_in(frozen("puzzlescript-project"));
  const std::vector<Level> game = must(load_levels(frozen("pond.txt"))).levels;
  for (const std::vector<Level>& levels : {pond, game}) {
    EXPECT_EQ(solve(play(levels.at(0)), {}).minimum(), 4);
    EXPECT_EQ(solve(play(levels.at(1)), {}).minimum(), 2);
  }
  EXPECT_THAT(fingerprints_of(pond), ElementsAre("0b0e8d3220c887f8", "5d6ce985b765a697"));
}

TEST_F(Release02, ObjectivesThatRemember) {
  for (const std::string name : {"lost-box", "lost-item", "lost-twin"}) {
    expect_whole_level("objectives/" + name + ".json");
    Level level = first_level_in(frozen("objectives/" + name + ".json"));
    EXPECT_EQ(solve(play(level), {}).verdict, Verdict::unsolvable) << name;
    level.objective.parameters = Value::object();
    EXPECT_EQ(solve(play(level), {}).verdict, Verdict::solved) << name;
  }
  EXPECT_EQ(solve(play(quarry.at(2)), {}).minimum(), 3) << "it starts solved, but has must_push";
}

TEST_F(Release02, ExportWithItsOwnAtlas) {
  expect_whole_level("export.json");
  const Level exported = first_level_in(frozen("export.json"));
  EXPECT_EQ(fingerprints_of({exported}), fingerprints_of({quarry.at(0)}));
  expect_picture(exported);
}

TEST_F(Release02, ExportedPack) {
  const std::vector<Level> levels = expect_whole_pack("exported-pack");
  ASSERT_EQ(fingerprints_of(levels), fingerprints_of(quarry));
  EXPECT_EQ(levels[0].minimum, 5);
  EXPECT_EQ(levels[2].minimum, std::nullopt);
  EXPECT_EQ(actions_text(levels[2].solution.value()), "up,right,right");
  const TextureMap atlas = must(load_texture_map(frozen("exported-pack/atlas")));
  expect_all_of_file("exported-pack/atlas/textures.json", must(parse_json(write_texture_map(atlas))));
  expect_picture(first_level_in(frozen("exported-pack/01-merge.json")), atlas);
}

TEST_F(Release02, ExportedPuzzleScriptGame) {
  EXPECT_EQ(fingerprints_of(expect_whole_pack("exported-game")),
            fingerprints_of(levels_in(frozen("puzzlescript-project"))));
}

TEST_F(Release02, OutputsAreKnownAsSuchAndSoCanBeReplaced) {
  EXPECT_TRUE(has_output_mark(must(read_file(frozen("picture.png"))), "picture"));
  const Level level = first_level_in(frozen("exported-game/02-level-2.json"));
  const std::string pack = copy_of("exported-pack");
  must(export_levels({level}, {pack, true}));
  EXPECT_THAT(names_of(must(load_pack(pack))), ElementsAre("Level 2"));
  const std::string file = copy_of("export.json");
  must(export_levels({level}, {file, false}));
  EXPECT_EQ(first_level_in(file).name, "Level 2");
}

TEST_F(Release02, TiledExport) {
  const Level level = first_level_in(frozen("tiled/level.tmj"));
  const Level& source = quarry.at(0);
  EXPECT_EQ(fingerprints_of({level}), fingerprints_of({source}));
  EXPECT_EQ(level.rules, source.rules);
  EXPECT_EQ(level.solution, source.solution);
  EXPECT_TRUE(std::ranges::is_permutation(level.decoration, source.decoration)) << "Tiled has them in drawing order";
  expect_picture(level);
}

TEST_F(Release02, TranscriptWithAnOwnAction) {
  const Transcript transcript = must(load_transcript(frozen("transcript.json")));
  expect_all_of_file("transcript.json", transcript_to_value(transcript));
  EXPECT_EQ(transcript.result.status, GameStatus::won);
  EXPECT_TRUE(must(recheck_with_own_seed(quarry.at(0), transcript)).ok());
}

TEST_F(Release02, SavedPlayWithBreakpointsAndWatches) {
  DebugSetup setup;
  const Timeline timeline = must(load_play(frozen("play.json"), standard_catalog(), &setup));
  expect_all_of_file("play.json", play_to_value(timeline, setup, frozen("play.json")));
  const Recording& recording = timeline.recording();
  EXPECT_EQ(recording.state_at({0, 5}).status(), GameStatus::won);
  EXPECT_EQ(agent_health(recording.state_at({1, recording.branch(1).last_turn()})), 2);
  for (const Breakpoint& breakpoint : setup.breakpoints) EXPECT_FALSE(check_breakpoint(recording, breakpoint));
  EXPECT_EQ(setup.breakpoints.at(8).kind, Breakpoint::Kind::rule_fires);
  EXPECT_TRUE(next_hit(recording, std::span(setup.breakpoints).last(1), {}, Heading::forwards));
  expect_picture(recording.level());
}

TEST_F(Release02, Playtest) {
  const playtest::Reading reading = playtest::load_playtests(frozen("quarry.playtest.json"));
  EXPECT_THAT(reading.problems, IsEmpty());
  std::vector<std::string> endings;
  for (const playtest::Attempt& attempt : reading.attempts) {
    const Level& level = quarry.at(static_cast<std::size_t>(attempt.number - 1));
    EXPECT_EQ(attempt.fingerprint, fingerprint_of(play(level)));
    const Playthrough replayed = must(playtest::replay(level, attempt));
    endings.push_back(fmt::format("{} in {}, {}: {} after {} inputs and {} ms, with {} actions", attempt.player_name,
                                  attempt.game, attempt.level, status_name(replayed.state().status()),
                                  input_count(attempt), attempt.duration, replayed.actions_used()));
  }
  EXPECT_THAT(endings, ElementsAre("Tester é in Quarry, Merge: won after 9 inputs and 393 ms, with 5 actions",
                                   "Tester é in Quarry, Yard: won after 7 inputs and 1907 ms, with 7 actions",
                                   "Tester é in Quarry, Haul: playing after 5 inputs and 1822 ms, with 2 actions"));
}

TEST_F(Release02, Settings) {
  EXPECT_FALSE(editor::settings_problem(frozen("settings.json")));
  const editor::Settings settings = editor::load_settings(frozen("settings.json"));
  must(save_settings(settings, scratch / "again.json"));
  expect_all_of_file("settings.json", must(read_json_file(scratch / "again.json")));
  EXPECT_THAT(settings.hidden_prefabs, ElementsAre("bomb", "guard"));
  for (const auto& [id, chords] : settings.shortcuts)
    EXPECT_EQ(shortcuts_of(editor::find_command(id), settings), chords);
}

TEST_F(Release02, UnsavedProjectAndLevel) {
  const std::string folder = copy_of("project");
  for (const std::string name : {"project.json", "level.json"}) {
    std::string text = must(read_file(frozen("unsaved/" + name)));
    const std::string_view old_folder = "/no/such/folder/quarry";
    for (std::size_t at = 0; (at = text.find(old_folder)) != std::string::npos;)
      text.replace(at, old_folder.size(), folder);
    scratch.write("state/recovery/ended/" + name, text);
  }
  editor::Editor started({scratch / "config", scratch / "state", {}, {}});
  offer_recovery(started);
  std::get<editor::Question>(started.dialogs.at(0)).choices.at(0).run();
  ASSERT_NE(started.tab(), nullptr);
  const Level& level = started.tab()->document.level();
  EXPECT_EQ(level.message, "Not saved yet.");
  EXPECT_EQ(own_part(level).rules, own_part(quarry.at(0)).rules);
  EXPECT_EQ(own_part(level).prefabs, own_part(quarry.at(0)).prefabs);
  expect_picture(level);
  const editor::ProjectContents& contents = started.projects().at(0)->document->contents();
  EXPECT_EQ(contents.project->definitions.rules.back(), "lose no rock");
  EXPECT_EQ(must(contents.level(contents.project->levels.at(2).file)).name, "Haul");
  EXPECT_EQ(contents.project->levels.at(2).file, "levels/carry.json");
}

TEST_F(Release02, InterruptedSave) {
  const std::string folder = copy_of("project");
  scratch.write("project/.gridwright-change", must(read_file(frozen("unsaved/interrupted-save"))));
  EXPECT_EQ(must(load_project(folder))->definitions.rules.back(), "lose no rock");
  EXPECT_EQ(first_level_in(folder + "/levels/carry.json").name, "Haul");
  for (const char* gone : {"/levels/haul.json", "/rules.txt.conflict", "/.gridwright-change"})
    EXPECT_FALSE(std::filesystem::exists(folder + gone)) << gone;
}

TEST_F(Release02, Program) {
  Process program({built_path("tests/frozen_program_0_2"), frozen("")}, {}, scratch / "output.txt");
  EXPECT_EQ(program.wait().status, 0);
  EXPECT_EQ(must(read_file(scratch / "output.txt")), must(read_file(frozen("programs/cpp.txt"))));
}

}  // namespace
}  // namespace gridwright::testing
