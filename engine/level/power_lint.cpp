#include "engine/level/power_lint.hpp"

#include <fmt/core.h>

#include <set>
#include <tuple>

#include "engine/level/validate.hpp"
#include "engine/pieces/signals/power.hpp"
#include "engine/pieces/signals/triggers.hpp"
#include "engine/pieces/signals/wiring.hpp"

namespace gridwright {

void PowerLint::see(const Piece& piece, Spot spot, const std::function<std::string()>& path) {
  if (piece.has<Wire>()) wires_.push_back(spot.cell);
  if (const auto source = piece.get<Source>()) terminals_.push_back({spot, path(), source->channel, true, piece.id});
  if (const auto input = piece.get<Powered>()) terminals_.push_back({spot, path(), input->channel, false, piece.id});
  if (piece.has<Trigger>()) opened_by_triggers_.push_back(piece.target(*schema_of<Trigger>().find("open")));
}

void PowerLint::expect(const Piece& piece) {
  rewired_in_play_ = rewired_in_play_ || piece.has<Wire>() || piece.has<Source>() || piece.has<Powered>();
}

void PowerLint::report(Size board, Problems& problems) const {
  if (terminals_.empty() || rewired_in_play_) return;
  const Wiring wiring(board, wires_);
  const std::set<std::string_view> opened(opened_by_triggers_.begin(), opened_by_triggers_.end());
  std::set<std::tuple<bool, std::uint32_t, std::string_view>> ends;
  for (const Terminal& terminal : terminals_) {
    wiring.each_line(terminal.spot.cell, terminal.channel,
                     [&](Wiring::Line line) { ends.emplace(terminal.sends, line.run, line.channel.text()); });
  }
  for (const Terminal& terminal : terminals_) {
    bool joined = !terminal.sends && !terminal.id.empty() && opened.contains(terminal.id);
    bool wired = false;
    wiring.each_line(terminal.spot.cell, terminal.channel, [&](Wiring::Line line) {
      joined = joined || ends.contains({!terminal.sends, line.run, line.channel.text()});
      wired = line.run != 0;
    });
    if (joined || problems.size() >= kMostProblems) continue;
    const std::string line = wired ? "its wire" : fmt::format("its channel \"{}\"", terminal.channel.text());
    problems.push_back({Severity::warning, terminal.path,
                        terminal.sends ? "this source feeds nothing: nothing powered is on " + line
                                       : "nothing powers this: no source is on " + line,
                        terminal.spot});
  }
}

}  // namespace gridwright
