#include "engine/debug/causal_tree.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "engine/base/text.hpp"
#include "engine/debug/rule_text.hpp"
#include "engine/debug/why.hpp"
#include "engine/rules/bodies.hpp"

namespace gridwright {
namespace {

constexpr std::size_t kMostNamed = 3;
constexpr std::size_t kLongestChain = 12;

bool is_about(const Change& change, ComponentId id) { return change.schema != nullptr && change.schema->id == id; }

/// Such as "push moves box #7 and hero". It names what was moved, if anything was.
std::string writes_text(Symbol system, std::span<const Change> changes, const Labels& labels) {
  const auto is_move = [](const Change& change) {
    return is_about(change, component_id<Position>) && change.kind == Change::Kind::changed;
  };
  const bool moves = std::ranges::any_of(changes, is_move);
  std::vector<std::string> names;
  for (const Change& change : changes) {
    if (moves && !is_move(change)) continue;
    if (std::string name = labels(change.entity); std::ranges::count(names, name) == 0) names.push_back(name);
    if (names.size() > kMostNamed) break;
  }
  if (names.empty()) return system.text() + " runs";
  if (names.size() > kMostNamed) names.back() = "others";
  const std::string last = names.back();
  names.pop_back();
  return fmt::format("{} {} {}{}{}", system.text(), moves ? "moves" : "changes", join(names, ", "),
                     names.empty() ? "" : " and ", last);
}

/// Builds the nodes in the order of time.
class Builder {
 public:
  Builder(const TurnRecord& record, const Labels& labels) : record_(&record), labels_(&labels) {
    for (std::size_t run = 0; run < record.runs.size(); ++run) {
      if (record.runs[run].wave != 0) {
        read_wave(run);
        continue;
      }
      if (run > 0 && record.runs[run - 1].wave != 0) recent_ = {};
      read_writes(run);
      read_events(run);
    }
  }

  CausalTree tree() && {
    std::vector<std::vector<std::size_t>> effects(nodes_.size());
    std::vector<std::size_t> waiting;
    for (std::size_t node = nodes_.size(); node-- > 0;)
      (nodes_[node].cause ? effects[*nodes_[node].cause] : waiting).push_back(node);
    std::ranges::stable_sort(waiting, std::greater(), [this](std::size_t node) { return nodes_[node].run; });
    CausalTree made;
    std::vector<std::size_t> places(nodes_.size());
    while (!waiting.empty()) {
      const std::size_t node = waiting.back();
      waiting.pop_back();
      waiting.insert(waiting.end(), effects[node].begin(), effects[node].end());
      places[node] = made.nodes.size();
      CausalEvent& placed = made.nodes.emplace_back(std::move(nodes_[node]));
      if (!placed.cause) continue;
      placed.cause = places[*placed.cause];
      placed.depth = made.nodes[*placed.cause].depth + 1;
    }
    for (const std::size_t node : of_consequence_) made.of_consequence.push_back(places[node]);
    return made;
  }

 private:
  /// What may turn out to have set something off. It becomes a node only then.
  struct Suspect {
    std::size_t run = 0;
    std::span<const Change> changes{};
    std::optional<std::size_t> node{};
  };
  /// The latest suspects since the last wave.
  struct Recent {
    std::map<std::uint32_t, std::size_t> by_entity;
    std::map<std::pair<int, int>, std::size_t> by_cell;
    std::optional<std::size_t> obstacle;  ///< A run that moved something, or opened or closed a cell.
    std::optional<std::size_t> any;
  };

  std::size_t suspect(const Suspect& made) {
    suspects_.push_back(made);
    return suspects_.size() - 1;
  }

  std::size_t add(CausalEvent node) {
    nodes_.push_back(std::move(node));
    return nodes_.size() - 1;
  }

  CausalEvent told(const Note& note, std::size_t run, std::optional<std::size_t> cause) const {
    return {note_text(*labels_, note), cause, 0, record_->runs[run].wave, run, note.subject, note.cell};
  }

  std::optional<std::size_t> read_match(std::size_t run) {
    const SystemRun& ran = record_->runs[run];
    if (ran.line == 0) return std::nullopt;
    const RecordedMatch& match = record_->matches[ran.match];
    const bool is_undone = match.is_taken_back && record_->fault == nullptr;
    return of_match_[run] = add({.text = match_text(*record_, run, *labels_) + (is_undone ? " (taken back)" : ""),
                                 .run = run,
                                 .cell = match.cells.empty() ? std::nullopt : std::optional(match.cells.front()),
                                 .line = ran.line});
  }

  /// A move by an intent that a rule gave goes under that match.
  std::optional<std::size_t> read_steered_move(std::size_t run, const Change& move) {
    const std::optional<std::size_t> match = match_behind(*record_, run, move);
    if (!match) return std::nullopt;
    return add({.text = writes_text(record_->runs[run].system, {&move, 1}, *labels_),
                .cause = of_match_.at(*match),
                .run = run,
                .entity = move.entity});
  }

  void read_writes(std::size_t run) {
    const std::span<const Change> changes = record_->events(run).changes;
    const std::optional<std::size_t> match = read_match(run);
    const std::size_t whole = suspect({run, changes, match});
    for (const Change& change : changes) {
      if (change.entity == State::kGameEntity) continue;
      recent_.any = whole;
      recent_.by_entity.try_emplace(change.entity.index, whole);
      if (is_about(change, component_id<Blocking>)) recent_.obstacle = whole;
      if (!is_about(change, component_id<Position>)) continue;
      recent_.obstacle = whole;
      const std::size_t move = suspect({run, {&change, 1}, match ? match : read_steered_move(run, change)});
      recent_.by_entity[change.entity.index] = move;
      for (const Word* row : {record_->journal.before(change), record_->journal.after(change)}) {
        if (row != nullptr) recent_.by_cell[{from_row<Position>(row).x, from_row<Position>(row).y}] = move;
      }
    }
  }

  void read_events(std::size_t run) {
    for (const Note& note : record_->events(run).notes) {
      if (note.kind != Note::Kind::event) continue;
      const std::size_t event = suspect({run, {}, add(told(note, run, {}))});
      recent_.by_entity[note.subject.index] = event;
      if (note.other) recent_.by_entity[note.other.index] = event;
    }
  }

  /// A turn that was taken back has no writes to go by.
  const char* first_cause() const { return record_->fault != nullptr ? "the action is tried" : "the turn starts"; }

  /// A consequence with no cause among the others was found by looking at the state, so what touched its cell or its
  /// subject last is taken to have set it off. Failing that, the last thing that could have.
  std::size_t origin_of(const Consequence& consequence) {
    std::optional<std::size_t> found;
    if (const auto at = recent_.by_cell.find({consequence.cell.x, consequence.cell.y}); at != recent_.by_cell.end())
      found = at->second;
    if (const auto at = recent_.by_entity.find(consequence.subject.index); at != recent_.by_entity.end())
      found = std::max(found.value_or(0), at->second);
    if (!found) found = recent_.obstacle ? recent_.obstacle : recent_.any;
    if (!found) found = recent_.any = suspect({0, {}, add({first_cause()})});
    // "A belt carries the box" says more than that the box has moved.
    if (const Suspect& move = suspects_[*found]; move.changes.size() == 1 && !move.node) {
      const Entity moved = move.changes.front().entity;
      const Suspect& event = suspects_[recent_.by_entity.at(moved.index)];
      if (event.changes.empty() && event.run == move.run && nodes_[*event.node].entity != moved) return *event.node;
    }
    Suspect& origin = suspects_[*found];
    if (!origin.node) {
      const Change& first = origin.changes.front();
      origin.node = add({.text = writes_text(record_->runs[origin.run].system, origin.changes, *labels_),
                         .run = origin.run,
                         .entity = first.entity});
    }
    return *origin.node;
  }

  void read_wave(std::size_t run) {
    const SystemRun& ran = record_->runs[run];
    const Events events = record_->events(run);
    std::span<const Note> notes = events.notes;
    if (ran.consequence == of_consequence_.size()) {
      const RecordedConsequence& recorded = record_->consequences[ran.consequence];
      const Consequence& what = recorded.what;
      const std::size_t cause = recorded.cause ? of_consequence_[*recorded.cause] : origin_of(what);
      if (notes.empty()) {
        of_consequence_.push_back(
            add({writes_text(ran.system, events.changes, *labels_), cause, 0, ran.wave, run, what.subject, what.cell}));
        return;
      }
      of_consequence_.push_back(add(told(notes.front(), run, cause)));
      notes = notes.subspan(1);
    }
    for (const Note& note : notes) add(told(note, run, of_consequence_[ran.consequence]));
  }

  const TurnRecord* record_;
  const Labels* labels_;
  std::vector<CausalEvent> nodes_;
  std::vector<std::size_t> of_consequence_;
  std::map<std::size_t, std::size_t> of_match_;  ///< From a run to its node.
  std::vector<Suspect> suspects_;
  Recent recent_;
};

}  // namespace

std::string CausalTree::chain_to(std::size_t node) const {
  std::vector<std::string> links;
  for (std::optional<std::size_t> at = node; at; at = nodes.at(*at).cause) {
    if (links.size() < kLongestChain || !nodes[*at].cause) {
      links.push_back(nodes[*at].text);
    } else if (links.size() == kLongestChain) {
      links.emplace_back("...");
    }
  }
  std::ranges::reverse(links);
  return join(links, " > ");
}

CausalTree causal_tree(const TurnRecord& record, const Labels& labels) { return Builder(record, labels).tree(); }

}  // namespace gridwright
