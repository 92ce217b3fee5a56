#include "engine/rules/ruleset.hpp"

#include <algorithm>

#include "engine/base/throw_or_abort.hpp"

namespace gridwright {
namespace {

template <class Named>
const Named* find_named(const std::vector<Named>& all, std::string_view name) {
  const auto found = std::ranges::find(all, name, &Named::name);
  return found == all.end() ? nullptr : &*found;
}

void require(bool holds, std::string_view name, const char* complaint) {
  if (!holds) throw_or_abort(std::invalid_argument(std::string(name) + complaint));
}

template <class Named>
void add_named(std::vector<Named>& all, Named entry) {
  require(find_named(all, entry.name) == nullptr, entry.name, " is registered twice");
  all.push_back(std::move(entry));
}

template <class Named>
void replace_named(std::vector<Named>& all, Named entry) {
  const auto found = std::ranges::find(all, entry.name, &Named::name);
  if (found != all.end()) *found = std::move(entry);
}

}  // namespace

std::vector<Lack> Objective::lacks_in(const State& state) const {
  std::vector<Lack> found;
  if (lacks != nullptr) {
    lacks(state, found);
  } else if (lacks_with_data) {
    lacks_with_data(state, found);
  }
  return found;
}

void Ruleset::add_own_component(std::shared_ptr<const Schema> schema) {
  std::erase(components_, find_component(schema->name));
  components_.push_back(own_components_.emplace_back(std::move(schema)).get());
}

void Ruleset::set_promises(std::string_view system, SystemPromises promises) {
  const auto found = std::ranges::find(systems_, system, &System::name);
  require(found != systems_.end(), system, " is not a registered system");
  found->promises = promises;
}

void Ruleset::add_component(const Schema& schema) {
  require(find_component(schema.name) == nullptr, schema.name, " is registered twice");
  components_.push_back(&schema);
}

void Ruleset::add_system(System system) { add_named(systems_, std::move(system)); }
void Ruleset::add_move(MoveFunction move) { add_named(moves_, std::move(move)); }
void Ruleset::add_objective(Objective objective) { add_named(objectives_, std::move(objective)); }

void Ruleset::replace_system(System system) { replace_named(systems_, std::move(system)); }
void Ruleset::replace_objective(Objective objective) { replace_named(objectives_, std::move(objective)); }

void Ruleset::place_first(Phase phase, Placement placement) {
  place_last(phase, std::move(placement));
  std::vector<Placement>& order = phases_.at(static_cast<std::size_t>(phase));
  std::rotate(order.begin(), order.end() - 1, order.end());
}

void Ruleset::place_last(Phase phase, Placement placement) {
  require(find_system(placement.system) != nullptr, placement.system, " is not a registered system");
  require(phase != Phase::settle || find_system(placement.system)->watches(), placement.system, " has no watch");
  phases_.at(static_cast<std::size_t>(phase)).push_back(std::move(placement));
}

void Ruleset::place_after(Phase phase, std::string_view existing, Placement placement) {
  std::vector<Placement>& order = phases_.at(static_cast<std::size_t>(phase));
  const auto index = std::ranges::find(order, existing, &Placement::system) - order.begin();
  require(index < std::ssize(order), existing, " is not in that phase");
  place_last(phase, std::move(placement));
  std::rotate(order.begin() + index + 1, order.end() - 1, order.end());
}

const Schema* Ruleset::find_component(std::string_view name) const {
  const auto found = std::ranges::find(components_, name, &Schema::name);
  return found == components_.end() ? nullptr : *found;
}

const System* Ruleset::find_system(std::string_view name) const { return find_named(systems_, name); }
const MoveFunction* Ruleset::find_move(std::string_view name) const { return find_named(moves_, name); }
const Objective* Ruleset::find_objective(std::string_view name) const { return find_named(objectives_, name); }

}  // namespace gridwright
