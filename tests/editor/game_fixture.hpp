#pragma once

#include "app/editor/workspace/project_actions.hpp"
#include "engine/base/text.hpp"
#include "tests/editor/editor_fixture.hpp"
#include "tests/support/ferry_game.hpp"

namespace gridwright::editor {

/// An editor with a PuzzleScript game of ours.
class GameFixture : public EditorFixture {
 protected:
  static std::string replaced(std::string text, const std::string& old, const std::string& with) {
    const std::size_t at = text.find(old);
    EXPECT_NE(at, std::string::npos) << old;
    return at == std::string::npos ? text : text.replace(at, old.size(), with);
  }
  static std::string with_rule(const std::string& rule) {
    return replaced(testing::kFerryGame, "( More rules. )", rule);
  }

  void open_game(const std::string& text = testing::kFerryGame) {
    path = folder.write("ferry.txt", text);
    ASSERT_TRUE(open_path(*editor, path));
  }
  OpenProject& game() const { return *editor->projects().at(0); }
  const std::vector<ListedLevel>& listed() const { return game().document->project().levels; }
  Document& open_map(std::size_t place) const {
    return open_project_level(*editor, game(), std::string(listed().at(place).file))->document;
  }
  std::string saved() const {
    EXPECT_TRUE(run("file.save"));
    EXPECT_THAT(editor->dialogs, IsEmpty());
    return must(read_file(path));
  }

  void paint_with(const std::string& object, Cell cell) const {
    editor->toolbox.choose_brush(EntitySpec::of(object));
    paint(cell);
  }
  Rows objects_at(Cell cell) const {
    Rows names;
    for (const EntitySpec& spec : document().level().board.at(cell)) names.push_back(spec.prefab);
    return names;
  }
  /// In every line, as one edit.
  void retype(const std::string& old, const std::string& with) const {
    document().edit("Type rules", [&](Draft& draft) {
      for (std::string& line : draft.level.rules) {
        if (const std::size_t at = line.find(old); at != std::string::npos) line.replace(at, old.size(), with);
      }
    });
  }
  /// At the first place, which may reach over several lines.
  void retype_once(const std::string& old, const std::string& with) const {
    const std::string text = replaced(join(document().level().rules, "\n"), old, with);
    const std::vector<std::string_view> lines = split(text, '\n');
    document().edit("Type rules", [&](Draft& draft) { draft.level.rules = Rows(lines.begin(), lines.end()); });
  }
  std::string last_notice() const {
    let_a_second_pass();
    return editor->notices.empty() ? "" : editor->notices.back().text;
  }

  std::string path;
};

}  // namespace gridwright::editor
