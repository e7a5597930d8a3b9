#include "editors/compiler/brains/code_builder.h"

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

CodeBuilder::CodeBuilder(Definitions& definitions) : definitions_(definitions) {
  for (Index index = 0; index < definitions.texts.size(); ++index)
    texts_.emplace(definitions.texts[index].text, index);
  expect(text("") == empty_text, "the first text is empty");
}

Index CodeBuilder::in_order(std::span<const Index> ops) {
  if (ops.size() < 2) return ops.empty() ? no_index : ops[0];
  // In halves, so that a long list is not a deep one.
  const Index first = in_order(ops.first(ops.size() / 2));
  const Index second = in_order(ops.subspan(ops.size() / 2));
  return first == no_index ? second : second == no_index ? first : op({OpCode::then, first, second});
}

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

}  // namespace skulk
