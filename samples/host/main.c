// Gem Run: take the gems, and dodge the sentries' bolts.
//
//   gem-run [FRAMES]
//
// WASD or the arrows move, and Enter starts again. With FRAMES it runs that many at full speed, and quits.
// On quitting it writes gem-run.recording, which the editor opens.
#include <stdio.h>
#include <stdlib.h>

#include "draw.h"

static float axis(SDL_Scancode less, SDL_Scancode also_less, SDL_Scancode more, SDL_Scancode also_more) {
  const Uint8* held = SDL_GetKeyboardState(NULL);
  return (float)((held[more] || held[also_more]) - (held[less] || held[also_less]));
}

static skulk_pack load_pack_beside_program(skulk_runtime* runtime) {
  char* folder = SDL_GetBasePath();
  char path[4096];
  SDL_snprintf(path, sizeof path, "%sgem-run.skulkpack", folder != NULL ? folder : "");
  SDL_free(folder);
  skulk_pack pack;
  must(skulk_load_pack_file(runtime, path, &pack));
  return pack;
}

static bool write_recording(const Game* game) {
  const void* bytes = NULL;
  size_t size = 0;
  must(skulk_get_recording(game->world, &bytes, &size));
  SDL_RWops* file = SDL_RWFromFile("gem-run.recording", "wb");
  if (file == NULL) return false;
  const bool is_whole = SDL_RWwrite(file, bytes, size, 1) == 1;
  return SDL_RWclose(file) == 0 && is_whole;
}

/// False once the player quits.
static bool take_events(Game* game, skulk_pack pack) {
  for (SDL_Event event; SDL_PollEvent(&event);) {
    const SDL_Keycode key = event.type == SDL_KEYDOWN ? event.key.keysym.sym : SDLK_UNKNOWN;
    if (event.type == SDL_QUIT || key == SDLK_ESCAPE) return false;
    if (key != SDLK_RETURN) continue;
    must(skulk_destroy_world(game->world));
    start_game(game, pack);
  }
  return true;
}

static void show_goal(SDL_Window* window, const Game* game) {
  skulk_game state;
  must(skulk_get_game(game->world, &state));
  SDL_SetWindowTitle(window, state.outcome == SKULK_PLAYING ? state.goal
                             : state.outcome == SKULK_WON   ? state.verdict
                                                            : "Shot. Enter starts again.");
}

static int fail_in_sdl(void) {
  fprintf(stderr, "gem-run: %s\n", SDL_GetError());
  return 1;
}

int main(int argc, char** argv) {
  const long frames = argc > 1 ? strtol(argv[1], NULL, 10) : 0;
  SDL_Window* window = NULL;
  SDL_Renderer* renderer = NULL;
  if (SDL_Init(SDL_INIT_VIDEO) != 0 ||
      SDL_CreateWindowAndRenderer(SCREEN_WIDTH, SCREEN_HEIGHT, 0, &window, &renderer) != 0)
    return fail_in_sdl();
  SDL_SetRenderDrawBlendMode(renderer, SDL_BLENDMODE_BLEND);

  skulk_runtime* runtime = NULL;
  must(skulk_create_runtime(&runtime));
  const skulk_pack pack = load_pack_beside_program(runtime);
  Game game;
  start_game(&game, pack);
  const Floor floor = make_floor(&game);

  const Uint64 began = SDL_GetTicks64();
  for (long frame = 0; take_events(&game, pack) && (frames == 0 || frame < frames); ++frame) {
    step_game(&game, axis(SDL_SCANCODE_A, SDL_SCANCODE_LEFT, SDL_SCANCODE_D, SDL_SCANCODE_RIGHT),
              axis(SDL_SCANCODE_W, SDL_SCANCODE_UP, SDL_SCANCODE_S, SDL_SCANCODE_DOWN));
    const Uint64 due = began + (Uint64)(frame + 1) * 1000 / SKULK_STEPS_PER_SECOND;
    // Steps keep their pace, and pictures are dropped to catch up.
    if (frames == 0 ? SDL_GetTicks64() > due + 50 : frame % SKULK_STEPS_PER_SECOND != 0) continue;
    show_goal(window, &game);
    draw_game(renderer, &game, floor);
    SDL_RenderPresent(renderer);
    const Uint64 now = SDL_GetTicks64();
    if (frames == 0 && now < due) SDL_Delay((Uint32)(due - now));
  }

  float health = 0;
  must(skulk_get_attribute(game.world, game.player, "health", &health));
  printf("The sentries shot %d bolts, and left %g health.\n", game.shots, (double)health);
  const int status = write_recording(&game) ? 0 : fail_in_sdl();
  SDL_free(floor.vertices);
  skulk_destroy_runtime(runtime);
  SDL_DestroyRenderer(renderer);
  SDL_DestroyWindow(window);
  SDL_Quit();
  return status;
}
