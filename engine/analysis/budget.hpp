#pragma once

#include <chrono>
#include <functional>

#include "engine/analysis/progress.hpp"

namespace gridwright {

/// The limits of a task of many searches, with its clock running.
class Budget {
 public:
  explicit Budget(const SolveOptions& options, Progress* progress = nullptr);

  /// For a part of the task that must leave some of the remaining time to the rest.
  Budget with_time_share(double share) const;
  Budget with_memory(std::uint64_t bytes) const;
  /// For a part whose stages are not worth showing.
  Budget unwatched() const;

  /// Not none if the task must stop.
  Limit spent() const;
  std::uint64_t max_states() const { return options_.max_states; }
  /// Beside other jobs, this one's share.
  std::uint64_t max_bytes() const { return options_.usable_bytes(); }
  /// The limits, with the time that is left.
  SolveOptions remaining() const { return with_time_share(1).options_; }
  /// `solve`, within those.
  Solution solve(const State& start, std::optional<int> max_actions = {}) const;

  void begin(const char* stage, std::size_t total = 0) const;
  void set_done(std::size_t done) const;
  void show_search(std::uint64_t states, int depth) const;

  /// Runs `job` for each number below `count`, on the threads, which share the memory. A job returns the limit that
  /// stopped it. One that ran out of its share runs again alone, so that results do not depend on the threads.
  /// One whose allocation fails is called again with a budget that is spent, to record that.
  using Job = std::function<Limit(std::size_t, const Budget&)>;
  void for_each(std::size_t count, const Job& job) const;
  /// The same, as a stage whose progress is shown.
  void for_each(const char* stage, std::size_t count, const Job& job) const;

 private:
  double seconds_left() const;
  Limit attempt(const Job& job, std::size_t index) const;

  SolveOptions options_;
  Progress* progress_;
  bool is_out_of_memory_ = false;
  std::chrono::steady_clock::time_point began_ = std::chrono::steady_clock::now();
};

/// `Budget::for_each` for whole levels: the limit on time is for each, and a level that is alone gets all the threads.
void for_each_level(const char* stage, std::size_t count, const SolveOptions& options, Progress* progress,
                    const std::function<Limit(std::size_t, const SolveOptions&)>& job);

/// The first that is not none.
inline Limit either(Limit first, Limit second) { return first != Limit::none ? first : second; }

/// "the limit on time", or "cancelling", to follow "stopped by".
std::string limit_phrase(Limit limit);

}  // namespace gridwright
