#pragma once

#include <array>

namespace gridwright::editor {

/// Something that the canvas can draw over the level. Settings hold the ids of those that are on.
struct OverlayChoice {
  const char* id;
  const char* name;
  const char* help;
};

inline constexpr std::array<OverlayChoice, 8> kOverlays{{
    {"grid", "Grid", "Lines between the cells."},
    {"coordinates", "Coordinates", "Column and row numbers."},
    {"links", "Links", "Arrows between portals, from keys to doors, from sources to what they power, and to targets."},
    {"blocking", "Blocking", "Cells that cannot be walked into."},
    {"cost", "Cost", "What ending a turn on each cell takes from the score."},
    {"damage", "Damage", "What each cell's hazards take from health."},
    {"routes", "Routes", "Where patrols, chasers and guards go while the agent stands still."},
    {"reach", "Reach", "Cells on which the agent can end a turn alive, found by searching with the real rules."},
}};

}  // namespace gridwright::editor
