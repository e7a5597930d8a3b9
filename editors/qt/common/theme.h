#pragma once

#include <QIcon>
#include <string_view>

#include "editors/model/base/overlay.h"

namespace skulk {

namespace colours {
inline constexpr Colour line{0x16181c};
inline constexpr Colour sunken{0x1c1f24};
inline constexpr Colour panel{0x25282e};
inline constexpr Colour raised{0x2f333a};
inline constexpr Colour hover{0x363b44};
inline constexpr Colour border{0x3b4049};
inline constexpr Colour chosen{0x2b4c78};
inline constexpr Colour faint{0x6b727e};
inline constexpr Colour dim{0x9ba3af};
inline constexpr Colour text{0xdfe3e9};
}  // namespace colours

void apply_theme();

/// One of the files in icons/, in a colour. It is drawn afresh for each size, so it is sharp on any screen.
QIcon icon(std::string_view name, Colour colour = Colour{0xc3c9d3});

}  // namespace skulk
