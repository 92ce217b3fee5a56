#pragma once

#include <exception>
#include <memory>
#include <optional>

#include "app/editor/jobs/worker.hpp"
#include "app/editor/solving/proof.hpp"
#include "engine/analysis/progress.hpp"

namespace gridwright::editor {

/// A job of many searches, and its last result. A subject is a number that says what a job is about.
template <class T>
class Task {
 public:
  /// Runs on another thread, and so must work on copies.
  using Job = std::function<Result<T>(const SolveOptions&, Progress&)>;

  explicit Task(std::function<void()> wake) : worker_(std::move(wake)) {}

  void start(std::uint64_t subject, SolveOptions options, Job job) {
    running_for_ = subject;
    is_timed_ = options.timeout_seconds.has_value();
    progress_ = std::make_shared<Progress>();
    options.threads = search_threads();
    const auto take = [this, subject](const std::shared_ptr<const Result<T>>& result) {
      result_ = result;
      subject_ = subject;
      ++results_;
    };
    auto search = [take, options, job = std::move(job), progress = progress_](SearchMonitor& monitor) mutable {
      options.monitor = &monitor;
      return [take, result = std::make_shared<const Result<T>>(attempt(job, options, *progress))] { take(result); };
    };
    worker_.start(std::move(search),
                  [take] { take(std::make_shared<const Result<T>>(search_error(std::bad_alloc()))); });
  }

  /// Drops a job about anything else.
  void follow(std::uint64_t subject) {
    if (running_for_ != subject) worker_.cancel();
  }
  /// What the job has by then becomes the result.
  void stop() { worker_.stop(); }
  bool deliver() { return worker_.deliver(); }
  void finish() { worker_.finish(); }

  bool is_busy() const { return worker_.is_busy(); }
  /// These three are for while it is busy.
  bool is_timed() const { return is_timed_; }
  const Progress& progress() const { return *progress_; }
  const SearchMonitor& monitor() const { return *worker_.monitor(); }

  /// Null until a job has ended.
  const Result<T>* result() const { return result_.get(); }
  /// Null if it failed, too.
  const T* value() const { return result_ && *result_ ? &**result_ : nullptr; }
  std::uint64_t subject() const { return subject_; }
  /// How many jobs have ended.
  std::uint64_t results() const { return results_; }

 private:
  static Result<T> attempt(const Job& job, const SolveOptions& options, Progress& progress) {
    try {
      return job(options, progress);
    } catch (const std::exception& failure) {
      return search_error(failure);
    }
  }

  std::uint64_t running_for_ = 0;
  std::uint64_t subject_ = 0;
  std::uint64_t results_ = 0;
  bool is_timed_ = false;
  std::shared_ptr<Progress> progress_;
  std::shared_ptr<const Result<T>> result_;
  Worker worker_;
};

}  // namespace gridwright::editor
