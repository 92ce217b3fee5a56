#include "tests/support/cases.hpp"

#include <cstdio>

#include "engine/base/json.hpp"
#include "engine/base/text.hpp"
#include "engine/platform/files.hpp"
#include "tests/support/paths.hpp"

namespace gridwright::testing {

std::vector<Value> parse_json_lines(const std::string& text) {
  std::vector<Value> values;
  for (const std::string_view line : split(text, '\n')) {
    if (!trim(line).empty()) values.push_back(must(parse_json(line)));
  }
  return values;
}

std::vector<Value> conformance_cases(const std::string& name) {
  const std::string path = conformance_path(name);
  std::vector<Value> cases = parse_json_lines(must(read_file(path)));
  if (cases.empty()) throw std::runtime_error(path + " has no cases");
  std::printf("%zu cases from %s\n", cases.size(), path.c_str());
  return cases;
}

}  // namespace gridwright::testing
