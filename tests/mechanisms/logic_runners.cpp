// The vectors of mechanisms that need no board.

#include "engine/mechanisms/arrival_rules.hpp"
#include "engine/mechanisms/behaviour_tree.hpp"
#include "engine/mechanisms/budgets.hpp"
#include "engine/mechanisms/chain_reaction.hpp"
#include "engine/mechanisms/claims.hpp"
#include "engine/mechanisms/gate_logic.hpp"
#include "engine/mechanisms/interlock.hpp"
#include "engine/mechanisms/latched_triggers.hpp"
#include "engine/mechanisms/linked_sources.hpp"
#include "engine/mechanisms/permutation.hpp"
#include "engine/mechanisms/scoring.hpp"
#include "engine/mechanisms/transactions.hpp"
#include "engine/mechanisms/transport.hpp"
#include "tests/mechanisms/vectors.hpp"

namespace gridwright::testing {
namespace {

std::int64_t amount_of(const Value& value) { return number_of<std::int64_t>(value); }

struct Job {
  std::size_t node;  ///< Its index in the input.
  std::string kind;
  std::string key;
  int priority;
  JobPolicy policy;
};

/// What a settlement or a chain reaction did.
template <class Waves>
Value waves_value(const Waves& waves, bool finished) {
  if (!finished) {
    const Value ran = list_of(waves.trace(), [](const auto& step) { return step.job.node; });
    return Value::object({{"error", "step_limit"}, {"next", waves.unfinished()->node}, {"ran", ran}});
  }
  const Value trace = list_of(waves.trace(), [](const auto& step) {
    return Value::list({step.job.node, step.wave, or_null(step.parent)});
  });
  return Value::object({{"steps", waves.steps()}, {"waves", waves.waves()}, {"trace", trace}});
}

Value settlement(const Value& input) {
  const Value::List& specs = input["jobs"].items();
  const auto job_of = [&](const Value& index) {
    static const std::map<std::string, JobPolicy> kPolicies{{"", JobPolicy::repeat},
                                                            {"repeat", JobPolicy::repeat},
                                                            {"coalesce", JobPolicy::coalesce},
                                                            {"once", JobPolicy::once}};
    const Value& spec = specs.at(index_of(index));
    return Job{index_of(index), spec["kind"].text(), spec["key"].text(), int_of(spec["priority"]),
               kPolicies.at(spec["policy"].text())};
  };
  static Settlement<Job> waves;
  std::vector<int> runs(specs.size());
  std::vector<int> accepted;
  const bool finished = waves.run(vector_of(input["seeds"], job_of), int_of(input["maxSteps"]), [&](const auto& step) {
    const Value& spec = specs[step.job.node];
    if (runs[step.job.node]++ >= int_of(spec["times"])) return;
    for (const Job& job : vector_of(spec["enqueue"], job_of)) accepted.push_back(waves.enqueue(job) ? 1 : 0);
    for (const Job& job : vector_of(spec["defer"], job_of)) waves.defer(job);
  });
  Value output = waves_value(waves, finished);
  output.set("accepted", list_of(accepted));
  if (finished) output.set("deferred", list_of(waves.deferred(), [](const Job& job) { return job.node; }));
  return output;
}

Value chain_reaction(const Value& input) {
  const Value::List& nodes = input["nodes"].items();
  static ChainReaction<std::size_t, std::string> chain;
  const auto key_of = [&](std::size_t node) { return nodes.at(node)["key"].text(); };
  const auto react = [&](const auto& step, std::vector<std::size_t>& set_off) {
    for (const Value& next : nodes[step.job.node]["next"].items()) set_off.push_back(index_of(next));
  };
  return waves_value(chain,
                     chain.run(vector_of(input["seeds"], index_of), int_of(input["maxReactions"]), key_of, react));
}

Value gates(const Value& input) {
  const GateClosing mode = input["mode"].text() == "latch" ? GateClosing::latch : GateClosing::automatic;
  GateState state = input["state"].text() == "open" ? GateState::open : GateState::closed;
  return list_of(input["ticks"].items(), [&](const Value& tick) {
    const GateUpdate update = update_gate(mode, state, {tick["active"].flag(), tick["occupied"].flag()});
    state = update.state;
    return Value::object({{"state", name_of(state, {"closed", "open"})},
                          {"changed", update.changed()},
                          {"transition", name_of(update.transition, {Value(), "opened", "closed"})}});
  });
}

struct FlagTrigger {
  std::string id;
  int needs;
  std::vector<int> effects;
};

struct FlagHost {
  bool is_latched(const std::string& id) const { return std::ranges::count(latched, id) > 0; }
  bool holds(const FlagTrigger& trigger) {
    log.add("test", trigger.id);
    return (flags & trigger.needs) == trigger.needs;
  }
  void latch(const std::string& id) {
    log.add("latch", id);
    latched.push_back(id);
  }
  void apply(const FlagTrigger& /*trigger*/, int mask) {
    log.add("effect", mask);
    flags ^= mask;
  }

  int flags;
  std::vector<std::string> latched;
  CallLog log{};
};

Value triggers(const Value& input) {
  FlagHost host{int_of(input["flags"]), vector_of(input["latched"], text_of)};
  const auto list = vector_of(input["triggers"], [](const Value& each) {
    return FlagTrigger{each["id"].text(), int_of(each["needs"]), vector_of(each["effects"], int_of)};
  });
  static std::vector<std::string> fired;
  fire_triggers(list, host, fired);
  return Value::object({{"fired", list_of(fired)}, {"log", host.log.lines}, {"flags", host.flags}});
}

struct JsonTree {
  static BehaviourKind kind(const Value& node) {
    if (node.find("sel") != nullptr) return BehaviourKind::selector;
    return node.find("if") != nullptr ? BehaviourKind::condition : BehaviourKind::leaf;
  }
  static std::optional<Value> unless_null(const Value& value) {
    return value.is_null() ? std::nullopt : std::optional(value);
  }
  static const Value::List& children(const Value& node) { return node["sel"].items(); }
  static const Value& then_branch(const Value& node) { return node["then"]; }
  static std::optional<Value> else_branch(const Value& node) { return unless_null(node["else"]); }
  bool test(const Value& node) {
    calls.push_back(node["id"]);
    return node["if"].flag();
  }
  std::optional<Value> leaf(const Value& node) {
    calls.push_back(node["id"]);
    return unless_null(node["leaf"]);
  }

  Value::List calls;
};

Value behavior_tree(const Value& input) {
  JsonTree tree;
  const Value result = or_null(evaluate_behaviour(tree, input["tree"]));
  return Value::object({{"result", result}, {"calls", Value::list(tree.calls)}});
}

Value arrival(const Value& input) {
  struct Rule {
    std::string id;
    int priority;
    int needs;
    int flips;
  };
  const auto rules = vector_of(input["rules"], [](const Value& rule) {
    return Rule{rule["id"].text(), int_of(rule["priority"]), int_of(rule["needs"]), int_of(rule["flips"])};
  });
  int flags = int_of(input["flags"]);
  Value::List events;
  const auto applies = [&](const Rule& rule) { return (flags & rule.needs) == rule.needs; };
  static ArrivalRules<std::string> runner;
  const Value applied = list_of(runner.run(rules, applies, [&](const Rule& rule) {
    flags ^= rule.flips;
    events.emplace_back(&rule - rules.data());
  }));
  return Value::object({{"applied", applied}, {"events", Value::list(events)}, {"flags", flags}});
}

Value claims(const Value& input) {
  struct Claim {
    std::string id;
    std::vector<std::string> resources;
  };
  const auto list = vector_of(input["claims"], [](const Value& claim) {
    return Claim{claim["id"].text(), vector_of(claim["resources"], text_of)};
  });
  static ClaimArbiter<std::string> arbiter;
  arbiter.arbitrate(list);
  const auto id_of = [&](std::size_t index) { return list.at(index).id; };
  const Value conflicts = list_of(arbiter.conflicts(), [&](const auto& conflict) {
    return Value::list({conflict.resource, list_of(conflict.claims, id_of)});
  });
  return Value::object({{"accepted", list_of(arbiter.accepted(), id_of)},
                        {"contested", list_of(arbiter.contested(), id_of)},
                        {"conflicts", conflicts}});
}

/// Null past the end.
Value item_at(const Value& list, int n) {
  return std::cmp_less(n, list.items().size()) ? list.items()[static_cast<std::size_t>(n)] : Value();
}

Value transport_run(const Value& input) {
  std::vector<int> calls;
  const TransportRun run = run_transport(int_of(input["maxPasses"]), [&](int n) {
    calls.push_back(n);
    return amount_of(item_at(input["moved"], n));
  });
  return Value::object(
      {{"passes", run.passes}, {"moves", run.moves}, {"completed", run.completed}, {"calls", list_of(calls)}});
}

Value linked_sources(const Value& input) {
  const auto links = vector_of(input["links"], [](const Value& link) {
    return SourceLink<int, std::string>{int_of(link["target"]), link["source"].text()};
  });
  const auto member = [&](int node) { return std::ranges::count(input["members"].items(), Value(node)) > 0; };
  const auto neighbours = [&](int node, std::vector<int>& found) {
    for (const int each : vector_of(item_at(input["neighbors"], node), int_of)) found.push_back(each);
  };
  const auto first_letter = [](const std::string& source) { return source.substr(0, 1); };
  static LinkedSources<int, std::string> network;
  return list_of(input["byFirstLetter"].flag()
                     ? network.spread(links, member, neighbours, std::identity{}, first_letter)
                     : network.spread(links, member, neighbours),
                 [](const auto& reached) {
                   return Value::list({reached.node, list_of(reached.sources)});
                 });
}

Value interlock(const Value& input) {
  CallLog log;
  const auto update = [&](int n) {
    log.add("update", n);
    return item_at(input["again"], n).flag();
  };
  const auto settle = [&](int n) { log.add("settle", n); };
  const InterlockRun run = run_interlock(int_of(input["maxCycles"]), settle, update);
  return Value::object({{"cycles", run.cycles}, {"stabilized", run.stabilized}, {"log", log.lines}});
}

Resources<std::string> resources_of(const Value& input) {
  Resources<std::string> resources;
  for (const auto& [id, each] : input["definitions"].members()) {
    resources.define(id, {amount_of(each["initial"]), each["min"].integer(), each["max"].integer()});
  }
  return resources;
}

Balances<std::string> balances_of(const Value& object) {
  Balances<std::string> balances;
  for (const auto& [id, amount] : object.members()) balances.set(id, amount_of(amount));
  return balances;
}

Value balances_value(const Balances<std::string>& balances) {
  Value object = Value::object();
  for (const auto& [id, amount] : balances) object.set(id, amount);
  return object;
}

Value resource_setup(const Value& input) {
  const char* stage = "define";
  try {
    const Resources<std::string> resources = resources_of(input);
    stage = "initialize";
    return Value::object({{"balances", balances_value(resources.initialise(balances_of(input["saved"])))}});
  } catch (const std::invalid_argument&) {
    return Value::object({{"error", "invalid_argument"}, {"at", stage}});
  }
}

Value failure_value(const TransactionPlan<std::string>::Failure& failure) {
  const Value code = name_of(failure.fault, {"resource_not_defined", "resource_requirement_not_met",
                                             "resource_arithmetic_overflow", "resource_bounds_exceeded"});
  Value out = Value::object({{"code", code}, {"resourceId", failure.resource}});
  if (failure.fault == TransactionFault::not_defined) {
    out.set("phase", name_of(failure.phase, {"requirement", "effect"}));
    out.set("index", failure.index);
  } else if (failure.fault == TransactionFault::requirement_not_met) {
    out.set("requirementIndex", failure.index);
    out.set("required", failure.wanted);
    out.set("available", failure.available);
  } else {
    out.set("effectIndex", failure.index);
  }
  if (failure.fault == TransactionFault::bounds_exceeded) {
    out.set("attempted", failure.wanted);
    if (failure.definition.min) out.set("min", *failure.definition.min);
    if (failure.definition.max) out.set("max", *failure.definition.max);
  }
  return out;
}

Value transactions(const Value& input) {
  const Value& transaction = input["transaction"];
  const auto amounts = [&](const char* list, const char* key) {
    return vector_of(transaction[list], [&](const Value& each) {
      return ResourceAmount<std::string>{each["resourceId"].text(), amount_of(each[key])};
    });
  };
  Balances<std::string> balances = balances_of(input["balances"]);
  static TransactionPlan<std::string> plan;
  const bool ok = plan.plan(resources_of(input), balances,
                            {transaction["id"].text(), amounts("requirements", "amount"), amounts("effects", "delta")});
  if (plan.commit(balances) != ok || balances != plan.balances()) return "the commit differs from the plan";
  const Value changes = list_of(plan.changes(), [](const auto& change) {
    return Value::object({{"transactionId", plan.transaction_id()},
                          {"effectIndex", change.effect},
                          {"resourceId", change.resource},
                          {"previous", change.previous},
                          {"delta", change.delta},
                          {"current", change.current}});
  });
  Value output = Value::object({{"ok", ok}, {"balances", balances_value(balances)}, {"changes", changes}});
  if (plan.failure()) output.set("failure", failure_value(*plan.failure()));
  return output;
}

Value randomness(const Value& input) {
  const std::string& op = input["op"].text();
  const auto seed = number_of<std::uint32_t>(input["seed"]);
  if (op == "hash") return fnv1a(input["key"].text());
  if (op == "roll") return roll(seed, input["key"].text()) * 4294967296.0;
  if (op == "permutation") return list_of(seeded_permutation(int_of(input["n"]), seed));
  Mulberry32 stream(seed);
  Value values = Value::list();
  while (values.items().size() < index_of(input["count"])) values.items().emplace_back(stream.next());
  return values;
}

Value scoring(const Value& input) {
  const std::string& op = input["op"].text();
  const Budget actions{amount_of(input["actionsUsed"]), amount_of(input["maxActions"])};
  if (op == "stars") return stars_for(actions.used, {amount_of(input["three"]), amount_of(input["two"])});
  if (op == "limit") return actions.is_spent();
  if (op == "suggest") {
    const StarThresholds stars = suggest_stars(amount_of(input["minimum"]));
    return Value::object({{"three", stars.three}, {"two", stars.two}});
  }
  return name_of(budget_failure(actions, {amount_of(input["energyUsed"]), amount_of(input["energyCap"])}),
                 {Value(), "out_of_energy", "out_of_action_budget"});
}

}  // namespace

Runners logic_runners() {
  return {{"settlement", settlement},
          {"chain_reaction", chain_reaction},
          {"gates", gates},
          {"triggers", triggers},
          {"behavior_tree", behavior_tree},
          {"arrival", arrival},
          {"claims", claims},
          {"transport_run", transport_run},
          {"linked_sources", linked_sources},
          {"interlock", interlock},
          {"resource_setup", resource_setup},
          {"transactions", transactions},
          {"random", randomness},
          {"scoring", scoring}};
}

}  // namespace gridwright::testing
