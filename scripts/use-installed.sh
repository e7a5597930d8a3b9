#!/usr/bin/env bash
# What a new user does with the Skulk that is installed in a prefix. It runs in a clean root.
set -euxo pipefail
prefix=$1
PATH=$prefix/bin:$PATH
# Before the display's packages could bring a library that Skulk's forgot.
if ldd "$prefix"/bin/skulk{,-editor} "$prefix/lib/libskulk.so" | grep 'not found'; then exit 1; fi
skulk --version
skulk new game
skulk check game
skulk bake game
skulk play game --seconds 10
skulk pack game

sudo apt-get install -y -qq --no-install-recommends xvfb xauth >/dev/null
for project in game "$prefix/share/skulk/village"; do
  xvfb-run --auto-servernum --server-args '-screen 0 1600x1000x24' skulk-editor "$project" --play 3 --screenshot shot.png 2>&1 | tee said
  if grep -i 'qml\|module\|plugin' said; then exit 1; fi
  # Without its viewport, the picture packs to far less.
  [ "$(stat -c %s shot.png)" -gt 200000 ]
done
test -f skulk-village/project.skulk
