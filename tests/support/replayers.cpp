#include "tests/support/replayers.hpp"

#include <algorithm>
#include <stdexcept>

#include "engine/formats/level_json.hpp"
#include "engine/level/project.hpp"
#include "engine/platform/files.hpp"
#include "tests/support/cases.hpp"
#include "tests/support/process.hpp"

namespace gridwright::testing {

Replayer native_replayer() { return {built_path("tests/replayer")}; }

Replayer web_replayer() { return {"node", source_path("tests/platforms/replayer/replayer.js"), built_path("npm")}; }

std::string replayer_game(const Level& level, const std::vector<std::string>& inputs) {
  Level bare = standalone(level);
  bare.art = {};
  std::string text = write_level(bare);
  std::ranges::replace(text, '\n', ' ');
  text += '\n';
  for (const std::string& input : inputs) text += input + " ";
  return text + "\n";
}

std::string run_replayer(Replayer replayer, const std::string& games, bool is_timed) {
  const TemporaryFolder folder;
  replayer.push_back(folder.write("games", games));
  if (is_timed) replayer.emplace_back("--time");
  if (Process(replayer, {}, folder / "output").wait().status != 0) throw std::runtime_error(replayer[0] + " failed");
  return must(read_file(folder / "output"));
}

}  // namespace gridwright::testing
