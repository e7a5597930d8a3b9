#pragma once

#include <map>

#include "core/storage/type_info.h"

namespace skulk {

/// Reads bytes that a file's schema describes into this build's types, by name. A field that the file lacks
/// keeps its default, and one that this build lacks is skipped. A choice goes by its name, a number is
/// converted, and an array may have changed its length or become a list.
class SchemaReader {
 public:
  /// Converts `bytes`, exactly one value of type `stored`, into `value`, a default-initialised object of type
  /// `own`.
  Result<> read(std::string_view bytes, const TypeInfo& stored, const TypeInfo& own, void* value);

  /// Finds the bytes of each `wanted` value nested in `bytes`, which holds one value of type `stored`.
  Result<std::vector<std::string_view>> find(std::string_view bytes, const TypeInfo& stored,
                                             const TypeInfo& wanted);

 private:
  /// For each stored field or enum choice, its index in this build's type, or `absent`.
  using Places = std::vector<std::size_t>;
  static constexpr std::size_t absent = ~std::size_t{0};

  const Places& places_of(const TypeInfo& stored, const TypeInfo& own);
  std::string_view take(std::uint64_t count);
  std::uint64_t take_count(const TypeInfo& stored);
  void skip(const TypeInfo& stored);
  void convert(const TypeInfo& stored, const TypeInfo& own, char* value);
  void convert_number(const TypeInfo& stored, const TypeInfo& own, char* value);
  void convert_items(const TypeInfo& stored, const TypeInfo& own, char* value);
  void convert_fields(const TypeInfo& stored, const TypeInfo& own, char* value);
  template <class Work>
  Result<> over(std::string_view bytes, const Work& work);

  std::string_view rest_;
  std::string_view field_;  ///< The name of the field being read, for error messages.
  std::uint64_t memory_left_ = 0;
  const TypeInfo* wanted_ = nullptr;
  std::vector<std::string_view> found_;
  std::map<std::pair<const TypeInfo*, const TypeInfo*>, Places> places_;
};

}  // namespace skulk
