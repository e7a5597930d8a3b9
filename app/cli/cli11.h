#pragma once

#include <CLI/CLI.hpp>

// On Windows it includes windef.h, which takes these words for macros.
#undef near
#undef far
