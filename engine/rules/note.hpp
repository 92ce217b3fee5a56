#pragma once

#include "engine/base/cell.hpp"
#include "engine/ecs/entity.hpp"
#include "engine/rules/fwd.hpp"

namespace gridwright {

/// What a system tells an observer, where its writes alone would not say why. No rule reads one.
struct Note {
  enum class Kind {
    blocked,      ///< `subject` could not enter `cell`, where `other` stands, if anything does.
    hurt,         ///< `other` hit `subject` on `cell`.
    shielded,     ///< An effect took the hit of `other` on `subject`.
    teleported,   ///< `subject` was sent from the portal `other` to `cell`.
    picked_up,    ///< `subject` took `other` from `cell`.
    cannot_keep,  ///< `subject` left `other` on `cell`, having no pocket for it.
    lacks_key,    ///< `subject` carries no key for `other`, on `cell`.
    refused,      ///< `subject` was kept from acting at `cell`: "subject verb other" says why.
    event,        ///< Anything else, at `cell`. It reads "subject verb other", such as "box presses plate".
  };

  Kind kind = Kind::blocked;
  Entity subject;
  Entity other;
  Cell cell;
  const char* verb = "";  ///< A literal, in the present tense.
};

/// Notes that `entity` cannot enter `cell`, and what is in the way. Call it only when the turn is observed.
void note_blocked(const Turn& turn, Entity entity, Cell cell);

}  // namespace gridwright
