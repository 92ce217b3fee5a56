#include "app/editor/canvas/canvas.hpp"
#include "app/editor/model/counters.hpp"
#include "app/editor/panels/debug_widgets.hpp"

namespace gridwright::editor {
namespace {

constexpr std::size_t kMostHeldInStrip = 12;

}  // namespace

float draw_figures(Ui& ui, const BoardView& view) {
  const PlaySession& play = play_of(ui);
  const ImVec2 first = view.list->GetClipRectMin();
  const float right = view.list->GetClipRectMax().x;
  const float height = std::floor(ui.px(28));
  const float side = ui.px(22);
  ImVec2 at(right, first.y - height);
  // Starts another row if this one is full.
  const auto make_room = [&](float width) {
    if (at.x + width <= right) return;
    at = {first.x + ui.px(10), at.y + height};
    view.list->AddRectFilled({first.x, at.y}, {right, at.y + height}, with_alpha(ui.theme.bar, 235));
  };
  const auto write = [&](const std::string& words, ImU32 colour, float gap) {
    view.list->AddText(at + ImVec2(0, (height - ImGui::GetFontSize()) / 2), colour, displayed(words).c_str());
    at.x += text_size(words).x + ui.px(gap);
  };
  for (const ShownCounter& counter : counters_of(play)) {
    const std::string name = cut_to_width(counter.name, ui.px(160));
    make_room(text_size(name + counter.value).x + ui.px(10));
    write(name, ui.theme.faint, 6);
    write(counter.value, text_colour(), 18);
  }
  const std::vector<HeldPiece> held = held_pieces(play.state());
  for (const auto& [piece, caption] : std::span(held).first(std::min(held.size(), kMostHeldInStrip))) {
    make_room(side + text_size(caption).x + ui.px(6));
    draw_piece_at(ui, piece, at + ImVec2(0, ui.px(3)), side);
    at.x += side + ui.px(2);
    if (!caption.empty()) write(caption, text_colour(), 8);
  }
  if (held.size() > kMostHeldInStrip) {
    make_room(ui.px(40));
    write("+" + std::to_string(held.size() - kMostHeldInStrip), ui.theme.faint, 0);
  }
  return at.y + height;
}

}  // namespace gridwright::editor
