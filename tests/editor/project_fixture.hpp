#pragma once

#include <map>

#include "app/editor/workspace/project_actions.hpp"
#include "engine/interchange/project_files.hpp"
#include "tests/editor/editor_fixture.hpp"

namespace gridwright::editor {

/// An editor with a small project open, in files as a person might have typed them.
class OrchardFixture : public EditorFixture {
 protected:
  using Bytes = std::map<std::string, std::string>;

  OrchardFixture() {
    fs::create_directories(folder / "levels");
    fs::create_directories(folder / "art");
    folder.write("gridwright.json", R"({ // The game.
  "format": "gridwright-project", "version": 1, "name": "Orchard", "studio": 7,
  "components": {"ripe": {"fields": [{"name": "days", "type": "int"},
                                     {"name": "kind", "type": "enum", "choices": ["red", "green"]}]}},
  "prefabs": {"apple": {"prefab": "box", "components": {"ripe": {"days": 2}}}, "pear": {"prefab": "apple"}},
  "rules": "rules.txt", "textures": "art/textures.json",
  "levels": ["levels/a.json", "./levels/b.json", "levels\\c.json"]})");
    folder.write("rules.txt", "( Pulling. )\r\n[ < agent | apple ] -> [ < agent | < apple ]");
    folder.write("art/textures.json", R"({"format": "gridwright-textures", "version": 1,
  "entries": [{"appearance": "box", "with": ["ripe.kind=green"], "image": "green.png"}]})");
    write_orchard_level("a", R"("minimum": 3, "solution": ["right", "right", "right"], // Proved.
  )");
    write_orchard_level("b", R"("rules": ["late [ pear ] -> [ apple ]"],
  "entities": [{"at": [4, 0], "prefab": "pear", "components": {"ripe": {"days": 5, "kind": "green"}}}], )");
    write_orchard_level("c", R"("prefabs": {"apple": {"prefab": "apple", "components": {"ripe": {"kind": "green"}}},
  "plum": {"prefab": "coin"}}, )");
    write_orchard_level("draft", "");
    EXPECT_TRUE(open_path(*editor, folder.path()));
  }

  void write_orchard_level(const std::string& name, const std::string& more) const {
    folder.write("levels/" + name + ".json",
                 R"({"format": "gridwright-level", "version": 2, "project": "../gridwright.json", )" + more +
                     R"("width": 5, "height": 2, "map": ["@..E.", ".a..."], "legend":
  {"@": ["floor", "agent"], ".": ["floor"], "E": ["floor", "exit"], "a": ["floor", "apple"]}})");
  }

  OpenProject& project() const { return *editor->projects().at(0); }
  ProjectDocument& shared() const { return *project().document; }
  Document& open_level(const std::string& name) const {
    return open_project_level(*editor, project(), "levels/" + name + ".json")->document;
  }
  Level saved_level(const std::string& name) const { return must(load_level(folder / ("levels/" + name + ".json"))); }

  Bytes bytes_on_disk() const {
    Bytes files;
    for (const auto& entry : fs::recursive_directory_iterator(folder.path())) {
      if (entry.is_regular_file())
        files[entry.path().lexically_relative(folder.path())] = must(read_file(entry.path()));
    }
    return files;
  }
};

}  // namespace gridwright::editor
