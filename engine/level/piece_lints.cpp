#include "engine/level/piece_lints.hpp"

#include <fmt/core.h>

#include <array>

#include "engine/pieces/hazards/bombs.hpp"
#include "engine/pieces/hazards/lasers.hpp"
#include "engine/pieces/hazards/turrets.hpp"
#include "engine/pieces/items/counters.hpp"
#include "engine/pieces/signals/gates.hpp"
#include "engine/pieces/signals/power.hpp"
#include "engine/pieces/signals/triggers.hpp"

namespace gridwright {
namespace {

template <class T>
std::string link_of(const Piece& piece, std::string_view field) {
  return piece.target(*schema_of<T>().find(field));
}

template <class T>
void check_sensor(const Piece& piece, const Remarks& remarks) {
  if (!piece.has<Source>()) remarks.warn(fmt::format("this {} has no source to turn on", schema_of<T>().name));
}

void check_gate(const Piece& piece, const Remarks& remarks) {
  if (!piece.has<Powered>()) remarks.suspect("nothing opens this gate: it is not powered", "opens " + piece.id);
}

template <class T>
void check_aim(const Piece& piece, const Remarks& remarks) {
  if (!remarks.board.contains(remarks.cell + offset_of(piece.get<T>()->facing))) {
    remarks.warn(fmt::format("this {} faces off the board", schema_of<T>().name));
  }
}

void check_laser(const Piece& piece, const Remarks& remarks) {
  remarks.supply("laser");
  check_aim<Laser>(piece, remarks);
}

void check_receiver(const Piece& piece, const Remarks& remarks) {
  check_sensor<Receiver>(piece, remarks);
  remarks.suspect("the level has no laser to light this receiver", "laser");
}

void check_lit(const Piece& piece, const Remarks& remarks) {
  if (!piece.has<Bomb>()) remarks.warn("this is lit, but is no bomb");
}

void need_counter(Symbol name, const Remarks& remarks) {
  remarks.suspect(fmt::format("no counter is named \"{}\"", name.text()), "counter " + name.text());
}

void check_counter(const Piece& piece, const Remarks& remarks) {
  const std::string name = piece.get<Counter>()->name.text();
  if (!remarks.supply("counter " + name)) {
    remarks.warn(fmt::format("a second counter named \"{}\": only the first one counts", name));
  }
}

template <class T>
void check_payment(const Piece& piece, const Remarks& remarks) {
  need_counter(piece.get<T>()->counter, remarks);
}

void check_trigger(const Piece& piece, const Remarks& remarks) {
  const Trigger trigger = *piece.get<Trigger>();
  const std::string opened = link_of<Trigger>(piece, "open");
  const std::string removed = link_of<Trigger>(piece, "remove");
  if (!opened.empty()) remarks.supply("opens " + opened);
  if (trigger.fired) return;
  if (opened.empty() && removed.empty() && trigger.spawn.empty() && trigger.message.empty() && !piece.has<Source>()) {
    remarks.warn("this trigger does nothing: give it something to open, remove, spawn or say");
  }
  if (trigger.when == When::powered && !piece.has<Powered>()) {
    remarks.warn("this trigger waits for power, but has no powered component");
  }
  if (trigger.when == When::gone && link_of<Trigger>(piece, "watched").empty()) {
    remarks.warn("this trigger has nothing watched, so it fires at once");
  }
  if (trigger.when == When::at_least || trigger.when == When::at_most) need_counter(trigger.counter, remarks);
  if (!trigger.spawn.empty() && !remarks.board.contains(trigger.spawn_cell(remarks.cell))) {
    remarks.warn("this trigger's spawn_offset is off the board, so nothing appears");
  }
  if (!trigger.message.empty() && !removed.empty() && removed == piece.id) {
    remarks.warn("this trigger removes itself, and its message with it");
  }
}

struct Check {
  const Schema& (*component)();
  void (*run)(const Piece&, const Remarks&);
};

constexpr std::array kChecks{
    Check{schema_of<Plate>, check_sensor<Plate>},
    Check{schema_of<Switch>, check_sensor<Switch>},
    Check{schema_of<Gate>, check_gate},
    Check{schema_of<Laser>, check_laser},
    Check{schema_of<Receiver>, check_receiver},
    Check{schema_of<Turret>, check_aim<Turret>},

    Check{schema_of<Lit>, check_lit},
    Check{schema_of<Counter>, check_counter},
    Check{schema_of<Toll>, check_payment<Toll>},
    Check{schema_of<Refill>, check_payment<Refill>},
    Check{schema_of<Trigger>, check_trigger},
};

}  // namespace

void lint_piece(const Piece& piece, const Remarks& remarks) {
  for (const Check& check : kChecks) {
    if (piece.find(check.component()) != nullptr) check.run(piece, remarks);
  }
}

}  // namespace gridwright
