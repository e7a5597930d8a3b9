#!/usr/bin/env bash
# compare-hashes.sh FOLDER plays packs from another system, and fails if a hash is not the one that they gave there.
# It plays each with that system's libskulk, and with one built from this system's compiler, Bullet and Detour.
# `./dev soak debian-13` fills the folder.
set -euo pipefail
cd "$1/source"
gcc -O2 -Iruntime/api -c tests/runtime/api/c_player.c
gcc c_player.o -o ../shipped -L../lib -lskulk -Wl,--disable-new-dtags,-rpath,"$1/lib"

find . -name '*.cpp' | sort | sed 's/.*/#include "&"/' | split --lines=10 --additional-suffix=.cxx - batch-
printf '%s\n' batch-*.cxx | xargs -n 1 -P "$(nproc)" \
  g++ -std=c++20 -O2 -ffp-contract=off -DNDEBUG -DSKULK_VERSION='"0"' -I. -I/usr/include/bullet -c
g++ c_player.o batch-*.o -o ../rebuilt -lDetour -lBulletCollision -lLinearMath -lfmt -lxxhash -lzstd

cd "$1"
status=0
for expected in packs/*.hash; do
  ./shipped "${expected%.hash}" 36000 >shipped.hash &
  ./rebuilt "${expected%.hash}" 36000 >rebuilt.hash
  wait $!
  echo "$(basename "$expected" .hash): expected $(<"$expected"), shipped $(<shipped.hash), rebuilt $(<rebuilt.hash)"
  cmp -s "$expected" shipped.hash && cmp -s "$expected" rebuilt.hash || status=1
done
exit $status
