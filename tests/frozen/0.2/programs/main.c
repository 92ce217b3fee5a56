// A game that calls every function of the C interface, through the header of Gridwright 0.2. It prints c.txt.
// usage, in the folder above this one: PROGRAM

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "gridwright.h"

enum { MOST = 256, GUARD = 0x5A5A5A5A };

static uint8_t bytes[1 << 16];

static int32_t checked(int32_t result) {
  if (result >= 0) return result;
  fprintf(stderr, "%s\n", gridwright_error());
  exit(1);
}

static const char* text(const char* result) {
  if (result == NULL) checked(-1);
  return result;
}

static int32_t read_bytes(const char* folder, const char* name) {
  char path[MOST];
  snprintf(path, sizeof path, "%s/%s", folder, name);
  FILE* file = fopen(path, "rb");
  if (file == NULL) exit(2);
  const size_t size = fread(bytes, 1, sizeof bytes - 1, file);
  fclose(file);
  bytes[size] = 0;
  return (int32_t)size;
}

static int32_t open_game(const char* folder) {
  const int32_t game = checked(gridwright_game_open("pack.json", bytes, read_bytes(folder, "pack.json")));
  printf("not loaded: %d\n", gridwright_play_open(game, 0) == GRIDWRIGHT_NOT_LOADED);
  for (const char* name; *(name = text(gridwright_game_next_file(game))) != 0;)
    checked(gridwright_game_add_file(game, bytes, read_bytes(folder, name)));
  printf("game: %s", text(gridwright_game_text(game, GRIDWRIGHT_GAME_NAME)));
  printf(" [%s]", text(gridwright_game_text(game, GRIDWRIGHT_GAME_AUTHOR)));
  printf(" [%s]\n", text(gridwright_game_text(game, GRIDWRIGHT_GAME_ENDING)));
  return game;
}

// Each struct is followed by a guard, which a library with a longer one would write over.
static void show_levels(int32_t game) {
  for (int32_t i = 0; i < checked(gridwright_level_count(game)); ++i) {
    struct {
      GridwrightLevel it;
      int32_t guard;
    } level = {.guard = GUARD};
    checked(gridwright_level(game, i, &level.it));
    printf("level: %dx%d minimum %d stars %d %d limit %d seed %u background %08x tick %.2f guard %d", level.it.width,
           level.it.height, level.it.minimum, level.it.three_stars, level.it.two_stars, level.it.turn_limit,
           level.it.seed, level.it.background, level.it.tick_seconds, level.guard == GUARD);
    const int32_t texts[] = {GRIDWRIGHT_LEVEL_NAME, GRIDWRIGHT_LEVEL_MESSAGE, GRIDWRIGHT_LEVEL_CHAPTER,
                             GRIDWRIGHT_LEVEL_SOLUTION, GRIDWRIGHT_LEVEL_FINGERPRINT};
    for (int which = 0; which < 5; ++which) printf(" [%s]", text(gridwright_level_text(game, i, texts[which])));
    printf(" goal %d\n", *text(gridwright_level_text(game, i, GRIDWRIGHT_LEVEL_GOAL)) != 0);
  }
}

static void show_view(const char* title, int32_t play) {
  struct {
    GridwrightView it;
    int32_t guard;
  } view = {.guard = GUARD};
  checked(gridwright_view(play, &view.it));
  const char* const statuses[] = {
      [GRIDWRIGHT_PLAYING] = "playing", [GRIDWRIGHT_WON] = "won", [GRIDWRIGHT_LOST] = "lost"};
  printf("%s: %s actions %d turn %d score %d stars %d undo %d screen %d,%d %dx%d ticking %d guard %d\n", title,
         statuses[view.it.status], view.it.actions_used, view.it.turn, view.it.score, view.it.stars, view.it.can_undo,
         view.it.screen_x, view.it.screen_y, view.it.screen_width, view.it.screen_height,
         checked(gridwright_is_ticking(play)), view.guard == GUARD);
}

static int32_t action_named(int32_t play, const char* name) {
  for (int32_t i = 0; i < checked(gridwright_action_count(play)); ++i) {
    if (strcmp(text(gridwright_action_text(play, i, GRIDWRIGHT_ACTION_NAME)), name) == 0) return i;
  }
  exit(3);
}

static int32_t step(int32_t play, const char* name) { return checked(gridwright_step(play, action_named(play, name))); }

static GridwrightEntity entity_of(int32_t play, const char* kind) {
  GridwrightEntity entities[MOST];
  const int32_t count = checked(gridwright_entities(play, entities, MOST));
  for (int32_t i = 0; i < count; ++i) {
    if (strcmp(text(gridwright_entity_text(play, entities[i].entity, GRIDWRIGHT_ENTITY_KIND)), kind) == 0)
      return entities[i];
  }
  exit(4);
}

// A later release may tell of more, so this looks for the first event of one kind.
static void show_event(const char* title, int32_t play, int32_t kind, int32_t entity) {
  GridwrightEvent events[MOST];
  const int32_t count = checked(gridwright_events(play, events, MOST));
  for (int32_t i = 0; i < count; ++i) {
    const GridwrightEvent event = events[i];
    if (event.kind != kind || event.entity != entity) continue;
    printf("%s: %d,%d to %d,%d other %d [%s]\n", title, event.from_x, event.from_y, event.x, event.y, event.other >= 0,
           kind <= GRIDWRIGHT_CHANGED ? text(gridwright_event_text(play, i)) : "");
    return;
  }
  printf("%s: none\n", title);
}

static void show_item(int32_t game, int32_t play, int32_t shape, int32_t entity) {
  static GridwrightItem items[4 * MOST];
  static GridwrightPoint points[16 * MOST];
  const int32_t count = checked(gridwright_draw(play, 0, 0, 6, 2));
  if (checked(gridwright_draw_items(play, items, 4 * MOST)) != count) exit(5);
  checked(gridwright_draw_points(play, points, 16 * MOST));
  for (int32_t i = 0; i < count; ++i) {
    const GridwrightItem item = items[i];
    if (item.shape != shape || item.entity != entity) continue;
    if (shape != GRIDWRIGHT_SPRITE) {
      const GridwrightPoint first = points[item.first_point];
      printf("shape: sprite %d points %d from %.2f,%.2f wide %d colour %08x\n", item.sprite, item.point_count, first.x,
             first.y, item.line_width > 0, item.colour);
      return;
    }
    struct {
      GridwrightSprite it;
      int32_t guard;
    } sprite = {.guard = GUARD};
    checked(gridwright_sprite(game, item.sprite, &sprite.it));
    const int32_t size = checked(gridwright_sprite_pixels(game, item.sprite, bytes, (int32_t)sizeof bytes));
    printf(
        "sprite: %.2f %.2f %.2f %.2f at %.2f,%.2f colour %08x, %dx%d smooth %d bytes %d alpha %d last %d %d %d %d "
        "guard %d\n",
        item.a, item.b + 0.0, item.c + 0.0, item.d, item.x, item.y, item.colour, sprite.it.width, sprite.it.height,
        sprite.it.is_smooth, size, bytes[3], bytes[size - 4], bytes[size - 3], bytes[size - 2], bytes[size - 1],
        sprite.guard == GUARD);
    return;
  }
  printf("no such item\n");
}

static void play_merge(int32_t game) {
  const int32_t play = checked(gridwright_play_open(game, 0));
  const int32_t hero = entity_of(play, "human").entity;
  const int32_t rock = entity_of(play, "rock").entity;
  printf("key: %s", text(gridwright_action_text(play, action_named(play, "swap"), GRIDWRIGHT_ACTION_KEY)));
  printf(" useful %d", checked(gridwright_action_is_useful(play, action_named(play, "right"))));
  printf(" %d\n", checked(gridwright_action_is_useful(play, action_named(play, "use_key"))));
  step(play, "up");
  show_event("blocked", play, GRIDWRIGHT_BLOCKED, hero);
  printf("undo: %d", checked(gridwright_undo(play)));
  printf(" %d\n", checked(gridwright_undo(play)));
  step(play, "right");
  show_event("moved", play, GRIDWRIGHT_MOVED, hero);
  show_event("removed", play, GRIDWRIGHT_REMOVED, rock);
  printf("motion: %d\n", checked(gridwright_advance(play, 0.001F)) == GRIDWRIGHT_STEPPING);
  checked(gridwright_advance(play, 60));
  show_item(game, play, GRIDWRIGHT_SPRITE, hero);
  printf("looping: %d\n", checked(gridwright_advance(play, 1)) == GRIDWRIGHT_LOOPING);
  const GridwrightEntity merged = entity_of(play, "rock");
  printf("rock: %d,%d", merged.x, merged.y);
  const char* const fields[] = {"size", "colour", "cracked"};
  for (int i = 0; i < 3; ++i) printf(" %s", text(gridwright_field(play, merged.entity, "stone", fields[i])));
  printf(" %d",
         strstr(text(gridwright_entity_text(play, merged.entity, GRIDWRIGHT_ENTITY_COMPONENTS)), "stone") != NULL);
  printf(" id %s\n", text(gridwright_entity_text(play, hero, GRIDWRIGHT_ENTITY_ID)));
  step(play, "swap");
  printf("messages: %s\n", text(gridwright_play_text(play, GRIDWRIGHT_PLAY_MESSAGES)));
  step(play, "right");
  step(play, "swap");
  step(play, "right");
  show_view("merge", play);
  printf("after the end: %d", step(play, "left"));
  printf(" state %d", strstr(text(gridwright_play_text(play, GRIDWRIGHT_PLAY_STATE)), "gridwright-level") != NULL);
  printf(" transcript %d\n",
         strstr(text(gridwright_play_text(play, GRIDWRIGHT_PLAY_TRANSCRIPT)), "gridwright-transcript") != NULL);
  checked(gridwright_restart(play));
  for (int i = 0; i < 40; ++i) step(play, "wait");
  show_view("too slow", play);
  checked(gridwright_play_close(play));
  printf("closed: %d\n", gridwright_undo(play) == GRIDWRIGHT_BAD_HANDLE);
}

static void play_yard(int32_t game) {
  const int32_t play = checked(gridwright_play_open(game, 1));
  const int32_t hero = entity_of(play, "human").entity;
  show_item(game, play, GRIDWRIGHT_TRIANGLES, entity_of(play, "key").entity);
  checked(gridwright_step(play, GRIDWRIGHT_TICK));
  show_event("created", play, GRIDWRIGHT_CREATED, entity_of(play, "dust").entity);
  step(play, "right");
  checked(gridwright_advance(play, 60));
  show_item(game, play, GRIDWRIGHT_LINE, entity_of(play, "dust").entity);
  step(play, "pick_up");
  show_event("picked up", play, GRIDWRIGHT_PICKED_UP, hero);
  step(play, "right");
  show_event("hurt", play, GRIDWRIGHT_HURT, hero);
  show_event("changed", play, GRIDWRIGHT_CHANGED, hero);
  printf("readout: %d\n", strchr(text(gridwright_play_text(play, GRIDWRIGHT_PLAY_READOUT)), '\t') != NULL);
  step(play, "right");
  show_event("teleported", play, GRIDWRIGHT_TELEPORTED, hero);
  show_view("yard", play);

  char saved[4 * MOST];
  snprintf(saved, sizeof saved, "%s", text(gridwright_save(play)));
  read_bytes(".", "save.json");
  checked(gridwright_restore(play, (const char*)bytes));
  do {
    show_view("from the frozen save", play);
  } while (checked(gridwright_undo(play)));
  checked(gridwright_restore(play, saved));
  show_view("restored", play);
  printf("errors: %d", gridwright_restore(play, "{") == GRIDWRIGHT_BAD_FILE);
  printf(" %d", gridwright_level_text(game, 9, GRIDWRIGHT_LEVEL_NAME) == NULL);
  printf(" %d %d\n", gridwright_error_code() == GRIDWRIGHT_BAD_ARGUMENT, *gridwright_error() != 0);
}

static void play_pond(int32_t game) {
  const int32_t play = checked(gridwright_play_open(game, 0));
  printf("still: %d\n", checked(gridwright_advance(play, 60)) == GRIDWRIGHT_STILL);
  step(play, "action");
  printf("leaf and fly: %d", entity_of(play, "leaf").x);
  printf(" %d\n", entity_of(play, "fly").y);
  step(play, "up");
  checked(gridwright_restart(play));
  printf("from the checkpoint: %d", entity_of(play, "fly").y);
  printf(" %d\n", entity_of(play, "player").y);
  show_view("pond", play);
}

int main(void) {
  printf("version: %d\n", gridwright_interface_version() >= GRIDWRIGHT_INTERFACE_VERSION);
  printf("other values: %d %d %d\n", GRIDWRIGHT_NO_MEMORY, GRIDWRIGHT_FAILED, GRIDWRIGHT_OTHER);
  const int32_t quarry = open_game("exported-pack");
  show_levels(quarry);
  play_merge(quarry);
  play_yard(quarry);
  const int32_t pond = open_game("exported-game");
  show_levels(pond);
  play_pond(pond);
  checked(gridwright_game_close(quarry));
  checked(gridwright_game_close(pond));
  return 0;
}
