#pragma once

#include "app/editor/ui/thumbnails.hpp"
#include "app/editor/workspace/level_table.hpp"

namespace gridwright::editor {

/// The table of a project's levels. It draws only the rows in view, and tells the survey which those are.
class LevelRows {
 public:
  void draw(Ui& ui, OpenProject& project, float height);

 private:
  struct Geometry;
  /// A press on a row, which becomes a drag once the pointer moves.
  struct Grip {
    std::uint64_t project = 0;
    std::size_t place = 0;
    bool is_drag = false;
  };

  static void draw_headers(Ui& ui, LevelTable& table, const Geometry& geometry);
  void draw_lines(Ui& ui, OpenProject& project, const Geometry& geometry);
  void draw_chapter(Ui& ui, OpenProject& project, std::size_t place, ImVec2 size);
  void draw_level(Ui& ui, OpenProject& project, std::size_t place, const Geometry& geometry);
  void take_clicks(Ui& ui, OpenProject& project, std::size_t place, bool is_released);
  void follow_drag(Ui& ui, OpenProject& project, const Geometry& geometry, ImVec2 origin);

  Thumbnails thumbnails_;
  std::optional<Grip> grip_;
  bool wants_menu_ = false;
};

}  // namespace gridwright::editor
