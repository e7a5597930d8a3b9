// A game as MSVC would link it, though without a C library. Its exit status is 0 if the village plays.
#include <skulk.h>

// The compiler expects these two of the C library.
int _fltused;
void* memset(void* bytes, int value, size_t size) {
  for (size_t at = 0; at < size; ++at) ((char*)bytes)[at] = (char)value;
  return bytes;
}

int play(void) {
  skulk_runtime* runtime = NULL;
  skulk_pack pack;
  skulk_world world;
  skulk_game game;
  const skulk_world_def def = skulk_default_world_def();
  return skulk_create_runtime(&runtime) != SKULK_OK ||
         skulk_load_pack_file(runtime, "Dorf Ωμέγα.skulkpack", &pack) != SKULK_OK ||
         skulk_create_world(pack, &def, &world) != SKULK_OK || skulk_step(world) != SKULK_OK ||
         skulk_get_game(world, &game) != SKULK_OK || game.step != 1;
}
