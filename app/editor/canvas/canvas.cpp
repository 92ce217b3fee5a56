#include "app/editor/canvas/canvas.hpp"

#include <algorithm>
#include <cmath>

#include "app/editor/canvas/solver_marks.hpp"
#include "app/editor/ui/controls.hpp"
#include "engine/rules/basics.hpp"

namespace gridwright::editor {
namespace {

Vec2 to_vec(ImVec2 pixels) { return {pixels.x, pixels.y}; }

const ResizePlan* resize_plan(const Editor& editor) {
  return editor.dialogs.empty() ? nullptr : std::get_if<ResizePlan>(&editor.dialogs.front());
}

/// The camera as it is, or while a resize is being chosen, one that shows the old board and the new.
Camera shown_camera(const Ui& ui, ImVec2 size) {
  Camera camera = ui.tab().camera;
  const ResizePlan* plan = resize_plan(ui.editor);
  if (plan == nullptr) return camera;
  const Size old = ui.document().level().size();
  const Cell corner = Cell{} + -plan->shift(old);
  const Box both = Box{{}, {old.width - 1, old.height - 1}}.including(corner).including(
      corner + Offset{plan->size.width - 1, plan->size.height - 1});
  camera.fit(both.size(), to_vec(size), ui.px(28), ui.px(72));
  camera.centre = camera.centre + Vec2{static_cast<double>(both.first.x), static_cast<double>(both.first.y)};
  return camera;
}

void fit_camera(Ui& ui, Camera& camera, Rectangle part, ImVec2 size) {
  const bool is_only_playing = ui.tab().play && !ui.tab().play->is_debugging();
  camera.fit(part, to_vec(size), ui.px(30), ui.px(is_only_playing ? 176 : 88), ui.scene.cell_pixels());
}

/// The designer's own camera waits for the whole board to come back.
Camera camera_on(Ui& ui, Screen screen, ImVec2 size) {
  Camera camera;
  fit_camera(ui, camera,
             {1.0 * screen.corner.x, 1.0 * screen.corner.y, 1.0 * screen.size.width, 1.0 * screen.size.height}, size);
  if (ui.tab().camera.fits) ui.tab().camera = camera;
  return camera;
}

/// Of the state that is drawn, which may be one from within the turn.
std::optional<Screen> current_screen(const Ui& ui, ScreenHistory& history) {
  PlaySession* play = ui.tab().play.get();
  if (play == nullptr) return std::nullopt;
  const std::optional<Screen> screen = history.at(play->timeline());
  return screen && &play->drawn_state() != &play->state() ? screen_of(play->drawn_state(), screen) : screen;
}

/// Plain play looks like the game, right to the canvas's edge.
ImU32 canvas_colour(Ui& ui) {
  const std::optional<Rgba> background = ui.scene.painter().map().background;
  return background && ui.tab().play && !ui.tab().play->is_debugging() ? to_imgui(*background) : ui.theme.canvas;
}

/// In play, a tall player may go to any edge.
Overhang room_round_board(Ui& ui) {
  const Level& level = ui.document().level();
  Overhang room = ui.scene.overhang(level);
  if (!ui.tab().play || ui.scene.reach() == 0) return room;
  const World& world = ui.tab().play->start().world();
  const auto include = [&](Cell cell) {
    const CellArt& art = ui.scene.art(level.board.at(cell));
    for (const DrawItem& item : art.reaching) room.include(item, {}, art.span, ui.scene.reach());
  };
  for (const auto [entity, agent, position] : world.view<Agent, Position>()) include(position);
  return room;
}

/// The debugger shows the whole board.
std::optional<Screen> framing_screen(Ui& ui, std::optional<Screen> current) {
  return current && !ui.tab().play->is_debugging() ? current : std::nullopt;
}

}  // namespace

void OverviewTexture::draw(const BoardView& view, const Level& level, const Board& board, Scene& scene) {
  if (const std::optional<Box> redrawn = overview_.update(level, board, scene))
    texture_.show(overview_.image(), *redrawn);
  const Box frame = overview_.frame();
  view.list->AddImage(texture_.id(), view.corner(frame.first), view.corner(frame.last + Offset{1, 1}));
}

void Canvas::draw(Ui& ui) {
  const ImVec2 first = ImGui::GetCursorScreenPos();
  const ImVec2 size(std::max(ImGui::GetContentRegionAvail().x, 1.0F), std::max(ImGui::GetContentRegionAvail().y, 1.0F));
  canvas_area(ui, size);
  const bool is_hovered = ImGui::IsItemHovered();
  const bool space_pans = ui.space_held && !ui.tab().play;
  if (ImGui::IsItemActivated()) is_panning_ = ImGui::IsMouseDown(ImGuiMouseButton_Middle) || space_pans;
  is_panning_ = is_panning_ && ImGui::IsItemActive();
  const std::optional<Screen> current = current_screen(ui, screens_);
  const std::optional<Screen> screen = framing_screen(ui, current);
  if (!screen) steer(ui, first, size, is_hovered, is_panning_ && !ImGui::IsItemActivated());

  ImDrawList* list = ImGui::GetWindowDrawList();
  list->PushClipRect(first, first + size, true);
  list->AddRectFilled(first, first + size, canvas_colour(ui));
  const Camera camera = screen ? camera_on(ui, *screen, size) : shown_camera(ui, size);
  const ImVec2 origin =
      first + size * 0.5F -
      ImVec2(static_cast<float>(camera.centre.x * camera.zoom), static_cast<float>(camera.centre.y * camera.zoom));
  const BoardView view{list, &ui.atlas, {std::round(origin.x), std::round(origin.y)}, static_cast<float>(camera.zoom)};
  if (ui.is_reporting) ui.report.set("board", Value::list({view.origin.x, view.origin.y, view.zoom}));

  const auto minimap = screen ? std::nullopt : minimap_place(ui, view, ui.document().level().size());
  const bool over_minimap = is_hovered && minimap && !ui.editor.toolbox.is_pressed() &&
                            ImGui::IsMouseHoveringRect(minimap->first, minimap->second);
  is_in_minimap_ = ImGui::IsItemActive() && (ImGui::IsItemActivated() ? over_minimap : is_in_minimap_);
  const bool is_on_board = is_hovered && !over_minimap && !is_in_minimap_ && !is_panning_ && !space_pans;
  const Cell cell = Pointer{view.point(ImGui::GetMousePos())}.cell();
  const bool is_shown = ui.document().level().size().contains(cell) && (!screen || screen->contains(cell));
  ui.hovered_cell = is_on_board && is_shown ? std::optional(cell) : std::nullopt;
  if (is_panning_ || (is_hovered && space_pans)) ImGui::SetMouseCursor(ImGuiMouseCursor_ResizeAll);
  if (!ui.tab().play) use_tool(ui, view, !draw_selection_menu(ui) && is_on_board);

  // What is being dragged is drawn as done. What a click would do is only a ghost over the level.
  const Toolbox& toolbox = ui.editor.toolbox;
  ui.scene.expect(toolbox.preview().level ? *toolbox.preview().level : ui.document().level());
  const bool shows_result = toolbox.preview().level && (toolbox.is_pressed() || toolbox.options().stamp);
  const Level& level = shows_result ? *toolbox.preview().level : ui.document().level();
  draw_scene(ui, view, level, screen);
  if (!screen) draw_screens(ui, view, level, current);
  if (ui.tab().play) {
    draw_play(ui, view, is_on_board);
  } else {
    if (!shows_result || !toolbox.preview().selection) draw_selection(ui, view);
    draw_preview(ui, view);
  }
  if (const ResizePlan* plan = resize_plan(ui.editor)) draw_resize_preview(ui, view, *plan);
  if (minimap) draw_minimap(ui, view, level);
  list->PopClipRect();
}

void Canvas::draw_scene(Ui& ui, const BoardView& view, const Level& level, std::optional<Screen> screen) {
  if (screen) {
    const auto [corner, size] = *screen;
    view.list->PushClipRect(view.corner(corner), view.corner(corner + Offset{size.width, size.height}), true);
    if (ui.is_reporting) ui.report.set("screen", Value::list({corner.x, corner.y, size.width, size.height}));
  }
  draw_board(ui, view, level);
  draw_overlays(ui, view, level);
  draw_solver_marks(ui, view, level);
  if (PlaySession* play = ui.tab().play.get()) {
    for (const PlacedItem& effect : play->debugger().animation().effects()) view.draw(effect.item, effect.cell);
  }
  if (screen) view.list->PopClipRect();
}

void Canvas::steer(Ui& ui, ImVec2 first, ImVec2 size, bool is_hovered, bool is_panning) {
  Tab& tab = ui.tab();
  Camera& camera = tab.camera;
  const Size board = tab.document.level().size();
  if (camera.fits) {
    const auto [left, top, right, bottom] = room_round_board(ui);
    fit_camera(ui, camera, {-left, -top, left + board.width + right, top + board.height + bottom}, size);
  }
  const ImGuiIO& io = ImGui::GetIO();
  if (is_panning && (io.MouseDelta.x != 0 || io.MouseDelta.y != 0))
    camera.look_at(camera.centre - to_vec(io.MouseDelta) * (1 / camera.zoom));
  if (is_hovered && (ui.wheel.x != 0 || ui.wheel.y != 0)) {
    if (ui.editor.settings.touchpad && !io.KeyCtrl) {
      camera.look_at(camera.centre + Vec2{ui.wheel.x, -ui.wheel.y} * (ui.px(32) / camera.zoom));
    } else if (ui.wheel.y != 0) {
      camera.zoom_at(camera.centre + to_vec(io.MousePos - first - size * 0.5F) * (1 / camera.zoom),
                     std::pow(1.2, ui.wheel.y));
    }
  }
  const Vec2 half = to_vec(size) * (0.5 / camera.zoom);
  if (const std::optional<Cell> cell = std::exchange(tab.reveal, std::nullopt)) {
    const Vec2 point{cell->x + 0.5, cell->y + 0.5};
    if (camera.zoom < kLeastDetailedZoom) camera.zoom_at(point, ui.px(32) / camera.zoom);
    const Vec2 room = to_vec(size) * (0.5 / camera.zoom);
    if (std::abs(point.x - camera.centre.x) > room.x - 0.5 || std::abs(point.y - camera.centre.y) > room.y - 0.5)
      camera.look_at(point);
  }
  // Some of the board always stays in view.
  camera.centre = {std::clamp(camera.centre.x, -half.x * 0.8, board.width + half.x * 0.8),
                   std::clamp(camera.centre.y, -half.y * 0.8, board.height + half.y * 0.8)};
}

void Canvas::use_tool(Ui& ui, const BoardView& view, bool is_hovered) const {
  Toolbox& toolbox = ui.editor.toolbox;
  const ImGuiIO& io = ImGui::GetIO();
  const Pointer pointer{view.point(io.MousePos), io.KeyShift, io.KeyCtrl, io.KeyAlt};
  const double reach = ui.px(9) / view.zoom;
  if (toolbox.is_pressed()) {
    if (ImGui::IsMousePosValid() && !is_panning_) toolbox.point(ui.document(), pointer, reach);
    if (ImGui::IsMouseDown(toolbox.button() == Button::left ? ImGuiMouseButton_Left : ImGuiMouseButton_Right)) return;
    toolbox.release(ui.document());
    if (!ui.document().selection().empty() && !toolbox.tool().uses_brush) ui.editor.panel_to_show = "Inspector";
    ui.flush();
  } else if (!is_hovered) {
    toolbox.cancel();
  } else if (ImGui::IsMouseClicked(ImGuiMouseButton_Left) || ImGui::IsMouseClicked(ImGuiMouseButton_Right)) {
    toolbox.press(ui.document(), pointer, ImGui::IsMouseClicked(ImGuiMouseButton_Left) ? Button::left : Button::right,
                  reach);
  } else {
    toolbox.point(ui.document(), pointer, reach);
  }
}

}  // namespace gridwright::editor
