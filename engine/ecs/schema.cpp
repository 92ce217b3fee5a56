#include "engine/ecs/schema.hpp"

#include <algorithm>
#include <atomic>

namespace gridwright {
namespace {

constinit std::atomic<ComponentId> type_count = 0;

}  // namespace

ComponentId next_component_id() { return type_count++; }
ComponentId component_type_count() { return type_count; }

Field Field::range(double low, double high) && {
  minimum = low;
  maximum = high;
  return std::move(*this);
}

Field Field::one_of(std::vector<std::int64_t> values) && {
  allowed = std::move(values);
  return std::move(*this);
}

Field Field::named(std::vector<std::string> names) && {
  choices = std::move(names);
  return std::move(*this);
}

Field Field::as(FieldType other) && {
  type = other;
  return std::move(*this);
}

Field Field::unturned() && {
  turns = false;
  return std::move(*this);
}

Field Field::both_ways() && {
  mutual = true;
  return std::move(*this);
}

Field Field::changing_target() && {
  changes_target = true;
  return std::move(*this);
}

Field Field::shown_as(Widget control) && {
  widget = control;
  return std::move(*this);
}

Field Field::listing(std::string item, std::size_t most) && {
  item_name = std::move(item);
  most_items = most;
  return std::move(*this);
}

Field Field::since(int version) && {
  file_version = version;
  return std::move(*this);
}

Field Field::naming_prefab() && {
  names_prefab = true;
  return std::move(*this);
}

const Field* Schema::find(std::string_view field_name) const {
  const auto found = std::ranges::find(fields, field_name, &Field::name);
  return found == fields.end() ? nullptr : &*found;
}

std::vector<std::string> Schema::field_names() const {
  std::vector<std::string> names;
  names.reserve(fields.size());
  for (const Field& each : fields) names.push_back(each.name);
  return names;
}

bool Schema::equal(const Word* a, const Word* b) const {
  return std::ranges::all_of(fields, [&](const Field& each) {
    return each.size == 0 || std::memcmp(reinterpret_cast<const char*>(a) + each.offset,
                                         reinterpret_cast<const char*>(b) + each.offset, each.size) == 0;
  });
}

}  // namespace gridwright
