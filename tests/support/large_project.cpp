#include "tests/support/large_project.hpp"

#include <fmt/core.h>

#include <array>
#include <filesystem>
#include <fstream>
#include <random>

#include "engine/base/json.hpp"
#include "engine/base/text.hpp"
#include "engine/formats/project_json.hpp"
#include "tests/support/cases.hpp"

namespace gridwright::testing {
namespace {

constexpr std::array kLargeGameColours{"red", "blue", "yellow"};
constexpr std::array kLargeGameWalls{"hedge", "fence", "pond", "shed", "well", "stump"};
constexpr std::array kLargeGameFloors{"lawn", "path", "gravel", "soil"};

Definitions large_game_definitions() {
  const auto look = [](const char* base, const char* appearance) {
    return EntitySpec::of(base).set("appearance", "name", appearance);
  };
  Definitions game;
  game.components = must(parse_json(R"({
    "dye": {"help": "A colour.", "fields": [{"name": "colour", "type": "enum", "choices": ["red", "blue", "yellow"]}]},
    "ripe": {"help": "Ready to be picked."}})"));
  for (const std::string colour : kLargeGameColours) {
    game.prefabs.push_back({colour + "_box", look("box", "coloured_box").set("dye", "colour", colour)});
    game.prefabs.push_back(
        {colour + "_goal", look("", "coloured_goal").set("appearance", "priority", 9).set("dye", "colour", colour)});
    game.prefabs.push_back(
        {colour + "_puddle", look("", "puddle").set("appearance", "priority", 8).set("dye", "colour", colour)});
  }
  for (const char* name : kLargeGameWalls)
    game.prefabs.push_back({name, look("wall", name[0] == 'p' ? "water" : "wall")});
  for (const char* name : kLargeGameFloors)
    game.prefabs.push_back({name, look("floor", name[0] == 'l' ? "grass" : "soil")});
  game.prefabs.push_back({"apple", look("", "apple").add("ripe")});
  game.rules = {"goal = red_goal or blue_goal or yellow_goal",
                "puddle = red_puddle or blue_puddle or yellow_puddle",
                "( A puddle dyes a box, and the player eats apples. )",
                "late [ puddle{dye.colour = c} box{dye.colour != c} ] -> [ puddle box{dye.colour = c} ]",
                "late [ player apple ] -> [ player ]",
                "win all goal{dye.colour = c} on box{dye.colour = c}"};
  return game;
}

/// The box has a clear run to its goal, and the player a clear way to the box.
std::string large_game_level(int number) {
  std::mt19937 random(static_cast<unsigned>(number));
  const auto below = [&](std::size_t count) { return static_cast<std::size_t>(random()) % count; };
  std::vector<std::string> rows(10, "#........#");
  rows.front() = rows.back() = "##########";
  const std::size_t lane = 2 + below(6);
  for (std::size_t i = 0, count = 14 + below(10); i < count; ++i) {
    const std::size_t y = 1 + below(8);
    const std::size_t x = 2 + below(7);
    if (y != lane) rows[y][x] = i == 0 && number % 3 == 0 ? 'a' : "##o,"[i % 4];
  }
  rows[1 + below(8)][1] = '@';
  rows[lane][2 + below(2)] = '$';
  rows[lane][5 + below(4)] = 'g';
  const bool has_puddle = number % 4 == 0;
  if (has_puddle) rows[lane][4] = 'p';
  const std::size_t colour = below(3);
  const char* obstacle = kLargeGameWalls.at(1 + below(5));
  const char* patch = kLargeGameFloors.at(1 + below(3));
  return fmt::format(R"({{
  "format": "gridwright-level",
  "version": 2,
  "project": "../gridwright.json",
  "name": "Garden {0}",
  "width": 10,
  "height": 10,
  "legend": {{
    ".": ["lawn"],
    ",": ["{1}"],
    "#": ["lawn", "hedge"],
    "o": ["lawn", "{2}"],
    "@": ["lawn", "agent"],
    "a": ["lawn", "apple"],
    "$": ["lawn", "{3}_box"],
    "g": ["lawn", "{4}_goal"],
    "p": ["lawn", "{4}_puddle"]
  }},
  "map": [
    "{5}"
  ],
  "entities": []
}}
)",
                     number, patch, obstacle, kLargeGameColours.at((colour + (has_puddle ? 1 : 0)) % 3),
                     kLargeGameColours.at(colour), join(rows, "\",\n    \""));
}

}  // namespace

std::string write_large_project(const std::string& folder, int levels) {
  // Not with write_file, which waits for the disk each time.
  const auto write = [&](const std::string& file, const std::string& text) {
    if (!(std::ofstream(folder + "/" + file, std::ios::binary) << text))
      throw std::runtime_error("cannot write " + file);
  };
  std::filesystem::create_directories(folder + "/levels");
  std::filesystem::create_directories(folder + "/art");
  Project project{"Gardens", large_game_definitions(), "rules.txt", "art/textures.json"};
  for (int number = 1; number <= levels; ++number) {
    project.levels.push_back(
        {fmt::format("levels/{:04}.json", number), fmt::format("Chapter {}", (number - 1) / 50 + 1)});
    write(project.levels.back().file, large_game_level(number));
  }
  write(project.rules_file, write_rules_file(project.definitions.rules));
  write(project.textures, R"({"format": "gridwright-textures", "version": 2, "base": "workshop", "entries": []})");
  write(std::string(kProjectFileName), write_project(project));
  return folder + "/" + std::string(kProjectFileName);
}

}  // namespace gridwright::testing
