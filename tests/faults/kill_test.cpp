// Kills saves and exports at 200 seeded moments. With GRIDWRIGHT_KILL_EVERYWHERE set, at every moment that there is.

#include <csignal>
#include <numeric>

#include "app/editor/model/definitions.hpp"
#include "app/editor/model/level_list_edits.hpp"
#include "engine/formats/shipping.hpp"
#include "engine/mechanisms/random.hpp"
#include "engine/platform/temporaries.hpp"
#include "tests/faults/studio.hpp"

namespace gridwright::testing {
namespace {

enum class Whole { all_together, each_file, each_file_that_is_there };

/// What is in `out` when `survives` is called is the old state, and what the program makes of it is the new.
class Kills : public Studio {
 protected:
  Kills() { fs::create_directory(root / "out"); }

  /// Only a kill that has left work half done counts towards `wanted`.
  void survives(int wanted, Whole whole, const Program& program, const std::function<void()>& check = {}) {
    fs::rename(root / "out", root / "start");
    put_back();
    const Files before = files_in(root / "out");
    const Killing unharmed = kill_child_at(0, program);
    ASSERT_EQ(unharmed.status, 0);
    const Files after = files_in(root / "out");
    ASSERT_TRUE(after != before && after == seen_by_users(after));

    const bool is_everywhere = std::getenv("GRIDWRIGHT_KILL_EVERYWHERE") != nullptr;
    int kills = 0;
    int inside = 0;
    for (const int moment : shuffled_moments(unharmed.changes)) {
      if (HasFailure() || (inside == wanted && !is_everywhere)) break;
      SCOPED_TRACE("killed at change " + std::to_string(moment));
      put_back();
      if (kill_child_at(moment, program).status != 128 + SIGKILL) continue;
      const Files left = files_in(root / "out");
      ++kills;
      inside += left != before && left != after ? 1 : 0;
      expect_whole(seen_by_users(left), before, after, whole);
      if (check) check();

      const ChildEnding again = run_child(program);
      EXPECT_EQ(again.status, 0) << again.output;
      EXPECT_EQ(files_in(root / "out"), after) << "the next run finishes the work, and leaves nothing else";
    }
    EXPECT_GE(inside, wanted);
    std::cout << kills << " kills among " << unharmed.changes << " moments, " << inside << " with work half done\n";
  }

  /// Kills it at every moment. Once `start` has run, every file is as it was, or every file is as it will be.
  void is_all_or_nothing(const Program& program, const std::function<void()>& start) {
    fs::rename(root / "out", root / "start");
    put_back();
    const Files before = files_in(root / "out");
    const Killing unharmed = kill_child_at(0, program);
    ASSERT_EQ(unharmed.status, 0);
    const Files after = seen_by_users(files_in(root / "out"));
    int mixed = 0;
    for (int moment = 1; moment <= unharmed.changes && !HasFailure(); ++moment) {
      put_back();
      kill_child_at(moment, program);
      const Files left = seen_by_users(files_in(root / "out"));
      start();
      const Files found = seen_by_users(files_in(root / "out"));
      mixed += left != found ? 1 : 0;
      EXPECT_THAT(found, ::testing::AnyOf(before, after)) << "killed at change " << moment;
    }
    EXPECT_GE(mixed, 10);
  }

  Program command(const std::vector<std::string>& arguments) const { return gridwright_in(root.path(), arguments); }

  void export_old_pack_among_other_files() const {
    succeed(export_of("old", "out/pack"));
    root.write("out/pack/notes.txt", "mine");
    root.write("out/pack/music/theme.ogg", "mine too");
  }

 private:
  void put_back() const {
    fs::remove_all(root / "out");
    fs::copy(root / "start", root / "out", fs::copy_options::recursive);
  }

  static std::vector<int> shuffled_moments(int count) {
    std::vector<int> moments(static_cast<std::size_t>(count));
    std::iota(moments.begin(), moments.end(), 1);
    Mulberry32 random(fnv1a(::testing::UnitTest::GetInstance()->current_test_info()->name()));
    for (auto left = static_cast<std::uint32_t>(count); left > 1; --left)
      std::swap(moments[left - 1], moments[random.below(left)]);
    return moments;
  }

  static Files seen_by_users(Files files) {
    std::erase_if(files, [](const auto& file) { return is_temporary(file.first) || file.first.starts_with("state/"); });
    return files;
  }

  static void expect_whole(const Files& left, const Files& before, const Files& after, Whole whole) {
    if (whole == Whole::all_together) {
      EXPECT_THAT(left, ::testing::AnyOf(before, after));
    }
    const auto has = [](const Files& files, const auto& file) {
      return files.contains(file.first) && files.at(file.first) == file.second;
    };
    for (const auto& file : left) EXPECT_TRUE(has(before, file) || has(after, file)) << file.first << " is damaged";
    for (const auto& file : before) {
      const bool may_be_away =
          !after.contains(file.first) || (whole == Whole::each_file_that_is_there && !has(after, file));
      EXPECT_TRUE(may_be_away || left.contains(file.first)) << file.first << " is gone";
    }
  }
};

TEST_F(Kills, SavingALevelOverAnother) {
  succeed({"convert", "old/a.json", "-o", "out/level.json"});
  survives(4, Whole::all_together, command({"convert", "--force", "new/a.json", "-o", "out/level.json"}));
}

TEST_F(Kills, SavingAFolderOfLevels) {
  succeed({"convert", "old", "-o", "out/"});
  survives(20, Whole::each_file, command({"convert", "--force", "new", "-o", "out/"}));
}

TEST_F(Kills, ExportingALevelOverAnother) {
  succeed({"export", "old/a.json", "-o", "out/level.json"});
  survives(4, Whole::all_together, command({"export", "new/a.json", "-o", "out/level.json"}));
}

TEST_F(Kills, ExportingToTiled) {
  succeed({"convert", "old/a.json", "-o", "out/map.tmj", "--textures", "old-art"});
  survives(4, Whole::each_file,
           command({"convert", "--force", "new/a.json", "-o", "out/map.tmj", "--textures", "new-art"}));
}

TEST_F(Kills, ExportingANewPack) { survives(24, Whole::all_together, command(export_of("new", "out/pack"))); }

TEST_F(Kills, ReplacingAPack) {
  export_old_pack_among_other_files();
  survives(90, Whole::all_together, command(export_of("new", "out/pack")));
}

TEST_F(Kills, ReplacingAPackInAFolderThatCannotChangePlaces) {
  export_old_pack_among_other_files();
  fs::permissions(root / "out/pack", fs::perms::sticky_bit, fs::perm_options::add);
  survives(40, Whole::each_file_that_is_there, command(export_of("new", "out/pack")), [&] {
    const Result<std::vector<Level>> pack = load_pack(root / "out/pack");
    ASSERT_EQ(static_cast<bool>(pack), fs::exists(root / "out/pack/pack.json")) << "an index has all its levels";
    if (!pack) return;
    for (const Level& level : *pack) EXPECT_EQ(level.minimum, pack->size() == 6 ? 2 : 4) << "old and new never mix";
  });
}

TEST_F(Kills, SavingAChangeToAWholeProject) {
  root.write("out/game/gridwright.json", R"({"format": "gridwright-project", "version": 1, "rules": "rules.txt",
    "prefabs": {"apple": {"prefab": "box"}}, "levels": ["a.json", "b.json", "c.json"]})");
  root.write("out/game/rules.txt", "win all apple on exit\n");
  for (const std::string name : {"a", "b", "c"}) {
    root.write("out/game/" + name + ".json",
               R"({"format": "gridwright-level", "version": 2, "project": "gridwright.json",
      "width": 3, "height": 1, "legend": {"@": ["agent"], "a": ["apple"], "E": ["exit"]}, "map": ["@aE"]})");
  }
  const auto rename_and_save = [&] {
    const auto project = must(editor::ProjectDocument::open(root / "out/game", standard_catalog()));
    editor::Document level(must(project->contents().level("a.json")), standard_catalog());
    level.join(project, "a.json");
    const bool is_edited = !editor::rename_prefab(level, "apple", "pear") &&
                           !editor::delete_levels(*project, {"c.json"}) &&
                           editor::duplicate_levels(*project, {"b.json"});
    return is_edited && project->save() ? 0 : 1;
  };
  int starts = 0;
  is_all_or_nothing(rename_and_save, [&] {
    succeed({"validate", ++starts % 2 == 0 ? "out/game" : "out/game/b.json"});
  });
}

TEST_F(Kills, TheEditorBackingUpAndSaving) {
  const std::string path = root / "out/level.json";
  fs::copy_file(root / "old/a.json", path);
  const auto edit_and_save = [&] {
    editor::Editor editor(host(), standard_catalog());
    std::ranges::for_each(editor.recovery.find_abandoned(), editor::Recovery::discard);
    open_and_paint(editor, path);
    if (!editor.recovery.keep_now(editor.unsaved())) return 1;
    fs::create_directory(root / "out/backed-up");
    run_command(editor, "file.save");
    run_command(editor, "file.quit");
    editor.shut_down();
    return editor.dialogs.empty() ? 0 : 1;
  };
  survives(14, Whole::each_file, edit_and_save, [&] {
    bool is_safe = false;
    for (const auto& [name, bytes] : files_in(root / "out")) {
      if (name == "level.json" || (name.starts_with("state/") && !is_temporary(name)))
        is_safe |= editor::picture(must(parse_level(bytes))) == painted;
    }
    EXPECT_TRUE(is_safe || !fs::exists(root / "out/backed-up")) << "work that was backed up is never lost";
  });
}

}  // namespace
}  // namespace gridwright::testing
