#include <fmt/core.h>

#include "engine/pieces/kit.hpp"
#include "engine/pieces/motion/conveyors.hpp"
#include "engine/pieces/signals/power.hpp"
#include "engine/pieces/signals/supply.hpp"
#include "engine/pieces/signals/wiring.hpp"

namespace gridwright {
namespace {

/// What is both shows its output.
std::optional<std::string> by_channel(const Piece& piece) {
  std::string channel = piece.get<Source>().value_or(Source{}).channel.text();
  if (channel.empty()) channel = piece.get<Powered>().value_or(Powered{}).channel.text();
  return channel.empty() ? std::nullopt : std::optional("channel " + channel);
}

/// A lamp, which is barred if the input is inverted and doubled if it needs all its sources.
void draw_power(const Piece& piece, DrawList& list) {
  constexpr Rgba kUnlit{110, 116, 130};
  const auto powered = piece.get<Powered>();
  // A belt's own picture shows whether it runs, and a lamp on each of its cells would be clutter.
  if (piece.has<Conveyor>() && powered->needs == Needs::any && !powered->inverted) return;
  for (int i = 0; i < (powered->needs == Needs::all ? 2 : 1); ++i) {
    const Vec2 centre{0.14 + 0.22 * i, 0.14};
    list.push_back(disc(centre, 0.13, kMarkEdge));
    list.push_back(disc(centre, 0.085, powered->on ? kGainMark : kUnlit));
    if (powered->inverted)
      list.push_back(band(centre + Vec2{-0.08, 0.08}, centre + Vec2{0.08, -0.08}, 0.05, kLossMark));
  }
}

void draw_wires(const State& state, BoardArt& art) {
  constexpr Rgba kLive{255, 214, 74};
  constexpr Rgba kDead{176, 112, 66};
  const World& world = state.world();
  std::vector<Cell> live = live_wires(state);
  std::ranges::sort(live, reads_before);
  for (const auto [entity, wire, position] : world.view<Wire, Position>()) {
    const Cell cell = position;
    const Rgba colour = std::ranges::binary_search(live, cell, reads_before) ? kLive : kDead;
    for (const auto& [width, shade] : {std::pair(0.17, kMarkEdge), std::pair(0.09, colour)}) {
      for (const Offset side : kDirections) {
        const Cell next = cell + side;
        if (!world.any_at<Wire, Source, Powered>(next)) continue;
        art.add_under(cell, band(kCellCentre, towards(side, 0.5), width, shade));
        if (!world.any_at<Wire>(next))
          art.add_under(next, band(towards(-side, 0.5), towards(-side, 0.25), width, shade));
      }
    }
  }
}

/// What the lint of power has seen.
struct Circuit {
  struct Terminal {
    Problem problem;  ///< Its message is still to come.
    Symbol channel;
    bool sends = false;
    std::string id;
  };
  std::vector<Terminal> terminals;
  std::vector<Cell> wires;
  bool is_rewired_in_play = false;  ///< Then nothing can be told beforehand.
};

void note_circuit(const Piece& piece, Linter& linter) {
  if (!has_any<Wire, Source, Powered>(piece)) return;
  auto& circuit = linter.notes<Circuit>();
  if (linter.is_spawned()) {
    circuit.is_rewired_in_play = true;
    return;
  }
  if (piece.has<Wire>()) circuit.wires.push_back(linter.cell());
  if (const auto source = piece.get<Source>())
    circuit.terminals.push_back({linter.warning(""), source->channel, true, piece.id});
  if (const auto input = piece.get<Powered>())
    circuit.terminals.push_back({linter.warning(""), input->channel, false, piece.id});
}

/// Warns of powered pieces that no source feeds, and of sources that feed nothing.
void lint_circuit(Linter& linter) {
  auto& circuit = linter.notes<Circuit>();
  if (circuit.terminals.empty() || circuit.is_rewired_in_play) return;
  const Wiring wiring(linter.level().size(), circuit.wires);
  std::set<std::tuple<bool, std::uint32_t, std::string_view>> ends;
  for (const Circuit::Terminal& terminal : circuit.terminals) {
    wiring.each_line(terminal.problem.spot->cell, terminal.channel,
                     [&](Wiring::Line line) { ends.emplace(terminal.sends, line.run, line.channel.text()); });
  }
  for (Circuit::Terminal& terminal : circuit.terminals) {
    bool joined = !terminal.sends && linter.is_supplied("opens from the start " + terminal.id);
    bool wired = false;
    wiring.each_line(terminal.problem.spot->cell, terminal.channel, [&](Wiring::Line line) {
      joined = joined || ends.contains({!terminal.sends, line.run, line.channel.text()});
      wired = line.run != 0;
    });
    if (joined) continue;
    const std::string line = wired ? "its wire" : fmt::format("its channel \"{}\"", terminal.channel.text());
    terminal.problem.message = terminal.sends ? "this source feeds nothing: nothing powered is on " + line
                                              : "nothing powers this: no source is on " + line;
    linter.report(std::move(terminal.problem));
  }
}

/// The sources that share a wire or a channel with a powered piece, in entity order.
std::vector<Entity> sources_of(const State& state, const Wiring& wiring, Entity consumer) {
  const World& world = state.world();
  std::vector<Wiring::Line> lines;
  wiring.each_line(world.cell_of(consumer), world.get<Powered>(consumer).channel,
                   [&](Wiring::Line line) { lines.push_back(line); });
  std::vector<Entity> sources;
  for (const auto [entity, source, position] : world.view<Source, Position>()) {
    bool is_joined = false;
    wiring.each_line(position, source.channel,
                     [&](Wiring::Line line) { is_joined |= std::ranges::count(lines, line) > 0; });
    if (is_joined) sources.push_back(entity);
  }
  state.sort_in_entity_order(sources);
  return sources;
}

std::string unmet_need(const Powered& powered, std::size_t sources, std::size_t wrong) {
  if (sources == 1) return powered.inverted ? "it is inverted, so its source must be off" : "its source must be on";
  if (powered.inverted) {
    return fmt::format("it is inverted, so {} of its {} sources must be off",
                       powered.needs == Needs::all ? "one" : "all", sources);
  }
  if (powered.needs == Needs::any) return fmt::format("one of its {} sources must be on", sources);
  return fmt::format("all of its {} sources must be on, and {} {} not", sources, wrong, wrong == 1 ? "is" : "are");
}

void why_unpowered(const State& state, Entity entity, std::vector<Lack>& lacks) {
  const World& world = state.world();
  const auto powered = world.get<Powered>(entity);
  if (powered.on) return;
  Supply supply;
  supply.survey(state);
  if (supply.feeds(world.cell_of(entity), powered))
    return lacks.push_back({entity, "gets power when consequences next settle"});
  std::vector<Entity> sources = sources_of(state, supply.wiring(), entity);
  if (sources.empty()) {
    std::string line = "it has no channel or wire";
    supply.wiring().each_line(world.cell_of(entity), powered.channel, [&](Wiring::Line each) {
      line = each.run != 0 ? "no source is on its wire"
                           : fmt::format("no source is on its channel \"{}\"", each.channel.text());
    });
    return lacks.push_back({entity, "has no power: " + line});
  }
  const std::size_t count = sources.size();
  std::erase_if(sources, [&](Entity source) { return world.get<Source>(source).on != powered.inverted; });
  lacks.push_back({entity, "has no power: " + unmet_need(powered, count, sources.size())});
  for (const Entity source : sources) {
    const Cell cell = world.cell_of(source);
    lacks.push_back({source, fmt::format("at ({}, {}) is still {}", cell.x, cell.y, powered.inverted ? "on" : "off")});
  }
}

void why_wire_is_dead(const State& state, Entity wire, std::vector<Lack>& lacks) {
  if (std::ranges::count(live_wires(state), state.world().cell_of(wire)) == 0)
    lacks.push_back({wire, "carries no power: no source that is on touches its run of wire"});
}

}  // namespace

const Traits Source::traits{.shelf = kSignalsShelf, .linkable = true};
const Traits Powered::traits{
    .shelf = kSignalsShelf, .link_role = kPowerRole, .linkable = true, .why_not = why_unpowered};
const Traits Wire::traits{
    .placing = Placing::cable, .shelf = kSignalsShelf, .glyph = {':', 450}, .why_not = why_wire_is_dead};

void add_power(Kit& kit) {
  add_power_rules(kit.rules);
  kit.add_prefabs(R"({
    "wire": {"appearance": {"name": "wire", "priority": 8}, "wire": {}}})");
  kit.group_rules.push_back({"channels", "Sources and what they power, by channel.", by_channel});
  kit.add_overlay<Powered, draw_power>("power");
  kit.board_overlays.push_back({"wires", &schema_of<Wire>(), draw_wires});
  kit.lints.push_back({"power", nullptr, note_circuit, lint_circuit});
  kit.link_roles.push_back(power_link_role());
}

}  // namespace gridwright
