#include "core/storage/schema_reader.h"

#include <cmath>

#include "core/base/text.h"

namespace skulk {
namespace {

using Kind = TypeInfo::Kind;

/// Thrown, and caught in SchemaReader::over.
struct Unreadable {
  std::string why = "the data is damaged";
};

/// Calls `use` with a zero of that type.
template <class Use>
auto with_number(NumberType type, const Use& use) {
  switch (type) {
    case NumberType::u8: return use(std::uint8_t{});
    case NumberType::u16: return use(std::uint16_t{});
    case NumberType::u32: return use(std::uint32_t{});
    case NumberType::u64: return use(std::uint64_t{});
    case NumberType::i8: return use(std::int8_t{});
    case NumberType::i16: return use(std::int16_t{});
    case NumberType::i32: return use(std::int32_t{});
    case NumberType::i64: return use(std::int64_t{});
    case NumberType::f32: return use(float{});
    case NumberType::f64: break;
  }
  return use(double{});
}

/// A fraction is rounded. Nothing if it lies outside the range of `To`.
template <class To, class From>
std::optional<To> converted_number(From number) {
  using Limits = std::numeric_limits<To>;
  if constexpr (std::is_floating_point_v<To>) {
    const auto wide = static_cast<double>(number);
    return std::isfinite(wide) && std::abs(wide) > Limits::max() ? std::nullopt
                                                                 : std::optional(static_cast<To>(number));
  } else if constexpr (std::is_floating_point_v<From>) {
    const double whole = std::round(static_cast<double>(number));
    return whole >= static_cast<double>(Limits::min()) && whole < static_cast<double>(Limits::max()) + 1
               ? std::optional(static_cast<To>(whole))
               : std::nullopt;
  } else {
    return std::in_range<To>(number) ? std::optional(static_cast<To>(number)) : std::nullopt;
  }
}

template <class From>
bool store_number(From number, NumberType type, char* value) {
  return with_number(type, [&]<class To>(To /*zero*/) {
    const std::optional<To> result = converted_number<To>(number);
    if (result) std::memcpy(value, &*result, sizeof(To));
    return result.has_value();
  });
}

std::vector<std::string_view> names_in(const TypeInfo& type) {
  std::vector<std::string_view> names = type.choices;
  for (const TypeInfo::Field& field : type.fields) names.push_back(field.name);
  return names;
}

bool is_number(const TypeInfo& type) {
  return type.kind == Kind::number || type.kind == Kind::choice;
}

bool has_items(const TypeInfo& type) {
  return type.kind == Kind::array || type.kind == Kind::list;
}

}  // namespace

template <class Work>
Result<> SchemaReader::over(std::string_view bytes, const Work& work) {
  // A forged schema could make each byte stand for a large struct.
  constexpr std::uint64_t most_growth = 64;
  rest_ = bytes;
  memory_left_ = most_growth * (bytes.size() + 0x10000);
  try {
    work();
    if (!rest_.empty()) throw Unreadable();
  } catch (const Unreadable& error) {
    return tl::unexpected(error.why);
  }
  return {};
}

Result<> SchemaReader::read(std::string_view bytes, const TypeInfo& stored, const TypeInfo& own,
                            void* value) {
  return over(bytes, [&] { convert(stored, own, static_cast<char*>(value)); });
}

Result<std::vector<std::string_view>> SchemaReader::find(std::string_view bytes, const TypeInfo& stored,
                                                         const TypeInfo& wanted) {
  wanted_ = &wanted;
  const Result<> skipped = over(bytes, [&] { skip(stored); });
  wanted_ = nullptr;
  return skipped.map([&] { return std::exchange(found_, {}); });
}

const SchemaReader::Places& SchemaReader::places_of(const TypeInfo& stored, const TypeInfo& own) {
  const auto [entry, is_new] = places_.try_emplace({&stored, &own});
  if (!is_new) return entry->second;
  const std::vector<std::string_view> stored_names = names_in(stored);
  const std::vector<std::string_view> own_names = names_in(own);
  for (std::string_view name : stored_names) {
    // A former name may be in use again for something else. A file that has both names means that one.
    for (const FormerName& renamed : own.former_names) {
      if (renamed.before != name || std::ranges::count(stored_names, renamed.now) > 0) continue;
      name = renamed.now;
      break;
    }
    const auto place = static_cast<std::size_t>(std::ranges::find(own_names, name) - own_names.begin());
    entry->second.push_back(place < own_names.size() ? place : absent);
  }
  return entry->second;
}

std::string_view SchemaReader::take(std::uint64_t count) {
  if (count > rest_.size()) throw Unreadable();
  return std::exchange(rest_, rest_.substr(count)).substr(0, count);
}

std::uint64_t SchemaReader::take_count(const TypeInfo& stored) {
  std::uint64_t count = stored.count;
  if ((stored.kind != Kind::array && !archive::read(rest_, count)) || count > rest_.size())
    throw Unreadable();
  return count;
}

void SchemaReader::skip(const TypeInfo& stored) {
  const std::string_view start = rest_;
  if (is_number(stored)) take(bytes_in(stored.number));
  if (stored.kind == Kind::text) take(take_count(stored));
  for (const TypeInfo::Field& field : stored.fields) skip(*field.type);
  if (has_items(stored) && is_number(*stored.item)) {
    take(take_count(stored) * bytes_in(stored.item->number));
  } else if (has_items(stored)) {
    for (std::uint64_t count = take_count(stored); count > 0; --count) skip(*stored.item);
  }
  if (&stored == wanted_) found_.push_back(start.substr(0, start.size() - rest_.size()));
}

void SchemaReader::convert(const TypeInfo& stored, const TypeInfo& own, char* value) {
  if (is_number(stored) && is_number(own)) return convert_number(stored, own, value);
  if (has_items(stored) && has_items(own)) return convert_items(stored, own, value);
  if (stored.kind != own.kind)
    throw Unreadable{
        fmt::format("its field {} is of a type that this version cannot read", in_quotes(field_))};
  if (own.kind == Kind::structure) return convert_fields(stored, own, value);
  *reinterpret_cast<std::string*>(value) = take(take_count(stored));
}

void SchemaReader::convert_number(const TypeInfo& stored, const TypeInfo& own, char* value) {
  const bool fits = with_number(stored.number, [&]<class From>(From number) {
    std::memcpy(&number, take(sizeof number).data(), sizeof number);
    if (stored.kind != Kind::choice || own.kind != Kind::choice)
      return store_number(number, own.number, value);

    const Places& places = places_of(stored, own);
    const std::size_t choice = converted_number<std::size_t>(number).value_or(absent);
    if (choice >= places.size()) throw Unreadable();
    if (places[choice] == absent)
      throw Unreadable{fmt::format("its field {} is {}, which this version lacks", in_quotes(field_),
                                   in_quotes(stored.choices[choice]))};
    return store_number(places[choice], own.number, value);
  });
  if (!fits)
    throw Unreadable{
        fmt::format("its field {} has a number that this version cannot hold", in_quotes(field_))};
}

void SchemaReader::convert_items(const TypeInfo& stored, const TypeInfo& own, char* value) {
  const std::uint64_t count = take_count(stored);
  const TypeInfo& item = *own.item;
  if (own.kind == Kind::list) {
    if (count * item.size > memory_left_) throw Unreadable();
    memory_left_ -= count * item.size;
    own.clear(value);
    for (std::uint64_t index = 0; index < count; ++index)
      convert(*stored.item, item, static_cast<char*>(own.append(value)));
  } else if (count > own.count) {
    throw Unreadable{fmt::format("its field {} has {} items, and this version has room for {}",
                                 in_quotes(field_), count, own.count)};
  } else if (stored.item->kind == Kind::number && item.kind == Kind::number &&
             stored.item->number == item.number) {
    take(count * item.size).copy(value, count * item.size);
  } else {
    for (std::uint64_t index = 0; index < count; ++index)
      convert(*stored.item, item, value + index * item.size);
  }
}

void SchemaReader::convert_fields(const TypeInfo& stored, const TypeInfo& own, char* value) {
  if (own.former_shape != nullptr &&
      std::ranges::count(stored.fields, own.former_shape->telltale, &TypeInfo::Field::name) > 0)
    return own.former_shape->upgrade(
        [&](const TypeInfo& former, void* object) { convert(stored, former, static_cast<char*>(object)); },
        value);
  const Places& places = places_of(stored, own);
  for (std::size_t index = 0; index < places.size(); ++index) {
    field_ = stored.fields[index].name;
    if (places[index] == absent) {
      skip(*stored.fields[index].type);
    } else {
      const TypeInfo::Field& field = own.fields[places[index]];
      char* place = value + field.offset;
      convert(*stored.fields[index].type, *field.type,
              field.reach ? static_cast<char*>(field.reach(place)) : place);
    }
  }
}

}  // namespace skulk
