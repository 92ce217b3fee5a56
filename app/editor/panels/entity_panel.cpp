#include <algorithm>

#include "app/editor/panels/debug_widgets.hpp"
#include "app/editor/platform/imgui_compat.hpp"
#include "app/editor/ui/field_widget.hpp"
#include "engine/base/text.hpp"
#include "engine/level/from_state.hpp"
#include "engine/play/players.hpp"
#include "engine/rules/holding.hpp"
#include "engine/rules/identity.hpp"

namespace gridwright::editor {
namespace {

/// A value that is being typed. A what-if cannot be taken back, so it waits until the field is left.
struct TypedWhatIf {
  Edit edit;
  ImGuiID field = 0;
  std::uint64_t tab = 0;
  int frame = 0;  ///< The last in which the panel was drawn.
};

std::optional<TypedWhatIf>& typed_what_if() {
  static std::optional<TypedWhatIf> typed;
  return typed;
}

void apply_what_if_later(Ui& ui, const Edit& edit) {
  ui.later([&ui, edit] {
    if (const Result<Done> made = play_of(ui).what_if(edit); !made)
      ui.tell("That what-if will not do: " + made.error().message + ".");
  });
}

void what_if_later(Ui& ui, const Probe& probe, const Value& value) {
  if (!ImGui::GetIO().WantTextInput) return apply_what_if_later(ui, {probe, value});
  typed_what_if() = TypedWhatIf{{probe, value}, compat::active_control(), ui.tab().key, ImGui::GetFrameCount()};
}

/// Call after the fields are drawn.
void confirm_typed_what_if(Ui& ui) {
  std::optional<TypedWhatIf>& typed = typed_what_if();
  if (!typed) return;
  const bool was_hidden = std::exchange(typed->frame, ImGui::GetFrameCount()) < ImGui::GetFrameCount() - 1;
  if (was_hidden || typed->tab != ui.tab().key || compat::key_pressed(ImGuiKey_Escape)) return typed.reset();
  if (typed->field != 0 && typed->field == compat::active_control()) return;
  apply_what_if_later(ui, typed->edit);
  typed.reset();
}

/// A field tells only of what differs from the value that it is given, so it is given what was typed so far.
Value typed_or(const Probe& probe, Value value) {
  const std::optional<TypedWhatIf>& typed = typed_what_if();
  if (typed && typed->edit.probe.entity == probe.entity && path_text(typed->edit.probe) == path_text(probe))
    return typed->edit.value;
  return value;
}

/// An id, an entity's number, or nothing.
Value link_value(std::string_view typed) {
  typed = trim(typed);
  if (typed.empty()) return {};
  const bool is_number = typed.size() < 10 && typed.find_first_not_of("0123456789") == std::string_view::npos;
  return is_number ? Value(std::stoi(std::string(typed))) : Value(typed);
}

void draw_holdings(Ui& ui, Entity holder, const Schema& schema) {
  const std::vector<Entity> held = holdings(play_of(ui).state().world(), holder, pocket_of(schema));
  if (held.empty()) return text("nothing", ui.theme.faint);
  constexpr std::size_t kMostShown = 12;
  for (std::size_t i = 0; i < std::min(held.size(), kMostShown); ++i) {
    ImGui::PushID(static_cast<int>(i));
    if (line_item(ui, "held:" + std::to_string(i), label_of(ui, held[i]), "Click to show it here.", ui.theme.accent))
      mark_later(ui, held[i]);

    ImGui::PopID();
  }
  if (held.size() > kMostShown)
    faint(ui, "and " + std::to_string(held.size() - kMostShown) + " more in the table held");
}

void draw_value(Ui& ui, const Probe& probe, FieldPath path) {
  const Field& field = *path.field;
  if (field.type == FieldType::held) return draw_holdings(ui, probe.entity, *path.schema);
  const Value value = typed_or(probe, value_at(play_of(ui).state(), probe.entity, path));
  if (path.schema->id == component_id<Kind>) return text(printable(value_text(value)), ui.theme.faint);
  const std::string name = "what_if:" + path_text(probe);
  if (field.type == FieldType::link) {
    if (const auto typed = text_field(ui, name, field_help(field), value_text(value), "an id or number"))
      what_if_later(ui, probe, link_value(*typed));
  } else if (const auto changed = field_widget(ui, name, field, value)) {
    what_if_later(ui, probe, *changed);
  }
}

void draw_position(Ui& ui, Entity entity, const Schema& schema) {
  const World& world = play_of(ui).state().world();
  const auto shown = [&](const char* axis, int now) {
    return typed_or({entity, schema.name, axis}, now).integer().value_or(now);
  };
  const Cell cell = world.cell_of(entity);
  const float width = (ImGui::GetContentRegionAvail().x - ui.px(3)) / 2;
  ImGui::SetNextItemWidth(width);
  if (const auto x = whole_field(ui, "what_if:position.x", "Its column. Drag it to try a what-if.", shown("x", cell.x),
                                 0, world.size().width - 1, "x %lld"))
    what_if_later(ui, {entity, schema.name, "x"}, *x);
  ImGui::SameLine(0, ui.px(3));
  ImGui::SetNextItemWidth(width);
  if (const auto y = whole_field(ui, "what_if:position.y", "Its row. Drag it to try a what-if.", shown("y", cell.y), 0,
                                 world.size().height - 1, "y %lld"))
    what_if_later(ui, {entity, schema.name, "y"}, *y);
}

bool has_just_changed(const Ui& ui, Entity entity, FieldPath path) {
  const Events events = play_of(ui).timeline().just_changed();
  return std::ranges::any_of(events.changes,
                             [&](const Change& change) { return alters(*events.journal, change, entity, path); });
}

void draw_row(Ui& ui, Entity entity, FieldPath path, const std::string& label) {
  const Probe probe{entity, path.schema->name, path.field != nullptr ? path.field->name : ""};
  const std::string help = path.field != nullptr ? path.field->help : path.schema->help;
  push_id(path_text(probe));
  form_row(label, path_text(probe) + "\n" + printable(help),
           has_just_changed(ui, entity, path) ? ui.theme.changed : text_colour());
  if (path.field != nullptr) {
    draw_value(ui, probe, path);
  } else if (path.schema->id == component_id<Position>) {
    draw_position(ui, entity, *path.schema);
  } else {
    text("yes", ui.theme.faint);
  }
  ImGui::TableNextColumn();
  probe_icons(ui, probe);
  ImGui::PopID();
}

void draw_live_component(Ui& ui, Entity entity, const Schema& schema) {
  if (schema.fields.empty() || schema.id == component_id<Position>) return draw_row(ui, entity, {&schema}, schema.name);
  if (schema.fields.size() == 1) return draw_row(ui, entity, {&schema, &schema.fields.front()}, schema.name);
  form_row(schema.name, printable(schema.help), ui.theme.faint);
  for (const Field& field : schema.fields) draw_row(ui, entity, {&schema, &field}, "   " + field.name);
}

void draw_title(Ui& ui, Entity entity) {
  const State& state = play_of(ui).state();
  if (state.world().alive(entity) && entity != State::kGameEntity) {
    piece_picture(ui, piece_of(state, entity), ImGui::GetFrameHeight());
    ImGui::SameLine();
  }
  ImGui::AlignTextToFramePadding();
  heading(ui, label_of(ui, entity));
  const Entity agent = play_of(ui).start().agent();
  const char* player = agent ? "Agent" : "Player";
  align_right(button_width(player) + button_width("Game") + ImGui::GetStyle().ItemSpacing.x);
  if (button(ui, player, agent ? "Show the agent" : "Show the first player"))
    mark_later(ui, agent ? agent : first_player(state));
  ImGui::SameLine();
  if (button(ui, "Game", "Show the turn count, the score and the status")) mark_later(ui, State::kGameEntity);
}

void draw_entity_panel(Ui& ui) {
  const Entity entity = play_of(ui).subject();
  const World& world = play_of(ui).state().world();
  draw_title(ui, entity);
  if (!world.alive(entity)) {
    faint(ui, "It does not exist at this moment.");
    if (button(ui, "Where has it been?", "Lists every write to its position."))
      ask_why_later(ui, {entity, schema_of<Position>().name});
    return;
  }
  Schemas schemas = world.components_of(entity);
  std::ranges::sort(schemas, {}, [](const Schema* schema) {
    return std::tuple(schema->id != component_id<Position>, schema->promises.unread, schema->fields.empty(),
                      schema->name);
  });
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, ImVec2(ui.px(5), ui.px(2)));
  ImGui::PushStyleVar(ImGuiStyleVar_CellPadding, ImVec2(ui.px(2), ui.px(1.5F)));
  ImGui::PushID(static_cast<int>(entity.index));
  if (ImGui::BeginTable("components", 3)) {
    ImGui::TableSetupColumn("", ImGuiTableColumnFlags_WidthFixed, ui.px(100));
    ImGui::TableSetupColumn("", ImGuiTableColumnFlags_WidthStretch);
    ImGui::TableSetupColumn("", ImGuiTableColumnFlags_WidthFixed, 3 * ImGui::GetFrameHeight());
    for (const Schema* schema : schemas) draw_live_component(ui, entity, *schema);
    ImGui::EndTable();
  }
  ImGui::PopID();
  ImGui::PopStyleVar(2);
  confirm_typed_what_if(ui);
  faint(ui, "Drag or double-click a value to try a what-if, on a branch that earns no stars.");
}

}  // namespace

Panel entity_panel() {
  return {"Entity", Dock::right, Scope::playing, "Every value of the marked entity, to read or to change.",
          draw_entity_panel};
}

}  // namespace gridwright::editor
