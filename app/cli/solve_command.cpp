#include <fmt/core.h>

#include <cmath>
#include <deque>
#include <future>
#include <thread>

#include "app/cli/inputs.hpp"
#include "engine/base/json.hpp"
#include "engine/base/text.hpp"
#include "engine/level/to_state.hpp"
#include "engine/solver/solver.hpp"

namespace gridwright::cli {
namespace {

struct Arguments : LevelArguments {
  std::optional<std::int64_t> threads;
  std::optional<std::int64_t> max_states;
  std::optional<double> max_memory_mb;
  std::optional<double> timeout_seconds;
  bool plain = false;  ///< Breadth-first is the only search, so this asks for what happens anyway.
};

/// One level's search, shared between a worker and the thread that prints.
struct Job {
  SearchMonitor monitor;
  std::promise<std::optional<Solution>> promise;
  std::future<std::optional<Solution>> result = promise.get_future();
};

std::string json_line(const Input& input, const Solution& solution) {
  Value line = Value::object({{"name", input.name()},
                              {"verdict", verdict_name(solution.verdict)},
                              {"minimum", {}},
                              {"actions", {}},
                              {"stars", {}}});
  if (solution.verdict == Verdict::solved) {
    const StarThresholds stars = suggest_stars(solution.minimum());
    line.set("minimum", solution.minimum());
    Value& actions = line.set("actions", Value::list());
    for (const Action action : solution.actions) actions.items().emplace_back(action_name(action));
    line.set("stars", Value::object({{"three", stars.three}, {"two", stars.two}}));
  }
  line.set("states", solution.states);
  line.set("seconds", std::round(solution.seconds * 1e6) / 1e6);
  line.set("file", input.file);
  if (solution.verdict == Verdict::unknown) {
    line.set("limit", limit_name(solution.limit));
    line.set("lower_bound", solution.lower_bound);
  }
  return to_json(line);
}

std::string for_people(const Input& input, const Solution& solution) {
  const std::string name = printable(input.name());
  const std::string effort =
      fmt::format("{}, {:.2f} s", counted(static_cast<long long>(solution.states), "state"), solution.seconds);
  if (solution.verdict == Verdict::unsolvable) return fmt::format("{}: unsolvable ({})", name, effort);
  if (solution.verdict == Verdict::unknown) {
    return fmt::format("{}: unknown, stopped by the limit on {}; no win in fewer than {} ({})", name,
                       limit_name(solution.limit), counted(solution.lower_bound, "action"), effort);
  }
  const StarThresholds stars = suggest_stars(solution.minimum());
  return fmt::format("{}: solved, minimum {}; three stars up to {}, two up to {} ({})\n  {}", name, solution.minimum(),
                     stars.three, stars.two, effort, actions_text(solution.actions));
}

SolveOptions options_for(const Arguments& arguments, std::size_t workers) {
  SolveOptions options{.timeout_seconds = arguments.timeout_seconds};
  if (arguments.max_states) options.max_states = static_cast<std::uint64_t>(*arguments.max_states);
  if (arguments.max_memory_mb)
    options.max_memory_bytes = static_cast<std::uint64_t>(*arguments.max_memory_mb * (1U << 20U));
  options.max_memory_bytes /= workers;
  return options;
}

void run_job(Job& job, const Level& level, const Catalog& catalog, SolveOptions options) {
  options.monitor = &job.monitor;
  try {
    const Result<State> start = to_state(level, catalog);
    job.promise.set_value(start ? std::optional(solve(*start, options)) : std::nullopt);
  } catch (...) {
    job.promise.set_exception(std::current_exception());
  }
}

void solve_all(const Arguments& arguments, Console& console) {
  const std::vector<Input> inputs = arguments.load(console);
  if (inputs.empty()) return;
  const auto wanted = static_cast<std::size_t>(arguments.threads.value_or(std::thread::hardware_concurrency()));
  const std::size_t worker_count = std::clamp<std::size_t>(wanted, 1, inputs.size());
  const SolveOptions options = options_for(arguments, worker_count);

  std::deque<Job> jobs(inputs.size());
  std::atomic<std::size_t> next = 0;
  std::vector<std::jthread> workers;
  while (workers.size() < worker_count) {
    workers.emplace_back([&](const std::stop_token& stop) {
      for (std::size_t i = next++; i < inputs.size() && !stop.stop_requested(); i = next++) {
        run_job(jobs[i], inputs[i].level, console.catalog(), options);
      }
    });
  }

  for (std::size_t i = 0; i < inputs.size(); ++i) {
    while (jobs[i].result.wait_for(std::chrono::milliseconds(200)) != std::future_status::ready) {
      console.show_progress(fmt::format("level {} of {}: depth {}, {} states", i + 1, inputs.size(),
                                        jobs[i].monitor.depth.load(), jobs[i].monitor.states.load()));
    }
    const std::optional<Solution> solution = jobs[i].result.get();
    report_problems(inputs[i], solution.has_value(), console);
    if (!solution) continue;
    console.print(arguments.json ? json_line(inputs[i], *solution) : for_people(inputs[i], *solution));
    if (solution->verdict != Verdict::solved) console.note(ExitStatus::failed);
  }
}

}  // namespace

Command solve_command() {
  const auto arguments = std::make_shared<Arguments>();
  return {
      "solve", "Prove the fewest actions that win, or that none do",
      arguments->options({
          {"--threads", &arguments->threads, "Levels to solve at once (default: one for each core)", false, 1, 1024},
          {"--max-states", &arguments->max_states, "Give up on a level after this many states", false, 1},
          {"--max-memory", &arguments->max_memory_mb,
           "Megabytes for stored states, shared by the threads (default: 2048)", false, 0, 1e9},
          {"--timeout", &arguments->timeout_seconds, "Give up on a level after this many seconds"},
          {"--plain", &arguments->plain, "Breadth-first search with no heuristic and no deadlock pruning"},
      }),
      [arguments](Console& console) { solve_all(*arguments, console); }};
}

}  // namespace gridwright::cli
