#!/bin/sh
# `arcadia-table` on an installed table. With sudo, it runs as the table's own user on the table's own
# settings and saves, so that it sees what the service sees and leaves no files of root's among them.
program=/opt/arcadia-table/current/bin/arcadia-table
if [ "$(id -u)" = 0 ]; then
    exec runuser -u arcadia-table -- env XDG_CONFIG_HOME=/var/lib XDG_DATA_HOME=/var/lib LG_WD=/tmp "$program" "$@"
fi
exec "$program" "$@"
