#include "app/editor/model/channels.hpp"

#include <algorithm>

#include "app/editor/model/tags.hpp"
#include "engine/pieces/hazards/bombs.hpp"
#include "engine/pieces/hazards/lasers.hpp"
#include "engine/pieces/hazards/turrets.hpp"
#include "engine/pieces/motion/conveyors.hpp"
#include "engine/pieces/signals/gates.hpp"
#include "engine/pieces/signals/power.hpp"
#include "engine/pieces/signals/triggers.hpp"

namespace gridwright::editor {
namespace {

/// That of the built-in prefabs.
constexpr std::string_view kPaintedChannel = "a";

std::string output_of(const Piece& piece) { return piece.get<Source>().value_or(Source{}).channel.text(); }
std::string input_of(const Piece& piece) { return piece.get<Powered>().value_or(Powered{}).channel.text(); }

std::string unused_channel(const Document& document, Hash from) {
  std::set<std::string> used;
  for (const auto& [spot, piece] : document.index().entries()) used.insert({output_of(*piece), input_of(*piece)});
  return fresh_tag(from, [&](const std::string& channel) { return used.contains(channel); });
}

}  // namespace

bool can_be_powered(const Piece& piece) {
  return piece.has<Powered>() || piece.has<Gate>() || piece.has<Conveyor>() || piece.has<Laser>() ||
         piece.has<Turret>() || piece.has<Bomb>() || piece.has<Trigger>();
}

bool is_wired(const Document& document, Cell cell) {
  return std::ranges::any_of(std::array{Offset{}, kUp, kDown, kLeft, kRight}, [&](Offset side) {
    return std::ranges::any_of(document.pieces_at(cell + side), &Piece::has<Wire>);
  });
}

std::string joining_channel(const Document& document, Spot source, Spot consumer) {
  const std::string output = output_of(document.piece(source));
  const std::string input = input_of(document.piece(consumer));
  if (output == input && (output.empty() || output == kPaintedChannel))
    return unused_channel(document, hash_of_this_run().add(source.cell).add(consumer.cell));
  return input.empty() || (!output.empty() && output != kPaintedChannel) ? output : input;
}

}  // namespace gridwright::editor
