#pragma once

#include <map>
#include <optional>
#include <string>
#include <unordered_map>

#include "engine/base/result.hpp"
#include "engine/level/level.hpp"

namespace gridwright {

/// The memory that a level may need once its prefabs are filled in, by the estimate below.
inline constexpr std::size_t kLargestUnfolded = std::size_t{1} << 30U;

/// What something unfolds into. These are reals since prefabs that hold prefabs multiply beyond any integer.
struct SizeEstimate {
  double entities = 0;
  double bytes = 0;           ///< Needed once, however many cells share it.
  double bytes_per_cell = 0;  ///< Needed again for each of them.

  SizeEstimate& operator+=(const SizeEstimate& other);
};

/// Estimates size without unfolding anything, so that a small file which asks for too much is refused at once.
/// The level's prefabs and components, and the stacks that are weighed, must outlive it unchanged.
class SizeEstimator {
 public:
  explicit SizeEstimator(const Level& level);

  /// An entity as a file has it.
  SizeEstimate of(const Value& entity);
  SizeEstimate of(const EntitySpec& spec);
  const SizeEstimate& of(const Stack& stack);

  /// Whether the level's prefabs and board are within the limits.
  std::optional<Error> check();

 private:
  SizeEstimate of_prefab(std::string_view name);
  SizeEstimate of_parts(std::string_view prefab, const Value& components);

  const Level* level_;
  std::map<std::string_view, const EntitySpec*> waiting_;
  std::map<std::string_view, SizeEstimate> prefabs_;
  std::map<std::string_view, std::size_t> own_fields_;
  std::unordered_map<const void*, SizeEstimate> stacks_;
  int depth_ = 0;
};

/// The least that so many different entities take.
SizeEstimate plain_entities(std::size_t count);

/// Why a level of this total size is refused, if it is.
std::optional<std::string> excess(const SizeEstimate& total);

}  // namespace gridwright
