#include "tests/support/seeds.hpp"

#include <gtest/gtest.h>

#include <cstdlib>

#include "engine/formats/level_json.hpp"
#include "engine/level/validate.hpp"

namespace gridwright::testing {
namespace {

int number_from_environment(const char* name, int fallback) {
  const char* text = std::getenv(name);
  return text != nullptr ? std::stoi(text) : fallback;
}

std::string fault_in(const Level& level, const LevelCheck& check) {
  try {
    return check(level);
  } catch (const std::exception& error) {
    return std::string("it throws: ") + error.what();
  }
}

Level least_with_fault(Level level, const LevelCheck& check) {
  const auto try_instead = [&](Level smaller) {
    if (!first_error(validate(smaller, standard_catalog())) && !fault_in(smaller, check).empty())
      level = std::move(smaller);
  };
  for (auto line = std::ssize(level.rules); line-- > 0;) {
    Level smaller = level;
    const std::string& text = *(smaller.rules.begin() + line);
    if (text.starts_with("layer") || text.starts_with("player")) continue;
    smaller.rules.erase(smaller.rules.begin() + line);
    try_instead(std::move(smaller));
  }
  for (unsigned number = 0; number < level.size().area(); ++number) {
    const Cell cell = level.size().cell(number);
    for (auto i = std::ssize(level.board.at(cell)) - 1; i > 0; --i) {
      std::vector<EntitySpec> specs = level.board.at(cell).specs();
      specs.erase(specs.begin() + i);
      Level smaller = level;
      smaller.board.set(cell, Stack(std::move(specs)));
      try_instead(std::move(smaller));
    }
  }
  return level;
}

}  // namespace

int seed_count(int usually) { return number_from_environment("GRIDWRIGHT_SEEDS", usually); }

void check_seeds(int count, const std::function<Level(std::uint32_t)>& make, const LevelCheck& check) {
  constexpr int kMostFaults = 5;
  const int first = number_from_environment("GRIDWRIGHT_FIRST_SEED", 0);
  for (int seed = first, faults = 0; seed < first + count && faults < kMostFaults; ++seed) {
    const Level level = make(static_cast<std::uint32_t>(seed));
    if (fault_in(level, check).empty()) continue;
    const Level small = least_with_fault(level, check);
    ADD_FAILURE() << "seed " << seed << ": " << fault_in(small, check) << "\n" << write_level(small);
    ++faults;
  }
}

}  // namespace gridwright::testing
