#include "app/editor/dialogs/import_gallery.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "app/editor/ui/controls.hpp"
#include "app/editor/workspace/importer.hpp"
#include "engine/base/text.hpp"

namespace gridwright::editor {
namespace {

constexpr float kCardPicture = 48;
constexpr float kCardPadding = 5;

std::string title_of(const ImportReport::Item& item) {
  return printable(item.label.empty() ? item.kind.name : fmt::format("{} ({})", item.label, item.kind.name));
}

void draw_card(Ui& ui, const std::shared_ptr<Importer>& importer, std::size_t index, ImVec2 size) {
  const ImportReport::Item& item = importer->pictured()[index];
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  const std::string becomes = printable(item.kind.becomes);
  const std::string help = fmt::format("{}, used {}. It becomes {}. Ctrl and Shift select several.", title_of(item),
                                       counted(static_cast<long long>(item.kind.count), "time"), becomes);
  if (hot_area(ui, "import picture." + item.kind.name, help, size)) {
    const ImGuiIO& io = ImGui::GetIO();
    ui.later(
        [importer, index, toggles = io.KeyCtrl, extends = io.KeyShift] { importer->select(index, toggles, extends); });
  }
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const bool is_selected = importer->selection().contains(item.kind.name);
  if (is_selected || ImGui::IsItemHovered()) {
    list.AddRectFilled(corner, corner + size,
                       ImGui::GetColorU32(is_selected ? ImGuiCol_Header : ImGuiCol_FrameBgHovered), ui.px(3));
  }
  if (is_selected) list.AddRect(corner, corner + size, ui.theme.accent, ui.px(3), 0, ui.px(2));

  const Sprite sprite = importer->picture(item);
  const ImVec2 pixels(static_cast<float>(sprite->size.width), static_cast<float>(sprite->size.height));
  const float side = ui.px(kCardPicture);
  const ImVec2 shown = pixels * (side / std::max(pixels.x, pixels.y));
  const ImVec2 start(std::floor(corner.x + (size.x - shown.x) / 2),
                     std::floor(corner.y + ui.px(kCardPadding) + (side - shown.y) / 2));
  const SpriteAtlas::Place& place = ui.atlas.find(sprite);
  list.AddImage(place.texture, start, start + shown, place.first, place.last);

  const bool is_decoration = becomes == "decoration";
  const std::string caption = cut_to_width(is_decoration ? "decor" : becomes, size.x - ui.px(2));
  const ImVec2 at(std::floor(corner.x + (size.x - ImGui::CalcTextSize(caption.c_str()).x) / 2),
                  corner.y + side + ui.px(kCardPadding + 1));
  list.AddText(at, is_decoration ? ui.theme.faint : ui.theme.good, caption.c_str());
}

void draw_cards(Ui& ui, const std::shared_ptr<Importer>& importer) {
  const float side = ui.px(kCardPicture + 2 * kCardPadding);
  const float room = ImGui::GetContentRegionAvail().x;
  const auto columns = static_cast<std::size_t>(std::max(1.0F, room / side));
  const ImVec2 card(std::floor(room / static_cast<float>(columns)), side + ImGui::GetTextLineHeight());
  const std::size_t count = importer->pictured().size();
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, 0});
  ImGuiListClipper clipper;
  clipper.Begin(static_cast<int>((count + columns - 1) / columns), card.y);
  while (clipper.Step()) {
    const std::size_t end = std::min(count, static_cast<std::size_t>(clipper.DisplayEnd) * columns);
    for (std::size_t i = static_cast<std::size_t>(clipper.DisplayStart) * columns; i < end; ++i) {
      if (i % columns != 0) ImGui::SameLine();
      ImGui::PushID(static_cast<int>(i));
      draw_card(ui, importer, i, card);
      ImGui::PopID();
    }
  }
  ImGui::PopStyleVar();
}

std::string selection_text(const Importer& importer) {
  const std::set<std::string>& selection = importer.selection();
  if (selection.size() > 1) return fmt::format("These {} are:", selection.size());
  for (const ImportReport::Item& item : importer.pictured()) {
    if (selection.contains(item.kind.name)) return title_of(item) + " is:";
  }
  return "Click a picture, and say what it is.";
}

void draw_meanings(Ui& ui, const std::shared_ptr<Importer>& importer) {
  ImGui::AlignTextToFramePadding();
  text(cut_to_width(selection_text(*importer),
                    ImGui::GetContentRegionAvail().x - button_width("Select all") - ui.px(8)));
  align_right(button_width("Select all"));
  if (button(ui, "Select all", "Selects every picture.")) importer->select_all();

  const std::vector<std::string>& choices = importer->choices();
  const auto choose_later = [&](std::size_t choice) {
    ui.later([importer, choice] { importer->choose_for_selection(choice); });
  };
  ImGui::BeginDisabled(importer->selection().empty());
  for (const auto& [label, choice, help] :
       {std::tuple("Wall", "wall", "Nothing can walk through it."),
        std::tuple("Floor", "floor", "It can be walked on."),
        std::tuple("Player", "agent", "The piece that the player moves."),
        std::tuple("Decoration", "Decoration", "It is only drawn. No rule reads it.")}) {
    const auto found = std::ranges::find(choices, choice);
    if (sized_button(ui, std::string("import as ") + choice, label, help) && found != choices.end())
      choose_later(static_cast<std::size_t>(found - choices.begin()));
    ImGui::SameLine();
  }
  ImGui::SetNextItemWidth(-FLT_MIN);
  if (const auto choice = choose(ui, "import as", "Any other piece, the project's first.", "Another piece", choices))
    choose_later(*choice);
  ImGui::EndDisabled();
}

}  // namespace

void draw_import_gallery(Ui& ui, const std::shared_ptr<Importer>& importer, float height) {
  const float top = ImGui::GetCursorPosY();
  ImGui::Separator();
  draw_meanings(ui, importer);
  // A few pictures leave the rest of the room to what follows.
  const float side = ui.px(kCardPicture + 2 * kCardPadding);
  const float columns =
      std::max(1.0F, std::floor((ImGui::GetContentRegionAvail().x - ImGui::GetStyle().ScrollbarSize) / side));
  const float needed =
      std::ceil(static_cast<float>(importer->pictured().size()) / columns) * (side + ImGui::GetTextLineHeight());
  ImGui::BeginChild("pictures", {0, std::min(needed + 1, std::max(side, height - (ImGui::GetCursorPosY() - top)))});
  draw_cards(ui, importer);
  ImGui::EndChild();
}

}  // namespace gridwright::editor
