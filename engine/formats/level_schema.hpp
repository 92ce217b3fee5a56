#pragma once

#include "engine/level/catalog.hpp"

namespace gridwright {

/// The JSON Schema (draft 7) of level files, made from the catalog's declarations. It checks names, types and ranges.
/// What depends on several values, such as a link or the length of a row, is left to `validate`.
Value level_schema(const Catalog& catalog);

/// The same of gridwright.json.
Value project_schema(const Catalog& catalog);

}  // namespace gridwright
