// Forges the packs in the folder SKULK_PACKS, as the bytes choose, and plays those that are let in.
#include "tests/support/forgery.h"

extern "C" int LLVMFuzzerTestOneInput(const unsigned char* data, std::size_t size) {
  using namespace skulk;
  static const NodeLibrary library;
  static const std::vector<Pack> packs = [] {
    const std::filesystem::directory_iterator folder(std::getenv("SKULK_PACKS"));
    std::vector<Pack> all;
    for (const Path& file : std::set<Path>(begin(folder), end(folder)))
      all.push_back(read_pack(read_file(file).value(), library).value());
    return all;
  }();
  std::ignore = read_pack({reinterpret_cast<const char*>(data), size}, library);
  std::span rest(data, size);
  const Forger::Choose choose = choices_from(rest);
  const Pack& pack = packs[choose(packs.size())];
  play_if_allowed(Forger(choose).forge(pack, library), 20);
  return 0;
}
