#include "tests/manual/references.hpp"

#include <gmock/gmock.h>

#include <cstdlib>
#include <iomanip>
#include <sstream>

#include "app/cli/options.hpp"
#include "engine/platform/files.hpp"
#include "tests/support/paths.hpp"

namespace gridwright::testing {
namespace {

void expect_page_is(const std::string& path, const std::string& generated) {
  if (std::getenv("GRIDWRIGHT_WRITE_REFERENCES") != nullptr) {
    ASSERT_TRUE(write_file(source_path(path), generated));
  }
  const Result<std::string> stored = read_file(source_path(path));
  ASSERT_TRUE(stored) << stored.error().text();
  EXPECT_EQ(*stored, generated) << path << " is out of date: run scripts/write-references";
}

TEST(References, TheComponentsAreAsTheSchemasSay) {
  expect_page_is("docs/reference/components.md", component_reference(standard_catalog()));
}

TEST(References, EveryExampleInTheHelpIsAccepted) {
  for (const cli::Command& command : cli::all_commands()) {
    std::vector<std::string> words;
    std::istringstream example(command.example.substr(0, command.example.find(" >")));
    for (std::string word; example >> std::quoted(word, '\'');) words.push_back(word);
    ASSERT_THAT(words, ::testing::Contains(command.name));
    const Result<Done> read = cli::read_options(command.options, std::span(words).subspan(1));
    EXPECT_TRUE(read) << command.example << ": " << read.error().text();
  }
}

TEST(References, TheCommandsAreAsTheProgramSays) { expect_page_is("docs/reference/commands.md", command_reference()); }

}  // namespace
}  // namespace gridwright::testing
