#pragma once

#include <optional>

#include "core/assets/element.h"
#include "core/assets/text_file.h"
#include "core/schema/type.h"

namespace skulk {

enum class DocumentKind : std::uint8_t {
  project,
  level,
  prefab,
  tree,
  chart,
  animation,
  table,
  query,
  playtest
};

inline bool is_behaviour(DocumentKind kind) {
  return kind == DocumentKind::tree || kind == DocumentKind::chart;
}

inline bool holds_objects(DocumentKind kind) {
  return kind == DocumentKind::level || kind == DocumentKind::prefab;
}

/// One file of a project.
struct Document {
  std::string path;  ///< Relative to the project, with forward slashes.
  DocumentKind kind = DocumentKind::level;
  ParsedFile file;
  std::optional<ReadError> error;    ///< If set, the document has no elements and is never saved.
  std::optional<std::string> saved;  ///< The bytes on disk, as last read or written.

  [[nodiscard]] Handle root() const { return file.root; }
  /// The file's name without folder or extension.
  [[nodiscard]] std::string name() const;
};

/// Judged by the extension.
std::optional<DocumentKind> document_kind(std::string_view path);
/// The type of a document's root element. For a table, the file name in `path` decides it.
const TypeDecl& root_type(DocumentKind kind, std::string_view path = {});

/// Parses a file's bytes, and checks that it is of this kind and no newer than this program.
ReadResult read_document(DocumentKind kind, std::string_view bytes, ElementStore& store);
/// The bytes that saving would write.
std::string write_document(const Document& document, const ElementStore& store, LineMap* lines = nullptr);

}  // namespace skulk
