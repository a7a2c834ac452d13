#!/bin/sh
# Builds .venv, unless it is up to date: `runtime` to serve, `dev` to test as well.
set -eu
cd "$(dirname "$0")/.."

wanted=$1
# The path counts, because a virtual environment does not survive a move.
fingerprint=$( (pwd -P && cat pyproject.toml constraints.txt) | cksum)

is_built() {
    [ -x .venv/bin/python ] && [ "$(cat ".venv/.$1" 2>/dev/null)" = "$fingerprint" ]
}

find_python() {
    for python in ${PYTHON:-python3 python3.13 python3.12 python3.11 python}; do
        "$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null && return
    done
    echo "Tapete needs Python 3.11 or later. Install it, or name it: make run PYTHON=/path/to/python" >&2
    exit 1
}

create() {
    find_python
    if "$python" -c 'import ensurepip' 2>/dev/null; then
        "$python" -m venv --clear .venv
    # Debian and Ubuntu package apart what puts pip in a new environment. Any pip can do that job.
    elif "$python" -m pip --python "$python" --version >/dev/null 2>&1; then
        "$python" -m venv --clear --without-pip .venv
        "$python" -m pip --python .venv/bin/python install --quiet pip
    else
        sh scripts/system-packages.sh \
            "$("$python" -c 'import sys; print("python%d.%d-venv" % sys.version_info[:2])')"
        "$python" -m venv --clear .venv
    fi
}

if is_built dev || is_built "$wanted"; then
    exit 0
fi

echo "Installing Tapete's Python packages into .venv. The first time takes a minute or so."
.venv/bin/python -m pip --version >/dev/null 2>&1 || create
rm -f .venv/.runtime .venv/.dev
if [ "$wanted" = dev ]; then project='.[dev]'; else project=.; fi
.venv/bin/python -m pip install --quiet --disable-pip-version-check \
    --constraint constraints.txt --editable "$project"
echo "$fingerprint" >".venv/.$wanted"
