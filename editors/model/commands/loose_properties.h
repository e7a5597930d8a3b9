#pragma once

#include <deque>

#include "editors/model/workbench/workbench.h"

namespace skulk {

/// The properties that one element has by what it names rather than by its type: the ports of a subtree or of
/// a node that Skulk does not know, or the keys that an agent, a spawner or an archetype can set.
class LooseProperties final : public TypeDecl {
 public:
  LooseProperties(const Workbench& bench, Handle element);

  [[nodiscard]] std::vector<std::string> names() const;

 private:
  void add(std::string name, std::string label, std::string help, PropertyKind kind = PropertyKind::text);
  void add_ports(const Workbench& bench, Handle node);
  void add_keys(const Workbench& bench, Handle holder);

  std::deque<std::string> texts_;
  std::deque<PropertyDecl> declarations_;
};

}  // namespace skulk
