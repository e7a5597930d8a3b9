#!/usr/bin/env bash
# Builds the C# package, checks its formatting, or tests it. The analysers run in every build.
#
#   csharp.sh package | lint | format | test [STEPS]
set -euo pipefail
root=$(dirname "$(dirname "$(readlink -f "$0")")")
# shellcheck source=scripts/common.sh
source "$root/scripts/common.sh"
cd "$root"

# Debian has no .NET SDK, so it comes from conda-forge if the machine has none.
own_sdk=${XDG_CACHE_HOME:-$HOME/.cache}/skulk/dotnet
if ! command -v dotnet >/dev/null; then
  if [ ! -x "$own_sdk/lib/dotnet/dotnet" ] && command -v micromamba >/dev/null; then
    micromamba create --yes --quiet --prefix "$own_sdk" --override-channels --channel conda-forge dotnet-sdk=8
  fi
  PATH=$own_sdk/lib/dotnet:$PATH
fi
if ! command -v dotnet >/dev/null; then
  echo "The C# package needs the .NET 8 SDK. Put dotnet on the PATH, or micromamba, which then fetches it." >&2
  [ -n "${SKULK_MAY_SKIP_CSHARP:-}" ] || exit 1
  printf '\n%s\nSKIPPED: the C# %s.\n%s\n\n' "$(printf '#%.0s' {1..80})" "$1" "$(printf '#%.0s' {1..80})" >&2
  exit 0
fi

export DOTNET_CLI_TELEMETRY_OPTOUT=1 DOTNET_NOLOGO=1 DOTNET_CLI_WORKLOAD_UPDATE_NOTIFY_DISABLE=1 DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1
folders=(runtime/bindings/csharp tests/runtime/bindings/csharp)
# It needs no package from NuGet, so the source is an empty folder.
mkdir -p build/csharp/no-packages
options=(--configuration Release --artifacts-path build/csharp --source "$root/build/csharp/no-packages" --disable-build-servers --verbosity quiet)

case $1 in
  package)
    install_packages "${build_packages[@]}"
    build default skulk
    dotnet pack "${folders[0]}" "${options[@]}" --output build -p:Version="$(build/bin/skulk --version | awk '{ print $NF }')"
    ls build/Skulk.*.nupkg
    ;;
  lint) dotnet format whitespace --folder --include "${folders[@]/%//}" --exclude build --verify-no-changes ;;
  format) dotnet format whitespace --folder --include "${folders[@]/%//}" --exclude build ;;
  test)
    build default skulk skulk_shared skulk-c-player
    dotnet build "${folders[1]}" "${options[@]}"
    dotnet build/csharp/bin/Tests/release/Tests.dll "$root" "$root/build" "${@:2}"
    ;;
esac
