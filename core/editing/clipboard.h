#pragma once

#include "core/assets/level_types.h"
#include "core/base/random.h"
#include "core/base/result.h"
#include "core/editing/transaction.h"

namespace skulk {

/// Copies objects into a level, prefab, layer or group. Clashing ids get a new suffix, and references among
/// the copies are updated. An element with no id, such as a point, goes after its original if they share a
/// parent.
std::vector<Handle> insert_copies(Transaction& edit, const ElementStore& source,
                                  std::span<const Handle> originals,
                                  const std::function<Handle(Handle original)>& parent_for, Random& random);

/// Serialises objects as a level file that can be pasted into any level, or as a prefab if `top` says so.
std::string copy_as_text(const Project& project, std::span<const Handle> objects,
                         const TypeDecl& top = level_type);

/// The elements as XML, one after another.
std::string copy_as_xml(const Project& project, std::span<const Handle> elements);
/// Adds the objects in `text`, which is either a whole level file or a sequence of XML elements.
Result<std::vector<Handle>> paste_text(Transaction& edit, std::string_view text, Handle parent,
                                       Random& random);

}  // namespace skulk
