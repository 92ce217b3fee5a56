#include "engine/rules/counters.hpp"

#include <fmt/core.h>

#include "engine/base/text.hpp"
#include "engine/rules/turn.hpp"

namespace gridwright {
namespace {

template <class T, Symbol T::*Name>
std::optional<std::string> check_name(const Word* row) {
  if (trim((from_row<T>(row).*Name).text()).empty()) return "the counter's name must not be blank";
  return std::nullopt;
}

std::optional<std::string> check_counter(const Word* row) {
  const auto counter = from_row<Counter>(row);
  if (counter.min > counter.max) return fmt::format("min {} is more than max {}", counter.min, counter.max);
  if (counter.amount < counter.min || counter.amount > counter.max) {
    return fmt::format("amount must be from min {} to max {}, not {}", counter.min, counter.max, counter.amount);
  }
  return check_name<Counter, &Counter::name>(row);
}

/// The name is not a member's initialiser, since every row that is read would then intern it.
template <class T>
Schema for_energy(Schema schema, decltype(Schema::check) check) {
  schema.defaults = to_row(T{Symbol("energy")});
  schema.check = check;
  return schema;
}

}  // namespace

Schema Counter::declare() {
  return for_energy<Counter>(
      describe<Counter>("counter", "A number, such as energy, that moves and tolls spend and refills raise.", {},
                        {field("name", &Counter::name, "What tolls, refills and triggers call it."),
                         field("amount", &Counter::amount, "What it stands at."),
                         field("min", &Counter::min, "A step that would take it lower is refused."),
                         field("max", &Counter::max, "A refill that would take it higher is left lying."),
                         field("move_cost", &Counter::move_cost, "Taken for each action in which the agent steps.")
                             .range(0, kLargestAmount)}),
      check_counter);
}

Schema Toll::declare() {
  return for_energy<Toll>(
      describe<Toll>("toll", "The agent pays to step onto it, or is kept out.", {.still = true, .unordered = true},
                     {field("counter", &Toll::counter, "The name of the counter that pays."),
                      field("amount", &Toll::amount, "Taken at each step onto it.").range(0, kLargestAmount)}),
      check_name<Toll, &Toll::counter>);
}

Schema Refill::declare() {
  return for_energy<Refill>(
      describe<Refill>("refill", "Is used up under the agent, if its counter has room for all of it.", {},
                       {field("counter", &Refill::counter, "The name of the counter that it raises."),
                        field("amount", &Refill::amount, "What it adds.").range(0, kLargestAmount)}),
      check_name<Refill, &Refill::counter>);
}

Entity find_counter(const World& world, Symbol name) {
  for (const auto [entity, counter] : world.view<Counter>()) {
    if (counter.name == name) return entity;
  }
  return {};
}

std::vector<Counter> counters_of(const World& world) {
  std::vector<Counter> counters;
  for (const auto [entity, counter] : world.view<Counter>()) {
    if (find_counter(world, counter.name) == entity) counters.push_back(counter);
  }
  return counters;
}

void add_counters(Ruleset& rules) { rules.add_components<Counter, Toll, Refill>(); }

}  // namespace gridwright
