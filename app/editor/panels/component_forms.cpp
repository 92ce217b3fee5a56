#include "app/editor/panels/component_forms.hpp"

#include <algorithm>

#include "app/editor/model/linking.hpp"
#include "app/editor/model/specs.hpp"
#include "app/editor/ui/controls.hpp"
#include "app/editor/ui/field_widget.hpp"
#include "app/editor/ui/list_search.hpp"
#include "engine/base/text.hpp"

namespace gridwright::editor {
namespace {

using Entities = std::vector<Inspected>;

void change(Ui& ui, const std::string& label, SubjectEdit edit) {
  ui.edit_later(label,
                [&ui, edit = std::move(edit)](Draft& draft) { modify(ui.document(), draft, ui.tab().subject, edit); });
}

void set_value(Ui& ui, const Schema& schema, const Field& field, const Value& value) {
  // By name, because typing takes its last edit back first, which may replace the level's own schemas.
  change(ui, "Set " + schema.name + "." + field.name,
         [&ui, component = schema.name, key = field.name, value](EntitySpec& spec, const Piece* base) {
           const Schema& current = *ui.document().resolver().component(component);
           set_field(spec, base, current, *current.find(key), value);
         });
}

void link_to(Ui& ui, const Schema& schema, const Field& field, Spot target) {
  ui.edit_later("Set " + schema.name + "." + field.name, [&ui, &schema, &field, target](Draft& draft) {
    const std::string id = ensure_id(ui.document(), draft.level, target);
    modify(ui.document(), draft, ui.tab().subject,
           [&](EntitySpec& spec, const Piece* base) { set_field(spec, base, schema, field, id); });
  });
}

/// Offers every entity that has an id, and those others that are commonly linked to, which get an id when chosen.
void draw_link(Ui& ui, const Entities& entities, const Schema& schema, const Field& field,
               const FieldSummary& summary) {
  const LevelIndex& index = ui.document().index();
  const std::string name = schema.name + "." + field.name;
  std::string shown = summary.value.is_null() ? "(none)" : summary.value.text();
  const auto* partner =
      field.mutual && summary.value.is_null() ? index.first_naming(field, entities.front().piece.id) : nullptr;
  if (partner != nullptr) shown = "(" + piece_label(*partner->piece) + ")";
  if (!begin_choice(ui, name, field_help(field), summary.mixed ? "(mixed)" : shown)) return;
  std::vector<Option> options{{"(none)", "Leave it unset.", nullptr, "none"}};
  std::vector<Spot> spots(1);
  for (const auto& [spot, piece] : index.entries()) {
    if (ui.document().is_selected(spot) || (field.mutual && piece->find(schema) == nullptr)) continue;
    options.push_back({piece_label(*piece) + "  at " + std::to_string(spot.cell.x) + ", " + std::to_string(spot.cell.y),
                       "", piece, "", !piece->id.empty() && piece->id == summary.value.text()});
    spots.push_back(spot);
  }
  if (const auto chosen = pick_option(ui, name, "Link to this one.", options))
    *chosen == 0 ? set_value(ui, schema, field, {}) : link_to(ui, schema, field, spots[*chosen]);
  text("Or drag to any piece with the Link tool.", ui.theme.faint);
  ImGui::EndCombo();
}

void change_held(Ui& ui, const std::string& label, Pocket pocket,
                 const std::function<void(std::vector<EntitySpec>&)>& edit) {
  change(ui, label, [&ui, pocket, edit](EntitySpec& spec, const Piece* base) {
    std::vector<EntitySpec> held = held_specs(ui.document().resolver(), spec, base, pocket);
    edit(held);
    set_held_specs(spec, base, pocket, held);
  });
}

void draw_held(Ui& ui, const Entities& entities, const Schema& schema, const FieldSummary& summary, float width) {
  const Resolver& resolver = ui.document().resolver();
  const Pocket pocket = pocket_of(schema);
  const std::vector<EntitySpec> held = summary.mixed
                                           ? std::vector<EntitySpec>{}
                                           : held_specs(resolver, entities.front().spec, entities.front().base, pocket);
  if (summary.mixed) text("(mixed)", ui.theme.faint);
  for (std::size_t i = 0; i < held.size(); ++i) {
    ImGui::PushID(static_cast<int>(i));
    const Piece piece = resolver.resolve(held[i]);
    if (piece_row(ui, schema.name + ":" + std::to_string(i), piece, piece_label(piece), "Click to edit it.", false,
                  width - ImGui::GetFrameHeight() - ui.px(7))) {
      ui.later([&ui, pocket, i] { ui.tab().subject.held.push_back({pocket, i}); });
    }

    ImGui::SameLine();
    if (icon_button(ui, icon::kTrash, "drop", "Remove it")) {
      change_held(ui, "Remove held entity", pocket,
                  [i](std::vector<EntitySpec>& specs) { specs.erase(specs.begin() + static_cast<std::ptrdiff_t>(i)); });
    }
    ImGui::PopID();
  }
  // What can be picked up comes first.
  std::vector<std::string> prefabs = resolver.prefab_names();
  std::stable_partition(prefabs.begin(), prefabs.end(), [&](const std::string& name) {
    return resolver.prefab(name) != nullptr && is_placed_as(*resolver.prefab(name), Placing::pick_up);
  });
  ImGui::SetNextItemWidth(width);
  if (const auto chosen = choose(ui, schema.name + ".add", "Gives it one of these to hold.", "Add...", prefabs)) {
    change_held(ui, "Add held entity", pocket,
                [spec = EntitySpec::of(prefabs[*chosen])](std::vector<EntitySpec>& specs) { specs.push_back(spec); });
  }
}

void draw_prefab(Ui& ui, const Schema& schema, const Field& field, const FieldSummary& summary) {
  const Resolver& resolver = ui.document().resolver();
  const std::string name = schema.name + "." + field.name;
  const std::string shown = summary.value.text().empty() ? "(none)" : summary.value.text();
  if (!begin_choice(ui, name, field_help(field), summary.mixed ? "(mixed)" : shown)) return;
  std::vector<Option> options{{"(none)", "Leave it unset.", nullptr, "none"}};
  for (const std::string& prefab : resolver.prefab_names()) {
    if (const Piece* piece = resolver.prefab(prefab)) options.push_back({prefab, "", piece, "", prefab == shown});
  }
  if (const auto chosen = pick_option(ui, name, "Use this prefab.", options))
    set_value(ui, schema, field, *chosen == 0 ? "" : options[*chosen].label);
  ImGui::EndCombo();
}

void draw_field_editors(Ui& ui, const Entities& entities, const Schema& schema) {
  for (const auto& [field, draw] : ui.field_editors) {
    if (schema.find(field->name) != field) continue;
    const FieldSummary summary = summarise(entities, schema, *field);
    if (const std::optional<Value> value = draw(ui, summary.value, summary.mixed))
      set_value(ui, schema, *field, *value);
  }
}

void draw_field(Ui& ui, const Entities& entities, const Schema& schema, const Field& field) {
  const FieldSummary summary = summarise(entities, schema, field);
  const std::string name = schema.name + "." + field.name;
  push_id(field.name);
  form_row(field.name, field_help(field), summary.overridden ? ui.theme.changed : ImGui::GetColorU32(ImGuiCol_Text));
  const float width = ImGui::GetContentRegionAvail().x - ImGui::GetFrameHeight() - ui.px(2);
  const float start = ImGui::GetCursorPosX();
  ImGui::BeginGroup();
  ImGui::SetNextItemWidth(width);
  if (field.type == FieldType::link) {
    draw_link(ui, entities, schema, field, summary);
  } else if (field.type == FieldType::held) {
    draw_held(ui, entities, schema, summary, width);
  } else if (field.names_prefab) {
    draw_prefab(ui, schema, field, summary);
  } else if (const std::optional<Value> value = field_widget(ui, name, field, summary.value, summary.mixed)) {
    set_value(ui, schema, field, *value);
  }
  ImGui::EndGroup();

  if (summary.overridden) {
    ImGui::SameLine();
    ImGui::SetCursorPosX(start + width + ui.px(2));
    if (icon_button(ui, icon::kUndo, "reset:" + name, "This differs from the prefab. Click to reset it.")) {
      change(ui, "Reset " + name,
             [&schema, &field](EntitySpec& spec, const Piece* base) { reset_field(spec, base, schema, field); });
    }
  }
  ImGui::PopID();
}

std::string help_of(const Schema& schema) {
  return schema.help.empty() ? "A component of this level's own." : printable(schema.help);
}

bool inherits(const Inspected& entity, const Schema& schema) {
  return entity.base != nullptr && entity.base->find(schema) != nullptr;
}

void remove(Ui& ui, const Schema& schema) {
  change(ui, "Remove " + schema.name,
         [&schema](EntitySpec& spec, const Piece* base) { remove_component(spec, base, schema); });
}

void add(Ui& ui, const Schema& schema) {
  change(ui, "Add " + schema.name,
         [&schema](EntitySpec& spec, const Piece* base) { add_component(spec, base, schema); });
}

void draw_component(Ui& ui, const Entities& entities, const Schema& schema) {
  const bool is_added =
      !std::ranges::all_of(entities, [&](const Inspected& entity) { return inherits(entity, schema); });
  push_id(schema.name);

  ImGui::PushStyleColor(ImGuiCol_Text, is_added ? ui.theme.changed : ImGui::GetColorU32(ImGuiCol_Text));
  ImGui::PushStyleColor(ImGuiCol_Header, ui.theme.bar);
  const bool is_open = fold_header(ui, "component:" + schema.name, schema.name,
                                   help_of(schema) + (is_added ? "\nThe prefab does not have it." : ""),
                                   schema.name != "appearance" || is_added, ImGui::GetFrameHeight());
  ImGui::PopStyleColor(2);

  ImGui::SameLine(ImGui::GetContentRegionMax().x - ImGui::GetFrameHeight());
  if (icon_button(ui, icon::kClose, "remove:" + schema.name, "Remove this component")) remove(ui, schema);
  if (is_open && begin_form(ui, "fields", 84)) {
    for (const Field& field : schema.fields) draw_field(ui, entities, schema, field);
    ImGui::EndTable();
    draw_field_editors(ui, entities, schema);
  }
  ImGui::PopID();
}

/// Components with no fields, and those of the prefab that are missing, as a row of small buttons.
void draw_tags(Ui& ui, const Entities& entities, const std::vector<const Schema*>& tags,
               const std::vector<const Schema*>& missing) {
  bool is_first = true;
  const auto chip = [&](const Schema& schema, const std::string& label, bool differs, const std::string& help) {
    if (!std::exchange(is_first, false)) same_line_if_fits(button_width(label));
    ImGui::PushStyleColor(ImGuiCol_Text, differs ? ui.theme.changed : ImGui::GetColorU32(ImGuiCol_Text));
    const bool clicked = sized_button(ui, "tag:" + schema.name, shortened(label, 36), help_of(schema) + "\n" + help);
    ImGui::PopStyleColor();
    return clicked;
  };
  for (const Schema* schema : tags) {
    if (chip(*schema, schema->name + " " + icon::kClose, !inherits(entities.front(), *schema), "Click to remove it."))
      remove(ui, *schema);
  }
  for (const Schema* schema : missing) {
    if (chip(*schema, "no " + schema->name + " " + icon::kUndo, true, "The prefab has it. Click to put it back."))
      add(ui, *schema);
  }
}

/// What a file had that means nothing here. It is kept until the designer removes it.
void draw_unknown(Ui& ui, const Inspected& entity) {
  const auto offer = [&](const std::string& what, const SubjectEdit& mend) {
    if (button(ui, std::string(icon::kError) + " Remove " + shortened(what, 32),
               "It is an error. The Problems panel says why."))
      change(ui, "Remove " + what, mend);
  };
  for (const Value::Member& member : entity.spec.unread.members()) {
    offer("key " + member.key, [key = member.key](EntitySpec& spec, const Piece* /*base*/) { spec.unread.erase(key); });
  }
  for (const Value::Member& component : entity.spec.components.members()) {
    const auto is_faulty = [&](const Value& fields) {
      Problems problems;
      ui.document().resolver().resolve({.components = Value::object({{component.key, fields}})}, "", problems);
      return !problems.empty();
    };
    if (is_faulty(component.value.is_object() ? Value::object() : component.value)) {
      offer(component.key,
            [key = component.key](EntitySpec& spec, const Piece* /*base*/) { spec.components.erase(key); });
      continue;
    }
    for (const Value::Member& field : component.value.members()) {
      if (!is_faulty(Value::object({field}))) continue;
      offer(component.key + "." + field.key,
            [name = component.key, key = field.key](EntitySpec& spec, const Piece* /*base*/) {
              spec.components.find(name)->erase(key);
            });
    }
  }
}

}  // namespace

void draw_component_forms(Ui& ui, const Entities& entities) {
  std::vector<const Schema*> tags;
  std::vector<const Schema*> forms;
  std::vector<const Schema*> missing;
  std::vector<const Schema*> addable;
  for (const Schema* schema : ui.document().resolver().components()) {
    const auto count =
        std::ranges::count_if(entities, [&](const Inspected& entity) { return entity.piece.find(*schema) != nullptr; });
    if (count == std::ssize(entities)) {
      (schema->fields.empty() ? tags : forms).push_back(schema);
      continue;
    }
    addable.push_back(schema);
    if (std::ranges::all_of(entities, [&](const Inspected& entity) { return inherits(entity, *schema); }))
      missing.push_back(schema);
  }
  if (entities.size() == 1 && entities.front().count == 1) draw_unknown(ui, entities.front());

  // The level's own come first, or they would be lost among the built-in ones.
  const auto& own = ui.document().resolver().own_components();
  std::ranges::sort(addable, {}, [&](const Schema* schema) {
    const bool is_built_in = std::ranges::none_of(own, [&](const auto& each) { return each.get() == schema; });
    return std::pair(is_built_in, std::string_view(schema->name));
  });
  std::vector<std::string> names;
  std::vector<std::string> help;
  for (const Schema* schema : addable) {
    names.push_back(schema->name);
    help.push_back(help_of(*schema));
  }
  ImGui::SetNextItemWidth(-FLT_MIN);
  if (const auto chosen = choose(ui, "add_component", "Gives what is selected another trait or ability.",
                                 std::string(icon::kAdd) + " Add component", names, help))
    add(ui, *addable[*chosen]);
  draw_tags(ui, entities, tags, missing);
  for (const Schema* schema : forms) draw_component(ui, entities, *schema);
}

}  // namespace gridwright::editor
