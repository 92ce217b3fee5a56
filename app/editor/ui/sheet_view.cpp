#include "app/editor/ui/sheet_view.hpp"

#include <algorithm>
#include <cmath>

#include "app/editor/ui/controls.hpp"

namespace gridwright::editor {
namespace {

/// Whole numbers keep every pixel the same size.
constexpr std::array<float, 14> kSheetZooms{0.125F, 0.25F, 0.5F, 1, 2, 3, 4, 5, 6, 8, 12, 16, 24, 32};
constexpr float kLeastTileSide = 15;
constexpr float kSheetPadding = 4;

float stepped_zoom(float zoom, int steps) {
  const auto place = std::ranges::lower_bound(kSheetZooms, zoom) - kSheetZooms.begin();
  return kSheetZooms.at(static_cast<std::size_t>(std::clamp<std::ptrdiff_t>(place + steps, 0, kSheetZooms.size() - 1)));
}

ImVec2 in_pixels(Size size) { return {static_cast<float>(size.width), static_cast<float>(size.height)}; }

/// The largest at which all of it shows, unless its tiles would be too small to click.
float fitting_zoom(const Ui& ui, const SheetPicture& picture, ImVec2 room) {
  const ImVec2 size = in_pixels(picture.image().size);
  const ImVec2 tile = in_pixels(picture.region({}).size);
  float best = kSheetZooms.front();
  for (const float zoom : kSheetZooms) {
    const bool fits = size.x * zoom <= room.x && size.y * zoom <= room.y && zoom <= ui.px(12);
    if (fits || (std::max(tile.x, tile.y) * best < ui.px(kLeastTileSide) && best < 2)) best = zoom;
  }
  return best;
}

void draw_chequers(ImDrawList& list, ImVec2 first, ImVec2 last, float side) {
  list.AddRectFilled(first, last, IM_COL32(96, 98, 104, 255));
  const ImVec2 from = (list.GetClipRectMin() - first) * (1 / side);
  const ImVec2 to =
      (ImVec2(std::min(last.x, list.GetClipRectMax().x), std::min(last.y, list.GetClipRectMax().y)) - first) *
      (1 / side);
  for (int y = std::max(0, static_cast<int>(from.y)); static_cast<float>(y) < to.y; ++y) {
    for (int x = std::max(0, static_cast<int>(from.x)); static_cast<float>(x) < to.x; ++x) {
      const ImVec2 corner = first + in_pixels({x, y}) * side;
      if ((x + y) % 2 == 0) continue;
      list.AddRectFilled(corner, {std::min(corner.x + side, last.x), std::min(corner.y + side, last.y)},
                         IM_COL32(110, 112, 118, 255));
    }
  }
}

}  // namespace

void SheetView::follow_art(const Ui& ui, const TextureMap& map, const Sheet& sheet) {
  if (ui.editor.now >= next_look_at_disk_) {
    next_look_at_disk_ = ui.editor.now + 0.9;
    if (painter_.sprites().is_stale()) {
      painter_ = Painter();
      picture_ = {};
    }
  }
  if (!picture_.follow(painter_.sprites(), map, sheet) || picture_.error()) return;
  fits_ = fits_ || texture_->size() != picture_.image().size;
  texture_->show(picture_.image());
}

void SheetView::begin(Ui& ui, const char* name, const TextureMap& map, const Sheet& sheet, ImVec2 size) {
  follow_art(ui, map, sheet);
  size = {std::max(size.x, 1.0F), std::max(size.y, 1.0F)};
  const ImVec2 padding(kSheetPadding, kSheetPadding);
  if (fits_) zoom_ = fitting_zoom(ui, picture_, size - padding * 2);
  const ImVec2 whole = in_pixels(picture_.image().size) * zoom_ + padding * 2;
  if (!picture_.error()) ImGui::SetNextWindowContentSize(whole);
  ImGui::PushStyleColor(ImGuiCol_ChildBg, ui.theme.canvas);
  ImGui::BeginChild(name, size, false, ImGuiWindowFlags_HorizontalScrollbar);
  ImGui::PopStyleColor();
  ImDrawList* list = ImGui::GetWindowDrawList();
  const ImVec2 origin = ImGui::GetCursorScreenPos() + padding;
  view_ = {list, &ui.atlas, {std::floor(origin.x), std::floor(origin.y)}, zoom_};
  pointed_.reset();
  click_.reset();
  if (picture_.error()) {
    pressed_.reset();
    return wrapped(picture_.error()->text(), ui.theme.bad);
  }
  if (ui.is_reporting) ui.report.set(name, Value::list({view_.origin.x, view_.origin.y, zoom_}));
  const ImVec2 first = list->GetClipRectMin();
  const ImVec2 room = list->GetClipRectMax() - first;
  ImGui::SetCursorScreenPos(first);
  canvas_area(ui, {std::max(1.0F, std::min(room.x, whole.x)), std::max(1.0F, std::min(room.y, whole.y))}, name);
  steer(ui, first, room);
  read_pointer();
  draw_picture(ui);
}

void SheetView::steer(Ui& ui, ImVec2 first, ImVec2 room) {
  const ImGuiIO& io = ImGui::GetIO();
  if (ImGui::IsItemActivated()) is_panning_ = ImGui::IsMouseDown(ImGuiMouseButton_Middle) || ui.space_held;
  is_panning_ = is_panning_ && ImGui::IsItemActive();
  ImVec2 moved = is_panning_ && !ImGui::IsItemActivated() ? io.MouseDelta * -1 : ImVec2();
  const bool is_wheeled = ImGui::IsWindowHovered() && io.KeyCtrl && ui.wheel.y != 0;
  if (is_wheeled) zoom_steps_ = ui.wheel.y > 0 ? 1 : -1;
  if (zoom_steps_ != 0) {
    // Both the zoom and the scrolling show from the next frame.
    zoom_ = stepped_zoom(zoom_, std::exchange(zoom_steps_, 0));
    moved = ((is_wheeled ? io.MousePos : first + room * 0.5F) - view_.origin) * (zoom_ / view_.zoom - 1);
    fits_ = false;
    ui.wants_frame = true;
  }
  if (moved.x != 0) ImGui::SetScrollX(std::max(0.0F, ImGui::GetScrollX() + moved.x));
  if (moved.y != 0) ImGui::SetScrollY(std::max(0.0F, ImGui::GetScrollY() + moved.y));
}

void SheetView::read_pointer() {
  const bool is_held = ImGui::IsItemActive() && !is_panning_;
  if (!is_held) pressed_.reset();
  if (is_panning_ || !ImGui::IsMousePosValid() || (!is_held && !ImGui::IsItemHovered())) return;
  const Vec2 pixel = view_.point(ImGui::GetMousePos());
  const Cell cell = picture_.cell_near(pixel);
  const std::optional<int> tile = picture_.tile_at(cell);
  if (!tile) return;
  pointed_ = cell;
  const bool is_new = is_held && ImGui::IsItemActivated();
  if (is_new) {
    pressed_ = cell;
    button_ = ImGui::IsMouseDown(ImGuiMouseButton_Right) ? Button::right : Button::left;
    gesture_ = unique_number();
  }
  const ImVec2 moved = ImGui::GetIO().MouseDelta;
  if (!pressed_ || (!is_new && moved.x == 0 && moved.y == 0)) return;
  const Region region = picture_.region(cell);
  const Vec2 point{std::clamp((pixel.x - region.corner.x) / region.size.width, 0.0, 1.0),
                   std::clamp((pixel.y - region.corner.y) / region.size.height, 0.0, 1.0)};
  const Image& image = picture_.image();
  const Cell under{static_cast<int>(std::clamp(pixel.x, 0.0, image.size.width - 1.0)),
                   static_cast<int>(std::clamp(pixel.y, 0.0, image.size.height - 1.0))};
  click_ = {*tile, point, button_, gesture_, picture_.grid(), picture_.pixels_of(cell), image.at(under), !is_new};
}

void SheetView::draw_picture(const Ui& ui) const {
  ImDrawList& list = *view_.list;
  const ImVec2 last = view_.origin + in_pixels(picture_.image().size) * view_.zoom;
  draw_chequers(list, view_.origin, last, std::floor(ui.px(12)));
  list.AddImage(texture_->id(), view_.origin, last);
  const Size grid = picture_.grid();
  if (grid.area() == 0) return;
  const ImVec2 pitch = view_.corner(picture_.region({1, 1}).corner) - view_.corner(picture_.region({}).corner);
  if (std::min(pitch.x, pitch.y) < 5) return;
  const Box seen{picture_.cell_near(view_.point(list.GetClipRectMin())),
                 picture_.cell_near(view_.point(list.GetClipRectMax()))};
  constexpr ImU32 kLine = IM_COL32(0, 0, 0, 64);
  const auto [top, bottom] = place_of(seen);
  // The far edges come from cells outside the grid, which in a collection are whole slots.
  for (int x = seen.first.x; x <= seen.last.x; ++x) {
    const auto [left, right] = place_of(Box{{x, -1}, {x, -1}});
    for (const float at : {left.x, right.x}) list.AddRectFilled({at, top.y}, {at + 1, bottom.y}, kLine);
  }
  for (int y = seen.first.y; y <= seen.last.y; ++y) {
    const auto [upper, lower] = place_of(Box{{-1, y}, {-1, y}});
    for (const float at : {upper.y, lower.y}) list.AddRectFilled({top.x, at}, {bottom.x, at + 1}, kLine);
  }
}

std::pair<ImVec2, ImVec2> SheetView::place_of(Box cells) const {
  const Region last = picture_.region(cells.last);
  return {view_.corner(picture_.region(cells.first).corner),
          view_.corner(last.corner + Offset{last.size.width, last.size.height})};
}

std::optional<std::pair<ImVec2, ImVec2>> SheetView::place_of(int tile) const {
  const std::optional<Cell> cell = picture_.cell_of(tile);
  if (!cell) return std::nullopt;
  const auto place = place_of(Box{*cell, *cell});
  return ImGui::IsRectVisible(place.first, place.second) ? std::optional(place) : std::nullopt;
}

void SheetView::frame(const Ui& ui, Box cells, ImU32 colour) const {
  const auto [first, last] = place_of(cells);
  view_.list->AddRect(first, last + ImVec2(1, 1), IM_COL32(0, 0, 0, 200), 0, 0, ui.px(4));
  view_.list->AddRect(first, last + ImVec2(1, 1), colour, 0, 0, ui.px(2));
}

void SheetView::draw_zoom_buttons(Ui& ui, const std::string& name) {
  if (icon_button(ui, icon::kZoomOut, name + ".zoom_out", "Zoom out  (Ctrl and the wheel)")) zoom_steps_ = -1;
  ImGui::SameLine(0, 0);
  if (icon_button(ui, icon::kZoomIn, name + ".zoom_in", "Zoom in  (Ctrl and the wheel)")) zoom_steps_ = 1;
  ImGui::SameLine(0, 0);
  if (icon_button(ui, icon::kFit, name + ".fit", "Fit the sheet")) fits_ = true;
}

void tile_picture(Ui& ui, const Sprite& sprite, float side) {
  ImGui::Dummy({side, side});
  if (!ImGui::IsItemVisible()) return;
  const double longest = std::max({1, sprite->size.width, sprite->size.height});
  const Vec2 size{sprite->size.width / longest, sprite->size.height / longest};
  BoardView{ImGui::GetWindowDrawList(), &ui.atlas, ImGui::GetItemRectMin(), side}.draw(
      DrawItem{sprite, {(Vec2{1, 1} - size) * 0.5, {size.x, 0}, {0, size.y}}}, {});
}

}  // namespace gridwright::editor
