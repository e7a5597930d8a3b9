#include "editors/compiler/models/character_library.h"

#include "core/assets/animation_lookup.h"
#include "core/base/archive.h"
#include "editors/compiler/models/character_compiler.h"
#include "editors/compiler/models/model_library.h"

namespace skulk {

std::shared_ptr<const Character> CharacterLibrary::get(const Project& project, Handle animation) {
  if (animation == Handle::none) return nullptr;
  const Document& document = project.document_of(animation);
  std::uint64_t stamp = hash_of(project.elements().subtree(animation),
                                hash_bytes(write_document(document, project.elements())));
  std::vector<Handle> files = members_of(project, animation, source_type.facts.tag);
  files.push_back(animation);
  std::vector<std::shared_ptr<const Model>> models;
  for (const Handle each : files) {
    const std::string file = project[each][animation_type.model];
    models.push_back(models_.model(file, Purpose::character));
    if (const ImportError* error = models_.error(file, Purpose::character))
      stamp = hash_bytes(error->message, stamp);
  }
  // What a socket holds has no part in the baked clips.
  for (const Handle socket : members_of(project, animation, socket_type.facts.tag)) {
    if (const std::string file = project[socket][socket_type.model]; !file.empty())
      stamp = hash_of(std::array{std::bit_cast<std::uint64_t>(models_.model(file).get()),
                                 std::uint64_t{models_.error(file) != nullptr}},
                      stamp);
  }

  Entry& entry = entries_[document.path];
  if (entry.character && entry.stamp == stamp && entry.models == models) return entry.character;
  if (entry.models != models) entry.baked.clear();
  entry.stamp = stamp;
  entry.models = std::move(models);
  return entry.character =
             std::make_shared<Character>(compile_character(project, animation, models_, entry.baked));
}

}  // namespace skulk
