// Gridwright's runtime for any language: load an export, play its levels, and learn what to draw.
// docs/c-interface.md is the manual.
//
// - Games and plays are handles: numbers above 0. One that is closed or made up is an error.
// - A function that returns int32_t gives 0 or more, or else a GridwrightError, which gridwright_error() explains.
// - A function that returns text gives UTF-8 that lasts until the thread's next call, or NULL for an error.
// - A function with `out` and `capacity` fills at most `capacity` elements, and returns how many there are.
// - Structs hold only 4-byte numbers, so they are laid out alike everywhere.
// - One game, with its plays, is for one thread at a time.
#ifndef GRIDWRIGHT_H
#define GRIDWRIGHT_H

#include <stdint.h>

#ifndef GRIDWRIGHT_API
#if defined(__GNUC__) && !defined(_WIN32)
#define GRIDWRIGHT_API __attribute__((visibility("default")))
#else
#define GRIDWRIGHT_API
#endif
#endif

#ifdef __cplusplus
extern "C" {
#endif

/// Rises when something is added. What a version has, every later one has, unchanged.
#define GRIDWRIGHT_INTERFACE_VERSION 1

enum GridwrightError {
  GRIDWRIGHT_BAD_HANDLE = -1,
  GRIDWRIGHT_BAD_ARGUMENT = -2,  ///< Null, out of range, or a name that means nothing here.
  GRIDWRIGHT_BAD_FILE = -3,      ///< Bytes that cannot be read, or a level that cannot be played.
  GRIDWRIGHT_NOT_LOADED = -4,    ///< The game still needs a file.
  GRIDWRIGHT_NO_MEMORY = -5,
  GRIDWRIGHT_FAILED = -6
};

GRIDWRIGHT_API int32_t gridwright_interface_version(void);
/// Why this thread's last failed call failed. Never NULL.
GRIDWRIGHT_API const char* gridwright_error(void);
/// Its GridwrightError, or 0 if none has failed.
GRIDWRIGHT_API int32_t gridwright_error_code(void);

// Games

/// Starts to load an export from the bytes of a pack's index or of one level, and gives the game. `name` is for errors.
GRIDWRIGHT_API int32_t gridwright_game_open(const char* name, const uint8_t* bytes, int32_t size);
/// The next file that it needs, from the first one's folder and with '/' between folders. Empty once it is loaded.
GRIDWRIGHT_API const char* gridwright_game_next_file(int32_t game);
/// Gives it that file. The bytes may be freed afterwards.
GRIDWRIGHT_API int32_t gridwright_game_add_file(int32_t game, const uint8_t* bytes, int32_t size);
/// Closes its plays too.
GRIDWRIGHT_API int32_t gridwright_game_close(int32_t game);

enum GridwrightGameText { GRIDWRIGHT_GAME_NAME = 0, GRIDWRIGHT_GAME_AUTHOR = 1, GRIDWRIGHT_GAME_ENDING = 2 };
/// Empty if it has none. Several messages have a line each, here and below.
GRIDWRIGHT_API const char* gridwright_game_text(int32_t game, int32_t which);

// Levels, counted from 0

/// A number that the level lacks is -1.
typedef struct GridwrightLevel {
  int32_t width, height;
  int32_t minimum;
  int32_t three_stars, two_stars;  ///< The most actions that earn them.
  int32_t turn_limit;
  uint32_t seed;
  uint32_t background;  ///< 0xRRGGBBAA, or 0 if the art names none.
  float tick_seconds;   ///< In a real-time game, the time from one GRIDWRIGHT_TICK to the next. Else 0.
} GridwrightLevel;

enum GridwrightLevelText {
  GRIDWRIGHT_LEVEL_NAME = 0,
  GRIDWRIGHT_LEVEL_MESSAGE = 1,
  GRIDWRIGHT_LEVEL_CHAPTER = 2,
  GRIDWRIGHT_LEVEL_SOLUTION = 3,     ///< Names of actions, with commas between them.
  GRIDWRIGHT_LEVEL_FINGERPRINT = 4,  ///< As in a transcript. It changes with the board and the rules.
  GRIDWRIGHT_LEVEL_GOAL = 5          ///< What wins it and what loses it, in words.
};

GRIDWRIGHT_API int32_t gridwright_level_count(int32_t game);
GRIDWRIGHT_API int32_t gridwright_level(int32_t game, int32_t level, GridwrightLevel* out);
GRIDWRIGHT_API const char* gridwright_level_text(int32_t game, int32_t level, int32_t which);

// Plays

/// Starts a level, and gives the play.
GRIDWRIGHT_API int32_t gridwright_play_open(int32_t game, int32_t level);
GRIDWRIGHT_API int32_t gridwright_play_close(int32_t play);

enum GridwrightActionText {
  GRIDWRIGHT_ACTION_NAME = 0,
  GRIDWRIGHT_ACTION_KEY = 1  ///< The key that the rules give it, or empty.
};
/// Actions are those on offer to a player, counted from 0.
GRIDWRIGHT_API int32_t gridwright_action_count(int32_t play);
GRIDWRIGHT_API const char* gridwright_action_text(int32_t play, int32_t action, int32_t which);
/// 1 if the action is `wait`, or would do something that waiting would not. Else 0.
GRIDWRIGHT_API int32_t gridwright_action_is_useful(int32_t play, int32_t action);

/// In place of an action: time passes in a real-time game.
#define GRIDWRIGHT_TICK (-1)
/// These three give 1 if the play changed. Else 0: it has ended, a rule cancelled it, or there is nothing to undo.
GRIDWRIGHT_API int32_t gridwright_step(int32_t play, int32_t action);
GRIDWRIGHT_API int32_t gridwright_undo(int32_t play);
/// From the last checkpoint, if there is one. It can be undone.
GRIDWRIGHT_API int32_t gridwright_restart(int32_t play);
/// 1 if a real-time game's clock should run. It stands once the play has ended, and while `again` rounds are shown.
GRIDWRIGHT_API int32_t gridwright_is_ticking(int32_t play);

/// Text from which any later version restores the play, with all that can be undone.
GRIDWRIGHT_API const char* gridwright_save(int32_t play);
/// Fails, and changes nothing, if it is of another level or of another version of this one.
GRIDWRIGHT_API int32_t gridwright_restore(int32_t play, const char* saved);

enum GridwrightStatus { GRIDWRIGHT_PLAYING = 0, GRIDWRIGHT_WON = 1, GRIDWRIGHT_LOST = 2 };

typedef struct GridwrightView {
  int32_t status;
  int32_t actions_used;
  int32_t turn;
  int32_t score;  ///< Held within 32 bits.
  int32_t stars;  ///< Of a win that can be held against the thresholds. Else 0.
  int32_t can_undo;
  int32_t screen_x, screen_y, screen_width, screen_height;  ///< The cells that a player should see.
} GridwrightView;

enum GridwrightPlayText {
  GRIDWRIGHT_PLAY_MESSAGES = 0,   ///< Of the latest step.
  GRIDWRIGHT_PLAY_READOUT = 1,    ///< Health, counters, what is carried and so on: lines of a name, a tab and a value.
  GRIDWRIGHT_PLAY_STATE = 2,      ///< The state, as a level file.
  GRIDWRIGHT_PLAY_TRANSCRIPT = 3  ///< The actions that stand, as a transcript file.
};

GRIDWRIGHT_API int32_t gridwright_view(int32_t play, GridwrightView* out);
GRIDWRIGHT_API const char* gridwright_play_text(int32_t play, int32_t which);

// Entities

typedef struct GridwrightEntity {
  int32_t entity;  ///< It keeps this number while it lives.
  int32_t x, y;    ///< -1 if it is not on the board.
} GridwrightEntity;

enum GridwrightEntityText {
  GRIDWRIGHT_ENTITY_KIND = 0,       ///< Its appearance, such as "box".
  GRIDWRIGHT_ENTITY_ID = 1,         ///< The designer's, or empty.
  GRIDWRIGHT_ENTITY_COMPONENTS = 2  ///< Their names, a line each.
};

/// In entity order.
GRIDWRIGHT_API int32_t gridwright_entities(int32_t play, GridwrightEntity* out, int32_t capacity);
GRIDWRIGHT_API const char* gridwright_entity_text(int32_t play, int32_t entity, int32_t which);
/// By the names in level files. Text comes as it is, and any other value as JSON.
GRIDWRIGHT_API const char* gridwright_field(int32_t play, int32_t entity, const char* component, const char* field);

// What the latest step did, for a game's own animation and sound

enum GridwrightEventKind {
  GRIDWRIGHT_MOVED = 0,  ///< One for each cell that it entered.
  GRIDWRIGHT_CREATED = 1,
  GRIDWRIGHT_REMOVED = 2,
  GRIDWRIGHT_CHANGED = 3,  ///< Its text is "component.field", or "component" if that came or went.
  GRIDWRIGHT_BLOCKED = 4,
  GRIDWRIGHT_HURT = 5,
  GRIDWRIGHT_TELEPORTED = 6,
  GRIDWRIGHT_PICKED_UP = 7,
  GRIDWRIGHT_OTHER = 8  ///< Its text is a verb, such as "presses".
};

typedef struct GridwrightEvent {
  int32_t kind;
  int32_t entity;
  int32_t other;  ///< What blocked it, hurt it or was picked up. Else -1.
  int32_t from_x, from_y;
  int32_t x, y;
} GridwrightEvent;

/// In the order in which they happened. There are none after an undo, a restart or a restore.
GRIDWRIGHT_API int32_t gridwright_events(int32_t play, GridwrightEvent* out, int32_t capacity);
/// For a move, a creation or a removal, the entity's kind.
GRIDWRIGHT_API const char* gridwright_event_text(int32_t play, int32_t event);

// Drawing. Lengths are in cells, from the board's top left corner.

enum GridwrightShape {
  GRIDWRIGHT_SPRITE = 0,
  GRIDWRIGHT_TRIANGLES = 1,  ///< Filled. Each has three points.
  GRIDWRIGHT_LINE = 2        ///< Through its points.
};

typedef struct GridwrightItem {
  int32_t shape;
  int32_t sprite;  ///< A number that stands for the same pixels as long as the game is open. Else -1.
  /// The point (u, v) of a sprite, each from 0 to 1, goes to (a u + c v + x, b u + d v + y).
  float a, b, c, d, x, y;
  int32_t first_point, point_count;
  float line_width;
  uint32_t colour;  ///< 0xRRGGBBAA. A sprite is multiplied by it.
  int32_t entity;   ///< That it shows, or -1.
} GridwrightItem;

typedef struct GridwrightPoint {
  float x, y;
} GridwrightPoint;

typedef struct GridwrightSprite {
  int32_t width, height;
  int32_t is_smooth;  ///< If 0, scale it without filtering.
} GridwrightSprite;

enum GridwrightMotion {
  GRIDWRIGHT_STILL = 0,     ///< The picture will not change until the next input.
  GRIDWRIGHT_STEPPING = 1,  ///< The latest step is still being shown.
  GRIDWRIGHT_LOOPING = 2    ///< Only sprites animate.
};

/// Lets time pass for the picture alone: pieces glide, effects fade and sprites animate. Gives a GridwrightMotion.
/// A step's start is shown until this is called, so pass a minute to skip to its end.
GRIDWRIGHT_API int32_t gridwright_advance(int32_t play, float seconds);
/// Makes the draw list of these cells, back to front, and gives its length. Clip it to them.
GRIDWRIGHT_API int32_t gridwright_draw(int32_t play, int32_t x, int32_t y, int32_t width, int32_t height);
GRIDWRIGHT_API int32_t gridwright_draw_items(int32_t play, GridwrightItem* out, int32_t capacity);
GRIDWRIGHT_API int32_t gridwright_draw_points(int32_t play, GridwrightPoint* out, int32_t capacity);

GRIDWRIGHT_API int32_t gridwright_sprite(int32_t game, int32_t sprite, GridwrightSprite* out);
/// Red, green, blue and alpha, a byte each, by rows from the top. Alpha is not multiplied in.
GRIDWRIGHT_API int32_t gridwright_sprite_pixels(int32_t game, int32_t sprite, uint8_t* out, int32_t capacity);

#ifdef __cplusplus
}
#endif

#endif
