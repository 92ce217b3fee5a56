#pragma once

#include <optional>

#include "app/editor/workspace/workspace.hpp"

/// Playing levels one after another: those of a project, the campaign, or the folder or file in the browser.
namespace gridwright::editor {

struct SeriesPlace {
  std::size_t index = 0;
  std::size_t count = 0;

  bool is_last() const { return index + 1 >= count; }
};

/// Of the level that is showing. Nothing for one that stands alone.
std::optional<SeriesPlace> place_in_series(const Workspace& workspace);
/// Closes the level that is showing, unless it or its play has anything to lose.
void play_next_level(Workspace& workspace);

}  // namespace gridwright::editor
