// A terminal game in C. It plays an export's levels in turn: type an action's name, undo or restart, and then Enter.
// usage: c_game FOLDER

#include <gridwright.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void fail(const char* what, const char* why) {
  fprintf(stderr, "%s: %s\n", what, why);
  exit(1);
}

static int32_t checked(int32_t answer) {
  if (answer < 0) fail("gridwright", gridwright_error());
  return answer;
}

static void* allocate(size_t count, size_t size) {
  void* memory = calloc(count + 1, size);
  if (memory == NULL) fail("c_game", "out of memory");
  return memory;
}

static uint8_t* read_file(const char* folder, const char* name, int32_t* size) {
  char path[4096];
  snprintf(path, sizeof path, "%s/%s", folder, name);
  FILE* file = fopen(path, "rb");
  const long length = file != NULL && fseek(file, 0, SEEK_END) == 0 ? ftell(file) : -1;
  if (length < 0 || length > INT32_MAX) fail(path, "cannot be read");
  rewind(file);
  uint8_t* bytes = allocate((size_t)length, 1);
  *size = (int32_t)fread(bytes, 1, (size_t)length, file);
  fclose(file);
  return bytes;
}

static int32_t load(const char* folder) {
  int32_t size = 0;
  uint8_t* bytes = read_file(folder, "pack.json", &size);
  const int32_t game = checked(gridwright_game_open("pack.json", bytes, size));
  free(bytes);
  for (const char* name; (name = gridwright_game_next_file(game)) != NULL && *name != '\0';) {
    bytes = read_file(folder, name, &size);
    checked(gridwright_game_add_file(game, bytes, size));
    free(bytes);
  }
  return game;
}

/// A letter for the piece that is drawn last on each cell. A game with a window would draw the items themselves.
static void print_board(int32_t play, const GridwrightView* view) {
  for (int32_t y = view->screen_y; y < view->screen_y + view->screen_height; ++y) {
    for (int32_t x = view->screen_x; x < view->screen_x + view->screen_width; ++x) {
      const int32_t count = checked(gridwright_draw(play, x, y, 1, 1));
      GridwrightItem* items = allocate((size_t)count, sizeof *items);
      gridwright_draw_items(play, items, count);
      char letter = ' ';
      for (int32_t i = 0; i < count; ++i) {
        const char* kind = gridwright_entity_text(play, items[i].entity, GRIDWRIGHT_ENTITY_KIND);
        if (kind != NULL && *kind > ' ') letter = strcmp(kind, "floor") == 0 ? '.' : *kind;
      }
      putchar(letter);
      free(items);
    }
    putchar('\n');
  }
}

static void obey(int32_t play, const char* word) {
  if (strcmp(word, "undo") == 0) checked(gridwright_undo(play));
  if (strcmp(word, "restart") == 0) checked(gridwright_restart(play));
  for (int32_t action = 0; action < gridwright_action_count(play); ++action) {
    if (strcmp(word, gridwright_action_text(play, action, GRIDWRIGHT_ACTION_NAME)) == 0)
      checked(gridwright_step(play, action));
  }
  checked(gridwright_advance(play, 60));
}

/// Whether it was won before the input ended.
static int play_level(int32_t game, int32_t level) {
  const int32_t play = checked(gridwright_play_open(game, level));
  puts(gridwright_level_text(game, level, GRIDWRIGHT_LEVEL_GOAL));
  GridwrightView view;
  for (char word[64];; obey(play, word)) {
    checked(gridwright_view(play, &view));
    print_board(play, &view);
    if (view.status == GRIDWRIGHT_LOST) puts("Lost. Undo, or restart.");
    if (view.status == GRIDWRIGHT_WON || scanf("%63s", word) != 1) break;
  }
  if (view.status == GRIDWRIGHT_WON) printf("Won in %d actions, with %d stars.\n", view.actions_used, view.stars);
  gridwright_play_close(play);
  return view.status == GRIDWRIGHT_WON;
}

int main(int argc, char** argv) {
  if (argc != 2) fail("usage", "c_game FOLDER");
  const int32_t game = load(argv[1]);
  for (int32_t level = 0; level < gridwright_level_count(game) && play_level(game, level);) ++level;
  gridwright_game_close(game);
  return 0;
}
