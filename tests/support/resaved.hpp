#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "tests/support/paths.hpp"

namespace gridwright::testing {

/// A text file as some editor or file system would leave it.
struct Resaved {
  std::string how;   ///< For SCOPED_TRACE.
  std::string name;  ///< The file's name, which keeps its extension but for case.
  std::string bytes;
};

/// Where blank lines are added. In Sokoban text, one between two rows would mean something.
enum class BlankLines { everywhere, where_blank };

/// UTF-8 text with "\n" line ends in every form that a reader must take for the same: with a byte-order mark, CRLF, CR,
/// trailing spaces, blank lines, an upper-case extension, a non-ASCII name, and all at once.
std::vector<Resaved> resaved(const std::string& name, std::string_view text,
                             BlankLines blank_lines = BlankLines::everywhere);

/// Writes the file into the folder, and returns its path.
inline std::string write_resaved(const TemporaryFolder& folder, const Resaved& file) {
  return folder.write(file.name, file.bytes);
}

}  // namespace gridwright::testing
