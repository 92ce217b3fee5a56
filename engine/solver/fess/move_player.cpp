#include "engine/solver/fess/move_player.hpp"

#include <algorithm>

namespace gridwright::fess {
namespace {

constexpr std::size_t kStepsPerAction = 24;
constexpr std::uint8_t kNoWay = 4;
/// How often a walk that feels its way may come to one tile, since what else moves may differ each time.
constexpr std::uint8_t kMostVisits = 2;

}  // namespace

MovePlayer::MovePlayer(Board& board, Expander& expander)
    : board_(&board),
      expander_(&expander),
      plan_(expander.plan()),
      paths_(board),
      anywhere_(plan_->count() + 1U, kAllSides),
      found_(plan_->deliveries()) {
  for (std::size_t direction = 0; direction < 4; ++direction) toward_[plan_->side_of(direction)] = kActions[direction];
}

Situation MovePlayer::start() {
  actions_before_ = 0;
  go_back_to({});
  read_back();
  return {position_, {0}};
}

bool MovePlayer::is_on_floor(const Position& position) {
  board_->set({});
  for (const Tile box : position.boxes) {
    if (board_->is_blocked(box)) return false;
    board_->put(box);
  }
  return !board_->is_blocked(position.agent);
}

void MovePlayer::go_back_to(const Mark& mark) {
  key_ = mark.key;
  actions_ = mark.actions;
  status_ = GameStatus::playing;
  state_ = &expander_->visit(key_, actions_before_ + static_cast<int>(actions_.size()));
  position_.agent = static_cast<Tile>(plan_->agent_tile(state_->world()));
  board_->spend(kStepsPerAction);
}

void MovePlayer::read_back() {
  plan_->find_deliveries(state_->world(), found_);
  position_.boxes.resize(found_.size());
  std::ranges::transform(found_, position_.boxes.begin(), [](TileNumber tile) { return static_cast<Tile>(tile); });
  board_->spend(found_.size() / 2);
}

bool MovePlayer::has_boxes_of(std::uint64_t code) {
  read_back();
  return board_->floor().code(position_.boxes) == code;
}

/// False if the game is over.
bool MovePlayer::act(Action action) {
  actions_.push_back(action);
  status_ = expander_->play(action, key_);
  position_.agent = static_cast<Tile>(plan_->agent_tile(state_->world()));
  board_->spend(kStepsPerAction);
  return status_ == GameStatus::playing;
}

std::vector<BoxPaths::Arrival> MovePlayer::pushes_of(Move move, const Position& position) {
  std::vector<BoxPaths::Arrival> pushes;
  board_->set(position.boxes);
  if (!board_->is_blocked(move.from)) return pushes;
  const std::span<const BoxPaths::Arrival> arrivals = paths_.of(Motion::push, move.from, position.agent, anywhere_);
  const auto last = std::ranges::find_if(arrivals, [&](const BoxPaths::Arrival& arrival) {
    return arrival.box == move.to && arrival.sides == paths_.cuts().sides(move.to, move.agent);
  });
  if (last == arrivals.end()) return pushes;
  for (BoxPaths::Arrival push = *last; push.length > 0; push = arrivals[push.previous]) {
    const Tile landing = push.box;
    if (push.side == BoxPaths::kByJump) push = arrivals[push.previous];
    pushes.push_back({.box = landing, .side = push.side});
  }
  std::ranges::reverse(pushes);
  return pushes;
}

bool MovePlayer::play(Move move, Situation& situation) {
  const Floor& floor = board_->floor();
  actions_before_ = static_cast<int>(situation.notes[0]);
  position_ = situation.position;
  go_back_to({.key = {situation.notes.begin() + 1, situation.notes.end()}});
  Tile box = move.from;
  for (const BoxPaths::Arrival& push : pushes_of(move, situation.position)) {
    const std::uint64_t planned = floor.code(position_.boxes) - floor.code(box) + floor.code(push.box);
    if (!walk_to(floor.beside(box, push.side)) || !act(toward_[push.side ^ 1U]) || !has_boxes_of(planned)) break;
    box = push.box;
  }
  if (status_ != GameStatus::playing) return false;
  read_back();
  if (!is_on_floor(position_)) return false;
  situation.position = position_;
  situation.notes.assign(1, static_cast<Word>(actions_before_) + actions_.size());
  situation.notes.insert(situation.notes.end(), key_.begin(), key_.end());
  return !actions_.empty();
}

bool MovePlayer::walk_to(Tile tile) {
  if (position_.agent == tile) return true;
  const Mark before{key_, actions_};
  const std::uint64_t boxes = board_->floor().code(position_.boxes);
  if (walk_as_planned(tile) && has_boxes_of(boxes)) return true;
  if (has_won()) return false;
  go_back_to(before);
  return feel_way_to(tile);
}

bool MovePlayer::walk_as_planned(Tile tile) {
  const Floor& floor = board_->floor();
  board_->set(position_.boxes);
  ways_.assign(floor.count() + 1U, kNoWay);
  queue_.assign(1, tile);
  for (std::size_t next = 0; next < queue_.size() && ways_[position_.agent] == kNoWay; ++next) {
    for (unsigned side = 0; side < 4; ++side) {
      const Tile from = floor.beside(queue_[next], side);
      if (board_->is_blocked(from) || ways_[from] != kNoWay || !plan_->lets_walk(from, side ^ 1U)) continue;
      ways_[from] = static_cast<std::uint8_t>(side ^ 1U);
      queue_.push_back(from);
    }
  }
  board_->spend(queue_.size());
  while (position_.agent != tile) {
    const std::uint8_t side = ways_[position_.agent];
    if (side == kNoWay) return false;
    const Tile next = floor.beside(position_.agent, side);
    if (!act(toward_[side]) || position_.agent != next) return false;
  }
  return true;
}

/// Breadth-first by the step function, for where the floor is not as plain as its plan. It stays put if there is no
/// way.
bool MovePlayer::feel_way_to(Tile tile) {
  read_back();
  const std::uint64_t boxes = board_->floor().code(position_.boxes);
  std::vector<Mark> marks{{key_, actions_}};
  std::vector<std::uint8_t> visits(board_->floor().count() + 1U);
  for (std::size_t next = 0; next < marks.size() && !board_->is_out_of_time(); ++next) {
    for (const Action action : expander_->space().actions) {
      go_back_to(marks[next]);
      if (!act(action) && has_won()) return false;
      if (status_ != GameStatus::playing || visits[position_.agent] == kMostVisits || !has_boxes_of(boxes)) continue;
      if (position_.agent == tile) return true;
      if (std::ranges::find(marks, key_, &Mark::key) != marks.end()) continue;
      ++visits[position_.agent];
      marks.push_back({key_, actions_});
    }
  }
  go_back_to(marks.front());
  return false;
}

}  // namespace gridwright::fess
