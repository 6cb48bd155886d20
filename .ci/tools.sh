# Sourced by .ci/run: installs what the tests need besides Node. It wants apt-get, and micromamba or conda.

missing=()
for program in redis-server chromium; do
  command -v "$program" >/dev/null || missing+=("$program")
done
if ((${#missing[@]})); then
  as_root=()
  ((EUID == 0)) || as_root=(sudo)
  "${as_root[@]}" apt-get update -qq
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}" fonts-dejavu-core
fi

tools="$PWD/.ci/tools"
newest_node="$tools/node"
if [[ ! -x "$tools/venv/bin/pip" || ! -x "$newest_node/bin/node" ]]; then
  conda=$(command -v micromamba || command -v mamba || command -v conda) || {
    echo 'Python and the newest Node come from conda-forge: install micromamba.' >&2
    exit 1
  }
  rm -rf "$tools"
  "$conda" create -y -q -p "$tools/python" -c conda-forge python=3.12
  "$conda" create -y -q -p "$newest_node" -c conda-forge nodejs
  "$tools/python/bin/python" -m venv "$tools/venv"
fi
if [[ ! -x "$tools/managers/node_modules/.bin/pnpm" ]]; then
  PATH="$newest_node/bin:$PATH" npm install --prefix "$tools/managers" --no-audit --no-fund --loglevel=error npm@12 pnpm@12
fi
export SNAPLAB_MANAGERS="$tools/managers/node_modules/.bin"
export SNAPLAB_PYTHON="$tools/venv/bin/python"
export SNAPLAB_NEWEST_NODE="$newest_node/bin/node"
