#include <algorithm>
#include <set>

#include "app/editor/dialogs/sheet_dialog.hpp"
#include "app/editor/model/specs.hpp"
#include "app/editor/ui/list_search.hpp"
#include "app/editor/workspace/texture_images.hpp"
#include "engine/base/text.hpp"
#include "engine/level/looks.hpp"

namespace gridwright::editor {
namespace {

constexpr const char* kSolid = "Solid";
constexpr const char* kFlat = "To walk over";

/// The designer's first.
std::vector<std::string> own_prefabs_first(const Ui& ui) {
  std::vector<std::string> names = ui.document().resolver().prefab_names();
  std::stable_partition(names.begin(), names.end(),
                        [&](const std::string& name) { return ui.document().level().find_prefab(name) != nullptr; });
  return names;
}

void draw_appearance_row(const SheetUi& at, const std::string& name) {
  const Piece piece = at.ui.document().resolver().resolve(EntitySpec().set("appearance", "name", name));
  if (contains_ignoring_case(name, at.state.query) &&
      piece_row(at.ui, "appearance:" + name, piece, name, "A picture that no prefab starts with.",
                at.sheets->prefab.empty() && at.sheets->look.appearance == name)) {
    at.later([name](SheetEditor& model) { model.choose_look({name}); });
    at.state.new_name = name;
  }
}

void draw_new_piece(const SheetUi& at) {
  Ui& ui = at.ui;
  SheetDialogState& state = at.state;
  if (ui.document().resolver().prefab(state.base) == nullptr) state.base.clear();
  bool is_entered = false;
  if (begin_form(ui, "new_piece", 64)) {
    is_entered = text_input(ui, "sheets.piece_name", form_row("Name", "What the palette and the rules call it."),
                            state.new_name, "apple", ImGuiInputTextFlags_EnterReturnsTrue);
    const char* plain = state.is_solid ? kSolid : kFlat;
    if (begin_choice(ui, "sheets.base", form_row("Built on", "The piece that it behaves as."),
                     state.base.empty() ? plain : state.base)) {
      std::vector<Option> bases{
          {kSolid, "Nothing walks into its cell. Your rules say the rest.", nullptr, "",
           state.base.empty() && state.is_solid},
          {kFlat, "It stops nothing. Your rules say the rest.", nullptr, "", state.base.empty() && !state.is_solid}};
      for (const std::string& name : own_prefabs_first(ui))
        bases.push_back({name, "", ui.document().resolver().prefab(name), "", name == state.base});
      if (const auto chosen = pick_option(ui, "sheets.base", "It behaves as this does.", bases)) {
        state.base = bases[*chosen].piece != nullptr ? bases[*chosen].label : "";
        state.is_solid = *chosen == 0;
      }
      ImGui::EndCombo();
    }
    ImGui::EndTable();
  }
  const char* help =
      ui.document().level().membership ? "Every level of the project can use it." : "Adds it to this level's palette.";
  if (!button(ui, "Make the piece", help, true) && !is_entered) return;
  at.later([name = std::string(trim(state.new_name)), base = state.base,
            is_solid = state.is_solid](SheetEditor& model) { model.add_piece(name, base, is_solid); });
}

void take_look(const SheetUi& at, const Look& look) {
  at.later([look](SheetEditor& model) { model.choose_look(look); });
}

void draw_look_rows(const SheetUi& at) {
  Ui& ui = at.ui;
  const SheetEditor& sheets = *at.sheets;
  std::vector<Look> looks{{sheets.look.appearance}};
  const auto list = [&](const Look& look) {
    const auto is_same = [&](const Look& other) {
      return other.facing == look.facing && std::ranges::is_permutation(other.with, look.with);
    };
    if (look.appearance == sheets.look.appearance && std::ranges::none_of(looks, is_same)) looks.push_back(look);
  };
  // With those that the bundled art has, such as a locked door's, which want a picture too.
  for (const TextureMap* map : {&sheets.map(), &bundled_map(art_in(ui.editor, ArtHome::shared).base)}) {
    for (const TextureEntry& entry : map->entries) list(Look::of(entry));
  }
  list(sheets.look);
  const float side = ImGui::GetFrameHeight();
  for (const Look& look : looks) {
    const TextureEntry* entry = look.in(sheets.map());
    const std::string label = look.case_text();
    push_id(label);
    if (entry != nullptr) {
      tile_picture(ui, at.state.view.painter().sprites().sprite(sheets.map(), *entry, 0), side);
    } else {
      ImGui::Dummy({side, side});
    }
    ImGui::SameLine();
    const float width = std::max(1.0F, ImGui::GetContentRegionAvail().x - side - ImGui::GetStyle().ItemSpacing.x);
    ImGui::PushStyleVar(ImGuiStyleVar_SelectableTextAlign, ImVec2(0, 0.5F));
    const bool is_chosen =
        look.facing == sheets.look.facing && std::ranges::is_permutation(look.with, sheets.look.with);
    if (list_row(ui, "look:" + label, cut_to_width(label + (entry != nullptr ? "" : "  (no tile yet)"), width),
                 as_line(label) + "\nThe case that clicks on the sheet are for.", is_chosen, 0, {width, side}))
      take_look(at, look);
    ImGui::PopStyleVar();
    if (entry != nullptr) {
      ImGui::SameLine();
      if (icon_button(ui, icon::kTrash, "remove_look:" + label, "Remove this picture")) {
        at.later([look](SheetEditor& model) {
          model.change({"Remove picture", [&](TextureMap& map) { look.remove_from(map); }});
        });
      }
    }
    ImGui::PopID();
  }
}

void draw_condition_menu(const SheetUi& at, const Schema& component) {
  Ui& ui = at.ui;
  if (!begin_menu(ui, "component:" + component.name, component.name)) return;
  for (const std::string& condition : conditions_of(component, ui.document())) {
    const bool is_plain = condition == component.name;
    if (!menu_item(ui, "condition:" + condition, is_plain ? "Has it" : condition.substr(component.name.size() + 1),
                   "Then click the tile for pieces of which this is so."))
      continue;
    Look look = at.sheets->look;
    // It takes the place of another value of the same field.
    const std::string field = condition.substr(0, condition.find('=')) + "=";
    std::erase_if(look.with, [&](const std::string& old) { return old == condition || old.starts_with(field); });
    look.with.push_back(condition);
    take_look(at, look);
  }
  ImGui::EndMenu();
}

void draw_case_choices(const SheetUi& at) {
  Ui& ui = at.ui;
  const Look& look = at.sheets->look;
  constexpr std::array<const char*, 4> kArrows{icon::kUp, icon::kDown, icon::kBack, icon::kForward};
  for (std::size_t i = 0; i < kDirections.size(); ++i) {
    const Offset way = kDirections.at(i);
    if (icon_button(ui, kArrows.at(i), "facing:" + facing_name(way),
                    "A picture for when it faces " + facing_name(way) + ", or last moved so", look.facing == way))
      take_look(at, {look.appearance, look.with, look.facing == way ? std::nullopt : std::optional(way)});
    ImGui::SameLine(0, i + 1 < kDirections.size() ? 0 : -1);
  }
  ImGui::SetNextItemWidth(-FLT_MIN);
  if (!begin_choice(ui, "sheets.with", "A picture for when it also has a component, or a field has some value.",
                    "Only with..."))
    return;
  const Resolver& resolver = ui.document().resolver();
  const Piece* piece = resolver.prefab(at.sheets->prefab);
  std::vector<const Schema*> components = resolver.components();
  const auto rank = [&](const Schema* schema) {
    return std::tuple(!ui.document().level().components.find(schema->name),
                      piece == nullptr || piece->find(*schema) == nullptr, std::cref(schema->name).get());
  };
  std::ranges::sort(components, {}, rank);
  const ListSearch& search = popup_search(ui, "sheets.with");
  for (const Schema* component : components) {
    if (search.matches(component->name)) draw_condition_menu(at, *component);
  }
  ImGui::EndCombo();
}

/// For a picture that no piece has, such as a terrain that came with a tileset.
void draw_gift(const SheetUi& at) {
  Ui& ui = at.ui;
  const std::vector<std::string> names = own_prefabs_first(ui);
  ImGui::SetNextItemWidth(-FLT_MIN);
  if (const auto chosen = choose(ui, "sheets.give", "Draws a piece with this, in place of what it has.",
                                 "Give it to a piece...", names))
    at.later([name = names[*chosen]](SheetEditor& model) { model.give_look_to(name); });
}

}  // namespace

void draw_sheet_pieces(const SheetUi& at) {
  Ui& ui = at.ui;
  const SheetEditor& sheets = *at.sheets;
  ImGui::SetNextItemWidth(-FLT_MIN);
  text_input(ui, "sheets.search", "Lists only the pieces with this in their names.", at.state.query, "Search pieces");
  if (list_row(ui, "sheets.new_piece", std::string(icon::kAdd) + "  New piece", "Make a piece of a tile.",
               sheets.look.appearance.empty()))
    at.later([](SheetEditor& model) { model.choose_look({}); });
  ImGui::BeginChild("list");
  const Resolver& resolver = ui.document().resolver();
  std::set<std::string> listed;
  for (const std::string& name : resolver.prefab_names()) {
    if (const Piece* piece = resolver.prefab(name))
      listed.insert(piece->get<Appearance>().value_or(Appearance{}).name.text());
  }
  const auto draw_others = [&](const TextureMap& map) {
    for (const TextureEntry& entry : map.entries) {
      if (listed.insert(entry.appearance).second) draw_appearance_row(at, entry.appearance);
    }
  };
  draw_others(sheets.map());
  for (const std::string& name : own_prefabs_first(ui)) {
    const Piece* piece = resolver.prefab(name);
    if (piece != nullptr && contains_ignoring_case(name, at.state.query) &&
        piece_row(ui, "piece:" + name, *piece, name, "Choose it, and then click tiles for it.", sheets.prefab == name))
      at.later([name](SheetEditor& model) { model.choose_piece(name); });
  }
  draw_others(bundled_map(art_in(ui.editor, ArtHome::shared).base));
  ImGui::EndChild();
}

void draw_sheet_looks(const SheetUi& at) {
  const SheetEditor& sheets = *at.sheets;
  if (sheets.look.appearance.empty()) {
    heading(at.ui, "A new piece from tile " + std::to_string(sheets.tile));
    return draw_new_piece(at);
  }
  heading(at.ui, cut_to_width(sheets.prefab.empty() ? sheets.look.appearance : sheets.prefab,
                              ImGui::GetContentRegionAvail().x));
  if (sheets.prefab.empty() && sheets.entry() != nullptr) {
    draw_new_piece(at);
    ImGui::SameLine();
    draw_gift(at);
  }
  draw_look_rows(at);
  draw_case_choices(at);
}

}  // namespace gridwright::editor
