#pragma once

#include <string>

namespace gridwright::testing {

/// Writes a project of two levels, yard.json and pond.json, in two chapters. Its art has cells of 8 pixels: terrain,
/// variants, an animation, a tall hero with facings, decoration in all three places, and a piece that no level uses.
/// The second level has art of its own, and another seed. Returns the folder.
std::string write_art_project(const std::string& folder);

}  // namespace gridwright::testing
