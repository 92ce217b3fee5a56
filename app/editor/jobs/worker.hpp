#pragma once

#include <functional>
#include <memory>

#include "engine/solver/solver.hpp"

namespace gridwright::editor {

/// A thread that does one job at a time. Starting another cancels the last, whose result is never delivered.
class Worker {
 public:
  /// Runs on the thread that calls `deliver`.
  using Delivery = std::function<void()>;
  /// Runs on the worker's thread, and so must work on copies.
  using Job = std::function<Delivery(SearchMonitor&)>;

  /// `wake` is called from the worker's thread when there is something to deliver.
  explicit Worker(std::function<void()> wake = {});
  Worker(const Worker&) = delete;
  Worker& operator=(const Worker&) = delete;
  ~Worker();

  /// `without_memory` is delivered in the job's place if that runs out of memory or gets no thread.
  void start(Job job, Delivery without_memory = {});
  void cancel();
  /// Asks the job to end early. What it has by then is still delivered.
  void stop();
  /// Whether the thread is at work, if only on a job that was cancelled.
  bool is_running() const;
  /// From `start` until delivery or cancellation.
  bool is_busy() const { return monitor_ != nullptr; }
  /// The job's progress, while busy.
  SearchMonitor* monitor() const { return monitor_.get(); }
  /// Whether a job had finished. Any other failure of the job is thrown here.
  bool deliver();
  /// Blocks until the thread is idle, then delivers.
  void finish();

 private:
  struct Thread;

  std::unique_ptr<Thread> thread_;
  std::shared_ptr<SearchMonitor> monitor_;
  Delivery without_memory_;
};

}  // namespace gridwright::editor
