#include <fmt/core.h>

#include <cmath>
#include <deque>
#include <future>
#include <thread>

#include "app/cli/problems.hpp"
#include "app/cli/tasks.hpp"
#include "engine/analysis/budget.hpp"
#include "engine/base/json.hpp"
#include "engine/base/text.hpp"
#include "engine/formats/solution_json.hpp"
#include "engine/level/project.hpp"
#include "engine/level/to_state.hpp"
#include "engine/platform/interruption.hpp"
#include "engine/play/faults.hpp"
#include "engine/publish/known_win.hpp"
#include "engine/solver/pack_solver.hpp"

namespace gridwright::cli {
namespace {

struct SolveArguments : TaskArguments {
  std::string require;
};

struct Solved {
  State start;
  Solution solution;
};

/// One level's search, shared between a worker and the thread that prints.
struct Job {
  SearchMonitor monitor;
  std::promise<std::optional<Solved>> promise;
  std::future<std::optional<Solved>> result = promise.get_future();
};

std::string json_line(const Input& input, const Solution& solution, const ActionTable& table) {
  Value line = Value::object({{"name", input.name()},
                              {"verdict", verdict_name(solution.verdict)},
                              {"minimum", {}},
                              {"actions", {}},
                              {"stars", {}}});
  if (solution.verdict == Verdict::solved) {
    line.set("minimum", solution.minimum());
    line.set("actions", actions_value(solution.actions, table));
    line.set("stars", stars_value(suggest_stars(solution.minimum())));
  }
  line.set("states", solution.states);
  line.set("seconds", std::round(solution.seconds * 1e6) / 1e6);
  line.set("bytes", solution.memory_bytes);
  line.set("file", input.file);
  if (!solution.reason.empty()) line.set("reason", solution.reason);
  if (solution.verdict == Verdict::unknown) {
    line.set("limit", limit_name(solution.limit));
    line.set("lower_bound", means_no_minimum(solution.limit) ? Value() : Value(solution.lower_bound));
    line.set("best_found", best_found_value(solution.best_found, table));
    line.set("best_found_stars",
             solution.is_solvable() ? stars_value(suggest_stars(std::ssize(solution.best_found))) : Value());
  }
  return to_json(line);
}

std::string for_people(const Input& input, const Solution& solution, const ActionTable& table) {
  const std::string name = printable(input.name());
  if (means_no_minimum(solution.limit)) {
    const std::string win =
        solution.is_solvable() ? fmt::format("solvable in {}, with ", solution.best_found.size()) : "";
    return fmt::format("{}: {}no minimum: {}", name, win, printable(solution.reason));
  }
  const std::string effort =
      fmt::format("{}, {:.2f} s", counted(static_cast<long long>(solution.states), "state"), solution.seconds);
  if (solution.verdict == Verdict::unsolvable) {
    return fmt::format("{}: unsolvable ({}){}{}", name, effort, solution.reason.empty() ? "" : "\n  at one point ",
                       printable(solution.reason));
  }
  if (!solution.is_solvable()) {
    return fmt::format("{}: unknown, stopped by {}; no win in fewer than {} ({})", name, limit_phrase(solution.limit),
                       counted(solution.lower_bound, "action"), effort);
  }
  const std::string verdict =
      is_only_solvable(solution)
          ? fmt::format("solvable, {}, stopped by {}", bounds_text(solution), limit_phrase(solution.limit))
          : fmt::format("solved, minimum {}", solution.minimum());
  const StarThresholds stars = suggest_stars(std::ssize(solution.best_win()));
  return fmt::format("{}: {}; three stars up to {}, two up to {} ({})\n  {}", name, verdict, stars.three, stars.two,
                     effort, table.text(solution.best_win()));
}

void run_job(Job& job, const Input& input, const Catalog& catalog, PackSolver& solver) {
  try {
    const Level level = input.whole().level;
    Result<State> start = to_state(level, catalog);
    if (!start) return job.promise.set_value(std::nullopt);
    Solution solution = solver.solve(*start, &job.monitor, level.solution.value_or(std::vector<Action>()));
    job.promise.set_value(Solved{*std::move(start), std::move(solution)});
  } catch (...) {
    job.promise.set_exception(std::current_exception());
  }
}

/// Solves levels side by side, starting them in order.
class Workers {
 public:
  Workers(const std::vector<Input>& inputs, const SolveOptions& options, const Catalog& catalog)
      : count_(std::min(static_cast<std::size_t>(options.threads), inputs.size())),
        solver_(options, static_cast<int>(count_)),
        jobs_(inputs.size()),
        end_(inputs.size()) {
    while (threads_.size() < count_) {
      threads_.emplace_back([this, &inputs, &catalog](const std::stop_token& stop) {
        for (std::size_t i = next_++; i < inputs.size(); i = next_++) {
          // So that leaving early, as an exception does, need not wait for a search.
          const std::stop_callback cancel(stop, [&] { jobs_[i].monitor.cancel = true; });
          run_job(jobs_[i], inputs[i], catalog, solver_);
          if (stop.stop_requested()) break;
        }
        solver_.retire();
      });
    }
  }

  Job& job(std::size_t index) { return jobs_[index]; }
  /// The jobs before this one will all have a result.
  std::size_t end() const { return end_; }
  /// Cancels the searches under way, and starts no more.
  void stop() {
    end_ = std::min(end_, next_.exchange(jobs_.size()));
    for (std::jthread& thread : threads_) thread.request_stop();
  }

 private:
  std::size_t count_;
  PackSolver solver_;
  std::deque<Job> jobs_;
  std::size_t end_;
  std::atomic<std::size_t> next_ = 0;
  std::vector<std::jthread> threads_;
};

std::string progress_text(const SearchMonitor& search) {
  const int found = search.shortest_found;
  const std::string bounds = found > search.depth ? "solvable, " + bounds_text(search.depth, found)
                                                  : fmt::format("at least {} actions", search.depth.load());
  return fmt::format("{}, {} states", bounds, search.states.load());
}

/// Nothing was solved if the level is invalid.
void tell_of_search(const Input& input, std::optional<Solved> solved, bool as_json, bool any_win, Console& console) {
  report_problems(input, solved.has_value(), console);
  if (!solved) return;
  auto& [start, solution] = *solved;
  solution.reason = with_written_lines(input.level, solution.reason);
  for (const Problem& problem : console.must_stop() ? Problems() : cap_problems(start, solution.best_win()))
    tell_problem(input, problem, console);
  console.print(as_json ? json_line(input, solution, start.actions()) : for_people(input, solution, start.actions()));
  if (any_win ? !solution.is_solvable() : solution.verdict != Verdict::solved) console.note(ExitStatus::failed);
}

void solve_all(SolveArguments arguments, Console& console) {
  const Result<bool> any_win = requires_only_a_win(arguments.require);
  if (!any_win) return console.fail(any_win.error());
  arguments.on_input = set_shared_part_aside;
  const std::vector<Input> inputs = arguments.load(console);
  if (inputs.empty()) return;
  SolveOptions limits = arguments.limits();
  limits.any_win = *any_win;
  Workers workers(inputs, limits, console.catalog());
  for (std::size_t i = 0; i < workers.end(); ++i) {
    Job& job = workers.job(i);
    while (job.result.wait_for(std::chrono::milliseconds(kInterruptCheckMs)) != std::future_status::ready) {
      if (console.must_stop()) workers.stop();
      if (i == workers.end()) return;
      console.show_progress(fmt::format("level {} of {}: {}", i + 1, inputs.size(), progress_text(job.monitor)));
    }
    if (console.must_stop()) workers.stop();
    tell_of_search(inputs[i].whole(), job.result.get(), arguments.json, *any_win, console);
  }
}

}  // namespace

Command solve_command() {
  const auto arguments = std::make_shared<SolveArguments>();
  return {"solve", "Prove the fewest actions that win, or that none do",
          arguments->options({{"--require WHAT", &arguments->require,
                               "A proved minimum, or solvable alone, which ends at the first win (default: minimum)"},
                              arguments->shard_option()},
                             "Give up on a level after this many states (default: no limit)"),
          [arguments](Console& console) { solve_all(*arguments, console); }, "solve levels --timeout 10"};
}

}  // namespace gridwright::cli
