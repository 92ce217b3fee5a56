#include "app/editor/core/surveys.hpp"

#include <algorithm>
#include <limits>

#include "app/editor/core/editor.hpp"
#include "app/editor/core/searches.hpp"
#include "app/editor/workspace/level_list_actions.hpp"

namespace gridwright::editor {
namespace {

void follow_with_survey(Editor& editor, OpenProject& project) {
  follow_levels(editor, project);
  if (editor.shown_project() != &project) project.survey->hide();
}

}  // namespace

bool update_surveys(Editor& editor) {
  // A search that the designer asked for can run for hours, and the surveys do not wait for that.
  constexpr double kLongestWaitSeconds = 5;
  const LiveSolver& solver = editor.searches->solver;
  const bool waits = solver.search() != nullptr && solver.seconds() < kLongestWaitSeconds;
  bool news = false;
  for (const auto& project : editor.projects()) {
    follow_with_survey(editor, *project);
    LevelSurvey& survey = *project->survey;
    const bool delivered = waits ? survey.give_way() : survey.work(editor.now);
    // Progress is drawn as an animation is, a few times a second.
    news |= delivered && (editor.shown_project() == project.get() || !survey.has_work());
  }
  return news;
}

bool has_surveys_to_finish(const Editor& editor) {
  return std::ranges::any_of(editor.projects(), [](const auto& project) { return project->survey->has_work(); });
}

void settle_surveys(Editor& editor) {
  for (const auto& project : editor.projects()) {
    follow_with_survey(editor, *project);
    do {
      project->survey->work(std::numeric_limits<double>::infinity());
    } while (project->survey->finish());
  }
}

}  // namespace gridwright::editor
