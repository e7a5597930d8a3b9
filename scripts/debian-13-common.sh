# shellcheck shell=bash disable=SC2154
# A Debian 13 in the user's cache, in which Skulk is built for other systems. The caller sets $root to the checkout.
# shellcheck source=scripts/common.sh
source "$root/scripts/common.sh"

debian_13=${XDG_CACHE_HOME:-$HOME/.cache}/skulk/debian-13

# debian_13_needs PACKAGE... makes the system if it is not there, and installs what it lacks.
debian_13_needs() {
  local package missing=() system=$debian_13/root
  install_packages bubblewrap mmdebstrap
  mkdir -p "$debian_13"/cache/{home,build} "$root/build"
  if [ ! -d "$system/skulk" ]; then
    echo "Setting up Debian 13 in $debian_13." >&2
    as_root rm -rf "$system"
    # shellcheck disable=SC2016
    as_root mmdebstrap --quiet --variant=apt --skip=cleanup/apt/lists \
      --setup-hook='mkdir -p "$1/etc/apt" && cp -r /etc/apt/apt.conf.d "$1/etc/apt/"' trixie "$system"
    as_root mkdir "$system"/{cache,test-data,skulk}
  fi
  for package in "$@" "${debian_13_qt_packages[@]}"; do
    [ "$package" != qml6-module-quick3d ] || continue
    [[ $(dpkg-query --root="$system" -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] || missing+=("$package")
  done
  [ ${#missing[@]} -gt 0 ] || return 0
  as_root bwrap --bind "$system" / --dev /dev --proc /proc --ro-bind /etc/resolv.conf{,} --ro-bind /etc/hosts{,} --cap-add ALL \
    --ro-bind "$root" /skulk bash -c 'root=/skulk && source /skulk/scripts/common.sh && install_packages "$@"' bash "${missing[@]}"
}

# in_debian_13 COMMAND... runs as the user, in the checkout, which is /skulk there and has a build folder of its own.
in_debian_13() {
  local data=(--unsetenv SKULK_TEST_DATA)
  [ -z "${SKULK_TEST_DATA:-}" ] || data=(--ro-bind "$SKULK_TEST_DATA" /test-data --setenv SKULK_TEST_DATA /test-data)
  bwrap --ro-bind "$debian_13/root" / --dev /dev --proc /proc --bind /tmp /tmp --ro-bind /etc/resolv.conf{,} --ro-bind /etc/hosts{,} \
    --ro-bind /etc/passwd{,} --bind "$debian_13/cache" /cache --bind "$root" /skulk --bind "$debian_13/cache/build" /skulk/build "${data[@]}" \
    --setenv HOME /cache/home --unsetenv XDG_CACHE_HOME --unsetenv TMPDIR --setenv LANG C.UTF-8 --setenv PATH /usr/bin:/usr/sbin --chdir /skulk \
    --die-with-parent "$@"
}
