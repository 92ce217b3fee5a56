#pragma once

#include "engine/debug/probe.hpp"

namespace gridwright {

/// A new value for a field, as a file holds it, with links by `entity_name`. Where the probe names no field, the value
/// is an object of fields, such as {"x": 2, "y": 3}.
struct Edit {
  Probe probe;
  Value value;
};

/// Makes the edit and records it in `journal`, or says what is wrong and changes nothing. Handles stay valid: a state
/// whose scenery is edited gets a copy of its own.
Result<Done> apply_edit(State& state, const Schemas& known, const Edit& edit, Journal& journal);

}  // namespace gridwright
