#include "engine/level/size_estimate.hpp"

#include <fmt/core.h>

#include "engine/base/json.hpp"
#include "engine/base/json_size.hpp"
#include "engine/level/resolver.hpp"

namespace gridwright {
namespace {

constexpr double kEntityBytes = 1024;
constexpr double kValueBytes = 128;
constexpr double kFieldBytes = 16;

double long_text_bytes(std::string_view text) {
  constexpr std::size_t kShort = 64;
  return text.size() > kShort ? static_cast<double>(text.size()) : 0;
}

SizeEstimate size_of_data(const Value& value) {
  const JsonSize size = json_size(value);
  return {0, static_cast<double>(size.values) * kValueBytes + static_cast<double>(size.text_bytes),
          long_text_bytes(value.text())};
}

}  // namespace

SizeEstimate& SizeEstimate::operator+=(const SizeEstimate& other) {
  return *this = {entities + other.entities, bytes + other.bytes, bytes_per_cell + other.bytes_per_cell};
}

SizeEstimator::SizeEstimator(const Level& level) : level_(&level) {
  for (const Prefab& prefab : level.prefabs) waiting_.emplace(prefab.name, &prefab.spec);
  for (const auto& [name, declaration] : level.components.members())
    own_fields_.emplace(name, declaration["fields"].items().size());
}

/// A built-in or unknown prefab is one entity. So is one in a circle or too deep, which validation reports.
SizeEstimate SizeEstimator::of_prefab(std::string_view name) {
  const SizeEstimate one{1, kEntityBytes + long_text_bytes(name), 0};
  if (const auto known = prefabs_.find(name); known != prefabs_.end()) return known->second;
  const auto waiting = waiting_.find(name);
  if (waiting == waiting_.end() || depth_ >= kDeepestNesting) return one;
  const auto [own_name, spec] = *waiting;
  waiting_.erase(waiting);
  ++depth_;
  SizeEstimate estimate = of(*spec);
  --depth_;
  estimate.bytes += long_text_bytes(name);
  return prefabs_[own_name] = estimate;
}

SizeEstimate SizeEstimator::of_parts(std::string_view prefab, const Value& components) {
  SizeEstimate estimate = of_prefab(prefab);
  for (const auto& [name, fields] : components.members()) {
    const auto own = own_fields_.find(name);
    const double declared = own != own_fields_.end() ? static_cast<double>(own->second) : 0;
    estimate += {0, (1 + declared) * kValueBytes + long_text_bytes(name), declared * kFieldBytes};
    if (!fields.is_object()) estimate += size_of_data(fields);
    for (const auto& [key, value] : fields.members()) {
      estimate.bytes += long_text_bytes(key);
      if ((name == "inventory" || name == "status") && value.is_list()) {
        for (const Value& held : value.items()) estimate += of(held);
      } else {
        estimate += size_of_data(value);
      }
    }
  }
  return estimate;
}

SizeEstimate SizeEstimator::of(const Value& entity) {
  SizeEstimate estimate = of_parts(entity["prefab"].text(), entity["components"]);
  return estimate += {0, 0, long_text_bytes(entity["id"].text())};
}

SizeEstimate SizeEstimator::of(const EntitySpec& spec) {
  SizeEstimate estimate = of_parts(spec.prefab, spec.components);
  if (!spec.unread.members().empty()) estimate += size_of_data(spec.unread);
  return estimate += {0, 0, long_text_bytes(spec.id)};
}

const SizeEstimate& SizeEstimator::of(const Stack& stack) {
  const auto [entry, is_new] = stacks_.try_emplace(stack.identity());
  for (std::size_t i = 0; is_new && i < stack.size(); ++i) entry->second += of(stack[i]);
  return entry->second;
}

std::optional<Error> SizeEstimator::check() {
  SizeEstimate total;
  for (const Prefab& prefab : level_->prefabs) {
    total.bytes += of_prefab(prefab.name).bytes;
    if (auto why = excess(total)) return Error{"", pointer_to("/prefabs", prefab.name), *std::move(why)};
  }
  level_->board.each_stack([&](Cell /*cell*/, const Stack& stack) {
    const SizeEstimate& estimate = of(stack);
    total += {estimate.entities, 0, estimate.bytes_per_cell};
  });
  for (const auto& [identity, estimate] : stacks_) total.bytes += estimate.bytes;
  if (auto why = excess(total)) return Error{"", "", *std::move(why)};
  return std::nullopt;
}

SizeEstimate plain_entities(std::size_t count) { return {0, static_cast<double>(count) * kEntityBytes, 0}; }

std::optional<std::string> excess(const SizeEstimate& total) {
  if (total.entities > double{kMostEntities}) return fmt::format("the level has more than {} entities", kMostEntities);
  if (total.bytes + total.bytes_per_cell <= double{kLargestUnfolded}) return std::nullopt;
  return fmt::format("with its prefabs filled in, the level would take more than {} MB of memory",
                     kLargestUnfolded >> 20U);
}

}  // namespace gridwright
