#include "tests/c/loaded.hpp"

#include <gtest/gtest.h>

#include <filesystem>
#include <stdexcept>

#include "engine/base/text.hpp"
#include "engine/platform/files.hpp"
#include "tests/support/process.hpp"

namespace gridwright::testing {
namespace {

int32_t or_throw(int32_t answer) {
  if (answer < 0) throw std::runtime_error(gridwright_error());
  return answer;
}

}  // namespace

void run_gridwright(std::vector<std::string> arguments) {
  const TemporaryFolder folder;
  arguments.insert(arguments.begin(), built_path("gridwright"));
  EXPECT_EQ(Process(arguments, {}, folder / "output").wait().status, 0) << join(arguments, " ");
}

std::string export_pack(const std::string& source, const std::string& folder, const std::vector<std::string>& flags) {
  std::vector<std::string> arguments{"export", source,      "-o", folder + "/", "--max-states",
                                     "200",    "--threads", "1",  "--allow",    "unknown,unsolvable"};
  arguments.insert(arguments.end(), flags.begin(), flags.end());
  run_gridwright(arguments);
  return folder;
}

Files files_in(const std::string& folder) {
  Files files;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(folder)) {
    if (entry.is_regular_file())
      files[entry.path().lexically_relative(folder).generic_string()] = *read_file(entry.path().string());
  }
  return files;
}

std::string level_file(const std::vector<std::string>& map, const std::string& members) {
  return R"({"format": "gridwright-level", "version": 2, "width": )" + std::to_string(map.front().size()) +
         R"(, "height": )" + std::to_string(map.size()) + ", " + members + (members.empty() ? "" : ", ") +
         R"("objective": "exit", "legend": {".": ["floor"], "@": ["floor", "agent"], "$": ["floor", "box"],
         "#": ["wall"], "E": ["floor", "exit"], "c": ["floor", "coin"]}, "map": [")" +
         join(map, R"(", ")") + R"("]})";
}

std::string game_file(const std::string& prelude, const std::string& rules, const std::string& row) {
  return prelude +
         "\n\nobjects\nBackground\nblack\n\nPlayer\nwhite\n\nBox\nred\n\nWall\ngrey\n\nTarget\ngreen\n\n"
         "legend\n. = Background\nP = Player\nB = Box\n# = Wall\nT = Target\n\nsounds\n\n"
         "collisionlayers\nBackground\nTarget\nPlayer, Box, Wall\n\nrules\n" +
         rules + "\n\nwinconditions\nno Target\n\nlevels\n" + row + "\n";
}

Files exported_game(const std::string& text) {
  const TemporaryFolder folder;
  return files_in(export_pack(folder.write("game.txt", text), folder / "pack"));
}

int32_t open_bytes(const std::string& name, const std::string& bytes) {
  return gridwright_game_open(name.c_str(), reinterpret_cast<const uint8_t*>(bytes.data()),
                              static_cast<int32_t>(bytes.size()));
}

int32_t add_bytes(int32_t game, const std::string& bytes) {
  return gridwright_game_add_file(game, reinterpret_cast<const uint8_t*>(bytes.data()),
                                  static_cast<int32_t>(bytes.size()));
}

Loaded::Loaded(const Files& files, const std::string& entry) : game(or_throw(open_bytes(entry, files.at(entry)))) {
  for (std::string name; !(name = gridwright_game_next_file(game)).empty();) or_throw(add_bytes(game, files.at(name)));
  start(0);
}

void Loaded::start(int32_t level) {
  gridwright_play_close(play);
  play = or_throw(gridwright_play_open(game, level));
}

int32_t Loaded::give(const std::string& inputs) const {
  int32_t answer = 0;
  for (const std::string_view input : split(inputs, ',')) {
    if (input.empty()) continue;
    if (input == "undo" || input == "restart") {
      answer = or_throw(input == "undo" ? gridwright_undo(play) : gridwright_restart(play));
      continue;
    }
    int32_t action = input == "tick" ? GRIDWRIGHT_TICK : gridwright_action_count(play);
    for (int32_t each = 0; each < gridwright_action_count(play); ++each) {
      if (gridwright_action_text(play, each, GRIDWRIGHT_ACTION_NAME) == input) action = each;
    }
    answer = or_throw(gridwright_step(play, action));
  }
  return answer;
}

GridwrightView Loaded::view() const {
  GridwrightView shown{};
  or_throw(gridwright_view(play, &shown));
  return shown;
}

GridwrightEntity Loaded::find(const std::string& kind) const {
  for (const GridwrightEntity each : list_of(gridwright_entities, play)) {
    if (gridwright_entity_text(play, each.entity, GRIDWRIGHT_ENTITY_KIND) == kind) return each;
  }
  return {-1, -1, -1};
}

std::vector<GridwrightItem> Loaded::draw() const {
  const GridwrightView shown = view();
  or_throw(gridwright_draw(play, shown.screen_x, shown.screen_y, shown.screen_width, shown.screen_height));
  return list_of(gridwright_draw_items, play);
}

}  // namespace gridwright::testing
