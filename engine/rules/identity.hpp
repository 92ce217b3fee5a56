#pragma once

#include <functional>
#include <string>
#include <vector>

#include "engine/rules/state.hpp"

// Which pieces are known only by what and where they are, so that equal boards are equal states.
namespace gridwright {

/// The prefab that a piece was made from. In a level with rules of its own, each live piece that matters has it.
struct Kind {
  Symbol prefab;

  static Schema declare();
};

/// For `Setup::identities`, from a level's start. `is_named` adds to the pieces that must stay themselves.
std::vector<Identity> find_identities(const State& start, const std::function<bool(Entity)>& is_named);

/// In a level that has identities. What is made during the game has none.
inline bool is_anonymous(const Setup& setup, std::uint32_t slot) {
  return slot >= setup.identities.size() || setup.identities[slot] != Identity::named;
}

/// Whether the component lets an anonymous piece be in any slot: it makes no use of entity order, and nothing links to
/// the piece because of it.
bool is_loose(const Schema& schema, const ComponentPromises& promises);

/// Above every slot in use, so that it comes last in entity order.
Entity create_last(State& state);

/// Appends an entity's components and their values. They mean nothing to another run of the program.
void append_rows(const World& world, Entity entity, std::string& bytes);

/// Equal for two states of one game that have the same pieces on the same cells, whatever slots the anonymous ones are
/// in. It leaves out the Game component, and the `skipped`.
std::string board_bytes(const State& state, std::span<const Schema* const> skipped = {});

}  // namespace gridwright
