# The engine's public headers: the only ones that a game may include, and the only ones that are kept compatible.
# docs/embedding.md lists the same, and scripts/test-package holds the two together.
set(GRIDWRIGHT_PUBLIC_HEADERS
  # Loading
  engine/base/result.hpp
  engine/formats/level_json.hpp
  engine/formats/shipping.hpp
  engine/level/level.hpp
  # Playing
  engine/mechanisms/scoring.hpp
  engine/play/reducer.hpp
  engine/play/transcript.hpp
  engine/rules/action.hpp
  engine/solver/solver.hpp
  # Reading a state
  engine/base/cell.hpp
  engine/ecs/world.hpp
  engine/level/from_state.hpp
  engine/level/piece.hpp
  engine/rules/basics.hpp
  engine/rules/game.hpp
  engine/rules/state.hpp
  # Adding rules
  engine/ecs/schema.hpp
  engine/level/catalog.hpp
  engine/level/entity_spec.hpp
  engine/level/links.hpp
  engine/level/lint.hpp
  engine/level/traits.hpp
  engine/rules/bodies.hpp
  engine/rules/damage.hpp
  engine/rules/holding.hpp
  engine/rules/ruleset.hpp
  engine/rules/turn.hpp
  # Building levels
  engine/level/pieces.hpp
  # Mechanisms
  engine/mechanisms/a_star.hpp
  engine/mechanisms/a_star_field.hpp
  engine/mechanisms/arrival_rules.hpp
  engine/mechanisms/behaviour_tree.hpp
  engine/mechanisms/budgets.hpp
  engine/mechanisms/chain_reaction.hpp
  engine/mechanisms/claims.hpp
  engine/mechanisms/distance_field.hpp
  engine/mechanisms/environment.hpp
  engine/mechanisms/episodes.hpp
  engine/mechanisms/flight.hpp
  engine/mechanisms/gate_logic.hpp
  engine/mechanisms/generic_solver.hpp
  engine/mechanisms/interlock.hpp
  engine/mechanisms/latched_triggers.hpp
  engine/mechanisms/linked_sources.hpp
  engine/mechanisms/mover.hpp
  engine/mechanisms/paths.hpp
  engine/mechanisms/permutation.hpp
  engine/mechanisms/projectiles.hpp
  engine/mechanisms/push_chain.hpp
  engine/mechanisms/random.hpp
  engine/mechanisms/rays.hpp
  engine/mechanisms/recheck.hpp
  engine/mechanisms/reducer.hpp
  engine/mechanisms/resources.hpp
  engine/mechanisms/settlement.hpp
  engine/mechanisms/sight.hpp
  engine/mechanisms/simultaneous_moves.hpp
  engine/mechanisms/sorted_map.hpp
  engine/mechanisms/transactions.hpp
  engine/mechanisms/transport.hpp
  # Drawing
  engine/render/draw_list.hpp
  engine/render/headings.hpp
  engine/render/image_source.hpp
  engine/render/marks.hpp
  engine/render/painter.hpp
  engine/render/screen.hpp
  engine/render/settled.hpp
  engine/render/style.hpp
  engine/render/texture_map.hpp)
