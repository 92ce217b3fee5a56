#pragma once

#include <memory>

#include "app/editor/model/document.hpp"
#include "app/editor/model/project_document.hpp"

namespace gridwright::editor {

/// A project that has a tab of its own, where its levels are listed.
struct OpenProject {
  explicit OpenProject(std::shared_ptr<ProjectDocument> opened) : document(std::move(opened)) {}

  const std::uint64_t key = unique_number();
  const std::shared_ptr<ProjectDocument> document;
  std::uint64_t followed = 0;  ///< The revision that its levels' tabs have caught up with.
};

}  // namespace gridwright::editor
