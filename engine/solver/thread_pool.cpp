#include "engine/solver/thread_pool.hpp"

#include <system_error>
#include <utility>

namespace gridwright {
namespace {

/// The gap between two runs is tens of microseconds, less than it takes to sleep and wake.
constexpr int kSpins = 400;

}  // namespace

ThreadPool::~ThreadPool() {
  waiting_ = kDismissed;
  waiting_.notify_all();
}

bool ThreadPool::hire() {
  try {
    threads_.emplace_back([this, hand = hands()] { serve(hand); });
  } catch (const std::system_error&) {
    return false;
  }
  return true;
}

void ThreadPool::serve(std::size_t hand) {
  for (int idle = 0; waiting_.load(std::memory_order_relaxed) != kDismissed;) {
    if (do_one(hand)) {
      idle = 0;
    } else if (++idle < kSpins) {
      std::this_thread::yield();
    } else {
      waiting_.wait(0);
    }
  }
}

bool ThreadPool::do_one(std::size_t hand) {
  int waiting = waiting_.load();
  do {
    if (waiting <= 0) return false;
  } while (!waiting_.compare_exchange_weak(waiting, waiting - 1));
  try {
    (*work_)(static_cast<std::size_t>(tasks_ - waiting), hand);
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
  while (do_one(0)) {
  }
  while (unfinished_ != 0) std::this_thread::yield();
  if (failure_) std::rethrow_exception(std::exchange(failure_, nullptr));
}

}  // namespace gridwright
