#include <gmock/gmock.h>

#include <filesystem>
#include <map>

#include "engine/base/files.hpp"
#include "engine/base/text.hpp"
#include "tests/support/cases.hpp"
#include "tests/support/digest.hpp"
#include "tests/support/paths.hpp"

namespace gridwright::testing {
namespace {

TEST(FrozenGuard, NoFileIsEditedAddedOrRemoved) {
  const std::map<std::string, std::string> frozen{
      // DIGESTS
  };
  std::map<std::string, std::string> found;
  const std::filesystem::path root = source_path("tests/frozen");
  for (const auto& entry : std::filesystem::recursive_directory_iterator(root)) {
    if (entry.is_regular_file() && entry.path().parent_path() != root)
      found[entry.path().lexically_relative(root)] = digest_of(must(read_file(entry.path())));
  }
  EXPECT_THAT(found, ::testing::ContainerEq(frozen)) << "see tests/frozen/README.md";
}

TEST(FrozenGuard, TheProgramIncludesPublicHeadersOnly) {
  const std::string list = must(read_file(source_path("cmake/public_headers.cmake")));
  const std::string program = must(read_file(source_path("tests/frozen/0.1/program/main.cpp")));
  int headers = 0;
  for (const std::string_view line : split(program, '\n')) {
    if (!line.starts_with("#include \"")) continue;
    EXPECT_THAT(list, ::testing::HasSubstr("  " + std::string(split(line, '"').at(1))));
    ++headers;
  }
  EXPECT_EQ(headers, 28);
}

}  // namespace
}  // namespace gridwright::testing
