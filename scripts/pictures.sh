#!/usr/bin/env bash
# Takes the pictures of the README, the manual and the welcome page anew, from the window tests.
set -euo pipefail
root=$(dirname "$(dirname "$(readlink -f "$0")")")
# shellcheck source=scripts/common.sh
source "$root/scripts/common.sh"
cd "$root"

install_packages "${build_packages[@]}" imagemagick xdotool
build default
shots=$(mktemp -d)
trap 'rm -r "$shots"' EXIT
SKULK_SCREENSHOTS=$shots run_tests build --label-regex window

cp -r samples/courtyard "$shots"
on_virtual_display build/bin/skulk-editor "$shots/courtyard" --open behaviours/guard.xml --play 9 --screenshot "$shots/editor.png"
cp build/bin/gem-run "$shots"
build/bin/skulk pack samples/host/project --out "$shots/gem-run.skulkpack"
# shellcheck disable=SC2016
on_virtual_display bash -c '"$1/gem-run" & sleep 3; import -window "$(xdotool getactivewindow)" "$1/gem-run.png"; kill $!' bash "$shots"

# The manual's pictures whose screenshots have another name.
declare -A source_of=(
  [animation-blend]=blend [camera]=orbit [import]=import.dialog
  [banquet]=banquet-lure.viewport [horde]=horde-most.viewport [manor]=manor-seen.viewport
  [outpost]=outpost-fight.viewport [temple]=temple-shadow.viewport [tomb]=tomb-fight.viewport [village]=village-loop.viewport
)
for picture in docs/images/*.png; do
  name=$(basename "$picture" .png)
  convert "$shots/${source_of[$name]:-$name}.png" -resize '1280>' -strip +dither -colors 255 "PNG8:$picture"
done

source_of[temple]=temple-arrival.viewport
for picture in samples/*/picture.jpg; do
  convert "$shots/${source_of[$(basename "$(dirname "$picture")")]}.png" -gravity center -crop 70%x70%+0+0 +repage \
    -resize '448x252^' -extent 448x252 -strip -quality 85 "$picture"
done
