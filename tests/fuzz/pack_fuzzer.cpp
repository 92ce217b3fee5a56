#include <algorithm>
#include <filesystem>

#include "engine/formats/shipping.hpp"
#include "engine/interchange/level_files.hpp"
#include "tests/fuzz/support/exercise.hpp"
#include "tests/fuzz/support/files.hpp"

using namespace gridwright;
using namespace gridwright::testing;

/// Reads a folder as a game does and as the editor does, and puts it in another order.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const std::string index = scratch_files(as_text(data, size), {"pack.json", "a.json", "b.json", "c.txt"});
  if (const Result<std::vector<Level>> levels = load_pack(index)) exercise(levels->back());
  Result<std::vector<std::string>> paths = list_pack(index);
  if (!paths) return 0;
  std::ranges::reverse(*paths);
  if (!save_pack_order(std::filesystem::path(index).parent_path(), *paths)) return 0;
  const Result<std::vector<std::string>> again = list_pack(index);
  require(again && *again == *paths, "a saved order is read back");
  return 0;
}
