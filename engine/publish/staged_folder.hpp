#pragma once

#include <functional>
#include <string>
#include <vector>

#include "engine/base/result.hpp"

namespace gridwright {

/// Puts several files into a folder, which is made if need be, or after any failure leaves everything as it was.
/// `fill` writes `names` into an empty folder that it is given. They then replace files of the same names, whose
/// permissions they take, and `outdated` files are removed. Nothing is written through a link within the folder.
///
/// The folder changes in one step where a FolderSwap is possible. Elsewhere the last name, which is meant for an index,
/// is the first to go and the last to come, so a kill may leave the folder without it until `mend_folder`.
Result<Done> replace_files(const std::string& folder, const std::vector<std::string>& names,
                           const std::vector<std::string>& outdated,
                           const std::function<Result<Done>(const std::string&)>& fill);

/// Completes or takes back a `replace_files` whose program was killed, and removes what that left.
void mend_folder(const std::string& folder);

}  // namespace gridwright
