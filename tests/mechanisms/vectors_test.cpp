#include "tests/mechanisms/vectors.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <filesystem>

#include "engine/base/json.hpp"
#include "tests/support/cases.hpp"
#include "tests/support/paths.hpp"

namespace gridwright::testing {
namespace {

Runners all_runners() {
  Runners runners = motion_runners();
  runners.merge(logic_runners());
  runners.merge(reducer_runners());
  return runners;
}

std::vector<std::string> runner_names() {
  std::vector<std::string> names;
  for (const auto& runner : all_runners()) names.push_back(runner.first);
  return names;
}

class Vectors : public ::testing::TestWithParam<std::string> {};

TEST_P(Vectors, AllPass) {
  const auto run = all_runners().at(GetParam());
  for (int line = 1; const Value& each : conformance_cases("mechanisms/" + GetParam() + ".jsonl")) {
    Value output;
    try {
      output = run(each["input"]);
    } catch (const std::invalid_argument&) {
      output = error_value("invalid_argument");
    }
    EXPECT_TRUE(output == each["output"]) << "line " << line << ": " << to_json(each) << "\ngave " << to_json(output);
    ++line;
  }
}

INSTANTIATE_TEST_SUITE_P(Mechanisms, Vectors, ::testing::ValuesIn(runner_names()),
                         [](const auto& run) { return run.param; });

TEST(VectorFiles, EachHasARunner) {
  std::vector<std::string> names;
  for (const auto& file : std::filesystem::directory_iterator(conformance_path("mechanisms"))) {
    if (file.path().extension() == ".jsonl") names.push_back(file.path().stem());
  }
  std::ranges::sort(names);
  EXPECT_EQ(names, runner_names());
}

}  // namespace
}  // namespace gridwright::testing
