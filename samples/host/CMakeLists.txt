# A game that links an installed Skulk: cmake -S . -B build -DCMAKE_PREFIX_PATH=<prefix> && cmake --build build
cmake_minimum_required(VERSION 3.20)
project(GemRun LANGUAGES C)

find_package(Skulk 0.1 REQUIRED)
find_package(SDL2 2.0.18 REQUIRED)

add_executable(gem-run main.c game.c draw.c)
target_link_libraries(gem-run PRIVATE Skulk::skulk SDL2::SDL2 m)

skulk_add_pack(gem-run-pack project gem-run.skulkpack)
