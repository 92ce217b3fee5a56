#pragma once

#include <memory>

#include "app/editor/model/document.hpp"
#include "app/editor/model/project_document.hpp"

namespace gridwright::editor {

class LevelSurvey;
class LevelTable;

/// A project that has a tab of its own, where its levels are listed.
struct OpenProject {
  /// `wake` is called from another thread when the survey has news.
  OpenProject(std::shared_ptr<ProjectDocument> opened, const std::function<void()>& wake);
  OpenProject(const OpenProject&) = delete;
  OpenProject& operator=(const OpenProject&) = delete;
  ~OpenProject();

  const std::uint64_t key = unique_number();
  const std::shared_ptr<ProjectDocument> document;
  const std::unique_ptr<LevelSurvey> survey;
  const std::unique_ptr<LevelTable> table;
  std::uint64_t followed = 0;  ///< The revision that its levels' tabs have caught up with.
};

}  // namespace gridwright::editor
