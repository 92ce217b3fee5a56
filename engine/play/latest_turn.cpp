#include "engine/play/latest_turn.hpp"

#include <algorithm>
#include <cstring>
#include <map>
#include <utility>

#include "engine/level/looks.hpp"

namespace gridwright {
namespace {

class TurnWatcher : public TurnObserver {
 public:
  explicit TurnWatcher(const Journal& journal) : journal_(&journal) {}

  LatestTurn take() && { return std::move(turn_); }

  void system_started(Symbol /*name*/) override {}
  void system_finished(Symbol /*name*/) override {}
  void phase_started(Phase /*phase*/) override {}
  void noted(const Note& note) override {
    turn_.notes.push_back(note);
    turn_.note_places.push_back(journal_->size());
  }
  void round_started() override {
    turn_.round_starts.push_back(journal_->size());
    earlier_notes_ = turn_.notes.size();
    is_in_round_ = true;
  }
  void round_taken_back() override {
    if (!std::exchange(is_in_round_, false)) return;
    turn_.reverted.emplace_back(turn_.round_starts.back(), journal_->size());
    turn_.round_starts.pop_back();
    turn_.notes.resize(earlier_notes_);
    turn_.note_places.resize(earlier_notes_);
  }

 private:
  const Journal* journal_;
  LatestTurn turn_;
  std::size_t earlier_notes_ = 0;
  bool is_in_round_ = false;
};

class EventLister {
 public:
  EventLister(const Playthrough& play, const LatestTurn& turn)
      : state_(&play.state()), journal_(&play.journal()), turn_(&turn) {
    auto reverted = turn.reverted.begin();
    for (std::size_t place = play.first_write(); place < journal_->size(); ++place) {
      while (reverted != turn.reverted.end() && reverted->second <= place) ++reverted;
      const bool stands = reverted == turn.reverted.end() || place < reverted->first;
      if (stands && journal_->changes()[place].entity != State::kGameEntity) places_.push_back(place);
    }
  }

  std::vector<TurnEvent> list() && {
    for (const std::size_t place : places_) survey(journal_->changes()[place]);
    std::size_t note = 0;
    for (const std::size_t place : places_) {
      for (; note < turn_->notes.size() && turn_->note_places[note] <= place; ++note) add(turn_->notes[note]);
      add(journal_->changes()[place]);
    }
    for (; note < turn_->notes.size(); ++note) add(turn_->notes[note]);
    return std::move(events_);
  }

 private:
  /// What is known of an entity that the turn wrote to.
  struct Life {
    std::optional<Cell> cell{};  ///< As the list goes on. At first, the first that it has in the turn.
    Symbol look{};
    bool is_created = false;
    bool is_destroyed = false;
  };

  static std::pair<std::uint32_t, std::uint32_t> key_of(Entity entity) { return {entity.index, entity.version}; }

  void survey(const Change& change) {
    Life& life = lives_[key_of(change.entity)];
    life.is_created |= change.kind == Change::Kind::created;
    life.is_destroyed |= change.kind == Change::Kind::destroyed;
    if (change.schema == nullptr) return;
    const Word* row = change.has_before() ? journal_->before(change) : journal_->after(change);
    if (change.schema->id == component_id<Position> && !life.cell) life.cell = from_row<Position>(row);
    if (change.schema->id == component_id<Appearance> && !change.has_after())
      life.look = from_row<Appearance>(row).name;
  }

  Cell cell_of(Entity entity) const {
    if (const auto life = lives_.find(key_of(entity)); life != lives_.end() && life->second.cell)
      return *life->second.cell;
    const auto* position = state_->world().try_get<Position>(entity);
    return position != nullptr ? Cell(*position) : TurnEvent::kNowhere;
  }

  void add(const Change& change) {
    using Kind = TurnEvent::Kind;
    Life& life = lives_[key_of(change.entity)];
    const Cell from = cell_of(change.entity);
    const bool is_position = change.schema != nullptr && change.schema->id == component_id<Position>;
    if (is_position && change.has_after()) life.cell = from_row<Position>(journal_->after(change));
    const auto tell = [&](Kind kind, std::string text) {
      events_.push_back({kind, change.entity, {}, from, cell_of(change.entity), std::move(text)});
    };
    const auto look = [&] { return life.look.empty() ? kind_of(*state_, change.entity) : life.look.text(); };
    if (change.schema == nullptr)
      return tell(change.kind == Change::Kind::created ? Kind::created : Kind::removed, look());
    if (change.kind != Change::Kind::changed) {
      if (!(change.has_after() ? life.is_created : life.is_destroyed)) tell(Kind::changed, change.schema->name);
      return;
    }
    if (is_position) return tell(Kind::moved, look());
    const auto* before = reinterpret_cast<const char*>(journal_->before(change));
    const auto* after = reinterpret_cast<const char*>(journal_->after(change));
    for (const Field& field : change.schema->fields) {
      if (std::memcmp(before + field.offset, after + field.offset, field.size) != 0)
        tell(Kind::changed, change.schema->name + "." + field.name);
    }
  }

  void add(const Note& note) {
    using Kind = TurnEvent::Kind;
    TurnEvent event{Kind::other, note.subject, note.other, cell_of(note.subject), note.cell};
    switch (note.kind) {
      case Note::Kind::blocked: event.kind = Kind::blocked; break;
      case Note::Kind::hurt: event.kind = Kind::hurt; break;
      case Note::Kind::picked_up: event.kind = Kind::picked_up; break;
      case Note::Kind::teleported:
        event.kind = Kind::teleported;
        event.from = cell_of(note.other);
        break;
      case Note::Kind::shielded: event.text = "is shielded from"; break;
      case Note::Kind::cannot_keep: event.text = "cannot keep"; break;
      case Note::Kind::lacks_key: event.text = "has no key for"; break;
      case Note::Kind::refused:
      case Note::Kind::event: event.text = note.verb; break;
    }
    events_.push_back(std::move(event));
  }

  const State* state_;
  const Journal* journal_;
  const LatestTurn* turn_;
  std::vector<std::size_t> places_;
  std::map<std::pair<std::uint32_t, std::uint32_t>, Life> lives_;
  std::vector<TurnEvent> events_;
};

}  // namespace

LatestTurn watch_latest_turn(Playthrough& play) {
  if (play.outcome().failed()) return {};
  TurnWatcher watcher(play.journal());
  play.observe_latest_turn(watcher);
  return std::move(watcher).take();
}

std::vector<TurnEvent> events_of(const Playthrough& play, const LatestTurn& turn) {
  return EventLister(play, turn).list();
}

std::string kind_of(const State& state, Entity entity) {
  const auto* appearance = state.world().try_get<Appearance>(entity);
  return (appearance != nullptr ? appearance->name : state.origin(entity).prefab).text();
}

}  // namespace gridwright
