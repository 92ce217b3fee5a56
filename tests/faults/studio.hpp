#pragma once

#include <gmock/gmock.h>

#include <filesystem>

#include "app/editor/commands/command.hpp"
#include "app/editor/core/editor.hpp"
#include "app/editor/core/searches.hpp"
#include "app/editor/workspace/file_actions.hpp"
#include "engine/pictures/image_files.hpp"
#include "engine/platform/files.hpp"
#include "tests/editor/editing.hpp"
#include "tests/faults/child.hpp"
#include "tests/support/paths.hpp"

namespace gridwright::testing {

namespace fs = std::filesystem;
using ::testing::HasSubstr;

/// A folder with two versions of a few levels, in `old` and `new`, and a texture map for each.
class Studio : public ::testing::Test {
 protected:
  Studio() {
    for (const std::string name : {"a", "b", "c", "d", "e", "gone"})
      root.write("old/" + name + ".json", write_level(board({"@.E", "..."})));
    for (const std::string name : {"a", "b", "c", "d", "e", "f", "fresh"})
      root.write("new/" + name + ".json", write_level(board({"@...E", ".#.#."})));
    for (const std::string age : {"old", "new"}) {
      const std::string art = root / (age + "-art");
      must(make_folder(art));
      must(save_png(Image({1, 1}, age == "old" ? Rgba{200, 0, 0} : Rgba{0, 0, 200}), art + "/floor.png"));
      must(
          save_texture_map({age, art, {{.appearance = "floor", .path = "floor.png"}}, {}, {}}, art + "/textures.json"));
    }
  }

  void succeed(const std::vector<std::string>& arguments) const {
    const ChildEnding ending = run_child(gridwright_in(root.path(), arguments));
    ASSERT_EQ(ending.status, 0) << ending.output;
  }

  static std::vector<std::string> export_of(const std::string& age, const std::string& destination) {
    return {"export", age, "-o", destination, "--atlas", "--textures", age + "-art"};
  }

  editor::Host host() const { return {root / "out/config", root / "out/state", {}, {}}; }

  /// Opens a level of `old`, and paints a wall between the agent and the exit.
  static void open_and_paint(editor::Editor& editor, const std::string& path) {
    editor.settings.solve_while_editing = false;
    if (!open_path(editor, path)) throw std::runtime_error("cannot open " + path);
    if (editor::picture(editor.tab()->document) != painted)
      drag(editor.toolbox, editor.tab()->document, {1, 0}, {1, 0});
  }

  static inline const editor::Rows painted{"@#E", "..."};
  TemporaryFolder root;
};

}  // namespace gridwright::testing
