#pragma once

#include <string>
#include <vector>

#include "engine/level/catalog.hpp"

namespace gridwright::testing {

/// The pages of docs/reference, as Markdown.
std::string component_reference(const Catalog& catalog);
std::string command_reference();

std::string page_heading(const std::string& title);
std::string table_heading(const std::vector<std::string>& titles);
/// Escapes what Markdown would take for the end of a cell or for a tag.
std::string table_row(const std::vector<std::string>& cells);

}  // namespace gridwright::testing
