#include "app/editor/model/definition_transfer.hpp"

#include <algorithm>
#include <set>

#include "app/editor/model/specs.hpp"
#include "app/editor/model/tags.hpp"
#include "engine/base/json.hpp"
#include "engine/level/spawns.hpp"

namespace gridwright::editor {
namespace {

Value without_help(Value declaration) {
  declaration.erase("help");
  if (Value* fields = declaration.find("fields")) {
    for (Value& field : fields->items()) field.erase("help");
  }
  return declaration;
}

bool spawns_anything(const Piece& piece) {
  bool spawns = false;
  each_spawn(piece,
             [&](const Schema& /*schema*/, const Field& /*field*/, const std::string& /*name*/) { spawns = true; });
  return spawns;
}

}  // namespace

void copy_definitions(Level& fragment, const Level& source, const Resolver& resolver) {
  if (source.prefabs.empty() && source.components.members().empty()) return;
  std::set<std::string> seen;
  std::vector<std::string> waiting;
  const auto need_prefab = [&](const std::string& name) {
    if (seen.insert(name).second) waiting.push_back(name);
  };
  const SpecEdit need = [&](EntitySpec& spec) {
    for (const auto& [name, fields] : spec.components.members()) {
      if (const Value* declaration = source.components.find(name)) fragment.components.set(name, *declaration);
    }
    need_prefab(spec.prefab);
    edit_spawned(spec, resolver, need_prefab);
  };
  edit_every_spec(fragment, need);
  while (!waiting.empty()) {
    const std::string name = std::move(waiting.back());
    waiting.pop_back();
    if (const Prefab* own = source.find_prefab(name)) {
      EntitySpec definition = own->spec;
      edit_nested(definition, need);
    }
    // A game's built-in may spawn one of the level's.
    if (const Piece* piece = resolver.prefab(name))
      each_spawn(*piece,
                 [&](const Schema& /*schema*/, const Field& /*field*/, const auto& next) { need_prefab(next); });
  }
  for (const Prefab& prefab : source.prefabs) {
    if (seen.contains(prefab.name)) fragment.prefabs.push_back(prefab);
  }
}

DefinitionTransfer::DefinitionTransfer(const Level& source, Level& target, const Resolver& known)
    : source_(&source), target_(&target), from_(source, known.catalog()), known_(&known) {}

void DefinitionTransfer::translate(EntitySpec& spec) {
  spec.prefab = prefab_name(spec.prefab);
  edit_spawned(spec, from_, [this](std::string& name) { name = prefab_name(name); });
  for (Value::Member& component : spec.components.members()) component.key = component_name(component.key);
}

EntitySpec DefinitionTransfer::translated(EntitySpec spec) {
  edit_nested(spec, [this](EntitySpec& each) { translate(each); });
  return spec;
}

std::string DefinitionTransfer::prefab_name(const std::string& name) {
  // A name stays if the source does not know it, or if its prefabs lead to each other without end.
  const auto [entry, is_new] = prefab_names_.try_emplace(name, name);
  const Piece* piece = from_.prefab(name);
  if (is_new && piece != nullptr && depth_ <= 2 * kDeepestNesting) {
    ++depth_;
    entry->second = bring_prefab(name, *piece);
    --depth_;
  }
  return entry->second;
}

std::string DefinitionTransfer::bring_prefab(const std::string& name, const Piece& piece) {
  const bool is_built_in = source_->find_prefab(name) == nullptr && target_->find_prefab(name) == nullptr;
  if (is_built_in && !spawns_anything(piece)) return name;
  const Value meaning = translated(written_out(piece)).components;
  const auto means_another = [&](const std::string& candidate) {
    const Piece* there = known_->prefab(candidate);
    return there != nullptr ? written_out(*there).components != meaning : target_->find_prefab(candidate) != nullptr;
  };
  const auto choose_name = [&] {
    // The tag follows from the meaning, so a second paste finds the first one's prefab.
    return means_another(name) ? tagged(name, Hash().add(to_json(meaning)), means_another) : name;
  };
  if (std::string same = choose_name(); known_->prefab(same) != nullptr) return same;
  // This may add prefabs, and so take the name that was free.
  EntitySpec definition = definition_for(name, piece);
  std::string chosen = choose_name();
  if (known_->prefab(chosen) == nullptr) target_->prefabs.push_back({chosen, std::move(definition)});
  return chosen;
}

EntitySpec DefinitionTransfer::definition_for(const std::string& name, const Piece& piece) {
  const Prefab* own = source_->find_prefab(name);
  if (own != nullptr && own->spec.prefab != name) return translated(own->spec);
  if (own != nullptr && target_->find_prefab(name) == nullptr) {
    // It builds on the built-in of its name, which the target has too.
    EntitySpec changes = own->spec;
    changes.prefab.clear();
    changes = translated(std::move(changes));
    changes.prefab = name;
    return changes;
  }
  // The target has put its own in the built-in's place, so there is nothing to build on.
  Piece whole = piece;
  whole.prefab.clear();
  return translated(from_.shorten(whole));
}

std::string DefinitionTransfer::component_name(const std::string& name) {
  const auto [entry, is_new] = component_names_.try_emplace(name);
  if (is_new) entry->second = bring_component(name);
  return entry->second;
}

std::string DefinitionTransfer::bring_component(const std::string& name) {
  const auto is_own = [&](const Resolver& resolver) {
    return std::ranges::any_of(resolver.own_components(), [&](const auto& schema) { return schema->name == name; });
  };
  Value& declared = target_->components;
  if (!is_own(from_)) {
    if (from_.component(name) == nullptr || !is_own(*known_)) return name;
    // The target's own component hides this built-in, which has no other name. So the target's gives way.
    const std::string moved = tagged(name, {}, [&](const std::string& each) { return declared.find(each) != nullptr; });
    rename_key(declared, name, moved);
    edit_every_spec(*target_, [&](EntitySpec& spec) { rename_key(spec.components, name, moved); });
    return name;
  }
  const Value meaning = without_help(source_->components[name]);
  const auto means_another = [&](const std::string& candidate) {
    const Value* there = declared.find(candidate);
    return there != nullptr ? without_help(*there) != meaning : known_->component(candidate) != nullptr;
  };
  std::string chosen = means_another(name) ? tagged(name, Hash().add(to_json(meaning)), means_another) : name;
  if (declared.find(chosen) == nullptr) declared.set(chosen, source_->components[name]);
  return chosen;
}

}  // namespace gridwright::editor
