// Debian's Draco exports an older tinygltf under the same names. Compiled in here, ours is the one that is
// called, in whatever order a program links its libraries.
#define TINYGLTF_IMPLEMENTATION
#include <tiny_gltf.h>
