#include "app/editor/jobs/first_appearances.hpp"
#include "tests/editor/level_list_fixture.hpp"
#include "tests/support/large_project.hpp"

namespace gridwright::editor {
namespace {

class Survey : public LevelListFixture {
 protected:
  Rows effects() const {
    constexpr std::array kKinds{"broke", "minimum", "solution", "unknown"};
    editor->settle();
    Rows told;
    for (const EditEffect& effect : survey().effects()) {
      told.push_back(survey().row(effect.place).name() + " " + kKinds.at(static_cast<std::size_t>(effect.kind)) + ": " +
                     effect.text);
    }
    return told;
  }

  const Rows of_blocked_mud{"b broke: Unsolvable, was 3", "c minimum: 2 to 4", "c solution: Still solvable"};
};

TEST_F(Survey, ASharedEditIsComparedWithLevelsThatWereNeverSolvedAndUndoEmptiesTheList) {
  open_project_level(*editor, game(), "a.json");
  document().edit("Block", [](Draft& draft) { draft.level.prefabs.front().spec.add("blocking"); });
  EXPECT_EQ(effects(), of_blocked_mud);
  run("edit.undo");
  editor->update(editor->now);
  EXPECT_THAT(survey().effects(), IsEmpty());
  EXPECT_FALSE(survey().has_work());
  run("edit.redo");
  EXPECT_EQ(effects(), of_blocked_mud);
}

TEST_F(Survey, ASolvableLevelHasAWordAndARankOfItsOwn) {
  LevelMeasures level{.is_readable = true, .is_searched = true, .is_final = true};
  const auto rank = [&] { return find_level_column("verdict")->value(level); };
  const std::optional<double> unknown = rank();
  level.solution.best_found.assign(9, Action::up);
  EXPECT_EQ(level.verdict_word(), "Solvable");
  EXPECT_GT(rank(), unknown);
  EXPECT_EQ(find_level_column("minimum")->value(level), 9);
  EXPECT_EQ(level.minimum(), std::nullopt);

  block_the_mud();
  editor->now += 10;
  measure();
  table().query = "unsolvable";
  EXPECT_THAT(table().lines(), SizeIs(1));
  table().query = "solvable";
  EXPECT_THAT(table().lines(), IsEmpty());
}

TEST_F(Survey, NothingIsSolvedUntilTheEditsPause) {
  block_the_mud();
  editor->update(10);
  editor->update(10.2);
  EXPECT_FALSE(survey().finish());
  EXPECT_EQ(survey().compared().total, 4U);
  editor->update(11);
  EXPECT_TRUE(survey().finish());
}

TEST_F(Survey, OneEditStoresTheNewMinimumsAndSolutions) {
  block_the_mud();
  editor->settle();
  const std::size_t steps = project().current_step();
  EXPECT_TRUE(run("project.store"));
  EXPECT_EQ(project().current_step(), steps + 1);
  EXPECT_THAT(effects(), ElementsAre("b broke: Unsolvable, was 3"));
  const Level stored = must(project().contents().level("c.json"));
  EXPECT_EQ(stored.minimum, 4);
  EXPECT_THAT(*stored.solution, SizeIs(4));
  run("edit.undo");
  EXPECT_EQ(effects(), of_blocked_mud);
  run("project.dismiss");
  EXPECT_THAT(effects(), IsEmpty());
}

TEST_F(Survey, WhatIsStoredFromALevelsTabIsUndoneThere) {
  open_project_level(*editor, game(), "c.json");
  block_the_mud();
  editor->settle();
  run("project.store");
  EXPECT_EQ(document().level().minimum, 4);
  EXPECT_TRUE(run("edit.undo"));
  EXPECT_EQ(effects(), of_blocked_mud);
  EXPECT_EQ(document().level().minimum, 2);
}

TEST_F(Survey, ALevelsOwnLaterEditIsNoEffectAndAMendedLevelLeavesTheList) {
  block_the_mud();
  editor->settle();
  open_project_level(*editor, game(), "a.json");
  document().edit("Wall", [](Draft& draft) { draft.level.board.add({1, 0}, EntitySpec::of("wall")); });
  EXPECT_EQ(effects(), of_blocked_mud);
  open_project_level(*editor, game(), "b.json");
  document().edit("Drain", [](Draft& draft) { draft.level.board.set({1, 0}, Stack({EntitySpec::of("floor")})); });
  EXPECT_THAT(effects(), ElementsAre(of_blocked_mud[1], of_blocked_mud[2]));
}

TEST_F(Survey, TheEarlierLevelsOutliveASaveThatRewritesTheirFiles) {
  ProjectEdit edit{"Replace", [](Project& changed) { changed.definitions.prefabs.front().spec.add("blocking"); }};
  edit.files["b.json"] = file_text("{");
  ASSERT_TRUE(edit_project(*editor, game(), std::move(edit)));
  editor->update(editor->now);
  run("file.save");
  EXPECT_THAT(effects(), ElementsAre(HasSubstr("b broke: Unreadable"), of_blocked_mud[1], of_blocked_mud[2]));
}

TEST_F(Survey, APieceThatGoesBreaksTheLevelsThatHaveIt) {
  edit_project(*editor, game(), {"Remove", [](Project& changed) { changed.definitions.prefabs.front().name = "bog"; }});
  EXPECT_THAT(effects(), ElementsAre(HasSubstr("b broke"), HasSubstr("c broke"), HasSubstr("d broke")));
  EXPECT_FALSE(run("project.store"));
}

TEST(EditEffects, ASearchThatWasCutShortProvesNothing) {
  const auto searched = [](Verdict verdict, std::size_t length) {
    return LevelMeasures{.is_searched = true,
                         .solution = {.verdict = verdict, .actions = std::vector(length, Action::up)}};
  };
  const LevelMeasures unknown = searched(Verdict::unknown, 0);
  const auto only_unknown = ElementsAre(::testing::Field(&EditEffect::kind, EditEffect::Kind::unknown));
  EXPECT_THAT(effects_between(searched(Verdict::solved, 3), unknown), only_unknown);
  EXPECT_THAT(effects_between(unknown, searched(Verdict::solved, 3)), only_unknown);
  EXPECT_THAT(effects_between(unknown, searched(Verdict::unsolvable, 0)), only_unknown);
  EXPECT_THAT(effects_between(unknown, unknown), only_unknown);
  EXPECT_THAT(effects_between(searched(Verdict::unsolvable, 0), searched(Verdict::solved, 3)), IsEmpty());
}

TEST_F(Survey, SaysWhereEachPieceAndRuleFirstAppears) {
  const auto told = [](const std::vector<FirstAppearance>& all) {
    Rows rows;
    for (const FirstAppearance& first : all) {
      rows.push_back((first.line > 0 ? std::to_string(first.line) : first.name) + " " +
                     (first.place ? std::to_string(*first.place + 1) : "never") + (first.is_certain ? "" : "?"));
    }
    return rows;
  };
  EXPECT_THAT(told(first_rules(survey())), ElementsAre("2 never?", "3 never?"));
  measure();
  EXPECT_THAT(told(first_pieces(survey())),
              ElementsAre("agent 1", "exit 1", "floor 1", "coin 2", "mud 2", "spare never"));
  EXPECT_THAT(told(first_rules(survey())), ElementsAre("2 2", "3 never"));
}

TEST_F(Survey, APieceThatRulesMakeIsNotCalledUnused) {
  edit_project(*editor, game(),
               {"Rules", [](Project& changed) { changed.definitions.rules = {"[ coin ] -> [ spare ]"}; }});
  measure();
  const std::vector<FirstAppearance> pieces = first_pieces(survey());
  for (const FirstAppearance& first : pieces) EXPECT_EQ(first.is_made, first.name == "spare") << first.name;
  EXPECT_EQ(pieces.back().name, "spare");
}

TEST_F(Survey, TheDiskIsWatchedOnlyForTheLevelsInView) {
  measure();
  write_corridor("a", R"(["@E..."])");
  write_corridor("d", R"(["@E..."])");
  let_a_second_pass();
  editor->settle();
  EXPECT_EQ(survey().row(0).current()->minimum(), 1);
  EXPECT_EQ(survey().row(3).current()->minimum(), 4);
  survey().show({3});
  let_a_second_pass();
  editor->settle();
  EXPECT_EQ(survey().row(3).current()->minimum(), 1);
}

TEST_F(EditorFixture, NoLevelIsReadBeforeTheFirstFrameAndThoseInViewComeFirst) {
  open_path(*editor, testing::write_large_project(folder.path(), 30));
  LevelSurvey& survey = *editor->shown_project()->survey;
  const auto places_with = [&](const auto& has) {
    std::vector<std::size_t> places;
    for (std::size_t place = 0; place < survey.size(); ++place) {
      if (has(survey.row(place))) places.push_back(place);
    }
    return places;
  };
  const auto read = [&] { return places_with([](const LevelSurvey::Row& row) { return row.measures != nullptr; }); };
  const auto kept = [&] { return places_with([](const LevelSurvey::Row& row) { return row.level != nullptr; }); };
  const auto solve_view = [&](const std::vector<std::size_t>& places) {
    survey.show(places);
    while (!survey.has_verdicts_in_view()) {
      survey.work(editor->now);
      ASSERT_TRUE(survey.finish());
    }
  };
  editor->settle();
  EXPECT_THAT(read(), IsEmpty());
  solve_view({20, 21});
  EXPECT_THAT(read(), ElementsAre(20, 21));
  solve_view({7});
  EXPECT_THAT(read(), ElementsAre(7, 20, 21));
  editor->settle();
  EXPECT_EQ(survey.measured().done, 30U);
  EXPECT_THAT(kept(), ElementsAre(7));
}

}  // namespace
}  // namespace gridwright::editor
