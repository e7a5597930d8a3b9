#include "core/assets/document.h"

#include "core/assets/animation_types.h"
#include "core/assets/chart_types.h"
#include "core/assets/csv_file.h"
#include "core/assets/level_types.h"
#include "core/assets/playtest_types.h"
#include "core/assets/project_types.h"
#include "core/assets/query_types.h"
#include "core/assets/tree_types.h"
#include "core/assets/xml_file.h"
#include "core/base/assert.h"
#include "core/base/files.h"

namespace skulk {
namespace {

std::optional<std::string> fault_of_root(const Element& root, DocumentKind kind) {
  const std::string_view wanted = root_type(kind).facts.tag;
  if (root.tag != wanted)
    return fmt::format("the top element is <{}>; this kind of file needs <{}>", root.tag, wanted);
  const auto version = root.text("version");
  if (is_behaviour(kind) || !version) return std::nullopt;
  const auto number = parse_number(*version);
  if (!number || *number < 1)
    return fmt::format("{} is not a version; write {}", in_quotes(*version), format_version);
  if (*number <= format_version) return std::nullopt;
  return fmt::format("the file has version {}, and this Skulk reads up to {}; open it with a newer Skulk",
                     *number, format_version);
}

}  // namespace

std::string Document::name() const {
  return Path(path).stem().string();
}

std::optional<DocumentKind> document_kind(std::string_view path) {
  const std::string extension = lower_case(Path(path).extension().string());
  if (extension == ".skulk") return DocumentKind::project;
  if (extension == ".level") return DocumentKind::level;
  if (extension == ".prefab") return DocumentKind::prefab;
  if (extension == ".xml" || extension == ".btproj") return DocumentKind::tree;
  if (extension == ".scxml") return DocumentKind::chart;
  if (extension == ".anim") return DocumentKind::animation;
  if (extension == ".query") return DocumentKind::query;
  if (extension == ".playtest") return DocumentKind::playtest;
  if (extension == ".csv") return DocumentKind::table;
  return std::nullopt;
}

const TypeDecl& root_type(DocumentKind kind, std::string_view path) {
  switch (kind) {
    case DocumentKind::project: return project_type;
    case DocumentKind::level: return level_type;
    case DocumentKind::prefab: return prefab_type;
    case DocumentKind::tree: return tree_file_type;
    case DocumentKind::chart: return chart_type;
    case DocumentKind::animation: return animation_type;
    case DocumentKind::query: return query_type;
    case DocumentKind::playtest: return playtest_type;
    case DocumentKind::table: break;
  }
  for (const TableType* table : table_types) {
    if (table->path.substr(table->path.rfind('/') + 1) == path.substr(path.rfind('/') + 1)) return *table;
  }
  return archetype_table_type;
}

ReadResult read_document(DocumentKind kind, std::string_view bytes, ElementStore& store) {
  if (const std::size_t marker = bytes.find("\n<<<<<<< ");
      marker != std::string_view::npos || bytes.starts_with("<<<<<<< ")) {
    return tl::unexpected(ReadError{1 + count_line_breaks(bytes.substr(0, marker + 1)),
                                    "the file has merge conflict markers; choose a side and remove them"});
  }
  if (kind == DocumentKind::table) return read_csv(bytes, archetype_type.id.name, store);
  auto file = read_xml(bytes, store);
  if (!file) return file;
  const Element& root = store[file->root];
  auto fault = fault_of_root(root, kind);
  if (!fault) return file;
  ReadError error{1 + count_line_breaks(root.layout.before), std::move(*fault)};
  for (const Handle handle : store.subtree(file->root)) store.swap(handle, nullptr);
  return tl::unexpected(std::move(error));
}

std::string write_document(const Document& document, const ElementStore& store, LineMap* lines) {
  if (document.kind == DocumentKind::table) return write_csv(store, document.file, lines);
  return from_utf8(write_xml(store, document.file, lines), document.file.style.encoding);
}

}  // namespace skulk
