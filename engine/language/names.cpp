#include "engine/language/names.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>

#include "engine/base/spelling.hpp"
#include "engine/base/text.hpp"
#include "engine/rules/basics.hpp"

namespace gridwright::language {
namespace {

constexpr int kDeepestBase = 64;

const Schema* component_called(const Vocabulary& vocabulary, std::string_view name) {
  const std::vector<const Schema*>& all = vocabulary.components;
  auto found = std::ranges::find(all, name, &Schema::name);
  if (found == all.end())
    found = std::ranges::find(all, lower_case(name), [](const Schema* schema) { return lower_case(schema->name); });
  return found != all.end() ? *found : nullptr;
}

}  // namespace

Names::Names(Program& program, Diagnostics& diagnostics) : program_(&program), diagnostics_(&diagnostics) {
  const std::vector<KindInfo>& kinds = program.vocabulary.kinds;
  for (std::uint32_t i = 0; i < kinds.size(); ++i) {
    kinds_[kinds[i].name.text()] = static_cast<int>(i);
    program.kind_numbers.add(std::bit_cast<std::uintptr_t>(kinds[i].name), i);
  }
  for (std::size_t i = 0; i < kinds.size(); ++i)
    kinds_.try_emplace(lower_case(kinds[i].name.text()), static_cast<int>(i));
  for (const Definition& definition : program.script.definitions) define(definition);
  define_player();
  define_layers();
}

/// From the kind itself. Prefabs that hide built-in ones can make a ring of names, so the walk is bounded.
template <class Visit>
void Names::each_ancestor(int kind, Visit visit) const {
  for (int depth = 0; kind >= 0 && depth <= kDeepestBase; ++depth) {
    visit(static_cast<std::size_t>(kind));
    // A game's object is not what the built-in prefabs of its name build on.
    kind = program_->script.game != nullptr ? -1 : program_->vocabulary.kinds[static_cast<std::size_t>(kind)].base;
  }
}

int Names::bit_of(const Schema& component, Span where) {
  std::vector<const Schema*>& named = program_->named_components;
  if (const auto found = std::ranges::find(named, &component); found != named.end())
    return static_cast<int>(found - named.begin());
  if (named.size() == kMostNamedComponents) {
    diagnostics_->error(where, fmt::format("rules can name at most {} components", kMostNamedComponents));
    return 0;
  }
  named.push_back(&component);
  program_->layer_of_component.push_back(-1);
  return static_cast<int>(named.size()) - 1;
}

int Names::add_atom(int kind, const Schema* component, Span where) {
  const auto [entry, is_new] = atoms_.try_emplace({kind, component}, static_cast<int>(meanings_.size()));
  if (is_new) {
    meanings_.push_back(
        {.name = kind >= 0 ? program_->vocabulary.kinds[static_cast<std::size_t>(kind)].name.text() : component->name,
         .members = {entry->second},
         .kind = kind,
         .component = component != nullptr ? bit_of(*component, where) : -1});
  }
  return entry->second;
}

std::optional<int> Names::lookup(const Name& name) {
  const std::string lower = lower_case(name.text);
  if (const auto group = groups_.find(lower); group != groups_.end()) return group->second;
  const Vocabulary& vocabulary = program_->vocabulary;
  auto kind = kinds_.find(name.text);
  if (kind == kinds_.end()) kind = kinds_.find(lower);
  if (kind != kinds_.end()) {
    const KindInfo& info = vocabulary.kinds[static_cast<std::size_t>(kind->second)];
    return add_atom(kind->second, info.stands_for_component ? component_called(vocabulary, info.name.text()) : nullptr,
                    name.span);
  }
  if (program_->script.game != nullptr) return std::nullopt;
  if (const Schema* schema = component_called(vocabulary, name.text)) return add_atom(-1, schema, name.span);
  if (lower == "player") return lookup({schema_of<Agent>().name, name.span});
  return std::nullopt;
}

std::optional<int> Names::find(const Name& name, const std::function<std::vector<std::string>()>& others) {
  const std::optional<int> found = lookup(name);
  if (found || diagnostics_->is_full()) return found;
  if (program_->script.game != nullptr) {
    diagnostics_->error(name.span,
                        fmt::format("{} needs a prefab for each of its objects, named in lower case", name.text));
    return found;
  }
  const auto is_it = [&](const Definition& each) { return lower_case(each.name.text) == lower_case(name.text); };
  const std::vector<Definition>& definitions = program_->script.definitions;
  if (const auto later = std::ranges::find_if(definitions, is_it); later != definitions.end()) {
    diagnostics_->error(name.span, fmt::format("the group {} on line {} is not ready: a group must have no errors, and "
                                               "come before any group that has it",
                                               name.text, later->name.span.line));
    return found;
  }
  std::vector<std::string> valid = others ? others() : std::vector<std::string>();
  const bool may_be_action = std::ranges::count(valid, "action") > 0;
  for (const auto& [group, meaning] : groups_) valid.push_back(group);
  for (const KindInfo& kind : program_->vocabulary.kinds) valid.push_back(kind.name.text());
  for (const Schema* schema : program_->vocabulary.components) valid.push_back(schema->name);
  valid.emplace_back("player");
  std::string message = unknown_name("name", name.text, valid);
  if (lower_case(name.text) == "background") {
    message = unknown_name("name", name.text, {}) + "; a cell needs no background, and an empty one matches anything";
  } else if (may_be_action && !likely_slip("name", name.text, valid)) {
    message += fmt::format(". If it is an action, add the line: action {}", lower_case(name.text));
  }
  diagnostics_->error(name.span, message);
  return found;
}

const Schema* Names::component(const Name& name) {
  if (const Schema* schema = component_called(program_->vocabulary, name.text)) return schema;
  if (lower_case(name.text) == schema_of<Position>().name) return &schema_of<Position>();
  if (diagnostics_->is_full()) return nullptr;
  std::vector<std::string> valid{schema_of<Position>().name};
  for (const Schema* schema : program_->vocabulary.components) {
    if (!schema->fields.empty()) valid.push_back(schema->name);
  }
  diagnostics_->error(name.span, unknown_name("component", name.text, valid));
  return nullptr;
}

void Names::define(const Definition& definition) {
  const Span span = definition.name.span;
  const std::string name = lower_case(definition.name.text);
  if (groups_.contains(name)) return diagnostics_->error(span, fmt::format("the group {} is defined twice", name));
  Meaning group{.name = definition.name.text, .is_group = true, .is_aggregate = definition.is_aggregate};
  std::vector<bool> is_member;
  for (const Name& written : definition.members) {
    const std::optional<int> member = find(written);
    if (!member) return;
    const Meaning& part = (*this)[*member];
    if (definition.members.size() == 1) group.is_aggregate = part.is_aggregate;
    if (part.is_group && part.is_aggregate != group.is_aggregate)
      return diagnostics_->error(written.span, "a group made with or and one made with and cannot be in each other");
    is_member.resize(meanings_.size());
    for (const int atom : part.members) {
      if (!is_member[static_cast<std::size_t>(atom)]) group.members.push_back(atom);
      is_member[static_cast<std::size_t>(atom)] = true;
    }
    if (group.members.size() > kMostMembers)
      return diagnostics_->error(span, fmt::format("a group can have at most {} members", kMostMembers));
  }
  const bool is_synonym = group.members.size() == 1;
  groups_[name] = is_synonym ? group.members.front() : static_cast<int>(meanings_.size());
  if (!is_synonym) meanings_.push_back(std::move(group));
}

void Names::define_player() {
  const Span first_line{1};
  if (!groups_.contains("player")) {
    // A prefab of this name says who plays, unless it is just an agent.
    const auto kind = kinds_.find("player");
    if (kind == kinds_.end() || program_->is_blank() ||
        std::ranges::count(program_->vocabulary.kinds[static_cast<std::size_t>(kind->second)].components,
                           &schema_of<Agent>()) > 0) {
      return;
    }
  }
  const int player = *lookup({"player", first_line});
  for (const int part : (*this)[player].is_aggregate ? (*this)[player].members : std::vector{player}) {
    program_->player.push_back(selector_of(part, first_line));
    program_->selectors[static_cast<std::size_t>(program_->player.back())].has_plane = true;
  }
}

void Names::define_layers() {
  std::vector<int> listed(program_->vocabulary.kinds.size(), -1);
  int layer = 0;
  int rank = 0;
  for (const std::vector<Name>& names : program_->script.layers) {
    if (layer == kMostLayers) {
      diagnostics_->error(names.front().span, fmt::format("there can be at most {} layers", kMostLayers));
      break;
    }
    for (const Name& name : names) {
      const std::optional<int> meaning = find(name);
      if (!meaning) continue;
      for (const int member : (*this)[*meaning].members) {
        Meaning& atom = meanings_[static_cast<std::size_t>(member)];
        atom.rank = rank++;
        (atom.component >= 0 ? program_->layer_of_component[static_cast<std::size_t>(atom.component)]
                             : listed[static_cast<std::size_t>(atom.kind)]) = layer;
      }
    }
    ++layer;
  }
  program_->has_layers = layer > 0;
  program_->layer_of_kind.assign(listed.size(), -1);
  for (std::size_t kind = 0; kind < listed.size(); ++kind) {
    int& nearest = program_->layer_of_kind[kind];
    each_ancestor(static_cast<int>(kind), [&](std::size_t each) { nearest = nearest >= 0 ? nearest : listed[each]; });
  }
}

int Names::selector_of(int meaning, Span where) {
  Meaning& wanted = meanings_[static_cast<std::size_t>(meaning)];
  if (wanted.selector >= 0) return wanted.selector;
  if (selected_.size() == kMostSelectors) {
    diagnostics_->error(where, fmt::format("rules can use at most {} different names", kMostSelectors));
    return 0;
  }
  program_->selectors.push_back({wanted.name});
  selected_.push_back(meaning);
  return wanted.selector = static_cast<int>(selected_.size()) - 1;
}

const std::set<int>& Names::layers_of(int meaning) const {
  const auto [known, is_new] = layers_.try_emplace(meaning);
  if (!is_new) return known->second;
  for (const int member : (*this)[meaning].members) {
    const Meaning& atom = (*this)[member];
    known->second.insert(atom.kind >= 0 ? program_->layer_of(program_->class_of_kind(atom.kind))
                                        : program_->layer_of_component[static_cast<std::size_t>(atom.component)]);
  }
  return known->second;
}

int Names::layer_of(int meaning) const {
  if (!program_->has_layers) return -1;
  const std::set<int>& layers = layers_of(meaning);
  return layers.size() == 1 ? *layers.begin() : kSeveral;
}

bool Names::has_member_on(int meaning, int layer) const { return layer >= 0 && layers_of(meaning).contains(layer); }

bool Names::is_within(int meaning, int other) const {
  const auto [known, is_new] = within_.try_emplace({meaning, other});
  if (!is_new) return known->second;
  const std::vector<int>& outer = (*this)[other].members;
  return known->second = std::ranges::all_of((*this)[meaning].members, [&](int inner) {
           bool is_there = std::ranges::count(outer, inner) > 0;
           // Any piece can lose or gain a component, so only prefabs are sure.
           each_ancestor((*this)[inner].component < 0 ? (*this)[inner].kind : -1, [&](std::size_t kind) {
             const auto atom = atoms_.find({static_cast<int>(kind), nullptr});
             is_there = is_there || (atom != atoms_.end() && std::ranges::count(outer, atom->second) > 0);
           });
           return is_there;
         });
}

void Names::finish() {
  const std::size_t kinds = program_->vocabulary.kinds.size();
  std::vector<std::vector<std::size_t>> naming(kinds);
  program_->planes_of_kind.resize(kinds);
  program_->planes_of_component.resize(program_->named_components.size());
  for (std::size_t number = 0; number < selected_.size(); ++number) {
    Selector& selector = program_->selectors[number];
    selector.kinds.resize(kinds / 64 + 1);
    for (const int member : (*this)[selected_[number]].members) {
      const Meaning& atom = (*this)[member];
      if (atom.component < 0) {
        naming[static_cast<std::size_t>(atom.kind)].push_back(number);
        continue;
      }
      selector.components |= Word{1} << atom.component;
      if (selector.has_plane)
        program_->planes_of_component[static_cast<std::size_t>(atom.component)].push_back(static_cast<int>(number));
    }
  }
  for (std::size_t kind = 0; kind < kinds; ++kind) {
    each_ancestor(static_cast<int>(kind), [&](std::size_t ancestor) {
      for (const std::size_t number : naming[ancestor]) {
        Selector& selector = program_->selectors[number];
        if (selector.has_plane && !selector.matches({static_cast<int>(kind)}))
          program_->planes_of_kind[kind].push_back(static_cast<int>(number));
        selector.kinds[kind / 64] |= Word{1} << (kind % 64);
      }
    });
  }
}

}  // namespace gridwright::language
