#pragma once

#include <algorithm>
#include <bit>

#include "engine/ecs/world.hpp"
#include "engine/language/program.hpp"

// Fields as the numbers that rules test and assign.
namespace gridwright::language {

/// The variables of one match.
struct Variables {
  std::array<std::int64_t, kMostVariables> values{};
  std::uint32_t bound = 0;
};

inline std::int64_t value_of(Symbol text) { return static_cast<std::int64_t>(std::bit_cast<std::uintptr_t>(text)); }
std::int64_t value_of(const FieldAccess& access, const Word* row);
bool compare(std::int64_t a, Comparison comparison, std::int64_t b);

/// It stops far outside any field's range, where it cannot overflow.
template <class ValueOf>
std::int64_t sum_of(const std::vector<Summand>& sum, ValueOf value_of_factor) {
  constexpr std::int64_t kLargest = std::int64_t{1} << 61;
  if (sum.size() == 1 && sum[0].factors.size() == 1 && !sum[0].is_negative) return value_of_factor(sum[0].factors[0]);
  std::int64_t total = 0;
  for (const Summand& summand : sum) {
    std::int64_t product = summand.is_negative ? -1 : 1;
    for (const Factor& factor : summand.factors) {
      const std::int64_t value = value_of_factor(factor);
      const std::int64_t room = value != 0 ? kLargest / std::abs(value) : 0;
      product = std::clamp(product, -room, room) * value;
    }
    total = std::clamp(total + product, -kLargest, kLargest);
  }
  return total;
}

/// False if the piece lacks the field. Its variables must be bound.
bool passes(const Program& program, const FieldClause& test, const World& world, Entity piece,
            const Variables& variables);

/// Each value is worked out from the piece as it was. Returns whether anything changed.
bool assign(const Program& program, const Braces& braces, World& world, Entity piece, const Variables& variables);

}  // namespace gridwright::language
