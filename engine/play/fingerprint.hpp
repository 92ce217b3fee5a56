#pragma once

#include <string>

#include "engine/rules/fwd.hpp"

namespace gridwright {

/// Sixteen hex digits that tell one start from another: its board and rules, but not its seed or ids. Prefabs' names
/// count only in a level with rules of its own.
/// Transcripts store it, so it never changes. It catches mix-ups; what stops a cheat is playing the actions again.
std::string fingerprint_of(const State& start);

}  // namespace gridwright
