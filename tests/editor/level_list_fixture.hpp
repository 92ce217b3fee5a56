#pragma once

#include "app/editor/workspace/level_list_actions.hpp"
#include "app/editor/workspace/project_actions.hpp"
#include "engine/base/text.hpp"
#include "tests/editor/editor_fixture.hpp"

namespace gridwright::editor {

/// A project of four corridors, of which b and c have mud, and only c stores its solution. d has a way round its mud.
class LevelListFixture : public EditorFixture {
 protected:
  LevelListFixture() {
    folder.write("gridwright.json", R"({"format": "gridwright-project", "version": 1, "name": "Bog",
      "prefabs": {"mud": {"components": {"appearance": {"name": "mud"}}}, "spare": {"prefab": "box"}},
      "rules": ["( the bog ) ", "[ > agent | coin ] -> [ > agent | ]", "[ > agent | spare ] -> cancel"],
      "levels": ["a.json", "b.json", "c.json", "d.json"]})");
    write_corridor("a", R"(["@...E"])");
    write_corridor("b", R"(["@m$E."])");
    write_corridor("c", R"(["@mE..", "....."])", R"(, "minimum": 2, "solution": ["right", "right"])");
    write_corridor("d", R"(["@...E", ".m..."])");
    EXPECT_TRUE(open_path(*editor, folder.path()));
  }

  std::string write_corridor(const std::string& name, const std::string& map, const std::string& more = "") const {
    return folder.write(name + ".json", R"({"format": "gridwright-level", "version": 2, "project": "gridwright.json",
      "name": ")" + name + R"(", "width": 5, "height": )" +
                                            (map.size() > 10 ? "2" : "1") + R"(, "objective": "exit",
      "legend": {".": ["floor"], "@": ["floor", "agent"], "E": ["floor", "exit"], "m": ["floor", "mud"], "$": ["floor", "coin"]},
      "map": )" + map + more + "}");
  }

  OpenProject& game() const { return *editor->projects().front(); }
  ProjectDocument& project() const { return *game().document; }
  LevelSurvey& survey() const { return *game().survey; }
  LevelTable& table() const { return *game().table; }

  /// As the table would, with its first rows in view.
  void measure() const {
    editor->show_project(&game());
    editor->update(editor->now);
    survey().show({0, 1});
    editor->settle();
  }

  /// Such as "a b:One c:One", by the files' stems and their chapters.
  std::string order() const {
    Rows words;
    for (const ListedLevel& listed : project().project().levels)
      words.push_back(fs::path(listed.file).stem().string() + (listed.chapter.empty() ? "" : ":" + listed.chapter));
    return join(words, " ");
  }

  void type_name(const std::string& name) const { EXPECT_EQ(take_dialog<Prompt>().accept(name), std::nullopt); }

  void block_the_mud() const {
    EXPECT_TRUE(edit_project(*editor, game(), {"Block", [](Project& changed) {
                                                 changed.definitions.prefabs.front().spec.add("blocking");
                                               }}));
  }
};

}  // namespace gridwright::editor
