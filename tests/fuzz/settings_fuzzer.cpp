// The files that the editor keeps for itself: its settings, and its copies of unsaved work.

#include <filesystem>

#include "app/editor/commands/command.hpp"
#include "app/editor/workspace/recovery.hpp"
#include "app/editor/workspace/settings.hpp"
#include "engine/formats/level_json.hpp"
#include "engine/platform/files.hpp"
#include "tests/fuzz/support/exercise.hpp"

namespace gridwright::editor {
namespace {

namespace fs = std::filesystem;
using testing::require;

void try_as_settings(const std::string& path, std::string_view bytes) {
  Settings settings = load_settings(path);
  require(settings.scale == 0 || (settings.scale >= kSmallestScale && settings.scale <= kLargestScale),
          "the scale is in range");
  settings.remember_file("level.json");
  rebind(settings, find_command("tool.line"), shortcuts_of(find_command("edit.undo"), settings));

  const bool had_problem = settings_problem(path).has_value();
  if (!save_settings(settings, path)) return require(*read_file(path) == bytes, "refused settings stay as they were");
  require(!had_problem || *read_file(path + ".damaged") == bytes, "damaged settings are kept");
  require(!settings_problem(path), "saved settings are sound");
  const std::string saved = *read_file(path);
  require(save_settings(load_settings(path), path) && *read_file(path) == saved, "saved settings read back the same");
}

void try_as_unsaved_work(const fs::path& root, const std::string& copy) {
  const auto fail = [](const Error& error) { require(false, error.text()); };
  bool was_named = false;
  Recovery recovery(root, standard_catalog(), fail);
  const std::vector<Recovery::Found> found = recovery.find_abandoned([&](const Error& /*error*/) { was_named = true; });
  require(found.size() == (was_named ? 0 : 1) && fs::exists(copy), "unsaved work is offered or named, and stays");
  if (!found.empty()) testing::exercise(found.front().level);
}

}  // namespace
}  // namespace gridwright::editor

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace gridwright;
  const std::string_view bytes = testing::as_text(data, size);
  const std::filesystem::path path = testing::scratch_file("settings.json", bytes);
  const std::filesystem::path ended = path.parent_path() / "recovery/ended";
  std::filesystem::create_directories(ended);
  std::filesystem::copy_file(path, ended / "1.json", std::filesystem::copy_options::overwrite_existing);
  editor::try_as_settings(path, bytes);
  editor::try_as_unsaved_work(ended.parent_path(), ended / "1.json");
  return 0;
}
