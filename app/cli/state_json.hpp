#pragma once

#include "engine/base/value.hpp"
#include "engine/play/reducer.hpp"

namespace gridwright::cli {

/// A state as `run` prints it and an agent observes it.
Value state_value(const Play& play);

template <class T>
Value value_or_null(const std::optional<T>& optional) {
  return optional ? Value(*optional) : Value();
}

}  // namespace gridwright::cli
