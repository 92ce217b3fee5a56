#include "engine/interchange/foreign/ids.hpp"

#include <fmt/core.h>

#include "engine/interchange/foreign/properties.hpp"
#include "engine/interchange/foreign/property_values.hpp"

namespace gridwright::foreign {
namespace {

std::set<std::string> names_of_links(const Resolver& resolver) {
  std::set<std::string> names;
  for (const Schema* schema : resolver.components()) {
    for (const Field& field : schema->fields) {
      if (field.type == FieldType::link) names.insert(field.name);
    }
  }
  return names;
}

/// A number that may be a reference is one only under the name of a link.
void gather_keys(const Value& value, const std::set<std::string>& links, std::set<std::string>& keys) {
  if (const std::string* key = referenced_key(value)) keys.insert(*key);
  for (const Value& item : value.items()) gather_keys(item, links, keys);
  if (!is_class_value(value)) return;
  for (const auto& [name, member] : value.members()) {
    const Value* second = second_reading(member);
    gather_keys(second != nullptr && links.contains(snake_case(name)) ? *second : member, links, keys);
  }
}

}  // namespace

Ids::Ids(const Map& map, const std::vector<Match>& matches, const Resolver& resolver) : ids_(matches.size()) {
  const std::set<std::string> links = names_of_links(resolver);
  std::set<std::string> wanted;
  std::set<std::string> names;
  gather_keys(map.properties.values, links, wanted);
  for (const Thing& thing : map.things) {
    names.insert(thing.name);
    gather_keys(thing.properties.values, links, wanted);
    gather_keys(thing.layer_properties.values, links, wanted);
  }
  std::map<std::string, int> uses;
  for (std::size_t i = 0; i < matches.size(); ++i) {
    const Thing& thing = map.things[i];
    if (thing.is_tile() || matches[i].is_left_out() || (thing.name.empty() && !wanted.contains(thing.key))) continue;
    const std::string stem = thing.name.empty() ? snake_case(matches[i].kind) : thing.name;
    if (!thing.name.empty() && !all_.contains(stem)) {
      uses.try_emplace(stem, 1);
      ids_[i] = stem;
    }
    while (ids_[i].empty()) {
      const std::string id = fmt::format("{}_{}", stem, ++uses[stem]);
      if (names.insert(id).second) ids_[i] = id;
    }
    id_of_key_[thing.key] = ids_[i];
    all_.insert(ids_[i]);
  }
}

const std::string* Ids::of_key(const std::string& key) const {
  const auto found = id_of_key_.find(key);
  return found == id_of_key_.end() ? nullptr : &found->second;
}

}  // namespace gridwright::foreign
