#include "app/editor/solving/hints.hpp"

#include <span>

#include "app/editor/model/play_session.hpp"

namespace gridwright::editor {
namespace {

/// Each state's win is as long as the level's, so a long play must not keep them all.
constexpr std::size_t kMostKnown = 4096;

/// What is left of it once the first actions of its win have been played.
Solution after_playing(Solution solution, int count) {
  std::vector<Action>& win = solution.verdict == Verdict::solved ? solution.actions : solution.best_found;
  win.erase(win.begin(), win.begin() + count);
  if (solution.verdict == Verdict::solved) return solution;
  solution.lower_bound = std::max(1, solution.lower_bound - count);
  if (solution.lower_bound < std::ssize(win)) return solution;
  return {.verdict = Verdict::solved, .actions = std::move(win)};
}

/// The turn at which the branch's last what-if was made, if it has one.
std::optional<int> last_what_if(const Recording& recording, std::size_t branch) {
  for (int turn = recording.branch(branch).last_turn();; branch = recording.branch(branch).parent) {
    const Branch& each = recording.branch(branch);
    if (each.starts_with_edits && each.fork <= turn) return each.fork;
    if (branch == 0) return std::nullopt;
    turn = std::min(turn, each.fork);
  }
}

}  // namespace

Hints::Hints(const SearchContext& context) : context_(&context), worker_(context.wake) {}

PlaySession* Hints::play() const {
  PlaySession* session = context_->shown().play;
  return session != nullptr && session->recording().identity() == recording_ ? session : nullptr;
}

Hints::Place Hints::place_of(int turn) const {
  const Recording& recording = play()->recording();
  const std::size_t owner = recording.owner(play()->timeline().cursor().branch, turn);
  return {owner, turn, recording.branch(owner).edits.size()};
}

Hints::Place Hints::cursor_place() const { return place_of(play()->timeline().cursor().turn); }

const Solution* Hints::known(int turn) const {
  const auto found = known_.find(place_of(turn));
  return found == known_.end() ? nullptr : &found->second;
}

bool Hints::is_shown() const {
  const SearchSettings& settings = context_->settings;
  return play() != nullptr && (asked_ == cursor_place() || (settings.always_hint && !settings.hide_verdicts));
}

const Solution* Hints::shown_hint() const {
  return is_shown() && search() == nullptr ? known(play()->timeline().cursor().turn) : nullptr;
}

const SearchMonitor* Hints::search() const {
  return is_shown() && searching_.first == cursor_place() ? worker_.monitor() : nullptr;
}

double Hints::seconds() const { return context_->now - began_; }

bool Hints::marks_fatal_turn() const {
  const SearchSettings& settings = context_->settings;
  return play() != nullptr && (revealed_ == play()->recording().revision() ||
                               (!settings.hide_verdicts && (settings.solve_while_editing || settings.always_hint)));
}

/// Between what-ifs, a state that can be won follows only such states, so the turn is found by halving.
Hints::Bracket Hints::bracket() const {
  const int last = play()->timeline().last_turn();
  Bracket found;
  found.first = last_what_if(play()->recording(), play()->timeline().cursor().branch).value_or(0);
  int open = found.first - 1;  // The last turn before `unwinnable` that has been searched.
  for (const auto& [place, solution] : known_) {
    const int turn = std::get<1>(place);
    if (turn < found.first || turn > last || place != place_of(turn)) continue;
    if (solution.verdict == Verdict::unsolvable) {
      found.unwinnable = std::min(turn, found.unwinnable.value_or(turn));
    } else {
      open = std::max(open, turn);
      if (solution.is_solvable()) found.winnable = std::max(turn, found.winnable.value_or(turn));
    }
  }
  if (!found.unwinnable) {
    if (open < last) found.next = last;
  } else if (*found.unwinnable - open > 1) {
    found.next = open + (*found.unwinnable - open) / 2;
  } else if (*found.unwinnable > found.first && known(*found.unwinnable - 1) == nullptr) {
    found.next = *found.unwinnable - 1;
  }
  return found;
}

std::optional<FatalTurn> Hints::fatal_turn() const {
  if (!marks_fatal_turn()) return std::nullopt;
  const Bracket found = bracket();
  if (!found.unwinnable || found.next) return std::nullopt;
  const std::size_t branch = play()->timeline().cursor().branch;
  const bool is_first = *found.unwinnable == found.first;
  if (is_first && !last_what_if(play()->recording(), branch)) return std::nullopt;
  return FatalTurn{{branch, *found.unwinnable}, found.winnable == *found.unwinnable - 1, is_first};
}

const Solution* Hints::unproved_level() const {
  const Findings& findings = *context_->shown().findings;
  const Solution* level = findings.known();
  const bool is_unproved = level != nullptr && level->verdict == Verdict::unknown && !means_no_minimum(level->limit);
  return is_unproved && findings.is_game(play()->level()) ? level : nullptr;
}

/// Following a hint or the level's win leaves the rest of it, and nothing follows from a lost position but another.
void Hints::infer(int turn) {
  if (known(turn) != nullptr) return;
  const std::size_t branch = std::get<0>(place_of(turn));
  const Branch& owner = play()->recording().branch(branch);
  if (const Solution* before = turn > owner.fork ? known(turn - 1) : nullptr) {
    const std::vector<Action>& win = before->best_win();
    if (before->verdict == Verdict::unsolvable) {
      known_[place_of(turn)] = *before;
    } else if (!win.empty() && win.front() == owner.actions.at(static_cast<std::size_t>(turn - owner.fork - 1))) {
      known_[place_of(turn)] = after_playing(*before, 1);
    }
  }
  const Solution* level = known(turn) == nullptr && !owner.what_if ? unproved_level() : nullptr;
  if (level == nullptr || std::ssize(level->best_found) <= turn) return;
  if (std::ranges::equal(play()->recording().actions_to({branch, turn}),
                         std::span(level->best_found).first(static_cast<std::size_t>(turn))))
    known_[place_of(turn)] = after_playing(*level, turn);
}

bool Hints::follow() {
  const PlaySession* shown = context_->shown().play;
  const std::uint64_t recording = shown != nullptr ? shown->recording().identity() : 0;
  if (std::exchange(recording_, recording) != recording || known_.size() > kMostKnown) {
    worker_.cancel();
    known_.clear();
    asked_.reset();
  }
  if (play() == nullptr) return false;
  if (asked_ != cursor_place()) asked_.reset();
  takes_ = takes_ && asked_;
  const int turn = play()->timeline().cursor().turn;
  infer(turn);
  if (const Solution* hint = shown_hint();
      hint != nullptr && std::exchange(takes_, false) && !hint->best_win().empty()) {
    play()->act(hint->best_win().front());
    asked_ = cursor_place();
    revealed_ = play()->recording().revision();
    follow();
    return true;
  }
  if (asked_ && worker_.is_busy() && searching_ == std::pair(*asked_, true)) return false;
  if (is_shown() && known(turn) == nullptr) {
    start(turn, asked_.has_value());
  } else if (const std::optional<int> next = marks_fatal_turn() ? bracket().next : std::nullopt) {
    start(*next, false);
  } else {
    worker_.cancel();
  }
  return false;
}

void Hints::start(int turn, bool is_asked) {
  const Place place = place_of(turn);
  if (std::exchange(searching_, {place, is_asked}) == std::pair(place, is_asked) && worker_.is_busy()) return;
  began_ = context_->now;
  const auto file = [this, place](const Result<Proof>& result) {
    if (!result) context_->notify("No hint: " + result.error().message + ".");
    known_[place] = result ? result->solution : Solution{.limit = Limit::cancelled, .actions = {}};
  };
  SolveOptions options = is_asked ? SolveOptions{} : automatic_limits();
  if (known(turn) != nullptr) options.known_win = known(turn)->best_win();
  options.any_win = options.known_win.empty() && unproved_level() != nullptr;
  auto search = [file, options,
                 state = play()->recording().state_at({std::get<0>(place), turn})](SearchMonitor& monitor) mutable {
    options.monitor = &monitor;
    return [file, result = prove(state, options)] { file(result); };
  };
  worker_.start(std::move(search), [file] { file(proof_without_memory()); });
}

void Hints::ask() {
  follow();
  const bool is_asked_again = is_shown();
  asked_ = cursor_place();
  revealed_ = play()->recording().revision();
  const int turn = play()->timeline().cursor().turn;
  const Solution* hint = known(turn);
  if (hint != nullptr && hint->verdict == Verdict::unknown && (is_asked_again || !hint->is_solvable()))
    start(turn, true);
  follow();
}

void Hints::take() {
  if (shown_hint() == nullptr || shown_hint()->best_win().empty()) ask();
  asked_ = cursor_place();
  takes_ = true;
  follow();
}

void Hints::stop() {
  takes_ = false;
  worker_.stop();
}

}  // namespace gridwright::editor
