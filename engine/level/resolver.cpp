#include "engine/level/resolver.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <functional>

#include "engine/base/json.hpp"
#include "engine/base/text.hpp"
#include "engine/ecs/field_value.hpp"
#include "engine/level/looks.hpp"
#include "engine/level/own_components.hpp"
#include "engine/level/traits.hpp"

namespace gridwright {
namespace {

/// Suggesting a name costs a pass over all names, which a file full of mistakes must not multiply without end.
constexpr std::size_t kMostSuggestions = 200;

const Piece* find_piece(const std::map<std::string, Piece, std::less<>>& pieces, std::string_view name) {
  const auto found = pieces.find(name);
  return found == pieces.end() ? nullptr : &found->second;
}

int depth_of(const Piece& piece) {
  int deepest = 0;
  for (const Piece::Holding& holding : piece.held) deepest = std::max(deepest, depth_of(holding.piece));
  return deepest + 1;
}

/// Stores one field's value, or reports why not and returns null.
const Field* merge_field(const Schema& schema, Word* row, const Value::Member& given, const std::string& parent,
                         Problems& problems) {
  const Field* field = schema.find(given.key);
  std::optional<std::string> complaint;
  if (field != nullptr) {
    complaint = write_field(*field, row, given.value);
  } else if (schema.fields.empty()) {
    complaint = fmt::format("{} has no fields, so \"{}\" means nothing", schema.name, given.key);
  } else {
    complaint = unknown_name(schema.name + " field", given.key,
                             problems.size() < kMostSuggestions ? schema.field_names() : std::vector<std::string>());
  }
  if (!complaint) return field;
  problems.push_back({Severity::error, pointer_to(parent, given.key), std::move(*complaint)});
  return nullptr;
}

}  // namespace

/// Merges one spec over its prefab.
class Resolver::Merger {
 public:
  using FindPrefab = std::function<const Piece*(const std::string& name, const std::string& path)>;

  Merger(const Resolver& resolver, Problems& problems, FindPrefab find_prefab)
      : resolver_(&resolver), problems_(&problems), find_prefab_(std::move(find_prefab)) {}

  Piece merge(const EntitySpec& spec, const std::string& path, const Piece* base = nullptr) {
    if (base == nullptr && !spec.prefab.empty()) base = find_prefab_(spec.prefab, pointer_to(path, "prefab"));
    Piece piece = base != nullptr ? *base : Piece{};
    piece.id = spec.id;
    piece.prefab = spec.prefab;
    for (const auto& [key, value] : spec.unread.members()) fail(pointer_to(path, key), unread_complaint(key, value));
    for (const Value::Member& component : spec.components.members()) {
      merge_component(piece, component, pointer_to(path + "/components", component.key));
    }
    if (base == nullptr) resolver_->note_prefab_layer(piece);
    return piece;
  }

  static std::string unknown(std::string_view kind, const std::string& name, const std::vector<std::string>& valid,
                             const Problems& so_far) {
    return so_far.size() < kMostSuggestions ? unknown_name(kind, name, valid) : unknown_name(kind, name, {});
  }

 private:
  void fail(std::string path, std::string message) {
    problems_->push_back({Severity::error, std::move(path), std::move(message)});
  }

  static std::string unread_complaint(const std::string& key, const Value& value) {
    if (key == "id" || key == "prefab") return fmt::format("{} must be text, not {}", key, excerpt(value));
    if (key == "components") return "components must be an object, not " + excerpt(value);
    if (key == "at") return "a prefab or a held entity has no cell of its own";
    return unknown_name("key", key, {"id", "at", "prefab", "components"});
  }

  void merge_component(Piece& piece, const Value::Member& given, const std::string& path) {
    const Schema* schema = resolver_->component(given.key);
    if (schema == nullptr) {
      std::vector<std::string> names;
      for (const Schema* known : resolver_->components_) {
        if (problems_->size() < kMostSuggestions) names.push_back(known->name);
      }
      return fail(path, unknown("component", given.key, names, *problems_));
    }
    if (given.value.is_null()) return piece.remove(*schema);
    if (!given.value.is_object()) {
      return fail(path,
                  fmt::format("{} must be an object of fields, or null, not {}", given.key, excerpt(given.value)));
    }
    Word* row = piece.add(*schema).row.data();
    const std::size_t earlier_problems = problems_->size();
    for (const Value::Member& member : given.value.members()) {
      const Field* field = merge_field(*schema, row, member, path, *problems_);
      if (field == nullptr) continue;
      if (field->type == FieldType::link) piece.set_target(*schema, *field, member.value.text());
      if (field->type == FieldType::held) replace_held(piece, *schema, member.value, pointer_to(path, member.key));
    }
    if (schema->check == nullptr || problems_->size() != earlier_problems) return;
    if (std::optional<std::string> complaint = schema->check(row)) fail(path, std::move(*complaint));
  }

  void replace_held(Piece& piece, const Schema& pocket, const Value& list, const std::string& path) {
    std::erase_if(piece.held, [&](const Piece::Holding& holding) { return holding.pocket == &pocket; });
    std::size_t count = piece.entity_count() - 1;
    for (std::size_t i = 0; i < list.items().size(); ++i) {
      const Value& item = list.items()[i];
      if (!item.is_object()) {
        fail(pointer_to(path, i), "an entity must be an object, not " + excerpt(item));
        continue;
      }
      Piece held = merge(spec_from_value(item), pointer_to(path, i));
      count += held.entity_count();
      if (count > kMostHeld || depth_of(held) >= kDeepestNesting) {
        fail(path, fmt::format("an entity can hold at most {} others, {} deep", kMostHeld, kDeepestNesting));
        break;
      }
      piece.held.push_back({&pocket, std::move(held)});
    }
    std::ranges::stable_sort(piece.held, {}, [](const Piece::Holding& holding) { return holding.pocket->name; });
  }

  const Resolver* resolver_;
  Problems* problems_;
  FindPrefab find_prefab_;
};

Resolver::Resolver(const Level& level, const Catalog& catalog)
    : catalog_(&catalog),
      prefab_specs_(level.prefabs),
      component_declarations_(level.components),
      components_(catalog.rules.components()) {
  for (const Prefab& built_in : catalog.prefabs) {
    Piece piece = resolve(built_in.spec, "built-in prefab " + built_in.name, definition_problems_);
    // Its picture may be borrowed, and says nothing of it.
    if (built_in.spec.prefab.empty()) piece.prefab_layer = Layer::actors;
    piece.prefab_layer = catalog.fixtures.contains(built_in.name) ? Layer::items : layer_of(piece);
    built_ins_[built_in.name] = std::move(piece);
    prefab_names_.push_back(built_in.name);
  }
  own_components_ = declare_own_components(level.components, definition_problems_);
  for (const auto& schema : own_components_) {
    std::erase(components_, component(schema->name));
    components_.push_back(schema.get());
  }
  std::map<std::string_view, const Prefab*> waiting;
  for (const Prefab& own : level.prefabs) {
    if (waiting.emplace(own.name, &own).second && !built_ins_.contains(own.name)) prefab_names_.push_back(own.name);
  }

  // Prefabs may come in any order, so each is resolved when it is first named.
  std::vector<std::string> chain;
  std::size_t entities = 0;
  Merger::FindPrefab find = [&](const std::string& name, const std::string& path) -> const Piece* {
    const auto fail = [&](std::string message) {
      definition_problems_.push_back({Severity::error, path, std::move(message)});
      return nullptr;
    };
    const auto own = waiting.find(name);
    if (own == waiting.end()) {
      return prefab(name) != nullptr ? prefab(name)
                                     : fail(Merger::unknown("prefab", name, prefab_names_, definition_problems_));
    }
    if (std::ranges::count(chain, name) > 0) {
      return fail(fmt::format("prefabs build on each other in a circle: {}, {}", join(chain, ", "), name));
    }
    if (chain.size() >= kDeepestNesting) return fail(fmt::format("prefabs nest more than {} deep", kDeepestNesting));
    if (entities > kMostHeld * 10) return fail(fmt::format("prefabs hold more than {} entities", kMostHeld * 10));
    const EntitySpec& spec = own->second->spec;
    const std::string own_path = pointer_to("/prefabs", name);
    if (!spec.id.empty()) definition_problems_.push_back({Severity::error, own_path + "/id", "a prefab has no id"});
    chain.push_back(name);
    Piece piece = Merger(*this, definition_problems_, find)
                      .merge(spec, own_path, spec.prefab == name ? find_piece(built_ins_, name) : nullptr);
    chain.pop_back();
    waiting.erase(name);
    entities += piece.entity_count() - 1;
    return &(own_prefabs_[name] = std::move(piece));
  };
  for (const Prefab& own : level.prefabs) find(own.name, pointer_to("/prefabs", own.name));
}

bool Resolver::fits(const Level& level) const {
  return level.prefabs == prefab_specs_ && level.components == component_declarations_;
}

Piece Resolver::resolve(const EntitySpec& spec) const {
  Problems ignored;
  const auto find = [this](const std::string& name, const std::string& /*path*/) { return prefab(name); };
  return Merger(*this, ignored, find).merge(spec, "");
}

Piece Resolver::resolve(const EntitySpec& spec, const std::string& path, Problems& problems) const {
  const auto find = [&](const std::string& name, const std::string& where) {
    const Piece* found = prefab(name);
    if (found == nullptr) {
      problems.push_back({Severity::error, where, Merger::unknown("prefab", name, prefab_names_, problems)});
    }
    return found;
  };
  return Merger(*this, problems, find).merge(spec, path);
}

const std::vector<Piece>& Resolver::resolve(const Stack& stack) const {
  if (const auto known = stacks_.find(stack.identity()); known != stacks_.end()) return known->second.pieces;
  // Filed only once it is whole, since the resolver is used again after memory has run out.
  std::vector<Piece> pieces;
  for (const EntitySpec& spec : stack) pieces.push_back(resolve(spec));
  auto& entry = stacks_[stack.identity()];
  entry.keeps_identity = stack;
  entry.pieces = std::move(pieces);
  return entry.pieces;
}

EntitySpec Resolver::shorten(const Piece& piece) const {
  static const Piece nothing;
  const Piece* known = prefab(piece.prefab);
  const Piece& base = known != nullptr ? *known : nothing;
  EntitySpec spec{.id = piece.id, .prefab = known != nullptr ? piece.prefab : ""};
  for (const Piece::Component& inherited : base.components) {
    if (piece.find(inherited.schema->name) == nullptr) spec.remove(inherited.schema->name);
  }
  for (const Piece::Component& component : piece.components) {
    const Schema& schema = *component.schema;
    const Piece::Component* inherited = base.find(schema.name);
    if (inherited == nullptr) spec.add(schema.name);
    for (const Field& field : schema.fields) {
      Value value = piece.value(component, field);
      // By name, because a piece from a state has that state's copy of a level's own schema.
      const Field* twin = inherited != nullptr ? inherited->schema->find(field.name) : nullptr;
      if (value == (twin != nullptr ? base.value(*inherited, *twin) : read_field(field, schema.defaults.data())))
        continue;
      if (field.type == FieldType::held) {
        value.items().clear();
        for (const Piece::Holding& holding : piece.held) {
          if (holding.pocket == &schema) value.items().push_back(spec_to_value(shorten(holding.piece)));
        }
      }
      spec.set(schema.name, field.name, std::move(value));
    }
  }
  return spec;
}

const Piece* Resolver::prefab(std::string_view name) const {
  const Piece* own = find_piece(own_prefabs_, name);
  return own != nullptr ? own : find_piece(built_ins_, name);
}

void Resolver::note_prefab_layer(Piece& piece) const {
  const Piece* model = prefab(piece.prefab);
  if (model == nullptr) model = find_piece(built_ins_, piece.get<Appearance>().value_or(Appearance{}).name.text());
  if (model != nullptr) piece.prefab_layer = model->prefab_layer;
}

const Piece* Resolver::base_of(const Prefab& definition) const {
  return definition.spec.prefab == definition.name ? find_piece(built_ins_, definition.name)
                                                   : prefab(definition.spec.prefab);
}

const Schema* Resolver::component(std::string_view name) const {
  const auto found = std::ranges::find(components_, name, &Schema::name);
  return found == components_.end() ? nullptr : *found;
}

Row resolve_parameters(const Schema* schema, const Value& parameters, const std::string& path, Problems& problems) {
  const Schema none{.name = path.substr(1), .help = ""};
  if (schema == nullptr) schema = &none;
  Row row = schema->defaults;
  for (const Value::Member& member : parameters.members()) merge_field(*schema, row.data(), member, path, problems);
  if (schema->check == nullptr) return row;
  if (std::optional<std::string> complaint = schema->check(row.data())) {
    problems.push_back({Severity::error, path, std::move(*complaint)});
  }
  return row;
}

}  // namespace gridwright
