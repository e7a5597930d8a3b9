#pragma once

#include "core/assets/lookup.h"
#include "core/base/random.h"
#include "core/editing/transaction.h"

namespace skulk {

/// One mention of an id.
struct Usage {
  Handle element = Handle::none;
  const PropertyDecl* property = nullptr;
};

/// Finds the references to `named`: an object, an archetype, a setting, or a file's root element. Trees are
/// shared by all levels, so a tree's reference to an object counts only if no other level uses that id.
std::vector<Usage> find_usages(const Project& project, Handle named);

/// Fails, with the reason, if the element cannot be renamed to `id`.
Result<> check_new_id(const Project& project, Handle named, std::string_view id);
/// Changes an element's id, and every reference to it.
void rename(Transaction& edit, Handle named, std::string_view id);

/// `name`, made fit to be an id, with a number after it if it is taken.
std::string numbered_id(std::string_view name, const IdIndex& taken);

/// `stem` with a short random suffix in place of any existing one, so that two git branches seldom add the
/// same id.
std::string fresh_id(std::string_view stem, const IdIndex& taken, Random& random);
/// The child index at which `id` sorts. Inserting there makes two git branches seldom change the same line.
std::size_t index_in_id_order(const Project& project, Handle parent, std::string_view id);

}  // namespace skulk
