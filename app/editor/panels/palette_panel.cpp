#include <algorithm>

#include "app/editor/model/definitions.hpp"
#include "app/editor/model/specs.hpp"
#include "app/editor/panels/panel.hpp"
#include "app/editor/ui/list_search.hpp"
#include "app/editor/workspace/palette.hpp"
#include "engine/base/text.hpp"
#include "engine/render/sprite_orientation.hpp"

namespace gridwright::editor {
namespace {

/// The size of a brush's name, as a share of the usual text's, and how far it may shrink to fit.
constexpr float kCaptionShare = 0.8F;
constexpr float kLeastCaptionShare = 0.68F;

std::string describe(const Brush& brush, const Piece& piece, const std::string& key) {
  std::string words = as_line(brush.name) + (key.empty() ? "" : "  (" + key + ")");
  for (const Piece::Component& component : piece.components) {
    if (component.schema->name != "appearance" && !component.schema->help.empty())
      words += "\n- " + as_line(component.schema->help);
  }
  return words + (brush.spec.is_plain() ? "\nRight-click to edit the prefab." : "");
}

std::string describe_object(const Brush& brush, const std::string& key) {
  return as_line(brush.name) + (key.empty() ? "" : "  (" + key + ")") +
         "\nIt replaces whatever is on its collision layer.";
}

void prefab_items(Ui& ui, const std::string& name) {
  Document& document = ui.document();
  const bool is_own = document.level().find_prefab(name) != nullptr;
  const bool is_built_in = std::ranges::count(ui.editor.catalog.prefabs, name, &Prefab::name) > 0;
  if (menu_item(ui, "Edit prefab", "Edit prefab", "Opens it in the Inspector. Every instance follows.")) {
    document.select({});
    ui.tab().subject = {name};
    ui.editor.panel_to_show = "Inspector";
  }

  if (menu_item(ui, "Rename...", "Rename...", "Instances follow. A built-in prefab keeps its name.", {!is_built_in})) {
    ui.editor.ask(Prompt{"Rename prefab", "Name", name,
                         [&document, name](const std::string& to) { return rename_prefab(document, name, to); }});
  }
  if (menu_item(ui, "Delete prefab", is_built_in ? "Restore the built-in" : "Delete",
                is_built_in ? "Drops this level's changes to it." : "Its instances keep what it gave them.", {is_own}))
    ui.later([&document, name] { delete_prefab(document, name); });
}

void brush_menu(Ui& ui, const Brush& brush) {
  if (!ImGui::BeginPopupContextItem("menu")) return;
  if (brush.spec.is_plain()) prefab_items(ui, brush.name);
  if (brush.is_built_in() &&
      menu_item(ui, "menu:hide_brush", brush.is_hidden ? "Show in the palette" : "Hide from the palette",
                "The search finds hidden pieces too, and levels can still use them.")) {
    ui.later([&ui, name = brush.name, hides = !brush.is_hidden] { set_brushes_hidden(ui.editor, {name}, hides); });
  }
  ImGui::EndPopup();
}

void draw_hiding_menu(Ui& ui) {
  const std::vector<std::string>& hidden = hidden_brushes(ui.editor);
  if (icon_button(ui, hidden.empty() ? icon::kShown : icon::kHidden, "palette.hiding",
                  "Hide or show built-in pieces\nRight-click a piece to hide just that one."))
    ImGui::OpenPopup("hiding");
  if (!ImGui::BeginPopup("hiding")) return;
  if (menu_item(ui, "menu:hide_unused", "Hide unused built-in pieces",
                "Keeps those on this board, such as the floor and the agent."))
    ui.later([&ui] { hide_built_in_brushes(ui.editor, true); });
  if (menu_item(ui, "menu:hide_built_in", "Hide all built-in pieces", "In a project, this is kept for all its levels."))
    ui.later([&ui] { hide_built_in_brushes(ui.editor); });
  if (menu_item(ui, "menu:show_built_in", "Show all built-in pieces", "Brings back every hidden piece.",
                {!hidden.empty()}))
    ui.later([&ui, hidden] { set_brushes_hidden(ui.editor, hidden, false); });
  if (!hidden.empty()) {
    ImGui::Separator();
    text("Hidden. Click one to show it:", ui.theme.faint);
    std::vector<Option> options;
    options.reserve(hidden.size());
    for (const std::string& name : hidden) options.push_back({name, "", ui.document().resolver().prefab(name)});
    if (const auto chosen = pick_option(ui, "hidden", "Shows it in the palette again.", options))
      ui.later([&ui, name = hidden[*chosen]] { set_brushes_hidden(ui.editor, {name}, false); });
  }
  ImGui::EndPopup();
}

/// In one line or two, broken between words where that helps, and cut with an ellipsis if it still does not fit.
std::vector<std::string> name_lines(const std::string& name, float width) {
  const std::string whole = as_line(name);
  if (cut_to_width(whole, width) == whole) return {whole};
  std::size_t gap = whole.find_first_of("_ -", 1);
  if (gap == std::string::npos) return {cut_to_width(whole, width)};
  for (std::size_t next = gap; next != std::string::npos; next = whole.find_first_of("_ -", next + 1)) {
    if (ImGui::CalcTextSize(whole.substr(0, next).c_str()).x > width) break;
    gap = next;
  }
  return {cut_to_width(whole.substr(0, gap), width), cut_to_width(whole.substr(gap + 1), width)};
}

std::vector<std::string> caption_of(const Brush& brush, float width) {
  return name_lines(brush.name, width / kLeastCaptionShare);
}

void draw_caption(const Brush& brush, ImVec2 first, float width) {
  for (const std::string& line : caption_of(brush, width - 2)) {
    const float full = text_size(line).x;
    const float share = std::min(kCaptionShare, (width - 2) / std::max(1.0F, full));
    ImGui::GetWindowDrawList()->AddText(nullptr, ImGui::GetFontSize() * share,
                                        {std::floor(first.x + (width - full * share) / 2), first.y},
                                        ImGui::GetColorU32(ImGuiCol_Text), displayed(line).c_str());
    first.y += std::floor(ImGui::GetFontSize() * kCaptionShare);
  }
}

/// `number` is its place among the digit keys.
void draw_brush(Ui& ui, const Brush& brush, std::size_t number, ImVec2 size, bool is_chosen, bool is_lit) {
  const Toolbox& toolbox = ui.editor.toolbox;
  const Piece piece = ui.document().resolver().resolve(is_chosen ? toolbox.options().brush : brush.spec);
  const std::string key =
      number < 10 && !brush.is_hidden ? shortcut_text(ui, "brush." + std::to_string(number + 1)) : "";
  push_id(brush.name);
  ImGui::BeginGroup();
  const ImVec2 first = ImGui::GetCursorScreenPos();
  const bool is_object = ui.document().is_in_game();
  if (hot_area(ui, "brush:" + brush.name, is_object ? describe_object(brush, key) : describe(brush, piece, key), size))
    ui.later([&ui, spec = brush.spec] { ui.editor.toolbox.choose_brush(spec); });

  ImDrawList& list = *ImGui::GetWindowDrawList();
  if (is_chosen || is_lit || ImGui::IsItemHovered())
    list.AddRectFilled(first, first + size, ImGui::GetColorU32(is_chosen ? ImGuiCol_Header : ImGuiCol_Button),
                       ui.px(5));
  if (is_chosen && toolbox.tool().uses_brush)
    list.AddRect(first, first + size, ui.theme.accent, ui.px(5), 0, ui.px(1.5F));

  if (is_lit) list.AddRect(first, first + size, ui.theme.guide, ui.px(5), 0, ui.px(1.5F));
  if (!is_object) brush_menu(ui, brush);

  const float side = ui.px(31);
  ImGui::SetCursorScreenPos(first + ImVec2(std::floor((size.x - side) / 2), ui.px(3)));
  piece_picture(ui, piece, side);
  draw_caption(brush, first + ImVec2(0, side + ui.px(4)), size.x);
  const float small = ImGui::GetFontSize() * kCaptionShare;
  if (brush.is_hidden) list.AddText(nullptr, small, first + ImVec2(1, 1), ui.theme.faint, icon::kHidden);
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
  const Toolbox& toolbox = ui.editor.toolbox;
  const Piece piece = toolbox.brush_resolver(ui.document()).resolve(toolbox.options().brush);
  if (toolbox.has_foreign_brush()) {
    piece_row(ui, "in_hand", piece, "In hand: " + piece_label(piece) + ", from another level",
              "Painting it adds its prefab to this level, under a new name if its own is taken.", true);
  } else if (is_changed) {
    piece_row(ui, "in_hand", piece, "In hand: " + piece_label(piece) + ", changed",
              "The brush differs from its prefab. Click a piece above for a plain one.", true);
  }
  if (!facing_of(piece) && find_traits(piece, &Traits::directed) == nullptr) return;
  if (button(ui, "Turn the brush",
             "A quarter turn clockwise. With nothing selected, " + shortcut_text(ui, "edit.turn") + " does the same."))
    ui.later([&ui] { ui.editor.toolbox.turn_brush(ui.document(), kClockwise); });
}

Tip page_tip(std::string_view page, const std::vector<Shelf>& shelves) {
  std::vector<std::string> names;
  for (const Shelf& shelf : shelves) {
    if (shelf.page == page) names.emplace_back(shelf.name);
  }
  return join(names, "; ");
}

class PalettePanel {
 public:
  void operator()(Ui& ui) {
    const Resolver& resolver = ui.document().resolver();
    std::vector<Brush> brushes = palette_of(ui.editor);
    const Guide::Step step = ui.editor.guide.step();
    if (step >= Guide::Step::agent && step <= Guide::Step::walls) {
      for (Brush& brush : brushes) brush.is_hidden = false;
    }
    std::stable_partition(brushes.begin(), brushes.end(), [](const Brush& brush) { return !brush.is_hidden; });
    const EntitySpec& in_hand = ui.editor.toolbox.options().brush;
    const bool is_foreign = ui.editor.toolbox.has_foreign_brush();
    // A brush of a prefab that has gone would paint errors.
    if (!is_foreign && !ui.document().is_in_game() && !in_hand.prefab.empty() &&
        resolver.prefab(in_hand.prefab) == nullptr)
      ui.editor.toolbox.change_options().brush = EntitySpec::of("wall");
    const Brush* chosen = is_foreign ? nullptr : find_in_hand(brushes, in_hand, resolver);
    if (chosen != nullptr && chosen->is_built_in() && std::exchange(followed_, chosen->name) != chosen->name)
      page_ = chosen->shelf.page;

    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, ImVec2(ui.px(7), ui.px(2)));
    const bool has_built_ins = !ui.document().is_in_game();
    ImGui::SetNextItemWidth(has_built_ins ? -ImGui::GetFrameHeight() - ui.px(3) : -FLT_MIN);
    search_field(ui, "palette.search", search_, "Search the pieces");
    if (has_built_ins) {
      ImGui::SameLine(0, ui.px(3));
      draw_hiding_menu(ui);
    }
    ImGui::PopStyleVar();
    trim(search_.query).empty() ? draw_shelves(ui, brushes, chosen) : draw_found(ui, brushes, chosen);
    draw_in_hand(ui, chosen == nullptr);
  }

 private:
  void draw_found(Ui& ui, const std::vector<Brush>& brushes, const Brush* chosen) {
    std::vector<std::size_t> found;
    for (std::size_t i = 0; i < brushes.size(); ++i) {
      if (search_.matches(brushes[i].name + " " + std::string(brushes[i].shelf.name))) found.push_back(i);
    }
    std::ranges::stable_sort(found, {}, [&](std::size_t i) {
      return std::pair(brushes[i].name != trim(search_.query), !search_.matches(brushes[i].name));
    });
    if (found.empty()) return faint(ui, "No piece has those words.");
    const std::optional<std::size_t> taken = search_.steer(found.size());
    draw_grid(ui, brushes, found, chosen, &brushes[found[search_.highlighted]]);
    if (!taken) return;
    ui.later([&ui, spec = brushes[found[*taken]].spec] { ui.editor.toolbox.choose_brush(spec); });
    search_ = {};
  }

  void draw_shelves(Ui& ui, const std::vector<Brush>& brushes, const Brush* chosen) {
    std::vector<Shelf> shelves = shelves_of({brushes.begin(), std::ranges::find(brushes, true, &Brush::is_hidden)});
    if (shelves.empty()) return faint(ui, "Every piece is hidden. The eye above shows them again.");
    const auto draw_page = [&](std::string_view page) {
      for (const Shelf& shelf : shelves) {
        if (shelf.page == page) draw_shelf(ui, shelf, brushes, chosen);
      }
    };
    draw_page(kGamePage);
    std::erase_if(shelves, [](const Shelf& shelf) { return shelf.page == kGamePage; });
    if (shelves.empty()) return;
    if (std::ranges::count(shelves, page_, &Shelf::page) == 0) page_ = shelves.front().page;
    if (shelves.front().page != shelves.back().page) draw_pages(ui, shelves);
    draw_page(page_);
  }

  void draw_pages(Ui& ui, const std::vector<Shelf>& shelves) {
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, ImVec2(ui.px(7), ui.px(2)));
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, ImVec2(ui.px(3), ui.px(2)));
    std::string_view last;
    for (const Shelf& shelf : shelves) {
      if (shelf.page == last) continue;
      const std::string page(shelf.page);
      if (!std::exchange(last, shelf.page).empty()) same_line_if_fits(button_width(page));
      if (button(ui, page, page_tip(shelf.page, shelves), shelf.page == page_)) page_ = shelf.page;
      if (shelf.page != page_) ui.mark("closed:" + page);
    }
    ImGui::PopStyleVar(2);
  }

  void draw_shelf(Ui& ui, const Shelf& shelf, const std::vector<Brush>& brushes, const Brush* chosen) const {
    std::vector<std::size_t> shelved;
    for (std::size_t i = 0; i < brushes.size(); ++i) {
      if (brushes[i].shelf == shelf && !brushes[i].is_hidden) shelved.push_back(i);
    }
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, ImVec2(0, ui.px(1)));
    faint(ui, std::string(shelf.name));
    ImGui::PopStyleVar();
    draw_grid(ui, brushes, shelved, chosen, nullptr);
  }

  void draw_grid(Ui& ui, const std::vector<Brush>& brushes, const std::vector<std::size_t>& shelved,
                 const Brush* chosen, const Brush* lit) const {
    const float width = ImGui::GetContentRegionAvail().x;
    const auto columns = static_cast<std::size_t>(std::max(1.0F, width / ui.px(44)));
    ImVec2 size(std::floor(width / static_cast<float>(columns)), 0);
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, ImVec2(0, ui.px(2)));
    for (std::size_t start = 0; start < shelved.size(); start += columns) {
      const auto row = std::span(shelved).subspan(start, std::min(columns, shelved.size() - start));
      const bool is_tall =
          std::ranges::any_of(row, [&](std::size_t i) { return caption_of(brushes[i], size.x - 2).size() > 1; });
      size.y = ui.px(is_tall ? 61 : 49);
      for (const std::size_t i : row) {
        if (i != row.front()) ImGui::SameLine();
        draw_brush(ui, brushes[i], i, size, &brushes[i] == chosen, &brushes[i] == lit);
        if (&brushes[i] == lit && search_.step != 0) ImGui::SetScrollHereY();
      }
    }
    ImGui::PopStyleVar();
  }

  ListSearch search_;
  std::string_view page_;
  std::string followed_;  ///< The page turns to a brush that is taken some other way.
};

}  // namespace

Panel palette_panel() {
  Panel panel{"Palette", Dock::left, Scope::editing, "The pieces to paint with.", PalettePanel{}};
  panel.opened = [](Editor& editor) { editor.toolbox.paint_tiles(false); };
  return panel;
}

}  // namespace gridwright::editor
