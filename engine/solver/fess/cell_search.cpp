#include "engine/solver/fess/cell_search.hpp"

#include <algorithm>
#include <tuple>
#include <utility>

namespace gridwright::fess {
namespace {

constexpr std::uint32_t kFirstOffers = 6;
constexpr int kTriesPerAdvisor = 4;

using Advisor = bool (*)(const Features& now, const Features& next);

bool keeps_up(const Features& now, const Features& next) {
  return next.packed >= now.packed && next.regions <= now.regions && next.strays <= now.strays;
}

/// Each picks the best move of those that it likes.
constexpr std::array<Advisor, 7> kAdvisors{
    [](const Features& now, const Features& next) { return next.packed > now.packed; },
    [](const Features& now, const Features& next) { return next.packed > now.packed && keeps_up(now, next); },
    [](const Features& now, const Features& next) { return next.regions < now.regions && next.packed >= now.packed; },
    [](const Features& now, const Features& next) { return next.doors < now.doors && keeps_up(now, next); },
    [](const Features& now, const Features& next) { return next.hotspots < now.hotspots && keeps_up(now, next); },
    [](const Features& now, const Features& next) { return next.area > now.area && keeps_up(now, next); },
    [](const Features& now, const Features& next) { return next.strays < now.strays && next.packed >= now.packed; },
};

}  // namespace

void apply(Move move, Position& position) {
  std::ranges::replace(position.boxes, move.from, move.to);
  position.agent = move.agent;
}

/// The greatest is tried first. No two are equal, so that every library's heap gives the same order.
bool CellSearch::Offer::operator<(const Offer& other) const {
  const auto order = [](const Offer& offer) {
    return std::tuple(offer.weight, offer.rank, offer.node, offer.move.from, offer.move.to, offer.move.agent);
  };
  return order(other) < order(*this);
}

CellSearch::CellSearch(Board& board, Deadlocks& deadlocks, Rater rater, Referee& referee, Style style)
    : board_(&board), deadlocks_(&deadlocks), rater_(std::move(rater)), referee_(&referee), style_(style) {}

std::uint64_t CellSearch::bytes() const {
  return nodes_.capacity() * sizeof(Record) + boxes_.capacity() * sizeof(Tile) + notes_.capacity() * sizeof(Word) +
         index_.bytes() + waiting_ * sizeof(Offer) * 3 / 2 + rater_.bytes();
}

void CellSearch::read(Node node, Situation& situation) const {
  const Record& record = nodes_[node];
  const auto boxes = std::span(boxes_).subspan(record.first_box, record.boxes);
  const auto notes = std::span(notes_).subspan(record.first_note, record.notes);
  situation.position.boxes.assign(boxes.begin(), boxes.end());
  situation.position.agent = record.agent;
  situation.notes.assign(notes.begin(), notes.end());
}

std::vector<Move> CellSearch::line_to(Node node) const {
  std::vector<Move> moves;
  for (; parent(node) != kNoNode; node = parent(node)) moves.push_back(move_to(node));
  std::ranges::reverse(moves);
  return moves;
}

std::vector<Move> CellSearch::last_line() const {
  std::vector<Move> moves = line_to(taken_.node);
  moves.push_back(taken_.move);
  return moves;
}

CellSearch::Node CellSearch::add_root(const Situation& situation) { return add({}, situation); }

CellSearch::Node CellSearch::step() {
  if (is_exhausted()) return kNoNode;
  do {
    turn_ = (turn_ + 1) % cells_.size();
  } while (cells_[turn_].empty());
  std::vector<Offer>& cell = cells_[turn_];
  std::pop_heap(cell.begin(), cell.end());
  const Offer taken = taken_ = cell.back();
  cell.pop_back();
  --waiting_;
  board_->spend(32);
  read(taken.node, situation_);
  if (taken.is_last) {
    rater_.rate(situation_.position, moves_);
    offer_more(taken.node);
  }
  if (!is_worth_playing(situation_.position, taken.move) || !referee_->play(taken.move, situation_)) return kNoNode;
  return add({.parent = taken.node, .weight = taken.weight, .move = taken.move}, situation_);
}

bool CellSearch::is_worth_playing(const Position& position, Move move) {
  planned_ = position;
  apply(move, planned_);
  return find(board_->enter(planned_)) == kNoNode && !deadlocks_->is_dead(planned_, move.to);
}

CellSearch::Node CellSearch::add(Record record, const Situation& situation) {
  const Position& position = situation.position;
  record.hash = board_->enter(position);
  if (find(record.hash) != kNoNode) return kNoNode;
  const auto node = static_cast<Node>(nodes_.size());
  index_.set(record.hash, node);
  record.first_box = static_cast<std::uint32_t>(boxes_.size());
  record.first_note = static_cast<std::uint32_t>(notes_.size());
  record.boxes = static_cast<std::uint16_t>(position.boxes.size());
  record.notes = static_cast<std::uint16_t>(situation.notes.size());
  record.agent = position.agent;
  boxes_.insert(boxes_.end(), position.boxes.begin(), position.boxes.end());
  notes_.insert(notes_.end(), situation.notes.begin(), situation.notes.end());

  const Features now = rater_.rate(position, moves_);
  const Features place{now.packed, now.strays, now.regions, now.doors};
  record.cell_rank = place.rank();
  if (record.parent != kNoNode && nodes_[record.parent].cell_rank < record.cell_rank) {
    record.cell_rank = nodes_[record.parent].cell_rank;
    record.cell = nodes_[record.parent].cell;
  } else {
    record.cell = cell_for(place);
  }
  nodes_.push_back(record);
  offer_advice(node, position, now);
  offer_more(node);
  return node;
}

std::uint32_t CellSearch::cell_for(const Features& features) {
  const std::uint64_t hash = (features.rank() >> 34U) * 0x9E3779B97F4A7C15ULL;
  if (cell_numbers_.find(hash) == HashIndex::kAbsent) {
    cell_numbers_.set(hash, static_cast<std::uint32_t>(cells_.size()));
    cells_.emplace_back();
  }
  return cell_numbers_.find(hash);
}

void CellSearch::offer(const Offer& offer) {
  std::vector<Offer>& cell = cells_[nodes_[offer.node].cell];
  cell.push_back(offer);
  std::push_heap(cell.begin(), cell.end());
  ++waiting_;
}

void CellSearch::offer_advice(Node node, const Position& position, const Features& now) {
  const auto weight = static_cast<std::uint16_t>(nodes_[node].weight + style_.advised_weight);
  std::vector<const RatedMove*> picked;
  std::vector<const RatedMove*> refused;
  for (const Advisor likes : kAdvisors) {
    for (int tries = 0; tries < kTriesPerAdvisor; ++tries) {
      const RatedMove* best = nullptr;
      for (const RatedMove& rated : moves_) {
        if ((best == nullptr || rated.rank < best->rank) && likes(now, rated.features) &&
            std::ranges::count(refused, &rated) == 0) {
          best = &rated;
        }
      }
      board_->spend(moves_.size() / 4);
      if (best == nullptr || std::ranges::count(picked, best) > 0) break;
      if (is_worth_playing(position, best->move)) {
        picked.push_back(best);
        offer({best->rank, node, weight, best->move});
        break;
      }
      refused.push_back(best);
    }
  }
}

/// Most moves are never tried, so a node offers its best few, and lists them all again when those are used up.
void CellSearch::offer_more(Node node) {
  Record& record = nodes_[node];
  const std::size_t end = std::min<std::size_t>(moves_.size(), std::max(kFirstOffers, 4 * record.offered));
  std::ranges::partial_sort(moves_, moves_.begin() + static_cast<std::ptrdiff_t>(end), {}, [](const RatedMove& rated) {
    return std::tuple(rated.rank, rated.move.from, rated.move.to, rated.move.agent);
  });
  const auto weight = static_cast<std::uint16_t>(record.weight + style_.other_weight);
  for (std::size_t i = record.offered; i < end; ++i)
    offer({moves_[i].rank, node, weight, moves_[i].move, i + 1 == end && end < moves_.size()});
  record.offered = static_cast<std::uint32_t>(end);
  board_->spend(moves_.size() + 4 * end);
}

}  // namespace gridwright::fess
