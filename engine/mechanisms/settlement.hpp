#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <span>
#include <tuple>
#include <utility>
#include <vector>

#include "engine/base/throw_or_abort.hpp"

namespace gridwright {

/// How a job is judged when it is offered.
enum class JobPolicy : std::uint8_t {
  repeat,    ///< Always accepted.
  coalesce,  ///< Refused while a job of the same kind and key is waiting.
  once,      ///< Refused if one of the same kind and key has been accepted in this run.
};

/// Within a wave: by priority, kind and key before the order of acceptance, or by that alone.
enum class WaveOrder { sorted, as_accepted };

/// A set of jobs, told apart by kind and key.
template <class Job>
class SortedJobs {
 public:
  /// Says whether it is new.
  bool insert(const Job& job) {
    Identity offered{job.kind, job.key};
    const auto place = std::lower_bound(known_.begin(), known_.end(), offered);
    if (place != known_.end() && !(offered < *place)) return false;
    known_.insert(place, std::move(offered));
    return true;
  }
  /// For one that is there.
  void erase(const Job& job) {
    known_.erase(std::lower_bound(known_.begin(), known_.end(), Identity{job.kind, job.key}));
  }
  void clear() { known_.clear(); }

 private:
  using Identity = std::pair<decltype(Job::kind), decltype(Job::key)>;

  std::vector<Identity> known_;
};

/// Runs jobs in waves, each made of what the one before has enqueued, and keeps which job caused which.
/// A `Job` has `kind` and `key`, both ordered by `<`, an integer `priority`, a `policy` and any payload.
/// It keeps its memory between runs. It must not be run again from inside its own resolver.
/// Where thousands wait at once, give it a `JobSet` that hashes them.
template <class Job, class JobSet = SortedJobs<Job>>
class Settlement {
 public:
  /// A job that has run, and its place in the run.
  struct Step {
    Job job;
    int step = 0;  ///< Counted across all waves.
    int wave = 0;
    std::optional<int> parent{};  ///< The step that enqueued it.
  };

  /// Calls `resolve(const Step&)` for each job, which may `enqueue` and `defer`. Returns false if a job was still
  /// waiting after `max_steps` had run: that one is `unfinished()`. Throws std::invalid_argument below 1.
  template <class Jobs, class Resolve>
  [[nodiscard]] bool run(const Jobs& initial, int max_steps, Resolve&& resolve, WaveOrder order = WaveOrder::sorted) {
    if (max_steps < 1) throw_or_abort(std::invalid_argument("a settlement needs a limit of at least one step"));
    reset();
    for (const Job& job : initial) enqueue(job);
    for (; !next_.empty(); ++waves_) {
      wave_.swap(next_);
      next_.clear();
      // Jobs that follow one from each of the wave before are mostly in order already.
      if (order == WaveOrder::sorted && !std::is_sorted(wave_.begin(), wave_.end(), runs_before))
        std::sort(wave_.begin(), wave_.end(), runs_before);
      for (Step& step : wave_) {
        step.step = steps();
        step.wave = waves_;
        if (step.step == max_steps) {
          unfinished_ = step.job;
          return false;
        }
        if (step.job.policy == JobPolicy::coalesce) pending_.erase(step.job);
        running_ = step.step;
        trace_.push_back(step);
        resolve(std::as_const(step));
      }
    }
    return true;
  }

  /// Offers a job to the next wave, and says whether it was accepted.
  bool enqueue(const Job& job) {
    if (job.policy != JobPolicy::repeat && !(job.policy == JobPolicy::coalesce ? pending_ : used_).insert(job))
      return false;
    // Until it runs, a job's step number holds its order of acceptance.
    next_.push_back({job, static_cast<int>(next_.size()), 0, running_});
    return true;
  }
  /// Sets a job aside for the caller, whatever its policy.
  void defer(const Job& job) { deferred_.push_back(job); }

  int steps() const { return static_cast<int>(trace_.size()); }
  int waves() const { return waves_; }
  /// The wave that is running, in its order.
  std::span<const Step> wave() const { return wave_; }
  const std::vector<Step>& trace() const { return trace_; }
  const std::vector<Job>& deferred() const { return deferred_; }
  const std::optional<Job>& unfinished() const { return unfinished_; }

 private:
  static bool runs_before(const Step& a, const Step& b) {
    return std::tie(a.job.priority, a.job.kind, a.job.key, a.step) <
           std::tie(b.job.priority, b.job.kind, b.job.key, b.step);
  }
  void reset() {
    next_.clear();
    trace_.clear();
    deferred_.clear();
    pending_.clear();
    used_.clear();
    unfinished_.reset();
    running_.reset();
    waves_ = 0;
  }

  std::vector<Step> wave_;
  std::vector<Step> next_;
  std::vector<Step> trace_;
  std::vector<Job> deferred_;
  JobSet pending_;
  JobSet used_;
  std::optional<Job> unfinished_;
  std::optional<int> running_;
  int waves_ = 0;
};

}  // namespace gridwright
