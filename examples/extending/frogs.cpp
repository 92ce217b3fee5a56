#include "engine/level/traits.hpp"
#include "engine/rules/turn.hpp"
#include "examples/extending/marsh.hpp"

namespace marsh {

using namespace gridwright;

namespace {

void whistle(Turn& turn, Action own) {
  if (turn.action() != own || turn.is_over()) return;
  World& world = turn.world();
  turn.state().find_at<Reed>(*turn.agent_position(), turn.scratch());
  for (const Entity reed : turn.scratch()) {
    for (const auto [entity, frog, position] : world.view<Frog, Position>()) {
      if (frog.song != world.get<Reed>(reed).song) continue;
      turn.tell(reed, "sends off", entity, position);
      world.destroy(entity);
    }
  }
}

template <class T>
std::optional<std::string> song_of(const Piece& piece) {
  const std::optional<T> singer = piece.get<T>();
  return singer ? std::optional(singer->song.text()) : std::nullopt;
}

void lint_songs(const Piece& piece, Linter& linter) {
  if (const auto song = song_of<Reed>(piece)) linter.supply("song " + *song);
  if (const auto song = song_of<Frog>(piece)) linter.warn("no reed plays this frog's song", "song " + *song);
}

bool sings(const Piece& piece) { return piece.has<Reed>() || piece.has<Frog>(); }

std::optional<LinkMade> teach_song(Linker& linker, Spot from, Spot to) {
  if (linker.piece(from).has<Frog>()) std::swap(from, to);
  std::optional<std::string> song = song_of<Reed>(linker.piece(from));
  if (!song || !linker.piece(to).has<Frog>()) return std::nullopt;
  if (song->empty()) {
    song = linker.fresh_name(from, to, [&](const std::string& name) {
      return std::ranges::any_of(linker.linkable(),
                                 [&](const PlacedPiece& each) { return song_of<Reed>(*each.piece) == name; });
    });
  }
  linker.set(from, schema_of<Reed>(), "song", *song);
  linker.set(to, schema_of<Frog>(), "song", *song);
  return LinkMade{"Teach the frog its song"};
}

void forget_song(Linker& linker, Spot spot) {
  if (linker.piece(spot).has<Reed>()) linker.set(spot, schema_of<Reed>(), "song", "");
  if (linker.piece(spot).has<Frog>()) linker.set(spot, schema_of<Frog>(), "song", "");
}

}  // namespace

Schema Frog::declare() {
  return describe<Frog>("frog", "Leaves when it hears its song.", {.unordered = true},
                        {field("song", &Frog::song, "The one that it waits for.")});
}

Schema Reed::declare() {
  return describe<Reed>("reed", "Whistle on it to play its song.", {.still = true, .unordered = true},
                        {field("song", &Reed::song, "The one that it plays.")});
}

constexpr Shelf kPond{"Marsh", "Pond"};
const Traits Frog::traits{.placing = Placing::actor, .shelf = kPond, .glyph = {'f', 100}, .linkable = true};
const Traits Reed::traits{.shelf = kPond, .glyph = {'y'}, .linkable = true};

void add_frogs(Catalog& catalog) {
  catalog.rules.add_components<Frog, Reed>();
  const Action own = catalog.rules.add_action({.name = "whistle",
                                               .help = "Plays the reed that the agent stands on.",
                                               .key = "Q",
                                               .idle = "there is no reed here whose song a frog waits for"});
  catalog.rules.add_system({.name = "whistle",
                            .help = "The frogs leave that wait for the song of the agent's reed.",
                            .needs = schemas_of<Reed>(),
                            .promises = {.contained = true, .settled = true, .forgetful = true},
                            .run_with_data = [own](Turn& turn) { whistle(turn, own); }});
  catalog.rules.place_last(Phase::own_action, {"whistle"});

  catalog.prefabs.push_back({"frog", EntitySpec{}.add("frog").add("blocking").set("appearance", "name", "monster")});
  catalog.prefabs.push_back(
      {"reed", EntitySpec{}.add("reed").set("appearance", "name", "switch").set("appearance", "priority", 7)});
  catalog.lints.push_back({.name = "songs", .check = lint_songs});
  catalog.link_roles.push_back({.name = "song",
                                .starts_at = sings,
                                .connect = teach_song,
                                .disconnect = forget_song,
                                .sends = song_of<Reed>,
                                .receives = song_of<Frog>});
}

}  // namespace marsh
