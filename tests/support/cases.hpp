#pragma once

#include <stdexcept>
#include <string>
#include <vector>

#include "engine/base/result.hpp"
#include "engine/base/value.hpp"

namespace gridwright::testing {

/// The value, or an exception with the error's text, which fails the test.
template <class T>
T must(Result<T> result) {
  if (!result) throw std::runtime_error(result.error().text());
  return *std::move(result);
}

std::vector<Value> parse_json_lines(const std::string& text);

/// The cases of a conformance file. Says which file it read, and throws if there are none.
std::vector<Value> conformance_cases(const std::string& name);

}  // namespace gridwright::testing
