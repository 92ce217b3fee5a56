#pragma once

#include "engine/solver/rules/survey.hpp"

namespace gridwright {

/// Sets `has_local_rules` if no rule or condition can take notice of a step between cells that hold no live piece and
/// are not `watched`, and adds the cells that this asks for.
void relax_locality(const Survey& survey, Relaxation& relaxation);

}  // namespace gridwright
