# Starts a PostgreSQL server for the script, on a socket in a private folder and on no network, and
# stops it when the script ends. Source it after check.sh. The database is "dbname=postgres".
# shellcheck shell=bash

# Debian keeps the server's programs off the PATH.
for folder in /usr/lib/postgresql/*/bin; do PATH=$folder:$PATH; done
needs "PostgreSQL's server" command -v initdb
needs "PostgreSQL's ADBC driver" test -e "$ADBC_LIBDIR/libadbc_driver_postgresql.so"

# No setting of the user's may lead to another server.
unset "${!PG@}"
PGHOST=$(mktemp -d)
export PGHOST PGUSER=tester

# The server refuses to run as root.
as_owner=(env -C "$PGHOST")
if [ "$(id -u)" = 0 ]; then
    chown nobody "$PGHOST"
    as_owner+=(setpriv --reuid nobody --regid "$(id -g nobody)" --clear-groups)
fi

trap '"${as_owner[@]}" pg_ctl -s -D data -m immediate stop; rm -rf "$PGHOST"' EXIT
"${as_owner[@]}" initdb -D data -U tester -A trust -E UTF8 --no-sync >/dev/null
"${as_owner[@]}" pg_ctl -s -D data -l log -w -o "-F -k $PGHOST -c listen_addresses=" start

# sql STATEMENTS: runs them with no part of ctdc involved, and prints the rows.
sql() { PGOPTIONS='-c TimeZone=UTC -c client_min_messages=error' psql -XqAt -d postgres -c "$1"; }
