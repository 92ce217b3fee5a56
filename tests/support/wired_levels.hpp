#pragma once

namespace gridwright::testing {

/// Pushing the box onto the plate opens the gate, which lets the laser through to the receiver.
inline constexpr const char* kChainLevel = R"({
  "format": "gridwright-level", "version": 1, "name": "Chain", "width": 5, "height": 2, "objective": "exit",
  "legend": {".": ["floor"]}, "map": [".....", "....."],
  "entities": [
    {"id": "laser", "at": [0, 0], "prefab": "laser"},
    {"id": "gate", "at": [2, 0], "prefab": "gate"},
    {"id": "receiver", "at": [4, 0], "prefab": "receiver", "components": {"source": {"channel": "b"}}},
    {"id": "hero", "at": [0, 1], "prefab": "agent"},
    {"id": "box", "at": [1, 1], "prefab": "box"},
    {"id": "plate", "at": [2, 1], "prefab": "plate"},
    {"at": [4, 1], "prefab": "exit"}
  ]})";

/// While the plate, to the hero's right, is pressed, the beam shuts the gate that lets it through. The exit is two
/// steps to the left.
inline constexpr const char* kRestlessLevel = R"({
  "format": "gridwright-level", "version": 1, "name": "Restless", "width": 5, "height": 2, "objective": "exit",
  "stars": {"three": 2, "two": 2}, "legend": {".": ["floor"]}, "map": [".....", "....."],
  "entities": [
    {"at": [0, 0], "prefab": "laser"},
    {"at": [2, 0], "prefab": "gate", "components": {"powered": {"needs": "all", "inverted": true}}},
    {"at": [4, 0], "prefab": "receiver"},
    {"at": [0, 1], "prefab": "exit"},
    {"id": "hero", "at": [2, 1], "prefab": "agent"},
    {"at": [3, 1], "prefab": "plate"}
  ]})";

}  // namespace gridwright::testing
