#include "app/editor/model/definitions.hpp"

#include <algorithm>
#include <array>
#include <map>

#include "app/editor/model/rule_edits.hpp"
#include "app/editor/model/sharing.hpp"
#include "app/editor/model/specs.hpp"
#include "engine/base/text.hpp"
#include "engine/ecs/field_value.hpp"
#include "engine/level/own_components.hpp"

namespace gridwright::editor {
namespace {

Refusal check_prefab_name(const Document& document, const std::string& name) {
  if (trim(name).empty()) return "A prefab needs a name.";
  if (document.resolver().prefab(name) != nullptr) return "There is already a prefab named \"" + name + "\".";
  return std::nullopt;
}

/// The first thing wrong with one component's declaration.
Refusal check_declaration(const std::string& name, const Value& declaration) {
  Problems problems;
  declare_own_components(Value::object({{name, declaration}}), problems);
  return problems.empty() ? std::nullopt : Refusal(problems.front().message);
}

Refusal check_component_name(const Document& document, const std::string& name) {
  if (trim(name).empty()) return "A component needs a name.";
  if (document.resolver().component(name) != nullptr) return "There is already a component named \"" + name + "\".";
  return check_declaration(name, Value::object());
}

Refusal check_name_in_rules(const Document& document, const Declared& renamed, const std::string& name) {
  if (!clashes_in_rules(document, renamed, name)) return std::nullopt;
  return "In the rules, \"" + name + "\" means something else already.";
}

void drop_from_rules(Document& document, const Declared& removed, Level& level) {
  PrunedRules pruned = rules_without(document.resolver(), level.rules, removed);
  level.rules = std::move(pruned.lines);
  if (pruned.commented_out > 0)
    document.notify("Commented out " + counted(pruned.commented_out, "line") + " of the rules that used it.");
}

void rename_in_rules(const Document& document, const Declared& renamed, const std::string& name, Level& level) {
  level.rules = rules_with_renamed(document.resolver(), std::move(level.rules), renamed, name);
}

/// For each choice that an enum has lost: the new one that stands in its place, or else nothing.
using LostChoices = std::map<std::string, std::string>;

LostChoices lost_choices(const Value& old_field, const Value& new_field) {
  const Value::List& before = old_field["choices"].items();
  const Value::List& after = new_field["choices"].items();
  LostChoices lost;
  for (std::size_t i = 0; i < before.size() && !after.empty(); ++i) {
    if (std::ranges::count(after, before[i]) > 0) continue;
    lost[before[i].text()] = i < after.size() && std::ranges::count(before, after[i]) == 0 ? after[i].text() : "";
  }
  return lost;
}

void follow_choice(Value* value, const LostChoices& lost) {
  if (value == nullptr) return;
  if (const auto found = lost.find(value->text()); found != lost.end() && !found->second.empty())
    *value = found->second;
}

/// With no name, the field is deleted.
void follow_field_in_rules(Document& document, const Declared& field, const std::string& name, const LostChoices& lost,
                           Level& level) {
  if (name.empty()) return drop_from_rules(document, field, level);
  // Left as it is, a lost choice would be read as a variable, and match any value.
  for (const auto& [from, to] : lost) {
    const Declared choice{.component = field.component, .field = field.field, .choice = from};
    to.empty() ? drop_from_rules(document, choice, level) : rename_in_rules(document, choice, to, level);
  }
  if (name != field.field) rename_in_rules(document, field, name, level);
}

bool reaches_project(const Document& document, const Declared& declared) {
  return document.project() != nullptr && is_shared(document.level(), declared);
}

/// Its name is the project's too, and renaming it here would bring the project's back beside it.
Refusal check_not_variation(const Document& document, const Declared& declared) {
  if (document.project() == nullptr || !is_variation(document.level(), declared)) return std::nullopt;
  return "This is the level's version of the project's, so it has to have the same name.";
}

void delete_everywhere(Document& document, const std::string& label, const Declared& deleted,
                       void (*remove)(Document&, const std::string&)) {
  const auto operation = [deleted, remove](Document& each) {
    // A level's own version stays, and now stands alone.
    if (is_shared(each.level(), deleted)) remove(each, deleted.prefab.empty() ? deleted.component : deleted.prefab);
    return Refusal();
  };
  if (const Refusal refusal = edit_everywhere(document, {.label = label, .subject = deleted, .operation = operation}))
    document.notify("Nothing was deleted. " + *refusal);
}

/// Whether every value and rule that fits one declaration of a field fits the other as it is.
bool keeps_values(const Value& before, const Value& after) {
  return std::ranges::all_of(std::array{"name", "type", "choices", "min", "max"},
                             [&](const char* key) { return before[key] == after[key]; });
}

Refusal check_stays_in_level(const Document& document, const std::string& component, std::size_t index,
                             const Value& declaration) {
  if (document.project() == nullptr) return std::nullopt;
  Document alone(document.level(), document.resolver().catalog());
  if (Refusal refusal = set_own_field(alone, component, index, declaration)) return refusal;
  if (shared_part(alone.level()) == shared_part(document.level())) return std::nullopt;
  return "The project's prefabs or rules use this field, so one level cannot change it in that way.";
}

Refusal set_field_everywhere(Document& document, const std::string& component, std::size_t index,
                             const Value& declaration, std::uint64_t gesture) {
  const Value old = document.level().components[component]["fields"].items().at(index);
  const auto setting = [&](const Value& field) {
    return [component, index, field](Document& each) {
      return is_shared_component(each.level(), component) ? set_own_field(each, component, index, field) : Refusal();
    };
  };
  WideEdit edit{.label = declaration.is_null() ? "Delete field" : "Define field",
                .subject = {.component = component},
                .operation = setting(declaration),
                .gesture = gesture};
  if (declaration.is_null()) return edit_everywhere(document, edit);
  edit.reverse = setting(old);
  edit.also = [&](Project& project) {
    Declared field{.component = component, .field = old["name"].text()};
    for (const auto& [from, to] : lost_choices(old, declaration)) {
      if (!to.empty()) rename_in_art(project, {.component = component, .field = field.field, .choice = from}, to);
    }
    rename_in_art(project, field, declaration["name"].text());
  };
  return edit_everywhere(document, edit);
}

}  // namespace

void rename_spawned(const Resolver& resolver, EntitySpec& spec, const std::string& from, const std::string& to) {
  edit_spawned(spec, resolver, [&](std::string& name) {
    if (name == from) name = to;
  });
}

Refusal check_new_prefab(const Document& document, const std::string& name) {
  if (Refusal refusal = check_prefab_name(document, name)) return refusal;
  return check_name_in_rules(document, {.prefab = name}, name);
}

Refusal save_as_prefab(Document& document, Spot spot, const std::string& name) {
  if (Refusal refusal = check_new_prefab(document, name)) return refusal;
  const Piece piece = document.piece(spot);
  document.edit("Save as prefab", [&](Draft& draft) {
    EntitySpec definition = document.spec(spot);
    definition.file_index = -1;
    edit_nested(definition, [&](EntitySpec& spec) {
      spec.id.clear();
      edit_links(spec, document.resolver(), [](const Field& /*field*/, std::string& target) { target.clear(); });
    });
    draft.level.prefabs.push_back({name, std::move(definition)});
    mark_shared(draft.level, {.prefab = name});
    // The instance is whatever of the entity the new prefab lacks.
    const Resolver resolver(draft.level, document.resolver().catalog());
    Piece instance = piece;
    instance.prefab = name;
    edit_spec(draft.level, spot, [&](EntitySpec& spec) { spec = resolver.shorten(instance); });
  });
  return std::nullopt;
}

Refusal rename_prefab(Document& document, const std::string& from, const std::string& to) {
  if (from == to) return std::nullopt;
  if (Refusal refusal = check_prefab_name(document, to)) return refusal;
  const Prefab* own = document.level().find_prefab(from);
  if (own == nullptr) return "A built-in prefab cannot be renamed.";
  if (Refusal refusal = check_name_in_rules(document, {.prefab = from}, to)) return refusal;
  if (reaches_project(document, {.prefab = from})) {
    return edit_everywhere(document, {"Rename prefab",
                                      {.prefab = from},
                                      to,
                                      [from, to](Document& each) { return rename_prefab(each, from, to); },
                                      [from, to](Document& each) { return rename_prefab(each, to, from); }});
  }
  if (Refusal refusal = check_not_variation(document, {.prefab = from})) return refusal;
  const std::string base = own->spec.prefab;
  document.edit("Rename prefab", [&](Draft& draft) {
    rename_in_rules(document, {.prefab = from}, to, draft.level);
    edit_every_spec(draft.level, [&](EntitySpec& spec) {
      if (spec.prefab == from) spec.prefab = to;
      rename_spawned(document.resolver(), spec, from, to);
    });
    Prefab& renamed = *std::ranges::find(draft.level.prefabs, from, &Prefab::name);
    renamed.name = to;
    renamed.spec.prefab = base;
    for (LegendEntry& entry : draft.level.legend) std::ranges::replace(entry.prefabs, from, to);
  });
  return std::nullopt;
}

void delete_prefab(Document& document, const std::string& name) {
  const Prefab* own = document.level().find_prefab(name);
  if (own == nullptr) return;
  if (reaches_project(document, {.prefab = name}))
    return delete_everywhere(document, "Delete prefab", {.prefab = name}, delete_prefab);
  if (check_not_variation(document, {.prefab = name})) return use_projects_definition(document, {.prefab = name});
  const std::string base = own->spec.prefab;
  const bool replaces_built_in = std::ranges::count(document.resolver().catalog().prefabs, name, &Prefab::name) > 0;
  document.edit(replaces_built_in ? "Restore prefab" : "Delete prefab", [&](Draft& draft) {
    std::erase_if(draft.level.prefabs, [&](const Prefab& prefab) { return prefab.name == name; });
    if (replaces_built_in) return;
    drop_from_rules(document, {.prefab = name}, draft.level);
    std::erase_if(draft.level.legend,
                  [&](const LegendEntry& entry) { return std::ranges::count(entry.prefabs, name) > 0; });
    edit_every_spec(draft.level, [&](EntitySpec& spec) {
      if (spec.prefab != name) return;
      Piece piece = document.resolver().resolve(spec);
      piece.prefab = base == name ? "" : base;
      spec = document.resolver().shorten(piece);
    });
  });
}

Refusal add_own_component(Document& document, const std::string& name) {
  if (Refusal refusal = check_component_name(document, name)) return refusal;
  if (document.level().components.members().size() >= kMostOwnComponents)
    return "The level has all the components that it can.";
  document.edit("Define component", [&](Draft& draft) {
    draft.level.components.set(name, Value::object({{"fields", Value::list()}}));
    mark_shared(draft.level, {.component = name});
  });
  return std::nullopt;
}

Refusal rename_own_component(Document& document, const std::string& from, const std::string& to) {
  if (from == to) return std::nullopt;
  if (Refusal refusal = check_component_name(document, to)) return refusal;
  if (Refusal refusal = check_name_in_rules(document, {.component = from}, to)) return refusal;
  if (reaches_project(document, {.component = from})) {
    return edit_everywhere(document, {"Rename component",
                                      {.component = from},
                                      to,
                                      [from, to](Document& each) { return rename_own_component(each, from, to); },
                                      [from, to](Document& each) { return rename_own_component(each, to, from); },
                                      [&](Project& project) { rename_in_art(project, {.component = from}, to); }});
  }
  if (Refusal refusal = check_not_variation(document, {.component = from})) return refusal;
  document.edit("Rename component", [&](Draft& draft) {
    rename_in_rules(document, {.component = from}, to, draft.level);
    rename_key(draft.level.components, from, to);
    edit_every_spec(draft.level, [&](EntitySpec& spec) { rename_key(spec.components, from, to); });
  });
  return std::nullopt;
}

void delete_own_component(Document& document, const std::string& name) {
  if (reaches_project(document, {.component = name}))
    return delete_everywhere(document, "Delete component", {.component = name}, delete_own_component);
  if (check_not_variation(document, {.component = name})) return use_projects_definition(document, {.component = name});
  // A declaration under a built-in's name is a mistake, and deleting it must not strip that built-in.
  const bool is_own = !check_declaration(name, Value::object());
  document.edit("Delete component", [&](Draft& draft) {
    draft.level.components.erase(name);
    if (!is_own) return;
    drop_from_rules(document, {.component = name}, draft.level);
    edit_every_spec(draft.level, [&](EntitySpec& spec) { spec.components.erase(name); });
  });
}

void set_own_component_help(Document& document, const std::string& name, const std::string& help) {
  document.edit("Describe component", [&](Draft& draft) {
    if (Value* declaration = draft.level.components.find(name)) declaration->set("help", help);
  });
}

Refusal set_own_field(Document& document, const std::string& component, std::size_t index, Value declaration,
                      std::uint64_t gesture) {
  Value whole = document.level().components[component];
  Value::List fields = whole["fields"].items();
  if (index < fields.size() && !keeps_values(fields[index], declaration)) {
    if (reaches_project(document, {.component = component}))
      return set_field_everywhere(document, component, index, declaration, gesture);
    if (Refusal refusal = check_stays_in_level(document, component, index, declaration)) return refusal;
  }
  const std::string old_name = index < fields.size() ? fields[index]["name"].text() : "";
  const LostChoices lost = index < fields.size() ? lost_choices(fields[index], declaration) : LostChoices{};
  follow_choice(declaration.find("default"), lost);
  (index < fields.size() ? fields[index] : fields.emplace_back()) = declaration;
  std::erase_if(fields, [](const Value& field) { return field.is_null(); });
  const std::string& name = declaration["name"].text();

  Problems problems;
  std::shared_ptr<const Schema> alone;
  if (!declaration.is_null()) {
    if (std::ranges::count(fields, name, [](const Value& field) { return field["name"].text(); }) > 1)
      return "Each field needs a name of its own.";
    if (fields.size() > kMostOwnFields) return "The component has all the fields that it can.";
    const auto schemas = declare_own_components(
        Value::object({{component, Value::object({{"fields", Value::list({declaration})}})}}), problems);
    if (!problems.empty()) return problems.front().message;
    alone = schemas.front();
  }
  whole.set("fields", Value::list(std::move(fields)));

  const auto change = [&](Draft& draft) {
    draft.level.components.set(component, whole);
    if (!old_name.empty())
      follow_field_in_rules(document, {.component = component, .field = old_name}, name, lost, draft.level);
    edit_every_spec(draft.level, [&](EntitySpec& spec) {
      Value* values = spec.components.find(component);
      if (values == nullptr || values->find(old_name) == nullptr) return;
      follow_choice(values->find(old_name), lost);
      Row row = alone ? alone->defaults : Row();
      if (!alone || write_field(alone->fields.front(), row.data(), (*values)[old_name])) return values->erase(old_name);
      rename_key(*values, old_name, name);
    });
  };
  document.edit(declaration.is_null() ? "Delete field" : "Define field", change, gesture);
  return std::nullopt;
}

}  // namespace gridwright::editor
