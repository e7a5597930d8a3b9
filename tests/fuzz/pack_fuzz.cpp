// Forges the packs in the folder SKULK_PACKS, as the bytes choose, or saves from
// them, and plays those that are let in.
#include "tests/support/forgery.h"

namespace skulk {
namespace {

struct Honest {
  PackFile file;
  PackedLevel level;
  skulk_world world{};
  std::vector<SavedState> saves;
};

Honest play_honestly(skulk_runtime* runtime, const std::string& bytes) {
  Honest honest{pack_format.read<PackFile>(bytes).value(), first_level_in(bytes)};
  skulk_pack pack{};
  skulk_world_def def = skulk_default_world_def();
  def.allows_stand_ins = true;
  skulk_load_pack(runtime, bytes.data(), bytes.size(), &pack);
  skulk_create_world(pack, &def, &honest.world);
  for (int save = 0; save < 4; ++save) {
    play_and_read(honest.world, 170);
    const void* saved = nullptr;
    std::size_t size = 0;
    skulk_save(honest.world, &saved, &size);
    honest.saves.push_back(save_format.read<SavedState>({static_cast<const char*>(saved), size}).value());
  }
  return honest;
}

}  // namespace
}  // namespace skulk

extern "C" int LLVMFuzzerTestOneInput(const unsigned char* data, std::size_t size) {
  using namespace skulk;
  static skulk_runtime* runtime = nullptr;
  static const std::vector<Honest> packs = [] {
    skulk_create_runtime(&runtime);
    const std::filesystem::directory_iterator folder(std::getenv("SKULK_PACKS"));
    std::vector<Honest> all;
    for (const Path& file : std::set<Path>(begin(folder), end(folder)))
      all.push_back(play_honestly(runtime, read_file(file).value()));
    return all;
  }();
  std::ignore = Pack::read({reinterpret_cast<const char*>(data), size});

  std::span rest(data, size);
  const Forger::Choose choose = choices_from(rest);
  const Honest& honest = packs[choose(packs.size())];
  Forger forger(choose);
  if (const std::size_t target = choose(4); target < 2) {
    play_if_allowed(target == 0 ? forger.forge(honest.level) : forger.forge(honest.file), 20);
  } else {
    play_if_allowed(honest.world, forger.forge(honest.saves[choose(honest.saves.size())]), 40);
  }
  return 0;
}
