#include "tests/monkey/undo_check.hpp"

#include <gtest/gtest.h>

#include "app/editor/commands/command.hpp"
#include "engine/formats/level_json.hpp"
#include "engine/level/project.hpp"
#include "tests/monkey/reach.hpp"

namespace gridwright::testing {
namespace {

/// Its steps are mixed with its project's, and get new revisions as that changes. So only the way back is checked.
void walk_in_project(editor::Document& document) {
  document.follow_project();
  const std::string text = write_level(standalone(document.level()));
  std::size_t undone = 0;
  for (; document.can_undo(); ++undone) {
    const std::pair before(document.current_step(), document.project()->current_step());
    document.undo();
    if (before == std::pair(document.current_step(), document.project()->current_step())) break;
  }
  for (; undone > 0; --undone) document.redo();
  EXPECT_EQ(write_level(standalone(document.level())), text) << "redo does not lead back";
  Reached::note("document checked", "");
}

}  // namespace

void UndoCheck::compare(const editor::Document& document) {
  const std::string text = write_level(document.level());
  const auto [known, is_new] = texts_.try_emplace(document.revision(), text);
  EXPECT_EQ(text, known->second) << "step " << document.current_step() << " is not as it was";
  if (is_new && document.can_undo()) Reached::note("edit", document.history()[document.current_step()].label);
}

void UndoCheck::follow(const editor::Editor& editor) {
  for (const auto& tab : editor.tabs()) {
    const editor::Document& document = tab->document;
    const editor::Document::Step& first = document.history().front();
    const auto [known, is_new] = documents_.try_emplace(tab->key, Revisions{first.revision});
    if (is_new) texts_.emplace(first.revision, write_level(first.level));
    if (std::exchange(known->second.last_seen, document.revision()) != document.revision()) compare(document);
  }
}

void UndoCheck::walk(editor::Editor& editor) {
  if (editor.tab() == nullptr) return;
  follow(editor);
  editor::Document& document = editor.tab()->document;
  if (document.project() != nullptr) return walk_in_project(document);
  const std::size_t step = document.current_step();
  const editor::Selection selection = document.selection();
  const std::uint64_t last_revision = document.history().back().revision;
  const auto repeat = [&](const char* command, std::size_t times) {
    for (std::size_t i = 0; i < times; ++i) {
      editor::find_command(command).run(editor);
      compare(document);
      for (const Spot spot : document.selection()) ASSERT_LT(spot.index, document.level().board.at(spot.cell).size());
      Reached::note("step checked", "");
    }
  };
  repeat("edit.undo", step);
  EXPECT_EQ(document.revision(), documents_.at(editor.tab()->key).first) << "undo does not lead to the start";
  repeat("edit.redo", document.history().size() - 1);
  EXPECT_EQ(document.revision(), last_revision) << "redo does not lead to the end";
  // Whatever the edits have made can be saved.
  const Result<std::string> saved = save_level(document.level(), ".saved.json");
  EXPECT_TRUE(saved) << saved.error().text() << "\n" << write_level(document.level());
  Reached::note("document checked", "");
  document.go_to_step(step);
  document.select(selection);
}

void UndoCheck::finish(editor::Editor& editor) {
  for (const auto& tab : editor.tabs()) {
    editor.show(tab.get());
    walk(editor);
  }
}

}  // namespace gridwright::testing
