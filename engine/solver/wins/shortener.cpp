#include "engine/solver/wins/shortener.hpp"

#include <algorithm>
#include <utility>

#include "engine/solver/wins/own_expander.hpp"
#include "engine/solver/wins/path_guide.hpp"

namespace gridwright {
namespace {

/// Works in rounds. A round first plays the win, cutting its loops, and stores the states along it: the path. It then
/// goes through the states in the order of their actions from the start. For each number of actions it expands those of
/// the path, and a beam of others that are nearest to it. What reaches the path early shortens the win.
class Shortener final : public WinFinder {
 public:
  Shortener(const Expander& primary, const BestWin& best, std::uint64_t most_states)
      : expander_(primary), best_(&best), most_states_(most_states), store_(primary.key_bits()) {}

  std::uint64_t advance(const Deadline& deadline) override {
    win_.clear();
    for (work_ = 0; work_ < kSliceWork && !is_over_ && win_.empty() && deadline.reached() == Limit::none;) {
      switch (stage_) {
        case Stage::beginning: begin_round(); break;
        case Stage::tracing: trace_next(); break;
        case Stage::searching: search_on(deadline); break;
      }
      is_over_ = is_over_ || store_.size() >= most_states_;
    }
    return work_;
  }
  bool is_finished() const override { return is_over_; }
  const std::vector<Action>& win() const override { return win_; }
  std::uint64_t bytes() const override {
    return store_.bytes() + expander_.bytes() + marks_.capacity() * sizeof(Mark) + layers_.size() * sizeof(Layer) +
           waiting_bytes_ + guide_.bytes();
  }

 private:
  enum class Stage { beginning, tracing, searching };

  /// What is known of a state beside its parent and its actions.
  struct Mark {
    std::uint16_t anchor = 0;   ///< The state of the path that it is most like.
    bool follows_path = false;  ///< It was reached by the win's own action.
  };
  /// A state that is not on the path. It is stored only if it gets into the beam.
  struct Candidate {
    int score = 0;
    std::uint32_t parent = 0;
    std::uint32_t first_word = 0;
    std::uint32_t words = 0;
    Mark mark;
  };
  /// All that is so many actions from the start.
  struct Layer {
    std::vector<std::uint32_t> of_path;
    std::vector<Candidate> candidates;
    std::vector<Word> keys;
  };

  std::uint32_t path_size() const { return static_cast<std::uint32_t>(way_.size()); }

  void begin_round() {
    given_ = best_->actions();
    played_ = 0;
    way_.clear();
    traced_ = {0};
    store_ = AStarStore(expander_->key_bits());
    expander_->visit({}, 0);
    stage_ = Stage::tracing;
  }

  void trace_next() {
    work_ += 1 + expander_.work() / 8;
    way_.push_back(given_[played_++]);
    const GameStatus status = expander_->play(way_.back(), key_);
    if (status == GameStatus::won) return end_tracing();
    // What the search leaves out of the level can make a true win fail here.
    is_over_ = status == GameStatus::lost || played_ == given_.size() || way_.size() + 1 >= AStarStore::kUnreached;
    if (is_over_) return;
    store_.make_room(1, expander_->key_bits());
    const auto place = static_cast<std::uint16_t>(way_.size());
    const std::uint32_t number = store_.find_or_add(key_, hash_key(key_), traced_.back(), place);
    if (const std::size_t earlier = store_.label(number); earlier < traced_.size() && traced_[earlier] == number) {
      traced_.resize(earlier + 1);
      way_.resize(earlier);
      expander_->visit(key_, static_cast<int>(earlier));
    } else {
      store_.set_label(number, place);
      traced_.push_back(number);
    }
  }

  void end_tracing() {
    if (way_.size() < given_.size()) {
      win_ = way_;
      stage_ = Stage::beginning;
      return;
    }
    // With no loop, the states of the path are numbered as they come.
    guide_.follow(*expander_, store_, path_size());
    layers_.assign(path_size(), {});
    marks_.clear();
    for (std::uint32_t number = 0; number < path_size(); ++number) {
      layers_[number].of_path.push_back(number);
      marks_.push_back({static_cast<std::uint16_t>(number), true});
    }
    waiting_bytes_ = 0;
    depth_ = -1;
    batch_.clear();
    has_left_out_ = false;
    shortest_ = {path_size() - 1, static_cast<int>(path_size()), true};
    reported_ = shortest_.length;
    expanded_ = 0;
    stage_ = Stage::searching;
  }

  void search_on(const Deadline& deadline) {
    constexpr std::size_t kStatesAtOnce = 8;
    constexpr std::uint64_t kExpansionsForAReport = 32;
    if (batch_.empty()) {
      if (++depth_ + 1 >= shortest_.length) return end_round(deadline);
      // A long round may never end, so what it has gained is handed over on the way.
      if (expanded_ >= kExpansionsForAReport * path_size()) report(deadline);
      return choose_beam();
    }
    const std::size_t at_once = expander_.work() < kSliceWork / kStatesAtOnce ? kStatesAtOnce : 1;
    const std::span numbers = std::span(batch_).last(std::min(at_once, batch_.size()));
    const Successors* successors = expander_.expand(store_, numbers, shortest_.length, deadline);
    if (successors == nullptr) return;
    expanded_ += numbers.size();
    work_ += numbers.size() * expander_.work() + successors->children.size() / 2;
    batch_.resize(batch_.size() - numbers.size());
    is_over_ = successors->is_in_doubt;
    if (successors->win.actions < shortest_.length)
      shortest_ = {successors->win.parent, successors->win.actions, false};
    store_.make_room(0, expander_->key_bits());
    for (std::size_t i = 0; i < successors->children.size(); ++i)
      consider(successors->children[i], expander_.key_of_child(i));
  }

  void consider(const Successors::Child& child, std::span<const Word> key) {
    if (const std::uint32_t known = store_.find(key, child.hash); known != StateStore::kNone) {
      if (known < path_size()) reach_path(known, child.parent, child.actions, false);
      return;
    }
    Layer& layer = layers_[static_cast<std::size_t>(child.actions)];
    const auto [cost, place] = guide_.nearness(*expander_, key, child.actions, marks_[child.parent].anchor);
    layer.candidates.push_back({cost + child.estimate,
                                child.parent,
                                static_cast<std::uint32_t>(layer.keys.size()),
                                static_cast<std::uint32_t>(key.size()),
                                {static_cast<std::uint16_t>(place), false}});
    layer.keys.insert(layer.keys.end(), key.begin(), key.end());
    waiting_bytes_ += 2 * (sizeof(Candidate) + key.size_bytes());
  }

  void reach_path(std::uint32_t number, std::uint32_t parent, int actions, bool follows_path) {
    if (actions >= store_.actions(number)) return;
    store_.set_parent(number, parent, static_cast<std::uint16_t>(actions));
    marks_[number].follows_path = follows_path;
    layers_[static_cast<std::size_t>(actions)].of_path.push_back(number);
    const int length = actions + static_cast<int>(path_size() - number);
    if (length < shortest_.length) shortest_ = {number, length, true};
  }

  void choose_beam() {
    Layer layer = std::exchange(layers_[static_cast<std::size_t>(depth_)], {});
    waiting_bytes_ -= 2 * (layer.candidates.size() * sizeof(Candidate) + layer.keys.size() * sizeof(Word));
    work_ += 1 + layer.candidates.size() / 8;
    for (const std::uint32_t number : layer.of_path) {
      if (store_.actions(number) != depth_) continue;
      batch_.push_back(number);
      if (number + 1 < path_size()) reach_path(number + 1, number, depth_ + 1, true);
    }
    std::ranges::stable_sort(layer.candidates, {}, &Candidate::score);
    const std::size_t most = batch_.size() + width_;
    store_.make_room(std::min(width_, layer.candidates.size()), expander_->key_bits());
    for (const Candidate& candidate : layer.candidates) {
      has_left_out_ = has_left_out_ || batch_.size() == most;
      if (batch_.size() == most) break;
      const std::span words = std::span(layer.keys).subspan(candidate.first_word, candidate.words);
      key_.assign(words.begin(), words.end());
      key_.resize(expander_->key_words());
      const std::uint32_t number =
          store_.find_or_add(key_, hash_key(key_), candidate.parent, static_cast<std::uint16_t>(depth_));
      if (number < marks_.size()) continue;
      marks_.push_back(candidate.mark);
      batch_.push_back(number);
    }
  }

  void end_round(const Deadline& deadline) {
    constexpr int kLengthForAGain = 32;
    report(deadline);
    const int gain = static_cast<int>(path_size()) - shortest_.length;
    if (gain * kLengthForAGain < shortest_.length) width_ *= 2;
    is_over_ = !has_left_out_;
    layers_.clear();
    stage_ = Stage::beginning;
  }

  void report(const Deadline& deadline) {
    if (shortest_.length >= std::min(reported_, best_->to_beat())) return;
    reported_ = shortest_.length;
    expanded_ = 0;
    std::vector<std::uint32_t> numbers{shortest_.last};
    while (numbers.back() != 0) numbers.push_back(store_.parent(numbers.back()));
    work_ += numbers.size() * (1 + expander_.work() / 4);
    GracePeriod grace(deadline);
    std::vector<Action> actions;
    for (std::size_t i = numbers.size() - 1; i > 0; --i) {
      if (marks_[numbers[i - 1]].follows_path) {
        actions.push_back(way_[numbers[i]]);
      } else if (!expander_->append_edge(store_, numbers[i], numbers[i - 1], grace, actions)) {
        return;
      }
    }
    if (shortest_.ends_as_path) {
      actions.insert(actions.end(), way_.begin() + shortest_.last, way_.end());
    } else if (!expander_->append_edge(store_, shortest_.last, StateStore::kNone, grace, actions)) {
      return;
    }
    win_ = std::move(actions);
  }

  OwnExpander expander_;
  const BestWin* best_;
  std::uint64_t most_states_;
  std::size_t width_ = 2;  ///< Of the beam.
  Stage stage_ = Stage::beginning;
  bool is_over_ = false;
  std::uint64_t work_ = 0;
  std::vector<Action> win_;
  std::vector<Word> key_;

  std::vector<Action> given_;
  std::size_t played_ = 0;
  std::vector<Action> way_;  ///< The win without its loops: the action from each state of the path.
  std::vector<std::uint32_t> traced_;
  PathGuide guide_;

  AStarStore store_;
  std::vector<Mark> marks_;  ///< By state.
  std::vector<Layer> layers_;
  std::uint64_t waiting_bytes_ = 0;
  int depth_ = 0;
  std::vector<std::uint32_t> batch_;  ///< What is left to expand at this depth.
  bool has_left_out_ = false;
  /// The round's best win goes to a stored state, and on from there by the rest of the path or by one edge.
  struct {
    std::uint32_t last = 0;
    int length = 0;
    bool ends_as_path = true;
  } shortest_;
  int reported_ = 0;
  std::uint64_t expanded_ = 0;  ///< Since the last report.
};

}  // namespace

std::unique_ptr<WinFinder> make_shortener(const Expander& primary, const BestWin& best, std::uint64_t most_states) {
  return std::make_unique<Shortener>(primary, best, most_states);
}

}  // namespace gridwright
