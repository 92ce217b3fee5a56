#include "engine/rules/power.hpp"

#include "engine/rules/turn.hpp"

namespace gridwright {

Schema Source::declare() {
  return describe<Source>("source", "Sends power, while it is on, to what shares its channel or its wire.", {},
                          {field("channel", &Source::channel, "It feeds all that is powered on the same channel."),
                           field("on", &Source::on, "Whether it is sending.")});
}

Schema Powered::declare() {
  return describe<Powered>(
      "powered", "Works only while its sources are on.", {},
      {field("channel", &Powered::channel, "It listens to the sources on the same channel."),
       field("needs", &Powered::needs, "How many of its sources must be on.").named({"any", "all"}),
       field("inverted", &Powered::inverted, "Whether it works while they are not, instead."),
       field("on", &Powered::on, "Whether it has power now.")});
}

Schema Wire::declare() {
  return describe<Wire>("wire", "Joins the wires beside it. What is on or beside one uses it in place of a channel.",
                        {.still = true, .unordered = true});
}

std::vector<Cell> live_wires(const State& /*state*/) { return {}; }

void add_power(Ruleset& rules) { rules.add_components<Source, Powered, Wire>(); }

}  // namespace gridwright
