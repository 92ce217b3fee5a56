#pragma once

#include "engine/ecs/schema.hpp"

namespace gridwright {

/// A component, and one of its fields or null.
struct FieldPath {
  const Schema* schema = nullptr;
  const Field* field = nullptr;
};

}  // namespace gridwright
