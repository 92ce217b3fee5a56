#include <algorithm>

#include "app/editor/model/definitions.hpp"
#include "app/editor/model/specs.hpp"
#include "app/editor/panels/panel.hpp"
#include "app/editor/workspace/brushes.hpp"
#include "engine/base/text.hpp"
#include "engine/render/stance.hpp"
#include "engine/rules/lasers.hpp"
#include "engine/rules/moving.hpp"

namespace gridwright::editor {
namespace {

std::string describe(const Brush& brush, const Piece& piece, const std::string& key) {
  std::string words = printable(brush.name) + (key.empty() ? "" : "  (" + key + ")");
  for (const Piece::Component& component : piece.components) {
    if (component.schema->name != "appearance" && !component.schema->help.empty())
      words += "\n- " + component.schema->help;
  }
  return words + (brush.spec.is_plain() ? "\nRight-click to edit the prefab." : "");
}

void prefab_menu(Ui& ui, const std::string& name) {
  if (!ImGui::BeginPopupContextItem("menu")) return;
  Document& document = ui.document();
  const bool is_own = document.level().find_prefab(name) != nullptr;
  const bool is_built_in = std::ranges::count(ui.editor.catalog.prefabs, name, &Prefab::name) > 0;
  if (ImGui::MenuItem("Edit prefab")) {
    document.select({});
    ui.tab().subject = {name};
    ui.editor.panel_to_show = "Inspector";
  }
  ui.mark("Edit prefab");
  if (ImGui::MenuItem("Rename...", nullptr, false, !is_built_in)) {
    ui.editor.ask(Prompt{"Rename prefab", "Name", name,
                         [&document, name](const std::string& to) { return rename_prefab(document, name, to); }});
  }
  if (ImGui::MenuItem(is_built_in ? "Restore the built-in" : "Delete", nullptr, false, is_own))
    ui.later([&document, name] { delete_prefab(document, name); });
  ImGui::EndPopup();
}

/// A long name's last word tells most, as in "poison_cloud", unless it is a prefab too, as in "cracked_wall".
std::string short_name(const Resolver& resolver, const std::string& name) {
  const std::size_t gap = name.find_last_of("_ ");
  const std::string last = name.substr(gap + 1);
  if (resolver.prefab(last) == nullptr) return last;
  return resolver.prefab(name.substr(0, gap)) == nullptr ? name.substr(0, gap) : name;
}

void draw_brush(Ui& ui, const Brush& brush, std::size_t number, ImVec2 size, bool is_chosen) {
  const Toolbox& toolbox = ui.editor.toolbox;
  const Piece piece = ui.document().resolver().resolve(is_chosen ? toolbox.options().brush : brush.spec);
  const std::string key = number < 10 ? shortcut_text(ui, "brush." + std::to_string(number + 1)) : "";
  ImGui::PushID(static_cast<int>(number));
  ImGui::BeginGroup();
  const ImVec2 first = ImGui::GetCursorScreenPos();
  if (ImGui::InvisibleButton("brush", size))
    ui.later([&ui, spec = brush.spec] { ui.editor.toolbox.choose_brush(spec); });
  ui.mark("brush:" + brush.name);
  ImDrawList& list = *ImGui::GetWindowDrawList();
  if (is_chosen || ImGui::IsItemHovered())
    list.AddRectFilled(first, first + size, ImGui::GetColorU32(is_chosen ? ImGuiCol_Header : ImGuiCol_Button),
                       ui.px(5));
  if (is_chosen && toolbox.tool().uses_brush)
    list.AddRect(first, first + size, ui.theme.accent, ui.px(5), 0, ui.px(1.5F));
  tip(describe(brush, piece, key));
  if (brush.spec.is_plain()) prefab_menu(ui, brush.name);

  const float side = ui.px(31);
  ImGui::SetCursorScreenPos(first + ImVec2(std::floor((size.x - side) / 2), ui.px(3)));
  piece_picture(ui, piece, side);
  const float small = ImGui::GetFontSize() * 0.8F;

  std::string name = printable(brush.name);
  float name_size = small;
  const auto width_of = [&] { return ImGui::GetFont()->CalcTextSizeA(name_size, FLT_MAX, 0, name.c_str()).x; };
  if (width_of() > size.x) name = printable(short_name(ui.document().resolver(), brush.name));
  if (width_of() > size.x - 2) name_size *= std::max(0.8F, (size.x - 2) / width_of());
  const ImVec4 clip(first.x, first.y, first.x + size.x, first.y + size.y);
  list.AddText(nullptr, name_size,
               {std::floor(first.x + std::max(0.0F, (size.x - width_of()) / 2)), first.y + side + ui.px(4)},
               ImGui::GetColorU32(ImGuiCol_Text), name.c_str(), nullptr, 0, &clip);
  if (key.size() == 1) {
    list.AddRectFilled(first + ImVec2(1, 1), first + ImVec2(small * 0.85F, small + 1), with_alpha(ui.theme.bar, 220),
                       ui.px(3));
    list.AddText(nullptr, small, first + ImVec2(ui.px(2), 1), ui.theme.faint, key.c_str());
  }
  ImGui::EndGroup();
  ImGui::PopID();
}

/// The brush that is in hand, however it has been turned, or none.
const Brush* find_in_hand(const std::vector<Brush>& brushes, EntitySpec in_hand, const Resolver& resolver) {
  for (int turns = 0; turns < 4; ++turns) {
    const auto found = std::ranges::find(brushes, in_hand, &Brush::spec);
    if (found != brushes.end()) return &*found;
    reorient(in_hand, resolver, kClockwise);
  }
  return nullptr;
}

void draw_in_hand(Ui& ui, bool is_changed) {
  const Piece piece = ui.document().resolver().resolve(ui.editor.toolbox.options().brush);
  if (is_changed) piece_row(ui, piece, "In hand: " + piece_label(piece) + ", changed", true);
  if (!facing_of(piece) && !piece.has<Mirror>() && !piece.has<Moving>()) return;
  if (button(ui, "Turn the brush",
             "A quarter turn clockwise. With nothing selected, " + shortcut_text(ui, "edit.turn") + " does the same."))
    ui.later([&ui] { reorient(ui.editor.toolbox.change_options().brush, ui.document().resolver(), kClockwise); });
}

class PalettePanel {
 public:
  void operator()(Ui& ui) {
    const Resolver& resolver = ui.document().resolver();
    const std::vector<Brush> brushes = palette_brushes(resolver);
    const EntitySpec& in_hand = ui.editor.toolbox.options().brush;
    // A brush from another level, or of a prefab that has gone, would paint errors.
    if (!in_hand.prefab.empty() && resolver.prefab(in_hand.prefab) == nullptr)
      ui.editor.toolbox.change_options().brush = EntitySpec::of("wall");
    const Brush* chosen = find_in_hand(brushes, in_hand, resolver);
    if (chosen != nullptr && std::exchange(followed_, chosen->name) != chosen->name) page_ = chosen->shelf.page;

    draw_pages(ui);
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, ImVec2(0, ui.px(2)));
    for (const Shelf& shelf : kShelves) {
      if (shelf.page == page_) draw_shelf(ui, shelf, brushes, chosen);
    }
    ImGui::PopStyleVar();
    draw_in_hand(ui, chosen == nullptr);
  }

 private:
  void draw_pages(Ui& ui) {
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, ImVec2(ui.px(7), ui.px(2)));
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, ImVec2(ui.px(3), ui.px(2)));
    std::string_view last;
    for (const Shelf& shelf : kShelves) {
      if (shelf.page == last) continue;
      const std::string page(shelf.page);
      if (!std::exchange(last, shelf.page).empty()) same_line_if_fits(button_width(page));
      if (button(ui, page, "", shelf.page == page_)) page_ = shelf.page;
    }
    ImGui::PopStyleVar(2);
  }

  static void draw_shelf(Ui& ui, const Shelf& shelf, const std::vector<Brush>& brushes, const Brush* chosen) {
    const float width = ImGui::GetContentRegionAvail().x;
    const auto columns = static_cast<std::size_t>(std::max(1.0F, width / ui.px(44)));
    const ImVec2 size(std::floor(width / static_cast<float>(columns)), ui.px(49));
    text(std::string(shelf.name), ui.theme.faint);
    std::size_t shown = 0;
    for (std::size_t i = 0; i < brushes.size(); ++i) {
      if (brushes[i].shelf != shelf) continue;
      if (shown++ % columns != 0) ImGui::SameLine();
      draw_brush(ui, brushes[i], i, size, &brushes[i] == chosen);
    }
  }

  std::string_view page_ = kShelves.front().page;
  std::string followed_;  ///< The page turns to a brush that is taken some other way.
};

}  // namespace

Panel palette_panel() { return {"Palette", Dock::left, Scope::editing, PalettePanel{}}; }

}  // namespace gridwright::editor
