#include "engine/pieces/kit.hpp"
#include "engine/pieces/signals/power.hpp"

namespace gridwright {
namespace {

/// That of the built-in prefabs.
constexpr std::string_view kPaintedChannel = "a";

template <class T>
std::optional<std::string> channel_of(const Piece& piece) {
  const Symbol channel = piece.get<T>().value_or(T{}).channel;
  return channel.empty() ? std::nullopt : std::optional(channel.text());
}

bool sends_or_takes_power(const Piece& piece) { return piece.has<Source>() || plays_role(piece, kPowerRole); }

/// A wire on the cell or beside it takes the place of the channels there.
bool is_wired(const std::function<std::span<const Piece>(Cell)>& pieces_at, Cell cell) {
  return std::ranges::any_of(std::array{Offset{}, kUp, kDown, kLeft, kRight}, [&](Offset side) {
    return std::ranges::any_of(pieces_at(cell + side), &Piece::has<Wire>);
  });
}

/// One that the designer chose is kept, the source's first. Two pieces that are both as they were painted get a new
/// one, which parts them from all the others that are.
std::string joining_channel(const Linker& linker, Spot source, Spot consumer) {
  const std::string output = channel_of<Source>(linker.piece(source)).value_or("");
  const std::string input = channel_of<Powered>(linker.piece(consumer)).value_or("");
  const bool is_chosen = !output.empty() && output != kPaintedChannel;
  if (is_chosen || output != input) return is_chosen || input.empty() ? output : input;
  std::set<std::optional<std::string>> used;
  for (const auto& [spot, piece] : linker.linkable())
    used.insert({channel_of<Source>(*piece), channel_of<Powered>(*piece)});
  return linker.fresh_name(source, consumer, [&](const std::string& channel) { return used.contains(channel); });
}

std::optional<LinkMade> share_either_way(Linker& linker, Spot one, Spot other) {
  const std::optional<LinkMade> made = share_channel(linker, one, other);
  return made ? made : share_channel(linker, other, one);
}

void leave_channels(Linker& linker, Spot spot) {
  const Piece& piece = linker.piece(spot);
  if (piece.has<Source>()) linker.set(spot, schema_of<Source>(), "channel", "");
  if (!piece.has<Powered>()) return;
  // What was given an input by a link runs by itself again.
  if (const Piece* base = linker.prefab(piece.prefab); base != nullptr && !base->has<Powered>()) {
    linker.remove(spot, schema_of<Powered>());
  } else {
    linker.set(spot, schema_of<Powered>(), "channel", "");
  }
}

}  // namespace

std::optional<LinkMade> share_channel(Linker& linker, Spot source, Spot consumer) {
  if (!linker.piece(source).has<Source>() || !plays_role(linker.piece(consumer), kPowerRole)) return std::nullopt;
  const std::string channel = joining_channel(linker, source, consumer);
  linker.set(source, schema_of<Source>(), "channel", channel);
  linker.set(consumer, schema_of<Powered>(), "channel", channel);
  const auto pieces_at = [&](Cell cell) { return linker.pieces_at(cell); };
  const bool wired = is_wired(pieces_at, source.cell) || is_wired(pieces_at, consumer.cell);
  return LinkMade{"Wire on channel " + channel, wired ? ", though a piece beside a wire uses that instead" : ""};
}

LinkRole power_link_role() {
  return {.name = std::string(kPowerRole),
          .starts_at = sends_or_takes_power,
          .connect = share_either_way,
          .disconnect = leave_channels,
          .sends = channel_of<Source>,
          .receives = channel_of<Powered>,
          .is_bypassed = is_wired};
}

}  // namespace gridwright
