#!/bin/sh
# For /usr/local/bin/dominoes. It runs a command as the service would: as its user, in its folder,
# and with its settings alone. So root never leaves a file there that the site can't use.
set -eu

if [ "$(id -u)" != 0 ]; then
  echo "Run this as root, as in: sudo dominoes $*" >&2
  exit 1
fi

for name in $(env | sed -En 's/^([A-Za-z_][A-Za-z0-9_]*)=.*/\1/p'); do
  [ "$name" = TERM ] || unset "$name"
done
export PATH=/usr/sbin:/usr/bin:/sbin:/bin LANG=C.UTF-8

# Read as systemd reads it. A shell would split a name at its spaces, and expand a password's $.
settings=$(sed -En "
  s/^\s*([A-Za-z_][A-Za-z0-9_]*)\s*=\s*/\1=/; T
  s/\s+$//
  s/^([^=]*)=([\"'])(.*)\2$/\1=\3/
  p" /etc/dominoes.env)
while IFS= read -r setting; do
  [ -z "$setting" ] || export "$setting"
done <<END
$settings
END

cd /var/lib/dominoes
exec runuser -u dominoes -- /opt/dominoes/venv/bin/dominoes "$@"
