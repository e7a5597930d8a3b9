#include "core/storage/storage.h"

#include "core/storage/schema_reader.h"

namespace skulk::storage {
namespace {

// Then come a checksum of the rest, the schema and the body.
constexpr std::string_view envelope_magic = "SKLS";
// Then come a hash of the layout, a checksum of the rest, and the body.
constexpr std::string_view version_1_magic = "SKLK";

}  // namespace

std::size_t begin_envelope(std::string& out, std::string_view schema) {
  const std::size_t start = out.append(envelope_magic).size();
  archive::write(out, std::array<std::uint64_t, 2>{0, schema.size()});
  out.append(schema);
  return start;
}

void end_envelope(std::string& out, std::size_t start) {
  archive::put(&out[start], hash_bytes(std::string_view(out).substr(start + sizeof(std::uint64_t))));
}

Result<Envelope> Envelope::open(std::string_view bytes) {
  const bool is_version_1 = bytes.starts_with(version_1_magic);
  if (!is_version_1 && !bytes.starts_with(envelope_magic))
    return failure("the data was not written by Skulk");
  bytes.remove_prefix(envelope_magic.size());

  Envelope envelope;
  std::uint64_t checksum = 0;
  std::uint64_t schema_size = 0;
  if ((is_version_1 && !archive::read(bytes, envelope.layout)) || !archive::read(bytes, checksum) ||
      checksum != hash_bytes(bytes) || (!is_version_1 && !archive::read(bytes, schema_size)) ||
      schema_size > bytes.size())
    return failure("the data is damaged or cut short");
  envelope.schema = bytes.substr(0, schema_size);
  envelope.body = bytes.substr(schema_size);
  return envelope;
}

const TypeInfo* Envelope::version_1_type() const {
  return version_1_schema().find(fmt::format("{:016x}", layout));
}

Result<> read_by_name(std::string_view body, const TypeInfo* stored, const TypeInfo& own, void* value) {
  const auto is_own = [&](const TypeInfo::Field& field) {
    return std::ranges::count(own.fields, field.name, &TypeInfo::Field::name) > 0 ||
           std::ranges::count(own.former_names, field.name, &FormerName::before) > 0;
  };
  if (stored == nullptr) return failure("the data is damaged, or in a layout that no release has had");
  if (std::ranges::none_of(stored->fields, is_own)) return failure("the data is of another kind");
  return SchemaReader().read(body, *stored, own, value);
}

}  // namespace skulk::storage
