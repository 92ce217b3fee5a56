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
  /// Its arguments are the task and the thread that does it: 0 for the owner, then the added ones.
  using Work = std::function<void(std::size_t, std::size_t)>;

  ThreadPool() = default;
  ThreadPool(const ThreadPool&) = delete;
  ThreadPool& operator=(const ThreadPool&) = delete;
  ~ThreadPool();

  /// With the owner.
  std::size_t size() const { return threads_.size() + 1; }
  /// Adds a thread, if the system allows one.
  bool add_thread();
  /// Returns when all are done, and throws what any of them threw.
  void run(std::size_t tasks, const Work& work);

 private:
  static constexpr int kStopping = -1;

  void work_until_stopped(std::size_t thread);
  bool run_one_task(std::size_t thread);

  const Work* work_ = nullptr;
  int tasks_ = 0;
  alignas(64) std::atomic<int> waiting_ = 0;
  alignas(64) std::atomic<int> unfinished_ = 0;
  std::mutex failing_;
  std::exception_ptr failure_;
  std::vector<std::jthread> threads_;
};

}  // namespace gridwright
