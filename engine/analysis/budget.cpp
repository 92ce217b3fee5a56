#include "engine/analysis/budget.hpp"

#include <algorithm>
#include <future>

namespace gridwright {

Budget::Budget(const SolveOptions& options, Progress* progress) : options_(options), progress_(progress) {}

double Budget::seconds_left() const {
  const std::chrono::duration<double> used = std::chrono::steady_clock::now() - began_;
  return std::max(0.0, options_.timeout_seconds.value_or(0) - used.count());
}

Budget Budget::with_time_share(double share) const {
  Budget part(options_, progress_);
  if (options_.timeout_seconds) part.options_.timeout_seconds = seconds_left() * share;
  return part;
}

Budget Budget::with_memory(std::uint64_t bytes) const {
  Budget part = *this;
  part.options_.max_memory_bytes = bytes;
  part.options_.memory_share_bytes.reset();
  return part;
}

Budget Budget::unwatched() const {
  Budget part = *this;
  part.progress_ = nullptr;
  return part;
}

Limit Budget::spent() const {
  if (is_out_of_memory_) return Limit::memory;
  if (options_.monitor != nullptr && options_.monitor->cancel.load(std::memory_order_relaxed)) return Limit::cancelled;
  return options_.timeout_seconds && seconds_left() <= 0 ? Limit::time : Limit::none;
}

Solution Budget::solve(const State& start, std::optional<int> max_actions) const {
  SolveOptions options = remaining();
  options.max_actions = max_actions;
  return gridwright::solve(start, options);
}

void Budget::begin(const char* stage, std::size_t total) const {
  if (progress_ == nullptr) return;
  progress_->done = 0;
  progress_->total = static_cast<int>(total);
  progress_->stage = stage;
}

void Budget::set_done(std::size_t done) const {
  if (progress_ != nullptr) progress_->done = static_cast<int>(done);
}

void Budget::show_search(std::uint64_t states, int depth) const {
  if (options_.monitor == nullptr) return;
  options_.monitor->states.store(states, std::memory_order_relaxed);
  options_.monitor->depth.store(depth, std::memory_order_relaxed);
}

Limit Budget::attempt(const Job& job, std::size_t index) const {
  try {
    return job(index, *this);
  } catch (const std::bad_alloc&) {
    Budget nothing = with_memory(0);
    nothing.is_out_of_memory_ = true;
    return job(index, nothing);
  }
}

void Budget::for_each(std::size_t count, const Job& job) const {
  if (count == 0) return;
  const std::size_t workers = std::min(count, static_cast<std::size_t>(std::max(1, options_.threads)));
  Budget alone = *this;
  alone.options_.threads = 1;
  Budget shared = alone;
  shared.options_.memory_share_bytes = max_bytes() / workers;

  std::vector<Limit> limits(count);
  std::atomic<std::size_t> next = 0;
  const auto work = [&] {
    for (std::size_t i = next++; i < count; i = next++) limits[i] = shared.attempt(job, i);
  };
  std::vector<std::future<void>> others;
  others.reserve(workers - 1);
  try {
    while (others.size() + 1 < workers) others.push_back(std::async(std::launch::async, work));
  } catch (const std::exception&) {
    // The threads that did start do all the jobs.
  }
  work();
  for (std::future<void>& other : others) other.get();

  for (std::size_t i = 0; workers > 1 && i < count; ++i) {
    if (limits[i] == Limit::memory) alone.attempt(job, i);
  }
}

void Budget::for_each(const char* stage, std::size_t count, const Job& job) const {
  begin(stage, count);
  std::atomic<std::size_t> done = 0;
  for_each(count, [&](std::size_t index, const Budget& share) {
    const Limit limit = job(index, share);
    set_done(std::min(++done, count));
    return limit;
  });
}

void for_each_level(const char* stage, std::size_t count, const SolveOptions& options, Progress* progress,
                    const std::function<Limit(std::size_t, const SolveOptions&)>& job) {
  const Budget budget(options, progress);
  if (count == 1) {
    budget.begin(stage);
    job(0, options);
    return;
  }
  budget.for_each(stage, count, [&](std::size_t index, const Budget& share) {
    SolveOptions own = options;
    own.threads = 1;
    own.max_memory_bytes = share.remaining().max_memory_bytes;
    own.memory_share_bytes = share.max_bytes();
    return job(index, own);
  });
}

std::string limit_phrase(Limit limit) {
  if (limit == Limit::chance) return "the game's random rules";
  if (limit == Limit::clock) return "the game's clock";
  if (limit == Limit::win) return "the first win";
  return limit == Limit::cancelled ? "cancelling" : "the limit on " + std::string(limit_name(limit));
}

}  // namespace gridwright
