#pragma once

#include <functional>
#include <string>
#include <vector>

#include "engine/base/result.hpp"

namespace gridwright {

/// Puts several files into a folder, which is made if need be, or after any failure leaves everything as it was.
/// `fill` writes `names` into an empty folder that it is given. They then replace files of the same names, and
/// `outdated` files are removed. The last name, which is meant for an index, is the first to go and the last to come.
Result<Done> replace_files(const std::string& folder, const std::vector<std::string>& names,
                           const std::vector<std::string>& outdated,
                           const std::function<Result<Done>(const std::string&)>& fill);

}  // namespace gridwright
