#pragma once

#include <cstdint>

namespace skulk {

enum class RouteMode : std::uint8_t { loop, ping_pong, once };

}  // namespace skulk
