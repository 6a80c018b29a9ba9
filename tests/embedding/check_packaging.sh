#!/usr/bin/env bash
# Installs the last commit in a clean environment outside the checkout, and runs the main job there.
#
#     check_packaging.sh sdist    builds an sdist, and a wheel from that
#     check_packaging.sh git      has pip install from the repository
#
# PYTHON and CXX choose the interpreter and the compiler. Warnings are errors.
set -euo pipefail
repository=$(git -C "$(dirname "$0")" rev-parse --show-toplevel)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
unset PYTHONPATH
export SKBUILD_CMAKE_DEFINE=CHANFAST_WERROR=ON PIP_DISABLE_PIP_VERSION_CHECK=1 PIP_QUIET=1

"${PYTHON:-python3}" -m venv user
git clone --quiet "$repository" source
case ${1-} in
sdist)
    user/bin/pip install --target tools build
    PYTHONPATH=tools user/bin/python -m build --quiet --sdist --outdir dist source
    user/bin/pip wheel --no-deps --no-cache-dir --wheel-dir dist dist/*.tar.gz
    user/bin/pip install dist/*.whl
    ;;
git) user/bin/pip install "git+file://$repository" ;;
*) echo "usage: $0 sdist|git" >&2 && exit 2 ;;
esac

user/bin/python source/tests/embedding/check_installed.py
user/bin/chanfast score "chíu ù, bạch thủ, 2 tôm, lèo"
