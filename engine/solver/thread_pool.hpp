#pragma once

#include <atomic>
#include <exception>
#include <functional>
#include <mutex>
#include <thread>
#include <vector>

namespace gridwright {

/// Threads that share numbered tasks with their owner, many thousands of times a second. The owner never waits for one
/// that has not begun a task, so a busy machine costs little.
class ThreadPool {
 public:
  /// Its arguments are the task and the hand that does it: 0 for the owner, then the hired threads.
  using Work = std::function<void(std::size_t, std::size_t)>;

  ThreadPool() = default;
  ThreadPool(const ThreadPool&) = delete;
  ThreadPool& operator=(const ThreadPool&) = delete;
  ~ThreadPool();

  std::size_t hands() const { return threads_.size() + 1; }
  /// Adds a thread, if the system allows one.
  bool hire();
  /// Returns when all are done, and throws what any of them threw.
  void run(std::size_t tasks, const Work& work);

 private:
  static constexpr int kDismissed = -1;

  void serve(std::size_t hand);
  bool do_one(std::size_t hand);

  const Work* work_ = nullptr;
  int tasks_ = 0;
  alignas(64) std::atomic<int> waiting_ = 0;
  alignas(64) std::atomic<int> unfinished_ = 0;
  std::mutex failing_;
  std::exception_ptr failure_;
  std::vector<std::jthread> threads_;
};

}  // namespace gridwright
