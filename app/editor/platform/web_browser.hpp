#pragma once

#include <string>

#include "engine/base/result.hpp"

namespace gridwright::editor {

Result<Done> open_in_browser(const std::string& url);

}  // namespace gridwright::editor
