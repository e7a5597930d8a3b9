#pragma once

#include "core/assets/level_types.h"
#include "core/base/random.h"
#include "core/base/result.h"
#include "core/editing/transaction.h"

namespace skulk {

/// Copies objects into a level, prefab, layer or group. An id that is taken there gets a new suffix, and
/// references among the copies follow. A point or a wave goes beside its original, if that is in the project.
std::vector<Handle> insert_copies(Transaction& edit, const ElementStore& source,
                                  std::span<const Handle> originals,
                                  const std::function<Handle(Handle original)>& parent_for, Random& random);

/// The objects as the text of a level, which any level can take in, or of a prefab.
std::string copy_as_text(const Project& project, std::span<const Handle> objects,
                         const TypeDecl& top = level_type);

/// The elements as XML, one after another.
std::string copy_as_xml(const Project& project, std::span<const Handle> elements);
/// Adds the objects in a level's text, or in a run of its elements.
Result<std::vector<Handle>> paste_text(Transaction& edit, std::string_view text, Handle parent,
                                       Random& random);

}  // namespace skulk
