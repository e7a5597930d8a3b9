# Writes OUTPUT, a source file with a hash of all that decides how a step turns out: the files named in the list SOURCES.
file(STRINGS ${SOURCES} files ENCODING UTF-8)
foreach(file IN LISTS files)
  file(SHA256 ${file} hash)
  string(APPEND hashes ${hash})
endforeach()
string(SHA256 hash "${hashes}")
string(SUBSTRING ${hash} 0 12 hash)
file(WRITE ${OUTPUT} "#include \"runtime/pack/build_id.h\"\n\nstd::string_view skulk::build_id() {\n  return \"${hash}\";\n}\n")
