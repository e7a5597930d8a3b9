// Plays a pack through the C API alone, and prints the state's hash.
//
//   skulk-c-player PACK STEPS [load FILE | save FILE | record FILE | take-controls yes | name-agent yes]...
#include <inttypes.h>
#include <skulk.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void check(bool holds, const char* what) {
  if (holds) return;
  fprintf(stderr, "%s: %s\n", what, skulk_last_error());
  exit(1);
}

static void load(skulk_world world, const char* path) {
  static char bytes[1 << 26];
  FILE* file = fopen(path, "rb");
  check(file != NULL, path);
  check(skulk_restore(world, bytes, fread(bytes, 1, sizeof bytes, file)) == SKULK_OK && fclose(file) == 0,
        "restore");
}

static void save(skulk_world world, skulk_result (*get)(skulk_world, const void**, size_t*),
                 const char* path) {
  const void* bytes = NULL;
  size_t size = 0;
  FILE* file = fopen(path, "wb");
  check(file != NULL && get(world, &bytes, &size) == SKULK_OK && fwrite(bytes, size, 1, file) == 1 &&
            fclose(file) == 0,
        "save");
}

static const char* option(int argc, char** argv, const char* name) {
  for (int i = 3; i + 1 < argc; i += 2) {
    if (strcmp(argv[i], name) == 0) return argv[i + 1];
  }
  return NULL;
}

int main(int argc, char** argv) {
  skulk_runtime* runtime = NULL;
  skulk_pack pack;
  skulk_world world;
  skulk_world_def def = skulk_default_world_def();
  def.allows_stand_ins = true;
  check(argc >= 3 && skulk_create_runtime(&runtime) == SKULK_OK &&
            skulk_load_pack_file(runtime, argv[1], &pack) == SKULK_OK &&
            skulk_create_world(pack, &def, &world) == SKULK_OK,
        "start");
  if (option(argc, argv, "load") != NULL) load(world, option(argc, argv, "load"));
  if (option(argc, argv, "record") != NULL) check(skulk_start_recording(world) == SKULK_OK, "record");
  if (option(argc, argv, "take-controls") != NULL)
    check(skulk_move(world, (skulk_vec3){0, 0, 0}) == SKULK_OK, "move");
  for (long step = strtol(argv[2], NULL, 10); step > 0; --step) check(skulk_step(world) == SKULK_OK, "step");
  if (option(argc, argv, "save") != NULL) save(world, skulk_save, option(argc, argv, "save"));
  if (option(argc, argv, "record") != NULL) save(world, skulk_get_recording, option(argc, argv, "record"));
  uint64_t hash = 0;
  check(skulk_hash(world, &hash) == SKULK_OK, "hash");
  printf("%016" PRIx64, hash);
  if (option(argc, argv, "name-agent") != NULL) {
    skulk_agent_info first;
    uint32_t count = 0;
    check(skulk_list_agents(world, &first, 1, &count) == SKULK_OK && count > 0, "an agent");
    printf(" %s", first.name);
  }
  skulk_destroy_runtime(runtime);
  return 0;
}
