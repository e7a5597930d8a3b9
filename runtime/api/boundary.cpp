#include "runtime/api/boundary.h"

#include "core/schema/property.h"

namespace skulk::api {
namespace {

/// Not a string, so that keeping a message cannot fail.
thread_local std::array<char, 1024> last_error{};

skulk_result keep_error(skulk_result code, std::string_view message) {
  last_error[message.copy(last_error.data(), last_error.size() - 1)] = '\0';
  return code;
}

}  // namespace

skulk_result result_of_exception() noexcept {
  try {
    throw;
  } catch (const Refusal& refusal) {
    return keep_error(refusal.code, refusal.message);
  } catch (const std::bad_alloc&) {
    return keep_error(SKULK_ERROR_BROKEN, "memory ran out");
  } catch (const std::exception& error) {
    return keep_error(SKULK_ERROR_BROKEN, error.what());
  } catch (...) {
    return keep_error(SKULK_ERROR_BROKEN, "a callback threw an exception; catch it there");
  }
}

std::string_view given_bytes(const void* bytes, std::size_t size) {
  return size == 0 ? std::string_view()
                   : std::string_view(&given(static_cast<const char*>(bytes), "bytes"), size);
}

float given_number(float number, std::string_view name) {
  if (std::isnan(number) || std::abs(number) > max_magnitude)
    refuse(SKULK_ERROR_ARGUMENT, "{} is {}; keep it within ±{}", name, number, max_magnitude);
  return number;
}

float given_within(float number, float least, float most, std::string_view name) {
  if (std::isnan(number) || number < least || number > most)
    refuse(SKULK_ERROR_ARGUMENT, "{} is {}; keep it from {} to {}", name, number, least, most);
  return number;
}

Vec3 given_place(skulk_vec3 place, std::string_view name) {
  const Vec3 vector(place.x, place.y, place.z);
  if (!glm::all(glm::lessThanEqual(glm::abs(vector), Vec3(max_coordinate))))
    refuse(SKULK_ERROR_ARGUMENT, "{} is {} {} {}; keep each within ±{} m", name, place.x, place.y, place.z,
           max_coordinate);
  return vector;
}

Datum given_datum(const AgentHandles& handles, const skulk_value* value) {
  switch (given(value, "value").kind) {
    case SKULK_VALUE_UNSET: return {};
    case SKULK_VALUE_NUMBER:
      if (!std::isfinite(value->number))
        refuse(SKULK_ERROR_ARGUMENT, "the number is {}; pass a finite one", value->number);
      return {ValueKind::number, value->number};
    case SKULK_VALUE_TEXT:
      return {.kind = ValueKind::text, .text = std::string(given_text(value->text, "the text"))};
    case SKULK_VALUE_VECTOR:
      return {.kind = ValueKind::vector, .vector = given_place(value->vector, "the vector")};
    case SKULK_VALUE_AGENT:
      return {.kind = ValueKind::agent,
              .agent = serial_of(handles.state(), handles.given_or_nobody(value->agent))};
    default: refuse(SKULK_ERROR_ARGUMENT, "the value's kind is {}; use one of SKULK_VALUE_*", value->kind);
  }
}

Index given_archetype(const Definitions& definitions, const char* id) {
  const Index archetype = archetype_called(definitions, given_text(id, "archetype"));
  if (archetype != no_index) return archetype;
  std::vector<std::string_view> ids;
  for (const ArchetypeDef& each : definitions.archetypes) {
    if (each.id != id) ids.emplace_back(each.id);
  }
  refuse(SKULK_ERROR_NOT_FOUND, "the level has no archetype {}; {}", in_quotes(id),
         suggest(id, ids, "check its id, and that its brain names nothing that this level lacks"));
}

skulk_value to_c(const AgentHandles& handles, const Datum& datum) {
  static_assert(static_cast<int>(ValueKind::agent) == SKULK_VALUE_AGENT &&
                static_cast<int>(ValueKind::text) == SKULK_VALUE_TEXT);
  return {static_cast<skulk_value_kind>(datum.kind), to_c(datum.vector), datum.number, datum.text.c_str(),
          handles.of(agent_with_serial(handles.state(), datum.agent))};
}

}  // namespace skulk::api

const char* skulk_last_error() {
  return skulk::api::last_error.data();
}
