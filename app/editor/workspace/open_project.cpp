#include "app/editor/workspace/open_project.hpp"

#include "app/editor/workspace/level_table.hpp"

namespace gridwright::editor {

OpenProject::OpenProject(std::shared_ptr<ProjectDocument> opened, const std::function<void()>& wake)
    : document(std::move(opened)),
      survey(std::make_unique<LevelSurvey>(*document, wake)),
      table(std::make_unique<LevelTable>(*survey)) {}

OpenProject::~OpenProject() = default;

}  // namespace gridwright::editor
