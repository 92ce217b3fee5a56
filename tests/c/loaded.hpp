#pragma once

#include <map>
#include <string>
#include <vector>

#include "engine/c/gridwright.h"
#include "tests/support/paths.hpp"

namespace gridwright::testing {

using Files = std::map<std::string, std::string>;

/// Runs the command line, and expects it to succeed.
void run_gridwright(std::vector<std::string> arguments);
/// Exports a pack with little search, and gives its folder.
std::string export_pack(const std::string& source, const std::string& folder,
                        const std::vector<std::string>& flags = {});
Files files_in(const std::string& folder);

/// A level's file, with these members. In its map @ is the agent, $ a box, # a wall, E an exit and c a coin.
std::string level_file(const std::vector<std::string>& map, const std::string& members = "");
/// The text of a PuzzleScript game whose objects are P, B, # and T, and whose one level has this row.
std::string game_file(const std::string& prelude, const std::string& rules, const std::string& row);
/// The exported pack of that.
Files exported_game(const std::string& text);

int32_t open_bytes(const std::string& name, const std::string& bytes);
int32_t add_bytes(int32_t game, const std::string& bytes);

/// A game that is loaded through the interface, with a play of one level.
class Loaded {
 public:
  explicit Loaded(const Files& files, const std::string& entry = "pack.json");
  explicit Loaded(const std::string& level) : Loaded({{"level.json", level}}, "level.json") {}
  Loaded(const Loaded&) = delete;
  Loaded& operator=(const Loaded&) = delete;
  ~Loaded() { gridwright_game_close(game); }

  void start(int32_t level);
  /// Names of actions, undo, restart and tick, with commas between. Gives the last one's answer.
  int32_t give(const std::string& inputs) const;
  GridwrightView view() const;
  std::string text(int32_t which) const { return gridwright_play_text(play, which); }
  /// The first of its kind.
  GridwrightEntity find(const std::string& kind) const;
  std::vector<GridwrightItem> draw() const;

  int32_t game = 0;
  int32_t play = 0;
};

template <class Element>
std::vector<Element> list_of(int32_t (*function)(int32_t, Element*, int32_t), int32_t handle) {
  std::vector<Element> list(static_cast<std::size_t>(function(handle, nullptr, 0)));
  function(handle, list.data(), static_cast<int32_t>(list.size()));
  return list;
}

}  // namespace gridwright::testing
