#include "app/editor/model/definitions.hpp"
#include "app/editor/model/level_list_edits.hpp"
#include "app/editor/model/sharing.hpp"
#include "app/editor/model/specs.hpp"
#include "engine/level/validate.hpp"
#include "engine/mechanisms/random.hpp"
#include "engine/render/texture_map.hpp"
#include "tests/editor/project_fixture.hpp"
#include "tests/support/seeds.hpp"

namespace gridwright::editor {
namespace {

class RandomProjectEdits : public OrchardFixture, public ::testing::WithParamInterface<int> {
 protected:
  template <class Items>
  const auto& any_of(const Items& items) {
    return items[random_.below(static_cast<std::uint32_t>(items.size()))];
  }
  std::string new_name() { return "name" + std::to_string(random_.below(30)); }
  std::string any_file() { return any_of(shared().project().levels).file; }

  void edit_prefabs(Document& edited) {
    const std::vector<Prefab>& prefabs = shared().project().definitions.prefabs;
    if (prefabs.empty()) return;
    const std::string name = any_of(prefabs).name;
    if (!is_shared_prefab(edited.level(), name)) return;
    switch (random_.below(6)) {
      case 0: return delete_prefab(edited, name);
      case 1:
      case 2: rename_prefab(edited, name, new_name()); return;
      default:
        edited.edit("Change", [&](Draft& draft) {
          const std::string made = fresh_name(
              new_name() + "s", [&](const std::string& each) { return draft.level.find_prefab(each) != nullptr; });
          std::ranges::find(draft.level.prefabs, name, &Prefab::name)->spec.set("cost", "amount", random_.below(9));
          draft.level.prefabs.push_back({made, EntitySpec::of(name)});
          mark_shared(draft.level, {.prefab = made});
        });
    }
  }

  void edit_components(Document& edited) {
    const Value components = shared().project().definitions.components;
    if (components.members().empty() || random_.below(5) == 0) {
      add_own_component(edited, new_name() + "c");
      return;
    }
    const auto& [name, declaration] = any_of(components.members());
    const std::size_t index = random_.below(static_cast<std::uint32_t>(declaration["fields"].items().size() + 1));
    Value field = index < declaration["fields"].items().size() ? declaration["fields"].items()[index]
                                                               : Value::object({{"type", "bool"}});
    field.set("name", new_name());
    switch (random_.below(6)) {
      case 0: return delete_own_component(edited, name);
      case 1: set_own_field(edited, name, index, {}); return;
      case 2:
      case 3: set_own_field(edited, name, index, field); return;
      default: rename_own_component(edited, name, new_name() + "c");
    }
  }

  void edit_list() {
    ProjectDocument& listed = shared();
    switch (random_.below(7)) {
      case 0: must(add_levels(listed, {{board({"@.E"})}}, any_file())); return;
      case 1: must(duplicate_levels(listed, {any_file()})); return;
      case 2:
        std::ignore = listed.project().levels.size() > 1 ? delete_levels(listed, {any_file()}) : Refusal();
        return;
      case 3: std::ignore = rename_level(listed, any_file(), new_name()); return;
      case 4: std::ignore = shift_levels(listed, {any_file()}, random_.below(2) == 0); return;
      case 5: std::ignore = group_levels(listed, {any_file()}, new_name()); return;
      default: std::ignore = rename_project(listed, new_name());
    }
  }

  void edit_anything() {
    Document& edited = open_project_level(*editor, project(), any_file())->document;
    const auto add_picture = [&](Project& changed) {
      TextureMap map = *changed.art.get();
      map.entries.push_back({.appearance = new_name(), .path = "green.png"});
      changed.art = SharedArt(std::move(map));
    };
    switch (random_.below(9)) {
      case 0:
      case 1: return edit_prefabs(edited);
      case 2:
      case 3: return edit_components(edited);
      case 4:
        edited.edit("Type", [&](Draft& draft) {
          draft.level.rules.insert(draft.level.rules.begin(), "( " + new_name() + " )");
        });
        return;
      case 5: edit_project(*editor, project(), {"Art", add_picture}); return;
      case 6: return random_.below(2) == 0 ? undo_in_project(*editor, project()) : redo_in_project(*editor, project());
      default: return edit_list();
    }
  }

  /// What the editor shows is what the files say, and nothing refers to a name that has gone.
  void save_and_compare() const {
    save_project(*editor, project());
    ASSERT_THAT(editor->dialogs, IsEmpty());
    for (const ListedLevel& listed : must(load_project(folder.path()))->levels) {
      Level saved = must(load_level(folder / listed.file));
      EXPECT_EQ(first_error(validate(saved, standard_catalog())).value_or(Error{}).message, "") << listed.file;
      const Tab* open = tab_of(*editor, project(), listed.file);
      if (open == nullptr) continue;
      saved.legend = open->document.level().legend;
      EXPECT_EQ(write_level(saved), write_level(open->document.level())) << listed.file;
    }
  }

 private:
  Mulberry32 random_{static_cast<std::uint32_t>(GetParam())};
};

TEST_P(RandomProjectEdits, AreUndoneToTheFirstBytesAndRedoneToTheLast) {
  const Bytes first = bytes_on_disk();
  for (int i = 0; i < 30 && !HasFailure(); ++i) {
    edit_anything();
    editor->update(editor->now);
    if (i % 11 == 10) save_and_compare();
  }
  while (shared().can_redo()) ASSERT_EQ(shared().redo(), std::nullopt);
  save_and_compare();
  const Bytes last = bytes_on_disk();
  ASSERT_NE(last, first);

  while (shared().can_undo()) ASSERT_EQ(shared().undo(), std::nullopt);
  editor->update(editor->now);
  save_and_compare();
  EXPECT_EQ(bytes_on_disk(), first);

  while (shared().can_redo()) ASSERT_EQ(shared().redo(), std::nullopt);
  editor->update(editor->now);
  save_and_compare();
  EXPECT_EQ(bytes_on_disk(), last);
}

INSTANTIATE_TEST_SUITE_P(Seeds, RandomProjectEdits, ::testing::Range(0, testing::seed_count(20)));

}  // namespace
}  // namespace gridwright::editor
