# Writes OUTPUT, a source file with a hash of all that decides how a step turns out: the files named in
# the list SOURCES, and TOOLCHAIN.
file(STRINGS ${SOURCES} files)
set(all ${TOOLCHAIN})
foreach(file IN LISTS files)
  file(SHA256 ${file} hash)
  string(APPEND all ${hash})
endforeach()
string(SHA256 hash "${all}")
string(SUBSTRING ${hash} 0 12 hash)
file(WRITE ${OUTPUT} "#include \"runtime/pack/build_id.h\"\n\nstd::string_view skulk::build_id() {\n  return \"${hash}\";\n}\n")
