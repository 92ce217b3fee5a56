#include "engine/base/text.hpp"
#include "engine/interchange/other_formats.hpp"
#include "engine/interchange/sokoban/sokoban.hpp"
#include "tests/fuzz/support/exercise.hpp"

using namespace gridwright;
using namespace gridwright::testing;

namespace {

Result<std::vector<Level>> parse_sokoban(std::string_view text) {
  Result<std::vector<SokobanPuzzle>> puzzles = scan_sokoban(text);
  ImportReport report;
  return puzzles ? sokoban_levels(*std::move(puzzles), report) : puzzles.error();
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  constexpr unsigned kMostCells = 1024;
  const Result<std::vector<Level>> levels = parse_sokoban(lossy_utf8_text(as_text(data, size)));
  if (!levels || levels->empty() || levels->back().size().area() > kMostCells) return 0;
  exercise(levels->back());
  const Result<std::vector<Level>> again = parse_sokoban(write_sokoban(levels->back(), standard_catalog()).text);
  require(again && again->size() == 1, "a level that is written as Sokoban text is read as one level");
  return 0;
}
