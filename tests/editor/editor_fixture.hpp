#pragma once

#include <filesystem>

#include "app/editor/commands/command.hpp"
#include "app/editor/core/editor.hpp"
#include "app/editor/workspace/file_actions.hpp"
#include "engine/platform/files.hpp"
#include "tests/editor/editing.hpp"
#include "tests/support/paths.hpp"

namespace gridwright::editor {

namespace fs = std::filesystem;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::SizeIs;

/// An editor with no window, a home of its own and a folder for levels.
class EditorFixture : public ::testing::Test {
 protected:
  EditorFixture() { restart(); }

  Host host() {
    return {home / "config", home / "state", [this] { return clipboard; },
            [this](const std::string& text) { clipboard = text; }};
  }

  /// The old editor gets no chance to tidy up, as in a crash.
  void restart() {
    editor.reset();
    editor = std::make_unique<Editor>(host(), standard_catalog());
    editor->settings.solve_while_editing = false;
  }

  Tab& tab() const { return *editor->tab(); }
  Document& document() const { return tab().document; }
  bool run(std::string_view id) const { return run_command(*editor, id); }
  void let_a_second_pass() const { editor->update(editor->now + 1); }
  void paint(Cell cell) const { drag(editor->toolbox, document(), cell, cell); }

  std::string write(const std::string& name, const Rows& rows) const {
    return folder.write(name, write_level(board(rows)));
  }
  std::string open(const std::string& name, const Rows& rows) const {
    std::string path = write(name, rows);
    EXPECT_TRUE(open_path(*editor, path));
    return path;
  }
  static Rows on_disk(const std::string& path) { return picture(must(load_level(path))); }

  template <class Kind>
  Kind take_dialog() const {
    Kind dialog = std::get<Kind>(editor->dialogs.at(0));
    editor->dialogs.pop_front();
    return dialog;
  }

  void answer(const std::string& label) const {
    const auto question = take_dialog<Question>();
    const auto choice = std::ranges::find(question.choices, label, &Question::Choice::label);
    ASSERT_NE(choice, question.choices.end()) << question.title;
    if (choice->run) choice->run();
  }

  Rows browsed_names() const {
    Rows names;
    for (const Browser::Entry& entry : editor->browser->entries()) names.push_back(entry.name);
    return names;
  }

  testing::TemporaryFolder home;
  testing::TemporaryFolder folder;
  std::string clipboard;
  std::unique_ptr<Editor> editor;
};

}  // namespace gridwright::editor
