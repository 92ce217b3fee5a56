#pragma once

#include <memory>

#include "app/editor/core/guide.hpp"
#include "app/editor/workspace/workspace.hpp"

namespace gridwright::editor {

class Searches;

/// Everything that the window shows, with no window: a workspace, the searches of its levels, and the tour.
class Editor : public Workspace {
 public:
  explicit Editor(Host machine, const Catalog& rules, Style style = standard_style());
  ~Editor();

  /// Call after any input and at least once a second, with a clock in seconds. Returns whether there is news to draw.
  bool update(double time);
  /// Whether it changes from one moment to the next, and so should be drawn without waiting for input.
  bool is_animating() const;
  /// Blocks until the background has caught up. For tests and screenshots.
  void settle();

  Guide guide;
  const std::unique_ptr<Searches> searches;
};

}  // namespace gridwright::editor
