#pragma once

#include <functional>
#include <string>

#include "app/editor/model/hash.hpp"

/// A name that the editor makes up ends in a tag of four characters, as in "portal_k7f2". A count would give the same
/// name on two branches of one file, which a merge would then bring together.
namespace gridwright::editor {

/// Makes the tags of this run differ from those of any other. Tests leave it alone, and so get the same each time.
void randomise_tags();
/// A hash to make tags from, which has this run's random number in it.
Hash hash_of_this_run();

using IsTaken = std::function<bool(const std::string&)>;

/// The first free one of the tags that follow from `from`.
std::string fresh_tag(Hash from, const IsTaken& is_taken);
/// `name` with such a tag, in place of any that it had.
std::string tagged(const std::string& name, Hash from, const IsTaken& is_taken);
bool has_tag(const std::string& name);

}  // namespace gridwright::editor
