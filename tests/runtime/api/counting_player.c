// Plays a pack with an allocator of its own, and prints how many bytes came from that, and how many from the
// C library behind its back.
#include <malloc.h>
#include <skulk.h>
#include <stdio.h>
#include <stdlib.h>

enum { ARENA_BYTES = 1 << 29, HEADER_BYTES = 64 };

static char arena[ARENA_BYTES];
static size_t used;
static long blocks;

static void* allocate(size_t size, size_t alignment, void* user) {
  (void)user;
  char* block = arena + used + HEADER_BYTES - (size_t)(arena + used) % HEADER_BYTES;
  if (alignment > HEADER_BYTES || size > (size_t)(arena + ARENA_BYTES - HEADER_BYTES - block)) return NULL;
  used = (size_t)(block - arena) + size;
  ++blocks;
  return block;
}

static void release(void* memory, void* user) {
  (void)user;
  if ((size_t)memory - (size_t)arena >= ARENA_BYTES) abort();
  --blocks;
}

static void must(skulk_result result) {
  if (result == SKULK_OK) return;
  printf("%s\n", skulk_last_error());
  exit(1);
}

static size_t heap_bytes(void) {
#ifdef _WIN32
  size_t bytes = 0;
  for (_HEAPINFO block = {0}; _heapwalk(&block) == _HEAPOK;)
    bytes += block._useflag == _USEDENTRY ? block._size : 0;
  return bytes;
#else
  return mallinfo2().uordblks + mallinfo2().hblkhd;
#endif
}

/// Gives the bytes that the C library had lent while the world ran.
static size_t play(const char* path) {
  const size_t before = heap_bytes();
  const skulk_world_def def = skulk_default_world_def();
  skulk_runtime* runtime = NULL;
  skulk_pack pack;
  skulk_world world;
  const void* bytes = NULL;
  size_t size = 0;
  must(skulk_create_runtime(&runtime));
  must(skulk_load_pack_file(runtime, path, &pack));
  must(skulk_create_world(pack, &def, &world));
  must(skulk_open_link(world, NULL));
  must(skulk_start_recording(world));
  for (int frame = 0; frame < 700; ++frame) must(skulk_advance(world, 1.0 / 60, 1, 2, NULL));
  must(skulk_get_recording(world, &bytes, &size));
  must(skulk_stop_recording(world));
  must(skulk_save(world, &bytes, &size));
  must(skulk_restore(world, bytes, size));
  if (skulk_start_spawner(world, "a name that is too long for a short string") == SKULK_OK) exit(1);
  const size_t lent = heap_bytes() - before;
  skulk_destroy_runtime(runtime);
  return lent;
}

int main(int argc, char** argv) {
  const skulk_allocator allocator = {allocate, release, NULL};
  if (argc != 2) return 2;
  must(skulk_set_allocator(&allocator));
  const size_t lent = play(argv[1]);
  const long kept = blocks;
  play(argv[1]);
  printf("%zu %zu %ld %d\n", used, lent, blocks - kept, skulk_set_allocator(&allocator));
  return 0;
}
