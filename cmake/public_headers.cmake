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
  engine/rules/bodies.hpp
  engine/rules/damage.hpp
  engine/rules/holding.hpp
  engine/rules/ruleset.hpp
  engine/rules/turn.hpp
  # Drawing
  engine/render/draw_list.hpp
  engine/render/painter.hpp
  engine/render/settled.hpp
  engine/render/style.hpp
  engine/render/texture_map.hpp)
