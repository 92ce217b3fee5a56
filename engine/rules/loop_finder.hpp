#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "engine/ecs/world.hpp"
#include "engine/rules/jobs.hpp"

namespace gridwright {

/// Notices that a settling has come back to where it was, and so will never end. By Brent's method, each wave is
/// compared with the last one whose number was a power of two.
class LoopFinder {
 public:
  /// All that decides how a settling goes on. The world has its journal attached.
  struct Moment {
    const World* world;
    const ConsequenceQueue* queue;
    std::size_t marks;
    const std::vector<Cell>* trail;  ///< The agent's, the only one that a settling adds to.
  };

  /// Most settlings are over before this wave, and cost nothing here.
  static constexpr int kFirstWave = 8;

  /// Call as each wave from kFirstWave on begins.
  bool has_looped(int wave, const Moment& now);
  /// Once it has: the consequences of one time round.
  std::span<const Consequence> loop() const { return loop_; }

 private:
  void remember(const Moment& now);
  bool is_world_as_it_was(const World& world);

  std::vector<ConsequenceJob> jobs_;
  std::size_t steps_ = 0;
  std::size_t writes_ = 0;
  std::size_t marks_ = 0;
  std::size_t trail_ = 0;
  std::size_t writes_summed_ = 0;
  std::uint64_t sum_ = 0;  ///< Of the hashes of the rows written since, less those of the rows replaced.
  std::vector<std::size_t> order_;
  std::vector<Consequence> loop_;
};

}  // namespace gridwright
