#include "engine/solver/thread_pool.hpp"

#include <system_error>
#include <utility>

namespace gridwright {
namespace {

/// The gap between two runs is tens of microseconds, less than it takes to sleep and wake.
constexpr int kSpins = 400;

}  // namespace

ThreadPool::~ThreadPool() {
  waiting_ = kStopping;
  waiting_.notify_all();
}

bool ThreadPool::add_thread() {
  try {
    threads_.emplace_back([this, thread = size()] { work_until_stopped(thread); });
  } catch (const std::system_error&) {
    return false;
  }
  return true;
}

void ThreadPool::work_until_stopped(std::size_t thread) {
  for (int idle = 0; waiting_.load(std::memory_order_relaxed) != kStopping;) {
    if (run_one_task(thread)) {
      idle = 0;
    } else if (++idle < kSpins) {
      std::this_thread::yield();
    } else {
      waiting_.wait(0);
    }
  }
}

bool ThreadPool::run_one_task(std::size_t thread) {
  int waiting = waiting_.load();
  do {
    if (waiting <= 0) return false;
  } while (!waiting_.compare_exchange_weak(waiting, waiting - 1));
  try {
    (*work_)(static_cast<std::size_t>(tasks_ - waiting), thread);
  } catch (...) {
    const std::scoped_lock lock(failing_);
    failure_ = std::current_exception();
  }
  --unfinished_;
  return true;
}

void ThreadPool::run(std::size_t tasks, const Work& work) {
  work_ = &work;
  tasks_ = static_cast<int>(tasks);
  unfinished_ = tasks_;
  waiting_ = tasks_;
  waiting_.notify_all();
  while (run_one_task(0)) {
  }
  while (unfinished_ != 0) std::this_thread::yield();
  if (failure_) std::rethrow_exception(std::exchange(failure_, nullptr));
}

}  // namespace gridwright
