#include "editors/workbench/compile/code_builder.h"

#include <algorithm>

namespace skulk {
namespace {

Index index_of_name(std::vector<std::string>& names, std::string_view name) {
  const auto found = std::ranges::find(names, name);
  if (found != names.end()) return static_cast<Index>(found - names.begin());
  names.emplace_back(name);
  return size_of(names) - 1;
}

}  // namespace

Index CodeBuilder::op(Op op) {
  definitions_.code.push_back(op);
  return size_of(definitions_.code) - 1;
}

Index CodeBuilder::constant(Value value) {
  definitions_.constants.push_back(value);
  return op({OpCode::constant, size_of(definitions_.constants) - 1});
}

Index CodeBuilder::text(std::string_view text) {
  const auto [entry, is_new] = texts_.emplace(text, size_of(definitions_.texts));
  if (is_new) definitions_.texts.push_back({.text = std::string(text)});
  return entry->second;
}

Index CodeBuilder::function(std::string_view name) {
  return index_of_name(definitions_.functions, name);
}

Index CodeBuilder::node_type(std::string_view name) {
  return index_of_name(definitions_.node_types, name);
}

Index KeyTable::slot(std::string_view name) {
  // '@' means the outermost blackboard, which is the only one.
  if (name.starts_with('@')) name.remove_prefix(1);
  const auto [entry, is_new] = slots_.emplace(name, size_of(keys_));
  if (is_new) keys_.push_back({std::string(name)});
  return entry->second;
}

Index KeyTable::written_slot(std::string_view name) {
  const Index index = slot(name);
  keys_[index].written = true;
  return index;
}

}  // namespace skulk
