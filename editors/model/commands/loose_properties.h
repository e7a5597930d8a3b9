#pragma once

#include <deque>

#include "editors/model/workbench/workbench.h"

namespace skulk {

/// Properties that come from what an element refers to, not from its type: the ports of a subtree or an
/// unknown node, or the keys that an agent, a spawner or an archetype can set.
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
