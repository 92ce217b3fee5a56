#include <algorithm>

#include "engine/base/text.hpp"
#include "engine/formats/other_formats.hpp"
#include "engine/formats/sokoban.hpp"
#include "tests/fuzz/support/exercise.hpp"

using namespace gridwright;
using namespace gridwright::testing;

namespace {

/// Whether a line's counts may multiply to thousands of cells or moves, which would starve the fuzzer.
bool may_be_huge(std::string_view text) {
  constexpr std::size_t kMostRepeats = 500;
  std::size_t product = 1;
  std::size_t count = 0;
  for (const char symbol : text) {
    const bool is_digit = symbol >= '0' && symbol <= '9';
    if (symbol == '(') product *= std::max<std::size_t>(count, 1);
    if (symbol == '\n') product = 1;
    count = is_digit ? count * 10 + static_cast<std::size_t>(symbol - '0') : 0;
    if (product * std::max<std::size_t>(count, 1) > kMostRepeats) return true;
  }
  return false;
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  constexpr unsigned kMostCells = 256;
  const std::string text = decode_text(as_text(data, size));
  if (may_be_huge(text)) return 0;
  const Result<std::vector<Level>> levels = parse_sokoban(text);
  if (!levels || levels->empty() || levels->back().size().area() > kMostCells) return 0;
  exercise(levels->back());
  const Result<std::vector<Level>> again = parse_sokoban(write_sokoban(levels->back()).text);
  require(again && again->size() == 1, "a level that is written as Sokoban text is read as one level");
  return 0;
}
