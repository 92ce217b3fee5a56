#include "engine/pieces/items/counters.hpp"

#include <fmt/core.h>

#include <cstddef>
#include <map>
#include <set>

#include "engine/base/text.hpp"
#include "engine/mechanisms/transactions.hpp"
#include "engine/pieces/hazards/contact.hpp"
#include "engine/pieces/items/effects.hpp"
#include "engine/pieces/kit.hpp"
#include "engine/pieces/signals/triggers.hpp"
#include "engine/rules/holding.hpp"
#include "engine/rules/relaxation.hpp"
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

/// One transaction on the counters: all of its entries go through, or none.
class Ledger {
 public:
  /// This thread's, emptied.
  static Ledger& open() {
    thread_local Ledger ledger;
    ledger.entries_.clear();
    ledger.effects_.clear();
    ledger.resources_.clear();
    return ledger;
  }

  void add(const World& world, Entity reason, Symbol name, int delta) {
    if (delta == 0) return;
    const Entity holder = find_counter(world, name);
    if (const auto* counter = world.try_get<Counter>(holder)) {
      resources_.define(name.text(), {counter->amount, counter->min, counter->max});
    }
    entries_.push_back({reason, holder});
    effects_.push_back({name.text(), delta});
  }

  /// What called for the first entry that cannot go through, or no entity.
  Entity refusal() {
    if (entries_.empty() || plan_.plan(resources_, {}, {"counters", {}, effects_})) return {};
    return entries_[plan_.failure()->index].reason;
  }

  bool commit(World& world) {
    if (refusal()) return false;
    if (entries_.empty()) return true;
    for (const auto& change : plan_.changes()) {
      world.update<Counter>(entries_[change.effect].holder,
                            [&](Counter& counter) { counter.amount = static_cast<int>(change.current); });
    }
    return true;
  }

 private:
  struct Entry {
    Entity reason;
    Entity holder;
  };

  std::vector<Entry> entries_;
  std::vector<ResourceAmount<std::string_view>> effects_;
  Resources<std::string_view> resources_;
  TransactionPlan<std::string_view> plan_;
};

/// The move's costs, unless an earlier step of this action has paid them, and the tolls on the target cell.
Ledger& bill_for_step(const Turn& turn) {
  const World& world = turn.world();
  Ledger& bill = Ledger::open();
  if (!turn.marked(component_id<Counter>, turn.agent())) {
    for (const auto [entity, counter] : world.view<Counter>()) {
      if (counter.move_cost != 0 && find_counter(world, counter.name) == entity)
        bill.add(world, entity, counter.name, -counter.move_cost);
    }
  }
  world.each_at(turn.submove().target, [&](Entity entity) {
    const auto* toll = world.try_get<Toll>(entity);
    if (toll != nullptr && entity != turn.agent()) bill.add(world, entity, toll->counter, -toll->amount);
  });
  return bill;
}

void refuse_unpaid_step(Turn& turn) {
  const Cell target = turn.submove().target;
  if (target == turn.submove().from) return;
  const Entity reason = bill_for_step(turn).refusal();
  if (!reason) return;
  turn.note({Note::Kind::refused, turn.agent(), reason, target,
             turn.world().has<Toll>(reason) ? "cannot pay" : "has too little"});
  turn.halt_submove();
}

void pay_for_step(Turn& turn) {
  const Cell target = turn.submove().target;
  if (target == turn.submove().from || turn.agent_position() == nullptr || Cell(*turn.agent_position()) != target)
    return;
  if (!bill_for_step(turn).commit(turn.world())) return;
  turn.mark(component_id<Counter>, turn.agent());
  if (!turn.is_observed()) return;
  turn.state().find_at<Toll>(target, turn.scratch());
  for (const Entity toll : turn.scratch()) turn.tell(turn.agent(), "pays", toll, target);
}

/// Only a step that is made costs anything, and whether it can be made is for the other systems to say.
bool adds_no_reason(const State& /*start*/, Cell /*target*/) { return true; }

Ledger& credit_for(const World& world, Entity entity) {
  const auto refill = world.get<Refill>(entity);
  Ledger& credit = Ledger::open();
  credit.add(world, entity, refill.counter, refill.amount);
  return credit;
}

bool is_in_reach(const Turn& turn, Entity refill) {
  const auto* position = turn.world().try_get<Position>(refill);
  return position != nullptr && refill != turn.agent() && !turn.is_over() &&
         Cell(*position) == Cell(*turn.agent_position());
}

void watch_refills(Turn& turn) {
  const World& world = turn.world();
  if (turn.is_over()) return;
  const Cell cell = *turn.agent_position();
  world.each_at(cell, [&](Entity entity) {
    if (world.has<Refill>(entity) && is_in_reach(turn, entity) && !credit_for(world, entity).refusal())
      turn.wake({entity, cell});
  });
}

void take_refill(Turn& turn) {
  const Entity refill = turn.consequence().subject;
  if (!is_in_reach(turn, refill) || !credit_for(turn.world(), refill).commit(turn.world())) return;
  turn.tell(turn.agent(), "uses up", refill, turn.world().cell_of(refill));
  destroy_holder(turn.world(), refill);
}

/// With more, the agent can wait where it would have been refused a step. But a refill that does not fit is left
/// lying, a trigger may want a low count, and a step in a longer stride cannot be waited out.
void relax_counters(const State& start, Relaxation& relaxation) {
  const World& world = start.world();
  if (start.setup().program != nullptr || world.count<Speed>() + world.count<Phasing>() != 0) return;
  std::map<std::string, std::int64_t> refills;
  for (const auto [entity, refill] : world.view<Refill>()) refills[refill.counter.text()] += refill.amount;
  std::set<std::string> watched;
  for (const auto [entity, trigger] : world.view<Trigger>()) {
    if (trigger.when == When::at_least || trigger.when == When::at_most) watched.insert(trigger.counter.text());
  }
  for (const auto [entity, counter] : world.view<Counter>()) {
    const std::int64_t ceiling = counter.max - refills[counter.name.text()];
    if (!watched.contains(counter.name.text()) && ceiling > counter.min)
      relaxation.reserves.push_back(
          {entity, &schema_of<Counter>(), offsetof(Counter, amount), static_cast<int>(ceiling)});
  }
}

/// Those that count, in entity order.
void read_out_counters(const State& state, Readout& readout) {
  for (const auto [entity, counter] : state.world().view<Counter>()) {
    if (find_counter(state.world(), counter.name) != entity) continue;
    readout.figures.push_back({counter.name.text(), counter.amount,
                               counter.move_cost > 0 ? "and a step costs " + std::to_string(counter.move_cost) : ""});
  }
}

void draw_amount(const Piece& piece, DrawList& list) {
  draw_badge(std::to_string(piece.get<Counter>()->amount), kTopLeft, kWarningMark, list);
}

void draw_toll(const Piece& piece, DrawList& list) {
  draw_badge(std::to_string(-piece.get<Toll>()->amount), kBottomLeft, kLossMark, list);
}

void draw_refill(const Piece& piece, DrawList& list) {
  draw_badge("+" + std::to_string(piece.get<Refill>()->amount), kBottomLeft, kGainMark, list);
}

void lint_counter(const Piece& piece, Linter& linter) {
  const std::string name = piece.get<Counter>()->name.text();
  if (!linter.supply("counter " + name))
    linter.warn(fmt::format("a second counter named \"{}\": only the first one counts", name));
}

template <class T>
void lint_payment(const Piece& piece, Linter& linter) {
  need_counter(piece.get<T>()->counter, linter);
}

/// Why a counter cannot change by so much. Empty if it can.
std::string counter_refusal(const World& world, Symbol name, std::int64_t delta) {
  if (delta == 0) return "";
  const auto* counter = world.try_get<Counter>(find_counter(world, name));
  if (counter == nullptr) return fmt::format("no counter is named \"{}\"", name.text());
  const std::int64_t result = counter->amount + delta;
  if (result >= counter->min && result <= counter->max) return "";
  return fmt::format("{} is {}, and {} {} would pass its {} of {}", name.text(), counter->amount,
                     delta < 0 ? "taking" : "adding", std::abs(delta), delta < 0 ? "min" : "max",
                     delta < 0 ? counter->min : counter->max);
}

void why_toll_is_unpaid(const State& state, Entity entity, std::vector<Lack>& lacks) {
  const World& world = state.world();
  const auto toll = world.get<Toll>(entity);
  const auto* counter = world.try_get<Counter>(find_counter(world, toll.counter));
  const int step = counter != nullptr ? counter->move_cost : 0;
  const std::string refusal = counter_refusal(world, toll.counter, -std::int64_t{toll.amount} - step);
  if (refusal.empty()) return;
  lacks.push_back(
      {entity, "cannot be paid: " + refusal + (step > 0 ? fmt::format(" ({} of that is for the step)", step) : "")});
}

void why_refill_is_left(const State& state, Entity entity, std::vector<Lack>& lacks) {
  const auto refill = state.world().get<Refill>(entity);
  if (const std::string refusal = counter_refusal(state.world(), refill.counter, refill.amount); !refusal.empty())
    lacks.push_back({entity, "cannot be taken: " + refusal});
}

void why_no_step_is_paid(const State& state, Entity entity, std::vector<Lack>& lacks) {
  const auto counter = state.world().get<Counter>(entity);
  if (find_counter(state.world(), counter.name) != entity)
    return lacks.push_back({entity, "does not count: an earlier counter has its name"});
  if (const std::string refusal = counter_refusal(state.world(), counter.name, -counter.move_cost); !refusal.empty())
    lacks.push_back({entity, "cannot pay for a step: " + refusal});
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

void need_counter(Symbol name, Linter& linter) {
  linter.warn(fmt::format("no counter is named \"{}\"", name.text()), "counter " + name.text());
}

const Traits Counter::traits{.placing = Placing::marker,
                             .shelf = kCountersShelf,
                             .glyph = {'E', 440},
                             .read_out = read_out_counters,
                             .why_not = why_no_step_is_paid};
const Traits Toll::traits{.shelf = kCountersShelf, .glyph = {'t', 390}, .why_not = why_toll_is_unpaid};
const Traits Refill::traits{.shelf = kCountersShelf, .glyph = {'e', 270}, .why_not = why_refill_is_left};

void add_counters(Kit& kit) {
  kit.rules.add_components<Counter, Toll, Refill>();

  constexpr SystemPromises kPromises{.contained = true, .settled = true, .forgetful = true};
  kit.rules.add_system({.name = "afford",
                        .help = "A step whose costs and tolls cannot all be paid is refused.",
                        .run = system_function<refuse_unpaid_step>,
                        .needs = schemas_of<Counter, Toll>(),
                        .promises = kPromises,
                        .is_futile = adds_no_reason,
                        .relax = relax_counters});
  kit.rules.add_system({.name = "pay",
                        .help = "A step that has been made is paid for.",
                        .run = system_function<pay_for_step>,
                        .needs = schemas_of<Counter, Toll>(),
                        .promises = kPromises,
                        .is_futile = adds_no_reason,
                        .relax = relaxes_nothing});
  kit.rules.add_system({.name = "refill",
                        .help = "The agent uses up a refill on its cell, if all of it fits.",
                        .run = system_function<take_refill>,
                        .needs = schemas_of<Refill>(),
                        .promises = {.contained = true, .settled = true, .local = true},
                        .watch = watch_refills,
                        .relax = relax_wanderers<Refill>});
  kit.add_prefabs(R"({
    "energy": {"appearance": {"name": "energy", "priority": 5}, "counter": {"move_cost": 1}},
    "toll": {"appearance": {"name": "toll", "priority": 7}, "toll": {}},
    "refill": {"appearance": {"name": "refill", "priority": 4, "icon": true}, "refill": {}}})");
  kit.add_overlay<Counter, draw_amount>("numbers");
  kit.add_overlay<Toll, draw_toll>("numbers");
  kit.add_overlay<Refill, draw_refill>("numbers");
  kit.lints.push_back({"counter", &schema_of<Counter>(), lint_counter});
  kit.lints.push_back({"toll", &schema_of<Toll>(), lint_payment<Toll>});
  kit.lints.push_back({"refill", &schema_of<Refill>(), lint_payment<Refill>});
}

}  // namespace gridwright
