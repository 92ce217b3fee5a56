#pragma once

#include <functional>
#include <memory>
#include <string>

#include "app/editor/jobs/findings.hpp"

namespace gridwright::editor {

class PlaySession;

/// The level that is showing. All three are null if none is.
struct ShownLevel {
  Document* document = nullptr;
  std::shared_ptr<Findings> findings{};
  PlaySession* play = nullptr;  ///< Null while it is being edited.
};

/// All that a search knows of the editor. Other threads may use only `catalog` and `wake`.
struct SearchContext {
  const Catalog& catalog;
  const SearchSettings& settings;
  const double& now;  ///< In seconds.
  std::function<ShownLevel()> shown;
  /// Says that there is a result to deliver.
  std::function<void()> wake;
  /// Shows the designer a short message.
  std::function<void(std::string)> notify;
};

}  // namespace gridwright::editor
